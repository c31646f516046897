"""Bins, densities and point masses along a score's axis."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal, special, stats

import wvplots_py as wv
from tests.real_scores import MODELS, scored
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.bins import histogram
from wvplots_py.geometry.score_axis import fit_axis
from wvplots_py.geometry.shapes import class_shape, shapes_span


def fitted(*classes, **options):
    tallies = [tally_of(np.asarray(values)) for values in classes]
    return fit_axis(tallies, **options), tallies


def classes_of(model):
    return [part.to_numpy() for _, part in scored(model).groupby("y")["x"]]


def peaks(heights):
    return len(signal.find_peaks(np.pad(heights, 1), prominence=0.08 * heights.max())[0])


def test_a_density_on_the_log_odds_is_that_of_the_log_odds():
    z = np.random.default_rng(0).normal(-6, 1.5, 200_000)
    axis, (tally,) = fitted(special.expit(z))
    shape = class_shape(tally, axis)
    np.testing.assert_allclose(shape.y, stats.norm(-6, 1.5).pdf(special.logit(shape.x)), atol=0.006)


def test_a_theoretical_density_is_per_unit_of_the_axis():
    sweep = wv.sweep_from_distributions(stats.lognorm(2), stats.lognorm(2, scale=9))
    shape = class_shape(sweep.negative, fit_axis([sweep.negative, sweep.positive]))
    np.testing.assert_allclose(shape.y, stats.norm(0, 2).pdf(np.log(shape.x)), atol=0.002)


@pytest.mark.parametrize("model", MODELS)
def test_a_density_and_its_piles_hold_the_whole_class(model):
    axis, tallies = fitted(*classes_of(model))
    for tally in tallies:
        shape = class_shape(tally, axis)
        area = np.trapezoid(shape.y, axis.scale.forward(shape.x))
        assert area + sum(shape.piles) == pytest.approx(1, abs=0.011)


def test_a_forest_has_a_pile_at_0_and_no_comb():
    negative, positive = classes_of("forest")
    axis, tallies = fitted(negative, positive)
    assert axis.piles == [(0, 0, 0)]
    shape, bins = class_shape(tallies[0], axis), axis.bins(30)
    assert shape.piles == (np.mean(negative == 0),)
    counts = histogram(tallies[0], bins.edges, axis.piles)
    assert counts.tolist() == np.histogram(negative[negative > 0], bins.edges)[0].tolist()
    assert peaks(shape.y) == peaks(counts / bins.widths) == 1


def test_a_heavy_tie_anywhere_is_a_pile_unless_rs_picture_is_wanted():
    values = np.r_[np.random.default_rng(0).normal(600, 50, 800), [550] * 200]
    assert [pile.at for pile in fitted(values)[0].piles] == [550]
    assert fitted(values, xscale="linear")[0].piles == fitted(values, plain=True)[0].piles == []


def test_scores_that_the_axis_cannot_tell_from_1_are_its_pile():
    negative, positive = classes_of("bayes")
    axis, tallies = fitted(negative, positive)
    (pile,) = axis.piles
    assert pile.low < pile.at == 1
    assert pile.mass(tallies[1]) == np.sum(positive >= pile.low)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(5, 400), st.integers(10, 60), st.sampled_from([1, 5, 0.01]), st.integers(-50, 50)
)
def test_equally_common_values_on_a_grid_give_level_bars(size, count, step, first):
    axis, (tally,) = fitted(((first + np.arange(size)) * step).repeat(3))
    heights = histogram(tally, axis.bins(count).edges)
    assert heights.sum() == 3 * size
    assert len(set(heights[:-1])) == 1


def test_round_bins_give_no_comb_either():
    axis, (tally,) = fitted(np.arange(16).repeat(7))
    assert set(histogram(tally, axis.round_bins(40).edges)) == {7}


@pytest.mark.parametrize("seed", range(5))
def test_a_few_dozen_cases_are_not_a_row_of_spikes(seed):
    axis, (tally,) = fitted(np.random.default_rng(seed).normal(size=36))
    assert peaks(class_shape(tally, axis).y) <= 2


def test_grades_get_shares_and_a_rounded_measurement_a_density():
    rng = np.random.default_rng(0)
    for values, kind in [
        (rng.integers(1, 8, 234), "shares"),
        (rng.choice(rng.random(20), 2000), "shares"),
        (rng.integers(9, 30, 234), "density"),
    ]:
        axis, (tally,) = fitted(values)
        shape = class_shape(tally, axis)
        assert shape.kind == kind
        low, high = shapes_span([shape], axis)
        assert low < values.min() < values.max() < high
