"""Each metric's record: its value against a reference, and its influence against its derivative."""

import numpy as np
import pytest
from sklearn import metrics

import wvplots_py as wv
from tests.support import calibrated
from wvplots_py.counts.points import points_at
from wvplots_py.inference.methods import describe
from wvplots_py.metrics import registry
from wvplots_py.metrics.estimates import estimate, p_value, statistic

D = calibrated(500).assign(x=lambda d: d["x"] ** 1.5, amount=lambda d: 3 * d["k"] + d["x2"])
CUT = 0.3


def make(d=D, **options):
    return wv.threshold_sweep(d, "x", "y", cost_fp=2, cost_fn="amount", **options)


def ece(d):
    bins = np.ceil(d["x"] * 15).clip(1)
    return (d["w"] * (d["y"] - d["x"])).groupby(bins).sum().abs().sum() / d["w"].sum()


def eer(d):
    fpr, tpr, _ = metrics.roc_curve(d["y"], d["x"], sample_weight=d["w"])
    return np.interp(1, fpr + tpr, fpr)


REFERENCES = {
    "log_loss": lambda d: metrics.log_loss(d["y"], d["x"], sample_weight=d["w"]),
    "ece": ece,
    "eer": eer,
    "kappa": lambda d: metrics.cohen_kappa_score(d["y"], d["x"] >= CUT, sample_weight=d["w"]),
    "net_benefit": lambda d: np.average(
        (d["x"] >= CUT) * np.where(d["y"], 1, -CUT / (1 - CUT)), weights=d["w"]
    ),
    "cost": lambda d: d["w"] @ np.where(d["y"], d["amount"] * (d["x"] < CUT), 2 * (d["x"] >= CUT)),
    "saving": lambda d: d["w"] @ ((d["x"] >= CUT) * np.where(d["y"], d["amount"], -2)),
}


@pytest.mark.parametrize("decimals", [1, 9])
@pytest.mark.parametrize("name", REFERENCES)
def test_values(name, decimals):
    d = D.assign(x=D["x"].round(decimals))
    found = estimate(make(d, weights="w"), name, threshold=CUT).value
    assert found == pytest.approx(REFERENCES[name](d))


#: These have an influence that smooths a slope, or hold the total weight fixed.
NOT_DERIVATIVES = {"eer", "top_decile_lift", "cost", "saving"}
SMOOTH = [n for n, one in registry.metrics().items() if one.influence and n not in NOT_DERIVATIVES]


@pytest.mark.parametrize("name", SMOOTH)
def test_the_influence_is_the_derivative_by_a_rows_weight(name):
    def found(weights):
        return statistic(make(D.assign(w=weights), weights="w"), name, threshold=CUT)

    usual = found(D["w"])
    for part, outcome in zip(usual.influence, (True, False), strict=True):
        row, place = D["x"][D["y"] == outcome].sort_values().index[40], 40
        before, after = (found(D["w"] + step * (D.index == row)).value for step in (-1e-4, 1e-4))
        expected = part.expanded().values[place] / part.tally.total
        assert (after - before) / 2e-4 == pytest.approx(expected, rel=1e-3, abs=1e-7)


@pytest.mark.parametrize("name", registry.metrics(needing="threshold"))
def test_a_metric_along_the_thresholds_is_its_value_at_each(name):
    sweep, cuts = make(weights="w"), np.array([0.1, CUT, 0.8])
    expected = [estimate(sweep, name, threshold=cut).value for cut in cuts]
    assert registry.metric(name).along(sweep, points_at(sweep, cuts)) == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"weights": "w", "cluster": "g", "folds": "k"}])
@pytest.mark.parametrize("interval", ["auto", "wald", "logit"])
def test_every_method_is_described(options, interval):
    sweep = make(interval=interval, **options)
    for point in (CUT, sweep.choose(), sweep.choose(min_specificity=0.9)):
        for name in registry.metrics():
            found = estimate(sweep, name, threshold=point, baseline=make(D[:200]))
            assert bool(describe(found.method)) == (found.low < found.high), name


@pytest.mark.parametrize("name", ["auc", "slope", "sensitivity", "observed_expected", "youden"])
def test_p_is_five_percent_at_the_limits_of_the_interval(name):
    sweep = make(cluster=D.index // 20)
    _, low, high, _ = estimate(sweep, name, threshold=CUT)
    for limit in (low, high):
        assert p_value(sweep, name, limit, threshold=CUT) == pytest.approx(0.05, rel=1e-4)


def test_a_test_of_a_billion_counted_cases_is_refused_at_once():
    frame = {"x": [1, 2, 3] * 2, "y": [0, 0, 0, 1, 1, 1], "k": [3 * 10**8] * 6}
    with pytest.raises(ValueError, match="can shuffle fewer than"):
        wv.PRPlot(frame, "x", "y", counts="k", estimate_sig=True)
