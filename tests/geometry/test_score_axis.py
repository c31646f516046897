"""Bins, densities and point masses along a score's axis."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal, special, stats

import wvplots_py as wv
from tests.real_scores import MODELS, scored
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.bins import bin_masses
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
def test_a_density_and_its_point_masses_hold_the_whole_class(model):
    axis, tallies = fitted(*classes_of(model))
    for tally in tallies:
        shape = class_shape(tally, axis)
        area = np.trapezoid(shape.y, axis.scale.forward(shape.x))
        tied = sum(tie.mass(tally) for tie in axis.point_masses) / tally.total
        assert area + tied == pytest.approx(1, abs=0.011)


def test_a_forest_has_a_point_mass_at_0_and_no_comb():
    negative, positive = classes_of("forest")
    axis, tallies = fitted(negative, positive)
    assert axis.point_masses == [(0, 0, 0)]
    edges = axis.edges(30)
    counts = bin_masses(tallies[0], edges, axis.point_masses)
    assert counts.tolist() == np.histogram(negative[negative > 0], edges)[0].tolist()
    assert peaks(class_shape(tallies[0], axis).y) == 1
    assert peaks(counts / np.diff(axis.scale.forward(edges))) == 1


def test_a_heavy_tie_anywhere_is_a_point_mass_unless_rs_picture_is_wanted():
    values = np.r_[np.random.default_rng(0).normal(600, 50, 800), [550] * 200]
    assert [tie.at for tie in fitted(values)[0].point_masses] == [550]
    for options in ({"xscale": "linear"}, {"wvplots_curves": True}):
        assert fitted(values, **options)[0].point_masses == []


def test_scores_that_the_axis_cannot_tell_from_1_are_its_point_mass():
    negative, positive = classes_of("bayes")
    axis, tallies = fitted(negative, positive)
    (tie,) = axis.point_masses
    assert tie.low < tie.at == 1
    assert tie.mass(tallies[1]) == np.sum(positive >= tie.low)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(5, 400), st.integers(10, 60), st.sampled_from([1, 5, 0.01]), st.integers(-50, 50)
)
def test_equally_common_values_on_a_grid_give_level_bars(size, count, step, first):
    axis, (tally,) = fitted(((first + np.arange(size)) * step).repeat(3))
    heights = bin_masses(tally, axis.edges(count))
    assert heights.sum() == 3 * size
    assert len(set(heights[:-1])) == 1


def test_round_bins_give_no_comb_either():
    axis, (tally,) = fitted(np.arange(16).repeat(7))
    assert set(bin_masses(tally, axis.edges(40, rounded=True))) == {7}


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
        assert low <= values.min() < values.max() <= high


def test_a_smooth_tail_towards_1_is_no_point_mass():
    rng = np.random.default_rng(0)
    axis, _ = fitted(
        special.expit(rng.normal(-4.5, 1.2, 444)), special.expit(rng.normal(6, 4, 239))
    )
    assert (axis.scale.kind, axis.point_masses, axis.span) == ("logit", [], axis.extent)


@pytest.mark.parametrize("xscale", ["auto", "linear", "log"])
def test_a_density_stops_where_the_data_do(xscale):
    rng = np.random.default_rng(0)
    classes = rng.lognormal(9, 0.7, 11), rng.lognormal(10, 1.2, 22)
    axis, tallies = fitted(*classes, xscale=xscale)
    for shape in (class_shape(tally, axis) for tally in tallies):
        assert min(map(min, classes)) * 0.999999 <= shape.x[0]
        assert shape.x[-1] <= max(map(max, classes)) * 1.000001
        assert np.trapezoid(shape.y, axis.scale.forward(shape.x)) == pytest.approx(1)


def test_a_density_keeps_its_height_at_zero_and_not_at_a_chance_extreme():
    rng = np.random.default_rng(0)
    axis, (tally,) = fitted(np.abs(rng.normal(0, 2, 50_000)))
    assert class_shape(tally, axis).y[0] == pytest.approx(stats.halfnorm(0, 2).pdf(0), rel=0.05)
    values = rng.normal(100, 10, 40)
    axis, (tally,) = fitted(values)
    shape = class_shape(tally, axis)
    plain = stats.norm(values[:, None], shape.bandwidth).pdf(shape.x).mean(axis=0)
    np.testing.assert_allclose(shape.y, plain / np.trapezoid(plain, shape.x), rtol=0.02)


@pytest.mark.parametrize("size", [20, 77, 157, 5000])
def test_a_class_of_any_size_is_smoothed_by_silvermans_rule(size):
    values = np.random.default_rng(0).normal(size=size)
    axis, (tally,) = fitted(values)
    rule = 0.9 * min(values.std(ddof=1), stats.iqr(values) / 1.34) * size**-0.2
    assert class_shape(tally, axis).bandwidth == pytest.approx(rule)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sets(st.integers(1, 99), min_size=2, max_size=12), st.sampled_from(["auto", "logit"]))
def test_each_of_a_few_values_has_a_bar_of_its_own(hundredths, xscale):
    values = np.sort(list(hundredths)) / 100
    counts = 3 + np.arange(len(values))
    axis, (tally,) = fitted(values.repeat(counts), xscale=xscale)
    edges = axis.edges(30)
    heights = bin_masses(tally, edges)
    assert heights[heights > 0].tolist() == counts.tolist()
    assert (axis.can_hold_rows(edges) == (heights > 0)).all()


@pytest.mark.parametrize("last", [10, 40])
@pytest.mark.parametrize(
    ("threshold", "direction", "line"),
    [(5, "higher", 4.5), (5, "lower", 5.5), (5.2, "higher", 5.5), (4.8, "lower", 4.5)],
)
def test_a_thresholds_line_parts_the_bars_that_it_calls(last, threshold, direction, line):
    axis, _ = fitted(np.arange(1, last + 1).repeat(5))
    assert axis.between_bars(threshold, direction) == pytest.approx(line)


@pytest.mark.parametrize(
    "years", [np.linspace(1979, 2010, 99_991), np.arange(1979, 2010).repeat(50)]
)
def test_evenly_spread_scores_are_level_up_to_their_ends(years):
    axis, (tally,) = fitted(years)
    for heights in (class_shape(tally, axis).y, bin_masses(tally, axis.edges(30))):
        np.testing.assert_allclose(heights, heights.mean(), rtol=0.02)


def test_bins_of_whole_numbers_on_a_log_axis_only_ever_widen():
    axis, _ = fitted(np.ceil(np.random.default_rng(0).lognormal(1.5, 1.2, 3000)))
    edges = axis.edges(30)
    assert axis.scale.kind == "log"
    assert 0.6 < edges[0] < 1 < edges[1]
    assert (np.diff(edges[1:], 2) >= 0).all()


@pytest.mark.parametrize("others", [[], np.linspace(0, 1, 100)])
@pytest.mark.parametrize("draw", ["normal", "lognormal"])
def test_scores_that_underflow_are_drawn_without_overflow(draw, others):
    x = np.append(getattr(np.random.default_rng(0), draw)(0, 2, 100) * 1e-320, others)
    frame = {"x": x, "y": np.arange(len(x)) % 2}
    assert np.isfinite(wv.DoubleDensityPlot(frame, "x", "y").data["density"]).all()
    assert np.isfinite(wv.ScatterHist(frame, "x", "y", smoothmethod="none").data["y"]).all()
