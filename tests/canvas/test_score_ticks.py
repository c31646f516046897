"""An axis on a log or log-odds scale."""

import pickle
from itertools import pairwise

import pytest
from matplotlib.figure import Figure

from wvplots_py.canvas.scales import set_scale
from wvplots_py.geometry.scales import Scale


def panel_on(scale, span, inches=6.0, axis="x"):
    panel = Figure((inches, inches)).subplots()
    set_scale(panel, scale, span, axis)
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
