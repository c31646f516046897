"""What gain and lift plots name and mark."""

import numpy as np
import pytest

import wvplots_py as wv
from tests.support import artists, calibrated, line, words

D = calibrated().assign(claims=lambda d: d["k"] * d["x"] ** 2, exposure=lambda d: d["w"])


@pytest.mark.parametrize("plot", [wv.GainCurvePlot, wv.LiftCurvePlot])
def test_with_weights_the_axis_is_their_share_by_name(plot):
    assert "Share of rows" in plot(D, "x", "claims").axes[0].get_xlabel()
    result = plot(D, "x", "claims", weights="exposure", threshold=[0.3, 0.8])
    assert "Share of total exposure" in result.axes[0].get_xlabel()
    for cut, ring in zip((0.3, 0.8), artists(result, "operating point"), strict=True):
        taken = np.average(D["x"] >= cut, weights=D["exposure"])
        found = np.average(D["x"] >= cut, weights=D["exposure"] * D["claims"])
        height = found if plot is wv.GainCurvePlot else found / taken
        assert ring.get_xydata()[0] == pytest.approx([taken, height])


def test_the_gini_of_amounts_is_the_tables():
    plot = wv.GainCurvePlot(D, "x2", "claims")
    (row,) = wv.metrics_table(D, "x2", "claims", metrics="relative_gini").itertuples()
    found = [plot.stats[f"relative_gini{end}"] for end in ("", "_low", "_high")]
    assert found == [row.estimate, row.low, row.high]
    assert f"{row.estimate:.3f} (95% CI {row.low:.3f}" in words(plot)


def test_few_rows_have_a_marker_at_each_step_and_none_within_a_tie():
    d = D[:20].round({"x2": 1})
    plot = wv.LiftCurvePlotList(d, ["x", "x2"], "claims")
    for score in ("x", "x2"):
        (curve,) = artists(plot, score)
        cuts = np.unique(d[score])[::-1]
        lifts = [d["claims"][d[score] >= cut].mean() / d["claims"].mean() for cut in cuts]
        assert curve.get_marker() != "None"
        assert line(plot, score)[1][curve.get_markevery()] == pytest.approx(lifts)
    assert artists(wv.LiftCurvePlot(D, "x", "claims"), "model")[0].get_marker() == "None"


def test_the_notation_of_several_scores_is_a_column():
    plot = wv.GainCurvePlotWithNotation(D, ["x", "x2"], "y", gainx=0.25)
    assert "25%" in words(plot)
    for gain in plot.stats["gainy"]:
        assert f"{gain:.1%}" in words(plot)
