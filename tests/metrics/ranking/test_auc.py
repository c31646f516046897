import numpy as np
import pytest
from scipy import stats

import wvplots_py as wv
from benchmarks import coverage
from benchmarks.designs import Design
from tests.support import calibrated, delong_variance, pair_wins


def test_intervals_by_each_method():
    d = calibrated(40)
    sweep, wins = wv.threshold_sweep(d, "x", "y"), pair_wins(d["x"], d["y"])
    auc, error = wins.mean(), np.sqrt(delong_variance(wins))
    assert sweep.auc_interval(0.9, method="wald") == pytest.approx(
        stats.norm.interval(0.9, auc, error)
    )
    terms = np.array([wins.mean(axis=1 - i).var(ddof=1) / wins.shape[i] for i in (0, 1)])
    n, q1, q2 = np.array(wins.shape), auc / (2 - auc), 2 * auc**2 / (1 + auc)
    terms = ((n - 1) * terms + 4 * ((q1 + q2) / 2 - auc**2) / n) / (n + 3)
    df, error = terms.sum() ** 2 / (terms**2 / (2 + 2 * n * (1 - auc))).sum(), np.sqrt(terms.sum())
    logit = stats.t.interval(0.95, df, np.log(auc / (1 - auc)), error / auc / (1 - auc))
    assert (
        sweep.auc_interval()
        == sweep.auc_interval(method="logit")
        == pytest.approx(stats.logistic.cdf(logit))
    )


@pytest.mark.parametrize(("x", "y"), [([1, 3, 2], [0, 0, 1]), ([1] * 4, [0, 0, 1, 1])])
def test_no_interval_where_delong_is_degenerate(x, y):
    frame = {"x": x, "y": y, "w": np.linspace(0.1, 0.7, len(x))}
    for weights in (None, "w"):
        assert np.isnan(wv.threshold_sweep(frame, "x", "y", weights=weights).auc_interval()).all()


def test_equal_weights_change_nothing():
    d = calibrated().assign(x=lambda d: d["x"].round(1), w=1e-50)
    plain, weighted = (wv.threshold_sweep(d, "x", "y", weights=name) for name in (None, "w"))
    assert weighted.auc_interval() == pytest.approx(plain.auc_interval())
    assert weighted.mann_whitney().p == pytest.approx(plain.mann_whitney().p, rel=1e-6, abs=0)


def test_weights_and_counts_together_are_repeated_weighted_rows():
    d = calibrated()
    both = wv.threshold_sweep(d, "x", "y", weights="w", counts="k")
    repeated = wv.threshold_sweep(d.loc[d.index.repeat(d["k"])], "x", "y", weights="w")
    assert both.auc_interval() == pytest.approx(repeated.auc_interval())


def test_a_poor_normal_approximation_gives_way_to_permutations():
    frame = {"x": [1] + [0] * 99, "y": [1] * 10 + [0] * 90}
    test = wv.threshold_sweep(frame, "x", "y").mann_whitney()
    assert test.method == "permutation"
    assert test.p_greater == pytest.approx(0.1, abs=0.02)
    assert test == wv.threshold_sweep(frame, "x", "y").mann_whitney()


def test_permutations_of_many_tied_cases():
    frame = {"x": [1, 0, 0], "y": [1, 1, 0], "k": [2, 3_000_000, 7_000_000]}
    test = wv.threshold_sweep(frame, "x", "y", counts="k").mann_whitney()
    assert test.p_greater == pytest.approx(0.3**2, abs=0.02)


@pytest.mark.parametrize("target", [True, False])
def test_permutations_approach_the_exact_test(target):
    d = calibrated(17, seed=3)
    test = wv.threshold_sweep(d, "x", "y", target).mann_whitney(8000)
    samples = d["x"][d["y"] == target], d["x"][d["y"] != target]
    assert test.p == pytest.approx(stats.mannwhitneyu(*samples, method="exact").pvalue, abs=0.015)
    assert test.p_greater == pytest.approx(
        stats.mannwhitneyu(*samples, method="exact", alternative="greater").pvalue, abs=0.015
    )


