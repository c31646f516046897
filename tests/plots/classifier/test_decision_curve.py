"""The decision curve's band, thresholds and baselines."""

import numpy as np
import pytest

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts

D = calibrated(2000).assign(fold=lambda d: d.index % 4)


def worth(risk, score="x"):
    """What each row adds to the net benefit."""
    return (D[score] >= risk) * np.where(D["y"], 1, -risk / (1 - risk))


@pytest.mark.parametrize("folds", [None, "fold"])
def test_the_band_is_the_interval_at_each_risk(folds):
    plot = wv.DecisionCurvePlot(D, "x", "y", thresholdrange=(0.1, 0.7), band=True, folds=folds)
    (band,) = artists(plot, "band")
    corners = band.get_paths()[0].vertices
    for row in plot.data[::30].itertuples():
        assert row.net_benefit == pytest.approx(worth(row.risk).mean())
        drawn = corners[corners[:, 0] == row.risk, 1]
        assert (drawn.min(), drawn.max()) == (row.band_low, row.band_high)
        if folds is None:
            width = 2 * 1.96 * worth(row.risk).sem()
            assert row.band_high - row.band_low == pytest.approx(width, rel=0.03)
    assert artists(wv.DecisionCurvePlot(D, "x", "y"), "band") == []


def test_each_threshold_has_its_ring_and_its_net_benefit():
    plot = wv.DecisionCurvePlot(D, "x", "y", threshold=[0.2, 0.6])
    expected = [worth(risk).mean() for risk in (0.2, 0.6)]
    assert plot.stats["net_benefit"] == pytest.approx(expected)
    rings = [ring.get_xydata()[0] for ring in artists(plot, "operating point")]
    np.testing.assert_allclose(np.transpose(rings), [[0.2, 0.6], expected])
    one = wv.DecisionCurvePlot(D, "x", "y", threshold=0.2).stats
    assert one["net_benefit_low"] < one["net_benefit"] == pytest.approx(expected[0])


def test_what_the_scores_share_is_drawn_and_named_once():
    plot = wv.DecisionCurvePlot(D, ["x", "x2"], "y")
    shown = [text.get_text() for text in drawn_texts(plot.figure)]
    for name in ("Treat all", "Treat none"):
        assert shown.count(name) == len(artists(plot, name.lower())) == 1


@pytest.mark.parametrize(("mean", "scale"), [(-2.5, "linear"), (-8, "function")])
def test_the_axis_is_in_log_odds_only_for_a_rare_event(mean, scale):
    rng = np.random.default_rng(0)
    p = 1 / (1 + np.exp(-rng.normal(mean, 2, 20_000)))
    (panel,) = wv.DecisionCurvePlot(xvar=p, truth_var=rng.uniform(size=len(p)) < p).axes
    assert panel.get_xscale() == scale
