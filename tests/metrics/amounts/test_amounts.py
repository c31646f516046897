"""The metrics and the bands of a score against amounts."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk

from wvplots_py.arrays import chunks
from wvplots_py.counts.names import Names
from wvplots_py.inputs.scored import Request, read_rows
from wvplots_py.metrics import registry
from wvplots_py.metrics.estimates import difference, estimate, statistic
from wvplots_py.sweep.amounts import amount_sweep


def claims(n=400, seed=0):
    """Amounts that are mostly 0, some negative and some tied, and a prediction with ties."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(0.1, 1, n).round(2)
    y = (rng.poisson(x) * rng.uniform(-0.2, 2, n)).round(1)
    more = {"w": rng.uniform(0.2, 3, n), "k": rng.integers(1, 4, n), "g": np.arange(n) % 3}
    return pd.DataFrame({"x": x, "y": y, "cost": rng.uniform(1, 2, n), **more})


def sweep(frame, direction="higher", cost=None, **options):
    rows = read_rows(frame, ["x"], Request("y", **options), cost_var=cost, numeric_truth=True)
    return amount_sweep(rows, "x", direction, Names())


def relative_gini(y, x, sample_weight):
    """By all pairs of rows: how much more the higher score finds, against the most it could."""
    gaps = np.subtract.outer(y, y) * np.outer(sample_weight, sample_weight)
    return (gaps * np.sign(np.subtract.outer(x, x))).sum() / np.abs(gaps).sum()


REFERENCES = {
    "relative_gini": relative_gini,
    "observed_expected": lambda y, x, sample_weight: y @ sample_weight / (x @ sample_weight),
    "mae": sk.mean_absolute_error,
    "rmse": sk.root_mean_squared_error,
    "r2": sk.r2_score,
}
every_metric = pytest.mark.parametrize("name", registry.metrics("amounts"))


@every_metric
@pytest.mark.parametrize("weights", [None, "w"])
def test_values_match_the_references_on_all_rows_and_in_a_segment(name, weights):
    d = claims(900)
    whole = sweep(d, weights=weights, by="g")
    for own, rows in ((whole, d), (whole.segments[1], d[d["g"] == 1])):
        y, x, w = rows[["y", "x", "w"]].to_numpy().T
        value, low, high, _ = estimate(own, name)
        expected = REFERENCES[name](y, x, sample_weight=w if weights else np.ones(len(w)))
        assert value == pytest.approx(expected)
        assert low < value < high


@every_metric
@pytest.mark.parametrize("cost", [None, "cost"])
def test_a_rows_influence_is_the_derivative_by_its_weight(name, cost):
    d = claims(60)
    found = statistic(sweep(d, cost=cost, weights="w"), name)
    for row in (d["y"].idxmin(), d["y"].idxmax(), d["y"].abs().idxmin()):
        nudged = sweep(d.assign(w=d["w"] + 1e-6 * (d.index == row)), cost=cost, weights="w")
        slope = (statistic(nudged, name).value - found.value) / 1e-6 * d["w"].sum()
        assert found.influence[0].values[row] == pytest.approx(slope, abs=1e-4)


@every_metric
@pytest.mark.parametrize("options", [{}, {"weights": "w"}, {"folds": "g"}])
def test_counts_are_repeated_rows(name, options):
    d = claims(600)
    counted, repeated = sweep(d, counts="k", **options), d.loc[d.index.repeat(d["k"])]
    expected = estimate(sweep(repeated, **options), name)
    assert estimate(counted, name)[:3] == pytest.approx(expected[:3])


@every_metric
def test_copies_of_a_row_in_one_cluster_add_nothing(name):
    d = claims().assign(id=range(400))
    found = estimate(sweep(pd.concat([d] * 3), cluster="id"), name)
    assert found[:3] == pytest.approx(estimate(sweep(d), name)[:3], rel=0.01, abs=1e-3)


@every_metric
def test_two_models_are_compared_row_by_row(name):
    d = claims(900)
    both = [sweep(frame, by="g").segments[1] for frame in (d, d.assign(x=d["x"] + d["w"] / 20))]
    paired, apart = (difference(*both, name, relation) for relation in ("paired", "apart"))
    assert 0 < paired.high - paired.low < (apart.high - apart.low) / 2


def test_the_interval_of_a_skewed_mean_is_halls():
    y = np.random.default_rng(0).gamma(1, size=200)
    found = estimate(sweep({"x": np.ones(200), "y": y}), "observed_expected")
    skew, df = stats.skew(y) / 200**0.5, 2 * 200 / (stats.kurtosis(y, fisher=False) - 1)

    def transformed(mean, point):
        t = (y.mean() - mean) / stats.sem(y)
        return t + skew * t**2 / 3 + skew**2 * t**3 / 27 + skew / 6 - point

    ends = [optimize.brentq(transformed, 0, 3, (t,)) for t in stats.t.ppf([0.975, 0.025], df)]
    assert (found.low, found.high) == pytest.approx(ends)


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("bins", [5, [0.3, 0.7]])
def test_bands_hold_the_weighted_means_of_their_rows(direction, bins):
    d = claims(2000)
    bands = sweep(d, direction, weights="w").bands(bins)
    assert bands["score_min"].is_monotonic_decreasing == (direction == "higher")
    for band in bands.itertuples():
        rows = d[d["x"].between(band.score_min, band.score_max)]
        assert (band.n, band.weight) == pytest.approx((len(rows), rows["w"].sum()))
        assert band.observed == pytest.approx(np.average(rows["y"], weights=rows["w"]))
        assert band.low < band.observed < band.high
        if direction == "higher":
            assert band.predicted == pytest.approx(np.average(rows["x"], weights=rows["w"]))
    assert (bands["n"].sum(), *bands.iloc[-1][["fraction", "gain"]]) == pytest.approx((2000, 1, 1))
    if bins == 5:
        assert bands["share"].to_numpy() == pytest.approx(0.2, abs=0.015)
    else:  # a score on an edge is in the better band
        edges = bands["score_min" if direction == "higher" else "score_max"][:2]
        assert sorted(edges) == bins


