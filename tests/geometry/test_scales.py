"""Scales, their ticks, and the choice among them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

import wvplots_py as wv
from tests.real_scores import scored
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.geometry.scales import LINEAR, Scale, roundest, score_text
from wvplots_py.geometry.ties import find_lattice

RNG = np.random.default_rng(0)
SEEDED = settings(derandomize=True, deadline=None, max_examples=60)
OFFSETS = st.integers(-14, -2).map(lambda power: 10.0**power)
SCALES = st.builds(Scale, st.sampled_from(["log", "logit"]), OFFSETS, OFFSETS)


def tallies_of(model):
    return [tally_of(part.to_numpy()) for _, part in scored(model).groupby("y")["x"]]


def test_positions_are_logs_and_log_odds_away_from_the_ends():
    p = np.array([1e-4, 0.02, 0.5, 0.999])
    np.testing.assert_allclose(Scale("logit", 1e-12, 1e-12).forward(p), special.logit(p), atol=1e-7)
    np.testing.assert_allclose(Scale("log", 1e-12).forward(p), np.log(p), atol=1e-7)


@SEEDED
@given(SCALES, st.lists(st.floats(-2, 3), min_size=1))
def test_every_number_has_a_place_in_order_and_comes_back(scale, scores):
    scores = np.sort([*scores, 0, 1])
    positions = scale.forward(scores)
    assert np.isfinite(positions).all()
    assert (np.diff(positions) >= 0).all()
    np.testing.assert_allclose(scale.inverse(positions), scores, rtol=1e-9, atol=scale.offset / 1e9)


@SEEDED
@given(SCALES, st.floats(0.01, 0.99))
def test_the_slope_is_the_derivative(scale, p):
    rise = np.diff(scale.forward([p - 1e-7, p + 1e-7]))[0]
    assert scale.slope(p) == pytest.approx(rise / 2e-7, rel=1e-5)


@SEEDED
@given(SCALES, st.floats(0, 0.9), st.floats(1e-4, 0.1), st.floats(0.06, 0.25))
def test_ticks_are_in_view_and_have_room(scale, low, width, room):
    span = low, low + width
    ticks = scale.ticks(span, lambda _: room)
    places = (scale.forward(ticks) - scale.forward(low)) / np.ptp(scale.forward(span))
    assert len(ticks) >= 2
    assert -1e-6 <= places[0] < places[-1] <= 1 + 1e-6
    assert np.diff(places).min() >= room - 1e-9


@pytest.mark.parametrize(
    ("low", "high", "value"), [(0.26, 0.61, 0.5), (-3, 40, 0), (570, 640, 600), (1.01, 1.03, 1.02)]
)
def test_the_roundest_number(low, high, value):
    assert roundest(low, high) == value


def test_scores_as_text():
    scores = [0, 0.001, 2e-7, 0.9999, 1 - 1e-9, 1, 5e4, 2.5e7]
    texts = ["0", "0.001", "2e-7", "0.9999", "1−1e-9", "1", "50,000", "2.5e7"]
    assert list(map(score_text, scores)) == texts


@pytest.mark.parametrize(
    ("model", "kind"),
    [
        *[(model, "logit") for model in ("fraud", "boosted", "forest", "bayes")],
        *[(model, "log") for model in ("anomaly", "outlier_factor")],
        *[(model, "linear") for model in ("margins", "tight_margins", "points")],
    ],
)
def test_the_scale_suits_the_model(model, kind):
    assert choose_scale(tallies_of(model)).kind == kind
    assert choose_scale(tallies_of(model), "linear") == LINEAR


@pytest.mark.parametrize(
    "classes",
    [
        [RNG.beta(1, 2, 500), RNG.beta(2, 1, 500)],
        [RNG.normal(1.5, 0.15, 50), RNG.normal(5.5, 0.5, 50)],
        [np.r_[RNG.normal(600, 50, 500), 9999], RNG.normal(500, 50, 50)],
        [RNG.geometric(0.6, 500), RNG.geometric(0.4, 50)],
        [np.r_[np.zeros(95), np.ones(5)], np.ones(20)],
        [np.array([0.001, 0.002, 0.003]), np.array([0.9])],
        [np.array([np.inf]), np.array([])],
        [RNG.uniform(2e-12, 3e-12, 500)],
        [np.repeat([0.3, 0.7, 0.9, 0.95], [5, 36, 62, 86]), np.repeat([0.1, 0.3, 0.7], 30)],
        [np.r_[np.zeros(700), RNG.uniform(0, 50, 300)]],
        [1000 + RNG.lognormal(0, 1.5, 500)],
    ],
    ids=[
        *["calibrated", "separated", "special code", "counts", "votes", "few rows", "infinite"],
        *["tiny", "five values", "mostly zero", "far from zero"],
    ],
)
def test_friendly_scores_stay_linear(classes):
    assert choose_scale([tally_of(values) for values in classes]) == LINEAR


def test_classes_that_are_piled_at_both_ends_get_log_odds():
    rng = np.random.default_rng(1)
    classes = [tally_of(special.expit(rng.normal(mean, 9, 2000))) for mean in (-2, 2)]
    assert choose_scale(classes).kind == "logit"


def test_infinite_scores_and_distributions_get_a_scale():
    tail = np.r_[RNG.lognormal(0, 2, 999), np.inf]
    assert choose_scale([tally_of(tail)]).kind == "log"
    for pair, kind in [((0.5, 200), "logit"), ((2, 3), "linear")]:
        sweep = wv.sweep_from_distributions(stats.beta(*pair), stats.beta(2, 2))
        assert choose_scale([sweep.negative, sweep.positive]).kind == kind


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ([0.5, 2], {"xscale": "logit"}, "from 0 to 1, but 'p' runs from 0.5 to 2. Use 'log'"),
        ([-1, 2], {"xscale": "log"}, "at least 0, but 'p' runs from -1 to 2"),
        ([0, 1], {"xscale": "log", "graded": True}, "'p' holds grades"),
        ([0, 1], {"xscale": "sqrt"}, "one of 'auto', 'linear', 'log', 'logit'"),
    ],
)
def test_a_scale_that_the_scores_cannot_take_is_refused(values, options, message):
    with pytest.raises(ValueError, match=message):
        choose_scale([tally_of(np.array(values))], name="p", **options)


def test_a_tail_that_starts_above_zero_gets_a_plain_log_axis():
    rng = np.random.default_rng(0)
    values = np.r_[rng.lognormal(0, 0.2, 6000), rng.lognormal(0.8, 0.6, 400)].round(1)
    scale = choose_scale([tally_of(values)])
    assert scale.label("x") == "x (log scale)"
    np.testing.assert_allclose(np.diff(scale.forward([0.5, 1, 2, 4, 8])), np.log(2), rtol=0.01)
    assert scale.ticks((0.4, 11), lambda _: 0.12).tolist() == [0.5, 1, 2, 5, 10]


def test_a_tail_of_hundreds_of_powers_of_ten_does_not_take_the_axis():
    rng = np.random.default_rng(0)
    z = np.r_[rng.normal(3, 3, 1700), -rng.exponential(100, 300).clip(max=700)]
    scale = choose_scale([tally_of(special.expit(z))])
    assert np.ptp(scale.forward([0.5, 0.999])) > np.ptp(scale.forward([0, 1])) / 5


@pytest.mark.parametrize(
    ("values", "step"),
    [
        (np.arange(41).repeat(5), 1),
        (RNG.integers(300, 850, 40), 1),
        (5 * RNG.poisson(60, 5000) + 2, 5),
        (RNG.binomial(300, RNG.beta(1, 9, 5000)).astype(np.float32) / 300, 1 / 300),
        (np.r_[RNG.binomial(100, RNG.beta(1, 9, 3000)) / 100, RNG.beta(1, 9, 2000)], 0.01),
        (np.r_[np.zeros(900), RNG.random(100)], 0),
        (RNG.normal(size=5000), 0),
    ],
)
def test_the_grid_of_rounded_scores_is_found(values, step):
    lattice = find_lattice([tally_of(values)])
    assert (0 if lattice is None else lattice.step) == pytest.approx(step, rel=1e-5)


@pytest.mark.parametrize("shape", [(0.3, 9), (0.5, 50), (0.8, 8)])
def test_the_tail_of_a_beta_score_leaves_the_positives_room(shape):
    rng = np.random.default_rng(0)
    p = rng.beta(*shape, 30_000)
    y = rng.random(len(p)) < p
    scale = choose_scale([tally_of(p[~y]), tally_of(p[y])])
    middle = np.ptp(scale.forward(np.quantile(p[y], [0.25, 0.75])))
    assert middle > np.ptp(scale.forward([p.min(), p.max()])) / 11
