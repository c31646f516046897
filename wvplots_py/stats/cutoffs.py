"""Picking thresholds: the best one under constraints, and equal-sized bands."""

from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks, in_parallel
from wvplots_py.stats.metrics import METRICS, OperatingPoint
from wvplots_py.stats.points import (
    as_table,
    distinct_scores,
    none_called,
    points_at,
    strictest_first,
)
from wvplots_py.stats.sample import Sample
from wvplots_py.stats.tally import pooled_quantiles

_ROUNDING = 1e-12
_MAX_BANDS = 10_000
_SIGNS = {"min": 1, "max": -1}


def choose(
    sweep: Sample,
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
        worst = cost_fp * sweep.negative.total + cost_fn * sweep.positive.total
        return -(cost_fp * (points.fp / worst) + cost_fn * (points.fn / worst))

    def shortlist(piece: slice) -> tuple[list[float], Array]:
        points = points_at(sweep, scores[piece], cdf=maximize == "cdf")
        room, allowed = _meeting(points, limits)
        return room, scores[piece][_best(merit_of(points), allowed)]

    scores = distinct_scores(sweep)
    found = in_parallel(shortlist, chunks(len(scores)), rows=len(scores))
    room, shortlists = zip(*found, strict=True)
    _require_met(limits, np.max(room, axis=0))
    finalists = np.concatenate(shortlists)[strictest_first(sweep)]
    points = points_at(sweep, finalists, cdf=maximize == "cdf")
    merit = merit_of(points)

    may_call_none = not limits.get("min_sensitivity") and "min_precision" not in limits
    no_calls = none_called(sweep)
    possible = may_call_none and scores[strictest_first(sweep)][0] != no_calls.threshold
    if cost_fp is not None and possible and merit_of(no_calls) > merit.max() + _ROUNDING:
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
        kind, metric = name.split("_")
        spare = _SIGNS[kind] * (getattr(points, metric) - limit)
        room.append(np.fmax.reduce(spare, where=allowed, initial=-np.inf))  # skips NaN
        allowed &= spare >= -_ROUNDING
    return room, allowed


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
        if not 0 <= limit <= 1:
            raise ValueError(f"{name} must be a share between 0 and 1; got {limit!r}.")
    if maximize is not None and maximize not in METRICS:
        raise ValueError(f"maximize must be one of {', '.join(METRICS)}; got {maximize!r}.")
    if cost_fp is None and cost_fn is None:
        return
    if cost_fp is None or cost_fn is None or maximize is not None:
        raise ValueError("Give cost_fp and cost_fn together, and without maximize.")
    if min(cost_fp, cost_fn) < 0 or not 0 < cost_fp + cost_fn < np.inf:
        raise ValueError("cost_fp and cost_fn must be finite, not negative, and not both 0.")


def bands(sweep: Sample, groups: int) -> pd.DataFrame:
    """The table for `Sweep.deciles`."""
    if groups != int(groups) or not 1 <= groups <= _MAX_BANDS:
        raise ValueError(f"groups must be a whole number from 1 to {_MAX_BANDS:,}; got {groups!r}.")
    cuts = pooled_quantiles(
        [sweep.positive, sweep.negative],
        np.arange(1, groups + 1) / groups,
        from_top=sweep.direction == "higher",
    )
    last = np.append(cuts[1:] != cuts[:-1], True)
    points = points_at(sweep, cuts[last])
    cases, positives = np.diff(points.tp + points.fp, prepend=0), np.diff(points.tp, prepend=0)
    return pd.DataFrame(
        {
            "band": np.flatnonzero(last) + 1,
            "threshold": as_table(sweep, points, [])["threshold"],
            "n": cases,
            "positives": positives,
            "rate": positives / cases,
            "lift": positives / cases / sweep.prevalence,
            "fraction": points.fraction,
            "gain": points.sensitivity,
            "cumulative_lift": points.enrichment,
            "ks": points.youden,
        }
    )