def test_no_interval_is_given_where_none_holds():
    y = np.random.default_rng(0).pareto(1.2, 3000)
    wild = sweep({"x": np.ones(3000), "y": y})
    assert [name for name in ("mae", "rmse", "r2") if estimate(wild, name).method] == ["mae"]
    rare = sweep({"x": np.repeat([3.0, 2, 1], 50), "y": np.isin(range(150), [0, 1, 2, 50, 51]) * 9})
    assert rare.bands([2, 3])["low"].notna().tolist() == [True, False, False]


def test_short_exposures_do_not_widen_the_interval_of_a_claim_frequency():
    rng = np.random.default_rng(0)
    years = np.where(np.arange(20_000) % 2, 1, 0.01)
    counts = rng.poisson(0.1 * years)
    frame = {"x": np.full(20_000, 0.1), "y": counts / years, "w": years}
    value, low, high, _ = estimate(sweep(frame, weights="w"), "observed_expected")
    assert (high - low) / value == pytest.approx(2 * 1.96 / counts.sum() ** 0.5, rel=0.03)


def test_intervals_hold_on_claims_that_are_mostly_zero_and_skewed():
    rng, held = np.random.default_rng(0), []
    for _ in range(300):
        y = rng.poisson(0.05, 600) * rng.lognormal(-1.125, 1.5, 600)
        _, low, high, _ = estimate(sweep({"x": np.full(600, 0.05), "y": y}), "observed_expected")
        held.append(low <= 1 <= high)
    assert np.mean(held) > 0.91


def test_numbers_that_do_not_exist_are_nan():
    losses = sweep({"x": [-1.0, -2, -4], "y": [-1, -3, 1]})
    constant = sweep({"x": [1.0, 2, 4], "y": [0.1, 0.1, 0.1]})
    for own, names in ((losses, "observed_expected"), (constant, "relative_gini r2")):
        assert all(np.isnan(estimate(own, name).value) for name in names.split())
    assert estimate(losses, "mae").value == 2


def test_a_net_loss_has_the_gini_of_any_other_shift_of_the_amounts():
    d = claims()
    gains, losses = (sweep(d.assign(y=d["y"] + shift), weights="w") for shift in (9, -9))
    assert estimate(losses, "relative_gini") == pytest.approx(estimate(gains, "relative_gini"))


def test_the_gini_is_a_mean_over_folds_only_if_they_have_many_amounts():
    d = claims().assign(small=np.arange(400) % 50)
    each = [estimate(sweep(fold), "relative_gini").value for _, fold in d.groupby("g")]
    assert estimate(sweep(d, folds="g"), "relative_gini").value == pytest.approx(np.mean(each))
    pooled = estimate(sweep(d), "relative_gini").value
    assert estimate(sweep(d, folds="small"), "relative_gini").value == pooled


def test_a_score_that_only_ranks_has_no_errors():
    ranks = sweep(claims().assign(x=lambda d: -d["x"]), "lower")
    assert estimate(ranks, "relative_gini") == pytest.approx(
        estimate(sweep(claims()), "relative_gini")
    )
    with pytest.raises(ValueError, match="needs predicted amounts"):
        estimate(ranks, "rmse")


@pytest.mark.parametrize("name", ["relative_gini", "r2"])
def test_a_ratio_has_the_degrees_of_freedom_of_what_is_skewed_in_it(name):
    d = claims()
    skewed = d["y"] if name == "relative_gini" else (d["y"] - d["x"]) ** 2
    found = statistic(sweep(d), name)
    own = found.influence[0].values
    df = min(2 * len(d) / (stats.kurtosis(one, fisher=False) - 1) for one in (skewed, own))
    expected = stats.t.interval(0.95, df, found.value, found.variance.value**0.5)
    assert found.estimate(0.95)[1:3] == pytest.approx(expected)


@pytest.mark.parametrize("cost", [None, "cost"])
@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_the_ginis_influence_is_the_same_in_pieces_that_cut_through_ties(
    cost, decimals, monkeypatch
):
    d = claims(300).assign(x=lambda d: (d["x"] + d["w"]).round(decimals))
    whole = statistic(sweep(d, cost=cost), "relative_gini").influence[0].values
    monkeypatch.setattr("wvplots_py.counts.amounts.chunks", lambda length: chunks(length, 7))
    pieces = statistic(sweep(d, cost=cost), "relative_gini").influence[0].values
    assert pieces == pytest.approx(whole)
