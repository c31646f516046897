"""What is written at the ticks of a linear axis."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wvplots_py as wv
from tests.support import drawn_texts
from wvplots_py.canvas.ticks import Percents, number_labels


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [
        ([0, 0.25, 0.5], "0.00 0.25 0.50"),
        ([-0.1, 5e-17, 0.1 + 0.2], "−0.1 0.0 0.3"),
        ([2019, 2020], "2019 2020"),
        ([5000, 10_000], "5,000 10,000"),
        ([0, 1e-5, 2e-5], "0 0.00001 0.00002"),
        ([0, 1e-9, 1.5e-9], "0 10⁻⁹ 1.5×10⁻⁹"),
        ([-2e300, 0, 1e300], "−2×10³⁰⁰ 0 10³⁰⁰"),
        ([1_700_000_001, 1_700_000_002], "1,700,000,001 1,700,000,002"),
        ([0.5], "0.5"),
        ([], ""),
    ],
)
def test_labels(ticks, labels):
    assert number_labels(ticks) == labels.split()


@given(st.integers(-10_000, 10_000), st.sampled_from([1, 2, 2.5, 5]), st.integers(-30, 30))
def test_each_label_reads_as_its_tick(first, step, power):
    ticks = (first + np.arange(4)) * step * 10.0**power
    digits = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
    read = []
    for label in number_labels(ticks):
        if label[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
            label = label.replace("×10", "e") if "×" in label else label.replace("10", "1e")
        read.append(float(label.translate(digits)))
    assert read == pytest.approx(ticks, rel=1e-12, abs=0)


def test_no_axis_has_an_offset_unless_the_user_asks():
    plot = wv.ShadedDensity({"x": np.random.default_rng(0).normal(5e7, 1e5, 200)}, "x", 5e7)
    (panel,) = plot.axes
    assert not {panel.xaxis.offsetText, panel.yaxis.offsetText} & set(drawn_texts(plot.figure))
    panel.ticklabel_format(axis="x", style="sci")
    assert panel.xaxis.offsetText in drawn_texts(plot.figure)


def test_percentages():
    assert [Percents()(share) for share in (-0.05, 0.07, 0.999)] == ["−5%", "7%", "99.9%"]
