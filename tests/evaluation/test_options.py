"""Shared options: they combine, they are stated, and a wrong one gets a message."""

from decimal import Decimal
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wvplots_py as wv
from tests.support import calibrated, words
from wvplots_py.metrics import registry

D = calibrated(300).assign(fold=np.arange(300) % 3, patient=np.arange(300) % 75)
GRADED = D.assign(x=pd.cut(D["x"], 3, labels=["low", "mid", "high"]))
DESIGN = {"weights": "w", "cluster": "patient", "folds": "fold", "prevalence": 0.05}
NUMBERS = ["estimate", "low", "high"]


def table(frame, threshold=0.4, **options):
    metrics = [name for name in registry.metrics() if name not in ("psi", "cdf")]
    options |= {"cost_fp": 1, "cost_fn": 3}
    found = wv.metrics_table(frame, "x", "y", metrics=metrics, threshold=threshold, **options)
    return found[NUMBERS].to_numpy(float)


@pytest.mark.parametrize("names", [*combinations(DESIGN, 2), tuple(DESIGN)], ids="-".join)
def test_counts_direction_and_level_reach_every_metric(names):
    design = {name: DESIGN[name] for name in names}
    found = table(D, counts="k", **design)
    np.testing.assert_allclose(found, table(D.loc[D.index.repeat(D["k"])], **design), atol=1e-6)
    mirrored = table(D.assign(x=1 - D["x"]), 0.6, counts="k", direction="lower", **design)
    np.testing.assert_allclose(found, mirrored, atol=1e-6)
    narrow = table(D, counts="k", level=0.8, **design)
    assert not (np.diff(narrow[:, 1:]) >= np.diff(found[:, 1:])).any()


@pytest.mark.parametrize("plot", [wv.LiftCurvePlot, wv.PRPlot])
def test_the_level_is_stated_once(plot):
    assert words(plot(D, "x", "y", level=0.8)).count("80% CI") == 1


def test_sweeps_of_different_levels_need_one():
    sweeps = {str(level): wv.threshold_sweep(D, "x", "y", level=level) for level in (0.9, 0.95)}
    with pytest.raises(ValueError, match=r"level=0\.95"):
        wv.ROCPlot(sweeps)
    assert wv.metrics_table(sweeps, metrics="auc", level=0.8)["low"].nunique() == 1


def test_a_note_names_the_sweeps_that_it_holds_for():
    plain = wv.threshold_sweep(D, "x", "y")
    other = wv.threshold_sweep(D, "x", "y", folds="fold", prevalence=0.1)
    text = words(wv.ROCPlot({"a": plain, "b": other}))
    assert "prevalence of 10.0% (b)" in text
    assert "mean of 3 folds (b)" in text


@pytest.mark.parametrize(
    "plot", [wv.DoubleDensityPlot, wv.DoubleHistogramPlot, wv.ShadowHist, wv.SummaryPlot, wv.KSPlot]
)
def test_sweeps_with_different_labels_share_a_legend_by_role(plot):
    named = wv.threshold_sweep(D, "x", np.where(D["y"], "sick", "well"), "sick")
    lines = words(plot({"a": wv.threshold_sweep(D, "x", "y"), "b": named})).splitlines()
    assert any(line.endswith("negative") for line in lines)
    assert not any(line.endswith("False") for line in lines)


def test_a_threshold_is_still_known_as_chosen_at_another_prevalence():
    point = wv.threshold_sweep(D, "x", "y").choose()
    assert "chosen" in words(wv.ROCPlot(D, "x", "y", threshold=point, prevalence=0.1))
    assert "chosen" not in words(wv.ROCPlot(D[:200], "x", "y", threshold=point, prevalence=0.1))


def test_ks_pools_the_folds():
    pooled, folded = (wv.KSPlot(D, "x", "y", folds=folds).stats for folds in (None, "fold"))
    for key in ("ks", "ks_threshold"):
        assert folded[key] == pytest.approx(pooled[key])


def test_a_shown_name_is_not_also_taken_for_a_column():
    scores = {"old": "x", "x": "x2"}
    found = wv.metrics_table(D, scores, "y", metrics="auc", direction={"x": "lower"})
    assert (found["estimate"] > 0.5).tolist() == [True, False]


def test_wald_gives_the_normal_test_in_small_samples():
    assert wv.compare_auc(D[:40], "x", "x2", "y").df < 40
    assert wv.compare_auc(D[:40], "x", "x2", "y", interval="wald").df == np.inf


def test_two_sweeps_are_compared_alike_in_a_mapping():
    one, two = (wv.threshold_sweep(rows, "x", "y") for rows in (D[:100], D[100:]))
    assert wv.compare_auc({"a": one, "b": two}) == wv.compare_auc(one, two)
    with pytest.raises(TypeError, match="two sweeps"):
        wv.compare_auc(one)


