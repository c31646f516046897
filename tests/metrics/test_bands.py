"""Deciles, bands between given edges, and the bins of a calibration plot."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import wvplots_py as wv
from tests.support import calibrated
from wvplots_py.inference.probabilities import holds_probabilities, require_probabilities
from wvplots_py.metrics.probabilities.calibration import reliability

D = calibrated(1000)
both_directions = pytest.mark.parametrize("direction", ["higher", "lower"])


def make(d, x="x", **options):
    return wv.threshold_sweep(d, x, "y", **options)


def facing(d, direction, **options):
    """The same ranking, in either direction."""
    d = pd.DataFrame(d)
    return make(
        d if direction == "higher" else d.assign(x=1 - d["x"]), direction=direction, **options
    )


@both_directions
@pytest.mark.parametrize("groups", [2, 10])
def test_a_large_tie_does_not_swallow_the_best_band(direction, groups):
    d = {"x": [0.9] * 80 + [0] * 920, "y": [1] * 60 + [0] * 940}
    table = facing(d, direction).deciles(groups)
    assert table[["band", "n", "lift"]].to_numpy().tolist() == [[1, 80, 12.5], [2, 920, 0]]


@both_directions
def test_a_large_tie_in_the_middle_has_its_own_band(direction):
    x = np.r_[np.linspace(1, 0.6, 13), [0.5] * 54, np.linspace(0.4, 0, 33)]
    table = facing({"x": x, "y": [0, 1] * 50}, direction).deciles()
    assert table["n"].tolist() == [10, 3, 54, 3, 10, 10, 10]


@both_directions
@pytest.mark.parametrize("strategy", ["quantile", "uniform", "positives"])
def test_a_large_tie_does_not_swallow_a_calibration_bin(direction, strategy):
    d = {"x": [0.1] * 8 + [0.9] * 92, "y": [1] * 84 + [0] * 16}
    table = reliability(facing(d, direction), 10, strategy)
    np.testing.assert_allclose(table[["predicted", "observed"]], [[0.1, 1], [0.9, 76 / 92]])


@both_directions
@pytest.mark.parametrize("values", [2, 7, 10])
def test_few_values_each_have_a_band_and_a_bin(direction, values):
    sizes = np.random.default_rng(values).permutation([3, 400, 5, 90, 2, 60, 200, 8, 30, 1])[
        :values
    ]
    x = np.repeat(np.arange(values, 0, -1) / 16, sizes)
    sweep = facing({"x": x, "y": np.arange(len(x)) % 2}, direction)
    assert sweep.deciles()["n"].tolist() == sizes.tolist()
    assert reliability(sweep)["n"].tolist() == sizes[::-1].tolist()
    assert len(sweep.deciles(values - 1)) < values


@both_directions
def test_bands_between_edges_match_pandas(direction):
    d, higher = D.round(2), direction == "higher"
    groups = d.groupby(pd.cut(d["x"], [-1, 0.2, 0.5, 0.9, 2], right=not higher), observed=True)
    expected = groups.agg(
        n=("y", "size"),
        positives=("y", "sum"),
        score_min=("x", "min"),
        score_max=("x", "max"),
        mean_score=("x", "mean"),
    )[:: -1 if higher else 1]
    table = make(d, direction=direction).deciles([0.5, 0.2, 0.9, 7, -7])
    np.testing.assert_allclose(table[expected.columns], expected)
    np.testing.assert_allclose(table["share"], expected["n"] / 1000)
    for band in table.itertuples():
        wilson = stats.binomtest(band.positives, band.n).proportion_ci(method="wilson")
        assert (band.rate_low, band.rate_high) == pytest.approx(wilson)


def test_grades_can_be_edges():
    grades = pd.Categorical(list("aabbccdd"), ordered=True)
    table = wv.threshold_sweep({"x": grades, "y": [0, 0, 0, 1, 0, 1, 1, 1]}, "x", "y").deciles(
        ["b", "d"]
    )
    assert (table["score_min"].astype(str) + table["score_max"].astype(str)).tolist() == [
        "dd",
        "bc",
        "aa",
    ]
    assert table["rate"].tolist() == [1, 0.5, 0]


def test_bins_with_equally_many_positives():
    table = reliability(make(D[D["y"].cumsum() <= 400]), 8, "positives")
    np.testing.assert_allclose(table["observed"] * table["n"], 50)
    np.testing.assert_array_equal(table["bin_low"][1:], table["bin_high"][:-1])


def test_given_bins_keep_their_edges_and_skip_the_empty():
    d = pd.DataFrame({"x": [0, 0.1, 0.1, 0.7, 1, 1 + 1e-7], "y": [0, 0, 1, 0, 1, 1]})
    table = reliability(make(d), [0, 0.1, 0.5, 1])
    assert table[["bin_low", "bin_high", "n"]].to_numpy().tolist() == [[0, 0.1, 3], [0.5, 1, 3]]


def test_a_weighted_bin_has_the_variance_of_a_ratio():
    d = D.assign(w=D["w"] * np.where(D["y"], 1, 10))
    (band,) = reliability(make(d, weights="w"), 1).itertuples()
    rate = np.average(d["y"], weights=d["w"])
    size = rate * (1 - rate) / np.sum((d["w"] / d["w"].sum() * (d["y"] - rate)) ** 2)
    assert (band.high - rate) / np.sqrt(band.high * (1 - band.high) / size) == pytest.approx(
        1.959964
    )


def test_rounding_error_is_a_probability_and_a_real_excess_is_shown():
    assert holds_probabilities(make(pd.DataFrame({"x": [-1e-9, 1.0000001], "y": [0, 1]})))
    with pytest.raises(ValueError, match=r"runs from 0\.1 to 1\.000002"):
        require_probabilities(make(pd.DataFrame({"x": [0.1, 1.000002], "y": [0, 1]})), "It")


@pytest.mark.parametrize("bins", [0, 2.5, "ten", [], [0.5, 0.2], [0.2, 3], ["a"]])
def test_bad_bins_are_named(bins):
    with pytest.raises(ValueError, match="bins"):
        reliability(make(D), bins)
