"""Metrics against the threshold."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from sklearn.metrics import cohen_kappa_score

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts, layout_faults, line, words
from wvplots_py.metrics import registry

D = calibrated(120)
X, Y = D["x"].to_numpy(), D["y"].to_numpy()
BY_HAND = {
    "lr_positive": lambda called: called[Y].mean() / called[~Y].mean(),
    "kappa": lambda called: cohen_kappa_score(Y, called),
    "cost": lambda called: 2 * np.sum(called & ~Y) + D["w"][Y & ~called].sum(),
}


def level_at(plot, name, threshold):
    """The height of a curve whose steps hold up to each score."""
    x, y = line(plot, name)
    return y[x.searchsorted(threshold)]


def test_any_metric_is_drawn_at_its_value():
    plot = wv.ThresholdPlot(D, "x", "y", metrics=list(BY_HAND), cost_fp=2, cost_fn="w")
    for (name, by_hand), panel in zip(BY_HAND.items(), plot.axes, strict=True):
        for threshold in (0.1, 0.37, 0.6):
            assert level_at(plot, name, threshold) == pytest.approx(by_hand(threshold <= X))
        row = plot.data.iloc[40]
        assert row[name] == pytest.approx(by_hand(row["threshold"] <= X))
        low, high = panel.get_ylim()
        assert low < np.nanmin(line(plot, name)[1]) < np.nanmax(line(plot, name)[1]) < high


def test_every_metric_that_needs_a_threshold_can_be_drawn():
    names = list(registry.metrics(needing="threshold"))
    for some in (names[: len(names) // 2], names[len(names) // 2 :]):
        plot = wv.ThresholdPlot(D, "x", "y", metrics=some, cost_fp=1, cost_fn=3)
        assert all(np.isfinite(line(plot, name)[1]).sum() > 20 for name in some)


def test_net_benefit_falls_between_scores_too():
    plot = wv.ThresholdPlot(
        xvar=[0.1, 0.9, 0.9, 0.9], truth_var=[0, 0, 1, 1], metrics="net_benefit"
    )
    assert level_at(plot, "net_benefit", 0.5) == pytest.approx(0.5 - 0.25, abs=0.005)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metrics": ["cost"]}, "needs cost_fp= and cost_fn="),
        ({"metrics": ["auc"]}, "metrics must be one of"),
        ({"metrics": ["recall", "lr_positive"], "overlay": True}, "one scale"),
    ],
)
def test_metrics_that_cannot_be_drawn_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        wv.ThresholdPlot(D, "x", "y", **options)


@pytest.mark.parametrize("size", [None, (3.3, 3.0)])
def test_overlaid_metrics_are_named_on_their_curves(size):
    plot = wv.ThresholdPlot(D, "x", "y", overlay=True, figsize=size)
    (panel,) = plot.axes
    texts = {text.get_text(): text for text in drawn_texts(plot.figure)}
    for name in ("sensitivity", "specificity"):
        label, (curve,) = texts[name.capitalize()], artists(plot, name)
        assert label in panel.texts
        assert label.get_color() == curve.get_color()
        assert label.xy[1] == pytest.approx(level_at(plot, name, label.xy[0]), abs=0.03)
    assert "x" not in texts
    assert layout_faults(plot.figure) == []


def test_overlaid_metrics_get_a_panel_for_each_score():
    plot = wv.ThresholdPlot(D, ["x", "x2"], "y", overlay=True)
    assert [curve.axes for curve in artists(plot, "sensitivity")] == list(plot.axes)


@pytest.mark.parametrize(
    ("xvar", "direction", "label"),
    [
        ("x", "higher", "Called positive at x ≥ threshold"),
        ("x", "lower", "Called positive at x ≤ threshold"),
        (["x", "x2"], "higher", "Called positive at score ≥ threshold"),
        (["x", "x2"], {"x2": "lower"}, "Threshold"),
    ],
)
def test_the_axis_says_which_side_is_called_positive(xvar, direction, label):
    assert wv.ThresholdPlot(D, xvar, "y", direction=direction).axes[-1].get_xlabel() == label


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_a_dot_shows_which_end_of_a_riser_holds_at_a_score(direction):
    plot = wv.ThresholdPlot(D, "k", "y", direction=direction)
    (curve,) = artists(plot, "sensitivity")
    sign = 1 if direction == "higher" else -1
    expected = [[k, np.mean(sign * D["k"][Y] >= sign * k)] for k in (1, 2, 3)]
    assert curve.get_marker() == "o"
    np.testing.assert_allclose(curve.get_xydata()[curve.get_markevery()], expected)


@pytest.mark.parametrize("overlay", [False, True])
def test_each_thresholds_values_stand_by_its_rings(overlay):
    plot = wv.ThresholdPlot(D, "x", "y", threshold=[0.3, 0.6], overlay=overlay)
    points = {(t, np.mean(X[Y] >= t)) for t in (0.3, 0.6)} | {
        (t, np.mean(X[~Y] < t)) for t in (0.3, 0.6)
    }
    assert {tuple(ring.get_xydata()[0]) for ring in artists(plot, "operating point")} == points
    notes = {(t.xy, t.get_text()) for t in plot.figure.findobj(Annotation)}
    assert {(point, f"{point[1]:.1%}") for point in points} <= notes
    quiet = wv.ThresholdPlot(D, "x", "y", threshold=0.3, overlay=overlay, annotate=[])
    assert f"{np.mean(X[Y] >= 0.3):.1%}" not in words(quiet)


@pytest.mark.parametrize(
    ("directions", "label"),
    [
        (["lower", "lower"], "Called positive at score ≤ threshold"),
        (["higher", "lower", "lower"], "Threshold"),
    ],
)
def test_an_axes_of_several_calls_names_a_side_only_if_they_agree(directions, label):
    ax = Figure().subplots()
    for direction in directions:
        wv.ThresholdPlot(D, "k", "y", metrics="f1", direction=direction, ax=ax)
    assert ax.get_xlabel() == label


@pytest.mark.parametrize("overlay", [False, True])
@pytest.mark.parametrize("threshold", [1e298, -9e299, 9e299])
def test_a_threshold_far_beyond_the_scores_is_drawn(overlay, threshold):
    frame = {"x": X * 10 - 5, "y": Y}
    plot = wv.ThresholdPlot(frame, "x", "y", threshold=threshold, overlay=overlay)
    plot.save(io.BytesIO(), format="png")
    assert plot.stats["operating_point"].sensitivity == (threshold < 0)
