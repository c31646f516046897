"""Thinned curves, against those of every row."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree
from sklearn.metrics import roc_curve

import wvplots_py as wv
from tests.support import calibrated, line, saved
from wvplots_py.counts.sorting import sort_rows

HALF_PIXEL = 0.5 / (300 * 6)


def dense(x, y, step=HALF_PIXEL / 10):
    along = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    at = np.arange(0, along[-1], step)
    return np.column_stack([np.interp(at, along, x), np.interp(at, along, y)])


@pytest.mark.parametrize("kind", ["smooth", "rare", "tied", "weighted"])
def test_the_drawn_roc_is_within_half_a_pixel(kind):
    d = calibrated(200_000)
    if kind == "rare":
        d["y"] &= np.arange(len(d)) % 3000 == 0
    if kind == "tied":
        d["x"] = d["x"].where((d["x"] - 0.5).abs() > 0.1, 0.5)
    d["w"] = d["w"].where(np.arange(len(d)) % 20_000 > 0, 5000) if kind == "weighted" else 1
    plot = wv.ROCPlot(d, "x", "y", weights="w" if kind == "weighted" else None)
    drawn, true = (
        dense(*line(plot, "curve")),
        dense(*roc_curve(d["y"], d["x"], sample_weight=d["w"])[:2]),
    )
    assert max(KDTree(drawn).query(true)[0].max(), KDTree(true).query(drawn)[0].max()) < HALF_PIXEL
    assert len(saved(plot, "svg")) < 200_000


def test_drawn_steps_are_within_half_a_pixel():
    sweep = wv.threshold_sweep(calibrated(200_000), "x", "y")
    table, plot = sweep.table(), wv.ThresholdPlot(sweep, metrics=["precision", "recall", "npv"])
    for metric in ("precision", "recall", "npv"):
        x, y = line(plot, metric)
        assert (y[x.searchsorted(table["threshold"])] - table[metric]).abs().max() < HALF_PIXEL


def test_a_perfect_curve_keeps_its_corner_among_a_million_positives():
    x = np.arange(1_100_010)
    assert [0, 1] in line(wv.ROCPlot({"x": x, "y": x >= 10}, "x", "y"), "curve").T.tolist()


@given(
    st.lists(st.floats(allow_nan=False) | st.sampled_from([1.0, 1 + 2e-16, -0.0, 0.0]), min_size=1)
)
def test_packed_sorting_is_a_stable_argsort(values):
    values, rows = np.array(values), np.arange(len(values))
    np.testing.assert_array_equal(sort_rows(values, rows), np.sort(values))
    np.testing.assert_array_equal(rows, values.argsort(kind="stable"))
