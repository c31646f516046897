"""Every classifier plot takes several scores, segments and folds, and agrees with each alone."""

import inspect
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

import wvplots_py as wv
from tests.every_plot import PLOTS, call
from tests.support import calibrated, layout_faults, words

CLASSIFIERS = [plot for plot in PLOTS if "direction" in inspect.signature(plot).parameters]
ANY_SCORES = [plot for plot in CLASSIFIERS if "xvar" in inspect.signature(plot).parameters]
SCORES = ["x", "x2"]
D = calibrated(360).assign(
    g=lambda d: np.where(d["g"] == "east", "east", "west"), fold=np.arange(360) % 3
)


def each(plots):
    return pytest.mark.parametrize("plot", plots, ids=lambda plot: plot.__name__)


def text_of(plot):
    """The words of a figure, however they were wrapped."""
    return re.sub(r"\s+", " ", words(plot))


def auc_of(frame, score):
    return roc_auc_score(frame["y"], frame[score])


def confusion(frame, called):
    return (called & frame["y"]).sum(), (called & ~frame["y"]).sum()


@each(ANY_SCORES)
def test_several_scores_each_with_its_own_name_direction_and_threshold(plot):
    frame = D.assign(x2=1 - D["x2"])
    result = call(
        plot,
        frame,
        xvar={"Champion": "x", "Challenger": "x2"},
        direction={"x2": "lower"},
        threshold={"Champion": 0.5, "Challenger": 0.4},
    )
    assert result.stats["auc"] == pytest.approx([auc_of(D, score) for score in SCORES])
    calls = {"Champion": frame["x"] >= 0.5, "Challenger": frame["x2"] <= 0.4}
    for (name, called), auc in zip(calls.items(), result.stats["auc"], strict=True):
        point = result.stats["models"][name]["operating_point"]
        assert (point.tp, point.fp) == confusion(frame, called)
        assert name in text_of(result)
        assert plot is wv.ThresholdExplorer or f"{auc:.3f}" in text_of(result)
    assert set(result.data["model"]) == set(calls)
    assert layout_faults(result.figure) == []


@each(CLASSIFIERS)
def test_each_segment_gets_its_own_numbers_and_no_pooled_auc(plot):
    frame = D.copy()
    frame.loc[frame.index[frame["y"]][:3], "g"] = "only positives"
    result = call(plot, frame, by="g", threshold=0.5)
    stats = next(iter(result.stats.get("models", {"x": result.stats}).values()))
    assert stats["auc"] == pytest.approx(auc_of(frame, "x"))
    text = text_of(result)
    for label in ("east", "west"):
        part, own = frame[frame["g"] == label], stats["segments"][label]
        assert own["auc"] == pytest.approx(auc_of(part, "x"))
        point = own["operating_point"]
        assert (point.tp, point.fp) == confusion(part, part["x"] >= 0.5)
        if plot not in (wv.ThresholdExplorer, wv.SegmentPlot):
            assert f"{own['auc']:.3f}" in text
            assert f"{own['auc_low']:.3f}–" in text or "CI" in text
    assert f"AUC = {stats['auc']:.3f}" not in text
    assert "only positives" in text
    assert layout_faults(result.figure) == []


@each(ANY_SCORES)
def test_scores_by_segments_are_each_score_on_each_segments_rows(plot):
    result = call(plot, D, xvar=SCORES, by="g", threshold=0.5)
    for score in SCORES:
        for label, part in D.groupby("g"):
            own = result.stats["models"][score]["segments"][label]
            assert own["auc"] == pytest.approx(auc_of(part, score))
            assert own["n"] == len(part)
    assert len(result.data[["segment", "model"]].drop_duplicates()) == 4
    assert layout_faults(result.figure) == []


@each(CLASSIFIERS)
def test_folds_give_the_mean_auc_and_say_so(plot):
    result = call(plot, D, folds="fold")
    expected = np.mean([auc_of(part, "x") for _, part in D.groupby("fold")])
    assert np.ravel(result.stats["auc"])[0] == pytest.approx(expected)
    assert "mean of 3 folds" in text_of(result)


@each(ANY_SCORES)
def test_arrays_sweeps_and_lazy_frames_give_the_frames_numbers(plot):
    expected = [auc_of(D, score) for score in SCORES]
    arrays = {score: D[score].to_numpy() for score in SCORES}
    by_row = {wv.GainCurvePlotC: {"cost_var": D["w"]}, wv.FeaturePlot: {"feature": D["w"]}}
    costs = {"cost_fp": 2, "cost_fn": 3} if plot is wv.CostPlot else {}
    found = plot(xvar=arrays, truth_var=D["y"], **by_row.get(plot, costs))
    assert found.stats["auc"] == pytest.approx(expected)
    if plot not in by_row:
        sweeps = {score: wv.threshold_sweep(D, score, "y", **costs) for score in SCORES}
        assert plot(sweeps).stats["auc"] == pytest.approx(expected)
        lazy = plot(pl.from_pandas(D).lazy(), SCORES, "y", **costs)
        assert lazy.stats["auc"] == pytest.approx(expected)


@each(ANY_SCORES)
def test_a_reversed_score_is_pointed_out_and_not_flipped(plot):
    result = call(plot, D.assign(x2=1 - D["x2"]), xvar=SCORES)
    assert result.stats["auc"][1] < 0.5
    shows_classes = plot in (wv.DoubleDensityPlot, wv.DoubleHistogramPlot, wv.ShadowHist, wv.KSPlot)
    assert ('to score lower, as for direction="lower" (x2)' in text_of(result)) != shows_classes


@pytest.mark.parametrize(
    ("plot", "y"),
    [
        (wv.ROCPlot, "true_positive_rate"),
        (wv.PRPlot, "precision"),
        (wv.DecisionCurvePlot, "net_benefit"),
        (wv.MetricPairPlot, "true_positive_rate"),
    ],
)
def test_a_curve_among_several_is_the_curve_alone_in_its_own_colour(plot, y):
    options = {"thresholdrange": (0.1, 0.9)} if plot is wv.DecisionCurvePlot else {}
    together = plot(D, SCORES, "y", by="g", **options)
    for panel, (label, part) in zip(together.axes, D.groupby("g"), strict=True):
        curves = [line for line in panel.lines if line.get_gid() == "curve"]
        for curve, score in zip(curves, SCORES, strict=True):
            alone = plot(part, score, "y", **options).data[y]
            np.testing.assert_allclose(curve.get_ydata(), alone, err_msg=f"{score} {label}")
        colors = [line.get_color() for line in wv.ROCPlot(D, SCORES, "y").axes[0].lines]
        assert [curve.get_color() for curve in curves] == colors[:2]


def test_equal_keys_mean_the_same_on_every_plot():
    seen = {}
    for plot in ANY_SCORES:
        stats = call(plot, D, threshold=0.5).stats
        plt.close()
        for key, value in stats.items():
            costed = plot is wv.GainCurvePlotC and "gini" in key
            if isinstance(value, int | float) and not costed:
                first = seen.setdefault(key, value)
                assert value == pytest.approx(first, nan_ok=True), (plot.__name__, key)
    table = wv.metrics_table(D, "x", "y").set_index("metric")
    found = pd.Series({metric: seen[metric] for metric in table.index})
    np.testing.assert_allclose(found, table["estimate"])
