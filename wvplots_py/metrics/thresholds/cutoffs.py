"""Picking the best threshold under constraints."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, chunks, in_parallel, run_values
from wvplots_py.counts.costs import priced
from wvplots_py.counts.operating_point import OperatingPoint, Rule
from wvplots_py.counts.points import (
    distinct_scores,
    none_called,
    operating_point,
    points_at,
    strictest_first,
)
from wvplots_py.counts.sample import Costs, Sample
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.metrics.needs import require_needs

_ROUNDING = 1e-12
#: How many scores are ruled out together in the search for the least cost.
_STRETCH = 128
#: These are best at a positive's score, since one more negative can only make them worse.
_BEST_AT_A_POSITIVE = ("cost", "saving", "youden", "balanced_accuracy", "f1", "accuracy")


def choose(
    sample: Sample,
    limits: dict[str, float],
    cost_fp: float | None,
    cost_fn: float | None,
    maximize: str | None,
) -> OperatingPoint:
    """The point of `Sweep.choose`; `limits` has keys such as ``min_precision``, and ``top``."""
    _check(limits, cost_fp, cost_fn, maximize)
    judged = sample
    if cost_fp is not None and cost_fn is not None:
        judged, goal = replace(sample, costs=Costs(float(cost_fp), float(cost_fn))), "cost"
    else:
        goal = maximize or _usual_goal(sample, limits)
    point = operating_point(sample, sample.names.label(_best_score(judged, goal, limits)))
    costs = judged.costs if goal in ("cost", "saving") else None
    rule = Rule(goal, tuple(limits.items()), costs, _binding(judged, goal, limits, point))
    return replace(point, rule=rule)


def _usual_goal(sample: Sample, limits: dict[str, float]) -> str:
    if "min_sensitivity" in limits:
        return "specificity"
    if "top" in limits:
        return "fraction"
    if limits:
        return "sensitivity"
    return "youden" if sample.costs is None else "cost"


def _best_score(sample: Sample, goal: str, limits: dict[str, float]) -> Any:
    metric = require_needs(sample, registry.metric(goal))
    along, cdf, no_calls = metric.along, goal == "cdf", none_called(sample)
    assert along is not None
    sign = -1 if goal == "cost" else 1

    def shortlist(piece: slice) -> tuple[list[float], Array]:
        points = points_at(sample, scores[piece], cdf=cdf)
        room, allowed = _meeting(sample, points, limits)
        return room, scores[piece][_best(sign * along(sample, points), allowed)]

    order = strictest_first(sample)
    ends = np.sort([tally.values[order][0] for tally in sample.tallies if len(tally)])
    if goal in _BEST_AT_A_POSITIVE and not limits:
        scores = run_values(sample.positive.values)
        scores = _may_cost_least(sample, scores) if goal == "cost" else scores
        scores = np.append(scores, ends[order][:1])
    else:
        scores = distinct_scores(sample)
    found = in_parallel(shortlist, chunks(len(scores)), rows=len(scores))
    room, shortlists = zip(*found, strict=True)
    _require_met(limits, np.max(room, axis=0))
    finalists = np.unique(np.concatenate(shortlists))[order]
    points = points_at(sample, finalists, cdf=cdf)
    merit = sign * along(sample, points)

    reachable = ends[order][0] != no_calls.threshold
    allowed = all(_spare(sample, no_calls, name, limit) >= 0 for name, limit in limits.items())
    best = np.fmax.reduce(merit)
    if reachable and allowed and sign * along(sample, no_calls) > best + _slack(best):
        return no_calls.threshold
    return finalists[_best(points.youden, _best(merit, True)).argmax()].item()


def _may_cost_least(sample: Sample, scores: Array) -> Array:
    """The rising `scores`, less the stretches in which no threshold can be the cheapest.

    Within a stretch, each kind of error costs at least what it does at the better end.
    """
    if len(scores) <= _STRETCH:
        return scores
    edges = np.append(np.arange(0, len(scores) - 1, _STRETCH), len(scores) - 1)
    money = priced(sample, points_at(sample, scores[edges], cdf=False))
    floors = sum(np.minimum(errors[1:], errors[:-1]) for errors in (money.fp, money.fn))
    least = np.min(money.fp + money.fn)
    sizes = np.diff(np.append(edges[:-1], len(scores)))
    return scores[np.repeat(floors <= least + _slack(least), sizes)]


def _binding(
    sample: Sample, goal: str, limits: dict[str, float], point: OperatingPoint
) -> str | None:
    """The limit that the threshold is nearest to, unless the goal would pick it without any."""
    if not limits:
        return None
    if goal != _usual_goal(sample, limits):
        free = operating_point(sample, sample.names.label(_best_score(sample, goal, {})))
        if free == point:
            return None

    def nearness(name: str) -> float:
        limit = limits[name]
        scale = limit**0.5 if name == "top" else (limit * (1 - limit) * len(sample.positive)) ** 0.5
        spare = _spare(sample, point, name, limit)
        return spare * (1 if name == "top" else len(sample.positive)) / (scale or _ROUNDING)

    return min(limits, key=nearness)


def _slack(merit: float) -> float:
    """How far two merits can differ by rounding alone."""
    return _ROUNDING * max(abs(merit), 1) if np.isfinite(merit) else 0


def _best(merit: Array, allowed: Any) -> Array:
    """Which of the allowed points share the greatest merit; an undefined merit is the least."""
    merit = np.where(allowed & ~np.isnan(merit), merit, -np.inf)
    return allowed & (merit >= merit.max() - _slack(merit.max()))


def _meeting(
    sample: Sample, points: OperatingPoint, limits: dict[str, float]
) -> tuple[list[float], Array]:
    """The most room to spare at each limit, given those before it, and who meets them all."""
    room, allowed = [], np.ones(len(points.tp), bool)
    for name, limit in limits.items():
        spare = _spare(sample, points, name, limit)
        room.append(np.fmax.reduce(spare, where=allowed, initial=-np.inf))  # skips NaN
        allowed &= spare >= -_ROUNDING
    return room, allowed


def _spare(sample: Sample, points: OperatingPoint, name: str, limit: float) -> Any:
    """By how much a limit such as ``min_precision`` is met."""
    if name == "top":
        return limit - _cases_called(sample, points)
    kind, metric = name.split("_")
    return (getattr(points, metric) - limit) * (1 if kind == "min" else -1)


def _cases_called(sample: Sample, points: OperatingPoint) -> Any:
    """The number of rows, whatever their weights, or of the cases that they count."""
    if not sample.positive.weighted and not sample.negative.weighted:
        return 1.0 * (points.tp + points.fp)
    called = points_at(sample.unweighted, sample.names.values_of(points), cdf=False)
    return 1.0 * (called.tp + called.fp)


def _require_met(limits: dict[str, float], room: Array) -> None:
    wanted = ", ".join(f"{key}={value}" for key, value in limits.items())
    for (name, limit), spare in zip(limits.items(), room, strict=True):
        if spare >= -_ROUNDING:
            continue
        if name == "top":
            nearest = f"the fewest rows that one can call are {limit - spare:,.0f}"
        else:
            kind, metric = name.split("_")
            nearest = f"the nearest {metric} is {limit + (spare if kind == 'min' else -spare):.4g}"
        raise ValueError(f"No threshold meets {wanted}: {nearest}.")


def _check(
    limits: dict[str, float], cost_fp: float | None, cost_fn: float | None, maximize: str | None
) -> None:
    for name, limit in limits.items():
        if name == "top":
            options.whole("top", limit)
        elif not isinstance(limit, Real) or not 0 <= limit <= 1:
            raise ValueError(f"{name} must be a share between 0 and 1; got {limit!r}.")
    if maximize is not None:
        goals = [name for name in registry.metrics(needing="threshold") if name != "cost"]
        options.one_of("maximize", maximize, goals)
    if cost_fp is None and cost_fn is None:
        return
    if cost_fp is None or cost_fn is None or maximize is not None:
        raise ValueError("Give cost_fp and cost_fn together, and without maximize.")
    costs = cost_fp, cost_fn
    if not all(isinstance(cost, Real) and 0 <= cost < np.inf for cost in costs) or not any(costs):
        raise ValueError(
            f"cost_fp and cost_fn must be finite numbers of 0 or more, not both 0; got {costs}. "
            "Give columns of costs to threshold_sweep, and then none here."
        )
