"""Few clusters of unequal size, such as hospitals, against a jackknife that really deletes them."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit, logit
from sklearn import metrics

import wvplots_py as wv
from benchmarks import coverage
from benchmarks.designs import Design
from wvplots_py.metrics.estimates import statistic

HOSPITALS = Design(300, 900, 0.77, hospitals=10)
REFERENCES = {
    "auc": lambda d: metrics.roc_auc_score(d["y"], d["a"]),
    "sensitivity": lambda d: metrics.recall_score(d["y"], d["a"] >= 0.25),
    "accuracy": lambda d: metrics.accuracy_score(d["y"], d["a"] >= 0.25),
    "brier": lambda d: metrics.brier_score_loss(d["y"], d["a"]),
    "observed_expected": lambda d: d["y"].sum() / d["a"].sum(),
}


def jackknife_variance(d, metric):
    left = np.array([metric(d[d["cluster"] != one]) for one in d["cluster"].unique()])
    return left.var() * (len(left) - 1)


@pytest.mark.parametrize("name", REFERENCES)
def test_the_variance_is_close_to_the_jackknifes(name):
    d = pd.DataFrame(HOSPITALS.sample(np.random.default_rng(1)))
    found = statistic(wv.threshold_sweep(d, "a", "y", cluster="cluster"), name, threshold=0.25)
    assert found.variance.value == pytest.approx(jackknife_variance(d, REFERENCES[name]), rel=0.15)


def test_the_aucs_interval_is_about_as_wide_as_the_jackknifes():
    rng, ratios = np.random.default_rng(2), []
    for _ in range(8):
        d = pd.DataFrame(HOSPITALS.sample(rng))
        sweep = wv.threshold_sweep(d, "a", "y", cluster="cluster")
        error = np.sqrt(jackknife_variance(d, REFERENCES["auc"])) / (sweep.auc * (1 - sweep.auc))
        expected = expit(
            stats.t.interval(0.95, d["cluster"].nunique() - 1, logit(sweep.auc), error)
        )
        ratios.append(np.ptp(sweep.auc_interval()) / np.ptp(expected))
    assert 1 <= np.mean(ratios) <= 1.3


def test_hospitals_intervals_cover():
    names = ["auc", "ks", "sensitivity", "slope", "observed_expected", "brier"]
    found = coverage.measure_metrics(HOSPITALS, 200, names)
    for name in names:
        assert found.coverage(name) >= 0.92, name
        assert found.width(name) <= 1.4, name


def test_a_class_within_one_cluster_has_no_interval():
    d = pd.DataFrame(HOSPITALS.sample(np.random.default_rng(3)))
    d.loc[d["y"], "cluster"] = 0
    names = ["auc", "sensitivity", "specificity"]
    table = wv.metrics_table(d, "a", "y", cluster="cluster", metrics=names, threshold=0.25)
    assert table["low"].notna().tolist() == [False, False, True]


def test_a_perfect_rate_counts_the_patients_of_alike_hospitals():
    rng = np.random.default_rng(4)
    d = pd.DataFrame({"y": np.arange(2000) < 500, "hospital": rng.integers(10, size=2000)})
    d["x"] = rng.uniform(size=2000) + d["y"]
    options = {"metrics": "sensitivity", "threshold": 1, "cluster": "hospital"}
    assert wv.metrics_table(d, "x", "y", **options)["low"].item() > 0.97
