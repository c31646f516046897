"""An axis on a log or log-odds scale."""

import pickle
from itertools import pairwise

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from wvplots_py.canvas.scales import mirror_counts, set_scale
from wvplots_py.canvas.text import style_tick_labels
from wvplots_py.geometry.scales import Scale


def panel_on(scale, span, inches=6.0, axis="x"):
    panel = Figure((inches, inches)).subplots()
    set_scale(panel, scale, span, axis)
    style_tick_labels(getattr(panel, f"{axis}axis"))
    panel.figure.draw_without_rendering()
    return panel


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("inches", [1.5, 3.3, 12])
@pytest.mark.parametrize("offsets", [(0.01, 0.01), (1e-3, 1e-5), (1e-60, 1e-14)])
def test_labels_never_overlap_and_include_0_and_1(offsets, inches, axis):
    panel = panel_on(Scale("logit", *offsets), (0, 1), inches, axis)
    labels = getattr(panel, f"get_{axis}ticklabels")()
    assert [labels[0].get_text(), labels[-1].get_text()] == ["0", "1"]
    assert not any(
        a.get_window_extent().overlaps(b.get_window_extent()) for a, b in pairwise(labels)
    )


def test_limits_are_in_the_scores_units_and_ticks_follow_them():
    panel = panel_on(Scale("log", 1e-3), (0.1, 1000))
    assert panel.get_xticks().tolist() == [0.1, 1, 10, 100, 1000]
    panel.set_xlim(20, 30)
    assert len(panel.get_xticks()) >= 3
    assert all(tick in range(20, 31) for tick in panel.get_xticks())
    assert pickle.loads(pickle.dumps(panel.figure)).axes[0].get_xlim() == (20, 30)


@pytest.mark.parametrize("offset", [1e-3, 1e-7, 1e-60])
@pytest.mark.parametrize("asked", ["by the user", "by the style"])
def test_minor_ticks_are_few_and_lie_between_the_major_ones(offset, asked):
    with mpl.rc_context({"xtick.minor.visible": asked == "by the style"}):
        first, second = Figure().subplots(2, sharex=True)
        set_scale(first, Scale("logit", offset, offset), (0, 1))
    if asked == "by the user":
        assert len(second.get_xticks(minor=True)) == 0
        second.minorticks_on()
    minor, major = first.get_xticks(minor=True), first.get_xticks()
    assert 3 <= len(minor) <= 5 * len(major)
    assert major.min() < minor.min() < minor.max() < major.max()
    first.minorticks_off()
    assert len(second.get_xticks(minor=True)) == 0


def test_minor_ticks_are_even_again_on_a_linear_axis():
    panel = panel_on(Scale("log", 1e-3), (0.1, 1000))
    panel.set(xscale="linear", xlim=(0, 2), xticks=[0, 1])
    panel.minorticks_on()
    assert panel.get_xticks(minor=True)[-2:] == pytest.approx([1.8, 2])


def test_mirrored_counts_of_very_unequal_classes_have_few_minor_ticks():
    panel = Figure().subplots()
    mirror_counts(panel, 10, 1e9)
    panel.minorticks_on()
    assert 3 <= len(panel.get_yticks(minor=True)) <= 50


def test_powers_of_ten_need_no_maths_mode():
    with mpl.rc_context({"text.parse_math": False, "font.family": "STIXGeneral"}):
        panel = panel_on(Scale("log", 1e-12), (1e-9, 1e-6))
    assert [label.get_text() for label in panel.get_xticklabels()][:2] == ["10⁻⁹", "10⁻⁸"]
