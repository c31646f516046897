"""Cross-validation: which folds are averaged, and what their intervals allow for."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import wvplots_py as wv
from benchmarks import coverage
from benchmarks.designs import Refitted
from tests.support import calibrated, line
from wvplots_py.metrics.estimates import estimate

D = calibrated(600).assign(fold=np.arange(600) % 4)


def make(d, **options):
    return wv.threshold_sweep(d, "x", "y", **options)


@pytest.mark.parametrize("metric", ["auc", "relative_gini", "average_precision", "top_decile_lift"])
def test_ranking_metrics_are_means_over_the_folds_that_have_both_classes(metric):
    d = D.assign(fold=D["fold"].where(D["y"] | (D.index > 50), 9))
    expected = np.mean([estimate(make(d[d["fold"] == k]), metric).value for k in range(4)])
    assert estimate(make(d, folds="fold"), metric).value == pytest.approx(expected)


@pytest.mark.parametrize(("positives", "folds"), [(40, 100), (15, 10), (40, 5)])
def test_noise_in_small_folds_does_not_look_skilled(positives, folds):
    rng = np.random.default_rng(1)
    d = pd.DataFrame({"x": rng.uniform(size=2000), "y": np.arange(2000) < positives})
    plot = wv.PRPlot(d, "x", "y", folds=np.arange(2000) % folds)
    pooled = metrics.average_precision_score(d["y"], d["x"])
    assert plot.stats["average_precision"] == pytest.approx(pooled)
    np.testing.assert_array_equal(line(plot, "curve"), line(wv.PRPlot(d, "x", "y"), "curve"))


@pytest.mark.parametrize(
    "folds",
    [
        np.where(D["y"], D.index % 99, 100 + D.index % 99) * (D.index > 5),
        np.where(D.index < 8, 9, D["fold"]),
        D["y"],
    ],
    ids=["one has both classes", "one is tiny", "none has both"],
)
def test_folds_whose_mean_would_waste_the_rows_are_pooled(folds):
    assert make(D, folds=folds).auc == pytest.approx(metrics.roc_auc_score(D["y"], D["x"]))


def test_a_cluster_for_each_fold_gives_the_spread_between_clusters():
    found = estimate(make(D, folds="fold", cluster="fold"), "auc")
    alone = estimate(make(D, cluster="fold"), "auc")
    assert found.low < alone.low < alone.high < found.high


def test_the_default_has_nadeau_and_bengios_correction():
    found = wv.compare_auc(D, "x", "x2", "y", folds="fold")
    plain = wv.compare_auc(D, "x", "x2", "y", folds="fold", interval="wald")
    each = [wv.compare_auc(d, "x", "x2", "y") for _, d in D.groupby("fold")]
    error = np.sqrt(sum((one.difference / one.z) ** 2 for one in each)) / 4
    assert plain.z == pytest.approx(np.mean([one.difference for one in each]) / error)
    assert found.z == pytest.approx(plain.z / np.sqrt(1 + 4 / 3))
    assert found.method == "DeLong, Nadeau–Bengio"


def test_refitted_folds_cover_and_find_no_false_difference():
    record, false_differences = coverage.measure_refitted(Refitted(100, 20, 5), 120)
    assert record.coverage("AUC") >= 0.95
    assert false_differences <= 0.05


@pytest.mark.parametrize("cluster", [None, "row"])
def test_repeats_add_no_rows(cluster):
    once = D.assign(row=D.index)
    stacked = pd.concat([once.assign(repeat=repeat) for repeat in range(10)], ignore_index=True)
    names = ["auc", "average_precision", "sensitivity", "brier", "slope", "log_loss"]
    options = {"metrics": names, "threshold": 0.5, "cluster": cluster}
    one = wv.metrics_table(once, "x", "y", folds="fold", **options)
    ten = wv.metrics_table(stacked, "x", "y", folds=["repeat", "fold"], **options)
    np.testing.assert_allclose(ten["high"] - ten["low"], one["high"] - one["low"], rtol=0.03)
