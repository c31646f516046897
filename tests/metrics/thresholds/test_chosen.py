"""Thresholds that are chosen on the rows that then judge them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wvplots_py as wv
from benchmarks import coverage
from benchmarks.designs import Design
from tests.support import calibrated
from wvplots_py.metrics.estimates import estimate
from wvplots_py.metrics.thresholds.least_cost import least_cost

D = calibrated(400)


@pytest.mark.parametrize(
    ("design", "rules"),
    [
        (Design(300, 3000, 0.9), ["specificity 0.999", "sensitivity 0.9", "precision 0.7"]),
        (Design(30, 30, 0.8), ["Youden", "F1", "cost"]),
        (Design(80, 800, 0.85, amounts=True), ["cost", "top 10%"]),
    ],
    ids=str,
)
def test_intervals_allow_for_the_choice(design, rules):
    found = coverage.measure_rules(design, 120, rules)
    assert len(found) >= 2 * len(rules) - 1
    for kind in found:
        assert found.coverage(kind) >= 0.9, kind
        assert found.width(kind) <= 2, kind


@pytest.mark.parametrize("rule", [{"min_specificity": 0.95}, {"maximize": "youden"}, {"top": 60}])
def test_only_the_rows_that_chose_a_threshold_flatter_it(rule):
    sweep, other = (wv.threshold_sweep(d, "x", "y") for d in (D, calibrated(400, seed=1)))
    point = sweep.choose(**rule)
    own, fixed = (estimate(sweep, "sensitivity", threshold=t) for t in (point, point.threshold))
    assert own.value == fixed.value == point.sensitivity
    assert own.low != fixed.low
    assert estimate(other, "sensitivity", threshold=point) == estimate(
        other, "sensitivity", threshold=point.threshold
    )


def test_the_same_weighted_rows_are_known_however_they_are_summed():
    d = D.assign(x=D["x"].round(2), w=D["w"] / 7)
    sweep, split = (wv.threshold_sweep(d, "x", "y", weights="w", by=by) for by in (None, "g"))
    point = sweep.choose(min_specificity=0.9)
    assert "estimated cutoff" in estimate(split, "sensitivity", threshold=point).method


def test_an_optimum_is_widened_only_on_its_worse_side():
    sweep = wv.threshold_sweep(D, "x", "y", cost_fp=1, cost_fn=2)
    point = sweep.choose()
    for name, worse in (("specificity", 1), ("false_negative_rate", 2), ("cost", 2), ("saving", 1)):
        own, fixed = (estimate(sweep, name, threshold=t) for t in (point, point.threshold))
        assert own[3 - worse] == fixed[3 - worse]
        assert abs(own[worse] - own.value) > abs(fixed[worse] - fixed.value)


@pytest.mark.parametrize("name", ["sensitivity", "specificity"])
def test_an_optimum_flatters_a_class_as_much_at_any_prevalence(name):
    sweeps = [wv.threshold_sweep(D, "x", "y", prevalence=share) for share in (None, 0.01)]
    sampled, rare = (estimate(sweep, name, threshold=sweep.choose()) for sweep in sweeps)
    assert rare[:3] == pytest.approx(sampled[:3])


def test_a_rule_knows_which_limit_holds_it_back():
    sweep = wv.threshold_sweep(D, "x", "y")
    assert sweep.choose(maximize="f1", min_specificity=0.05).rule.binding is None
    assert sweep.choose(maximize="f1", min_specificity=0.95).rule.binding == "min_specificity"
    assert sweep.choose(min_specificity=0.5, max_fraction=0.1).rule.binding == "max_fraction"


@pytest.mark.parametrize("options", [{}, {"weights": "w"}, {"prevalence": 0.01}])
@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_top_calls_exactly_so_many_rows(options, direction):
    point = wv.threshold_sweep(D, "x", "y", direction=direction, **options).choose(top=50)
    called = D["x"] >= point.threshold if direction == "higher" else D["x"] <= point.threshold
    assert called.sum() == 50


def test_top_stops_before_a_tie_that_crosses_the_cut():
    sweep = wv.threshold_sweep(xvar=[5, 5, 4, 3, 3, 3, 1], truth_var=[1, 0, 0, 1, 1, 0, 0])
    assert [sweep.choose(top=top).threshold for top in (2, 3, 5, 6, 99)] == [5, 4, 4, 3, 1]
    with pytest.raises(ValueError, match="fewest rows that one can call are 2"):
        sweep.choose(top=1)


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 4), st.integers(1, 3)), min_size=2),
    st.integers(1, 3),
    st.sampled_from([1, -1]),
)
def test_the_least_cost_is_the_least_of_all_thresholds(rows, cost_fp, sign):
    x, amount, w = np.transpose(rows)
    y, direction = np.arange(len(x)) % 2 == 0, "higher" if sign == 1 else "lower"
    options = {"cost_fp": cost_fp, "cost_fn": amount, "weights": w, "direction": direction}
    sweep = wv.threshold_sweep(xvar=x, truth_var=y, **options)
    costs = {
        cut: w @ np.where(y, amount * (sign * x < sign * cut), cost_fp * (sign * x >= sign * cut))
        for cut in [*x, sign * np.inf]
    }
    point, low, high = least_cost(sweep)
    assert costs[point.threshold] == min(costs.values())
    assert estimate(sweep, "cost", threshold=point).value == pytest.approx(min(costs.values()))
    assert low <= point.threshold <= high