def test_psi_keeps_big_integers_apart():
    points = (D["x"] * 100).astype(int)
    small, plain, big = (
        wv.metrics_table(D, score, "y", by="fold", metrics="psi")["estimate"].tolist()
        for score in (points.astype("uint8"), points.astype(float), points + 2**60)
    )
    assert small == plain == big


def test_psi_refuses_different_grades():
    sweeps = {"a": wv.threshold_sweep(GRADED, "x", "y"), "b": wv.threshold_sweep(D, "x", "y")}
    with pytest.raises(ValueError, match="one scale"):
        wv.metrics_table(sweeps, metrics="psi")


def test_a_timestamp_names_a_baseline():
    months = pd.date_range("2024-01-01", periods=3, freq="MS")
    found = wv.metrics_table(D, "x", "y", by=months[D["fold"]], metrics="psi", baseline=months[1])
    assert (found["estimate"] == 0).tolist() == [False, True, False]


@pytest.mark.parametrize("threshold", [Decimal("0.4"), np.array(0.4)])
def test_a_threshold_of_another_type(threshold):
    sweep = wv.threshold_sweep(D, "x", "y")
    assert sweep.at(threshold) == sweep.at(0.4)


def test_text_ids_from_polars_are_the_same_clusters():
    d = D.assign(id=["p" + str(i) for i in D["patient"]])
    d.loc[[3, 4], "id"] = [None, "N/A"]
    with pytest.warns(UserWarning, match="2 rows"):
        found = [table(frame, cluster="id") for frame in (d, pl.from_pandas(d))]
    np.testing.assert_allclose(*found)


def test_an_engine_warns_once_and_names_only_what_may_be_missing():
    d = pl.from_pandas(D.assign(g=D["g"].where(D.index > 2))).lazy()
    with pytest.warns(UserWarning, match="Left out") as caught:
        wv.metrics_table(d, ["x", "x2"], "y", by="g", metrics="auc")
    assert [str(one.message) for one in caught] == ["Left out 3 rows with a missing value in 'g'."]


def test_a_sweep_holds_as_many_segments_as_a_table():
    sweep = wv.threshold_sweep(D, "x", "y", by=np.arange(300) // 2)
    assert len(wv.metrics_table(sweep, metrics="auc")) == 150
    with pytest.raises(ValueError, match="limit for segments is 100"):
        wv.ROCPlot(sweep)
    with pytest.raises(ValueError, match="limit for segments is 100"):
        wv.ROCPlot(D, "x", "y", by="x2")


def test_a_constant_at_a_given_prevalence_has_no_interval():
    options = {"metrics": "calibration_in_the_large", "prevalence": 0.05}
    assert wv.metrics_table(D.assign(x=0.5), "x", "y", **options)["low"].isna().all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 5}, "each row's fold"),
        ({"folds": [(np.arange(5), np.arange(5, 9))] * 2}, "equally long"),
        ({"weights": pl.col("w")}, "weights must .* got Expr"),
        ({"by": lambda frame: frame["g"]}, "name or an array"),
        ({"interval": ""}, "interval must be one of"),
        ({"threshold": np.array([[0.2, 0.5]])}, "one number or grade"),
        ({"by": "g", "metrics": "psi", "baseline": np.array([1, 2])}, "baseline must be"),
    ],
)
def test_an_option_of_the_wrong_kind(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        wv.metrics_table(GRADED, "x", "y", **options)


def test_a_sweep_where_rows_are_needed():
    sweep = wv.threshold_sweep(D, "x", "y")
    with pytest.raises(TypeError, match="a sweep does not keep"):
        wv.OneVsRestROCPlot({"a": sweep})
    with pytest.raises(TypeError, match="a sweep does not keep"):
        wv.GainCurvePlotC(sweep, cost_var="w")


@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_the_spread_of_extreme_scores(unit):
    stats = wv.ShadedDensity(D.assign(x=D["x"] * unit), "x", 0.5 * unit).stats
    assert stats["sd"] / unit == pytest.approx(D["x"].std())
    wv.DoubleDensityPlot(
        D.assign(x=(D["x"] - 0.5) * unit), "x", "y", weights="w"
    )  # with no warning


def test_rarer_kinds_of_array():
    truth = np.array([1, 0, 1, 1, 0, 0])
    points = np.array([9, 7, 6, 4, 3, 1])
    assert wv.threshold_sweep(xvar=points, truth_var=truth.astype("float16")).auc == 7 / 9
    masked = np.ma.masked_array(points + 2**60, points == 3)
    with pytest.warns(UserWarning, match="1 row"):
        assert wv.threshold_sweep(xvar=masked, truth_var=truth).auc == 2 / 3
