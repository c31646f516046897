"""Calibration, ROC, PR, lift and decision curves use their panel on a rare event."""

import numpy as np
import polars as pl
import pytest
from sklearn import metrics

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import artists, calibrated, line, words


def on_panel(artist):
    """An artist's points as shares of its panel's width and height."""
    panel = artist.axes
    panel.figure.draw_without_rendering()
    return panel.transAxes.inverted().transform(panel.transData.transform(artist.get_xydata()))


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("kind", ["fraud", "boosted", "forest", "bayes"])
def test_calibration_points_span_half_of_both_axes(kind, lazy):
    d = scored(kind, 100_000)
    plot = wv.CalibrationPlot(pl.from_pandas(d).lazy() if lazy else d, "x", "y")
    points = on_panel(artists(plot, "curve")[0])
    assert ((points >= 0) & (points <= 1)).all()
    assert np.ptp(points, axis=0).min() >= 0.5


def test_calibration_bins_of_a_rare_event_hold_equally_many_positives():
    d = scored("fraud", 100_000)
    data = wv.CalibrationPlot(d, "x", "y").data
    np.testing.assert_allclose(data["observed"] * data["n"], d["y"].sum() / 10, atol=1.01)


def test_calibration_takes_edges_and_bridges_no_empty_bin():
    d = calibrated(4000).query("x < 0.4 or x > 0.6")
    plot = wv.CalibrationPlot(d, "x", "y", bins=[0, 0.2, 0.4, 0.6, 0.8, 1])
    assert plot.data["bin_high"].tolist() == [0.2, 0.4, 0.8, 1]
    assert artists(plot, "curve")[0].get_linestyle() == "None"
    x, y = line(plot, "smooth")
    assert (np.isnan(y) == ((x > 0.4) & (x < 0.6))).all()


def test_calibration_tells_a_model_that_predicts_too_many_events():
    d = scored("fraud", 100_000)
    d = d.assign(x=(d["x"] * 2.3 * d["y"].mean() / d["x"].mean()).clip(upper=0.99))
    plot = wv.CalibrationPlot(d, "x", "y")
    assert plot.stats["observed_expected"] == pytest.approx(1 / 2.3, abs=0.01)
    assert f"expected = {plot.stats['observed_expected']:.2f} (" in words(plot)
    assert "intercept" not in words(plot)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_roc_curve_keeps_its_detail_at_small_rates(sign):
    d = scored("fraud", 300_000)
    direction = "higher" if sign > 0 else "lower"
    plot = wv.ROCPlot(d.assign(x=sign * d["x"]), "x", "y", direction=direction, xscale="log")
    fpr, tpr, _ = metrics.roc_curve(d["y"], d["x"])
    at = (np.arange(100) + 0.5) / (~d["y"].astype(bool)).sum()
    np.testing.assert_allclose(np.interp(at, *line(plot, "curve")), np.interp(at, fpr, tpr))
    at = np.geomspace(at[-1], 0.9, 300)
    np.testing.assert_allclose(
        np.interp(at, *line(plot, "curve")), np.interp(at, fpr, tpr), atol=3e-3
    )
    # Chance is y = x all along, and so is bent on this axis.
    x, y = line(plot, "diagonal")
    assert (x == y).all()
    assert on_panel(artists(plot, "diagonal")[0])[x < 0.01][-1, 0] > 0.5


@pytest.mark.parametrize(
    ("plot", "gid"),
    [(wv.PRPlot, "curve"), (wv.LiftCurvePlot, "model"), (wv.DecisionCurvePlot, "curve")],
)
@pytest.mark.parametrize("kind", ["fraud", "boosted", "forest"])
def test_a_curve_uses_its_panel(plot, gid, kind):
    points = on_panel(artists(plot(scored(kind, 100_000), "x", "y"), gid)[0])
    assert points[:, 1].max() > 0.6
    assert points[:, 1].min() < 0.25


@pytest.mark.parametrize(
    ("plot", "gid"), [(wv.PRPlot, "prevalence"), (wv.DecisionCurvePlot, "treat all")]
)
def test_each_segment_has_its_own_baseline(plot, gid):
    d = calibrated(600)
    for scores in ("x", ["x", "x2"]):
        starts = [one.get_ydata()[0] for one in artists(plot(d, scores, "y", by="g"), gid)]
        np.testing.assert_allclose(starts, d.groupby("g")["y"].mean())
