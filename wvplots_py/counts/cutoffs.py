"""Picking the best threshold under constraints."""

from numbers import Real
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, chunks, in_parallel
from wvplots_py.counts.operating_point import METRICS, RATIOS, OperatingPoint
from wvplots_py.counts.points import (
    distinct_scores,
    none_called,
    points_at,
    strictest_first,
)
from wvplots_py.counts.sample import Sample
from wvplots_py.inputs import options

_ROUNDING = 1e-12
_SIGNS = {"min": 1, "max": -1}


def choose(
    sample: Sample,
    limits: dict[str, float],
    cost_fp: float | None,
    cost_fn: float | None,
    maximize: str | None,
) -> Any:
    """The score value for `Sweep.choose`; `limits` has keys such as ``min_precision``."""
    _check_goal(limits, cost_fp, cost_fn, maximize)
    default = "specificity" if "min_sensitivity" in limits else "sensitivity"

    def merit_of(points: OperatingPoint) -> Any:
        if cost_fp is None or cost_fn is None:
            return getattr(points, maximize or (default if limits else "youden"))
        worst = cost_fp * sample.negative.total + cost_fn * sample.positive.total
        return -(cost_fp * (points.fp / worst) + cost_fn * (points.fn / worst))

    def shortlist(piece: slice) -> tuple[list[float], Array]:
        points = points_at(sample, scores[piece], cdf=maximize == "cdf")
        room, allowed = _meeting(points, limits)
        return room, scores[piece][_best(merit_of(points), allowed)]

    scores = distinct_scores(sample)
    found = in_parallel(shortlist, chunks(len(scores)), rows=len(scores))
    room, shortlists = zip(*found, strict=True)
    _require_met(limits, np.max(room, axis=0))
    finalists = np.concatenate(shortlists)[strictest_first(sample)]
    points = points_at(sample, finalists, cdf=maximize == "cdf")
    merit = merit_of(points)

    no_calls = none_called(sample)
    reachable = scores[strictest_first(sample)][0] != no_calls.threshold
    allowed = all(_spare(no_calls, name, limit) >= 0 for name, limit in limits.items())
    if reachable and allowed and merit_of(no_calls) > np.fmax.reduce(merit) + _ROUNDING:
        return no_calls.threshold
    return finalists[_best(points.youden, _best(merit, True)).argmax()].item()


def _best(merit: Array, allowed: Any) -> Array:
    """Which of the allowed points share the greatest merit; an undefined merit is the least."""
    merit = np.where(allowed & ~np.isnan(merit), merit, -np.inf)
    return allowed & (merit >= merit.max() - _ROUNDING)


def _meeting(points: OperatingPoint, limits: dict[str, float]) -> tuple[list[float], Array]:
    """The most room to spare at each limit, given those before it, and who meets them all."""
    room, allowed = [], np.ones(len(points.tp), bool)
    for name, limit in limits.items():
        spare = _spare(points, name, limit)
        room.append(np.fmax.reduce(spare, where=allowed, initial=-np.inf))  # skips NaN
        allowed &= spare >= -_ROUNDING
    return room, allowed


def _spare(points: OperatingPoint, name: str, limit: float) -> Any:
    """By how much a limit such as ``min_precision`` is met."""
    kind, metric = name.split("_")
    return _SIGNS[kind] * (getattr(points, metric) - limit)


def _require_met(limits: dict[str, float], room: Array) -> None:
    for (name, limit), spare in zip(limits.items(), room, strict=True):
        if not spare >= -_ROUNDING:
            kind, metric = name.split("_")
            nearest = limit + _SIGNS[kind] * spare
            wanted = ", ".join(f"{key}={value}" for key, value in limits.items())
            raise ValueError(f"No threshold meets {wanted}: the nearest {metric} is {nearest:.4g}.")


def _check_goal(
    limits: dict[str, float], cost_fp: float | None, cost_fn: float | None, maximize: str | None
) -> None:
    for name, limit in limits.items():
        if not isinstance(limit, Real) or not 0 <= limit <= 1:
            raise ValueError(f"{name} must be a share between 0 and 1; got {limit!r}.")
    if maximize is not None:
        options.one_of("maximize", maximize, (*METRICS, *RATIOS))
    if cost_fp is None and cost_fn is None:
        return
    if cost_fp is None or cost_fn is None or maximize is not None:
        raise ValueError("Give cost_fp and cost_fn together, and without maximize.")
    costs = cost_fp, cost_fn
    if not all(isinstance(cost, Real) and 0 <= cost < np.inf for cost in costs) or not any(costs):
        raise ValueError(
            f"cost_fp and cost_fn must be finite numbers of 0 or more, not both 0; got {costs}."
        )