def test_paired_test_matches_brute_force():
    d = calibrated().round(1)
    gap = pair_wins(d["x"], d["y"]) - pair_wins(d["x2"], d["y"])
    result = wv.compare_auc(d, "x", "x2", "y")
    assert result.difference == pytest.approx(gap.mean())
    assert result.z == pytest.approx(gap.mean() / np.sqrt(delong_variance(gap)))
    counted = wv.compare_auc(d, "x", "x2", "y", counts="k")
    assert counted.z == pytest.approx(
        wv.compare_auc(d.loc[d.index.repeat(d["k"])], "x", "x2", "y").z
    )
    assert wv.compare_auc(d.assign(x2=d["x"] ** 3), "x", "x2", "y").p == 1


@pytest.mark.parametrize("options", [{}, {"weights": "w"}, {"counts": "k"}])
def test_the_bootstrap_agrees_with_delong(options):
    d, other = calibrated(), calibrated(seed=1)

    def z(nrep):
        paired = wv.ROCPlotPair(d, "x", "x2", "y", estimate_sig=True, nrep=nrep, **options)
        unpaired = wv.ROCPlotPair2(
            "a", d, "x", "y", 1, "b", other, "x2", "y", 1, nrep=nrep, **options
        )
        return paired.stats["z"], unpaired.stats["z"]

    assert z(500) == pytest.approx(z(None), rel=0.1)


def test_uneven_weights_give_at_least_the_models_variance():
    # Every positive is placed alike, so that their own term of DeLong's variance is 0.
    x = np.r_[np.full(40, 300.5), np.arange(400.0)]
    frame = {"x": x, "y": np.arange(440) < 40, "w": np.r_[np.tile([1.0, 4.0], 20), np.ones(400)]}
    sweep = wv.threshold_sweep(frame, "x", "y", weights="w")
    area, size = sweep.auc, 100**2 / (20 + 20 * 16)
    of_model = ((area / (2 - area) + 2 * area**2 / (1 + area)) / 2 - area**2) / size
    assert np.ptp(sweep.auc_interval()) > 2 * 1.96 * np.sqrt(of_model)


def test_our_own_method_is_named_as_ours():
    small, large = (wv.metrics_table(calibrated(n), "x", "y", metrics="auc") for n in (40, 900))
    assert [*small["method"], *large["method"]] == ["wvplots_py logit", "DeLong"]


@pytest.mark.parametrize(
    ("design", "metrics"),
    [
        (Design(15, 15, 0.9), ["auc"]),
        (Design(30, 300, 0.95, spread=3), ["auc", "calibration_in_the_large"]),
        (Design(100, 200, 0.8, visits=5), ["auc"]),
        (Design(150, 150, 0.8, weights="tilted"), ["auc"]),
        (Design(100, 300, 0.9, weights="lognormal"), ["sensitivity", "npv", "slope", "ici"]),
    ],
    ids=str,
)
def test_intervals_cover_about_95_percent(design, metrics):
    found = coverage.measure_metrics(design, 250, metrics)
    for metric in metrics:
        assert found.coverage(metric) >= 0.9, metric


def test_intervals_of_a_strong_model_are_no_wider_than_needed():
    metrics = ["average_precision", "observed_expected"]
    found = coverage.measure_metrics(Design(100, 300, 0.97), 300, metrics)
    for metric in metrics:
        assert found.coverage(metric) >= 0.91, metric
        assert found.width(metric) <= 1.3, metric


def test_the_lower_limit_of_ks_allows_for_its_being_a_maximum():
    found = coverage.measure_metrics(Design(60, 60, 0.85), 400, ["ks"])
    _, low, _, truth = np.transpose(found["ks"])
    assert np.mean(low > truth) < 0.025
