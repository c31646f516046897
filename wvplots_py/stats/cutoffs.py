"""Picking thresholds: the best one under constraints, and equal-sized bands."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks, in_parallel
from wvplots_py.stats.metrics import METRICS, OperatingPoint
from wvplots_py.stats.tally import Side, Tally, pooled_quantiles

if TYPE_CHECKING:
    from wvplots_py.stats.sweep import Sweep

_ROUNDING = 1e-12
_MAX_BANDS = 10_000
_SIGNS = {"min": 1, "max": -1}


def choose(
    sweep: "Sweep",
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
        points = sweep.points(scores[piece], cdf=maximize == "cdf")
        room, allowed = _meeting(points, limits)
        return room, scores[piece][_best(merit_of(points), allowed)]

    scores = sweep.distinct_scores()
    found = in_parallel(shortlist, chunks(len(scores)), rows=len(scores))
    room, shortlists = zip(*found, strict=True)
    _require_met(limits, np.max(room, axis=0))
    finalists = np.concatenate(shortlists)[sweep.strictest_first]
    points = sweep.points(finalists, cdf=maximize == "cdf")
    merit = merit_of(points)

    may_call_none = not limits.get("min_sensitivity") and "min_precision" not in limits
    nobody = sweep.nobody
    possible = may_call_none and scores[sweep.strictest_first][0] != nobody.threshold
    if cost_fp is not None and possible and merit_of(nobody) > merit.max() + _ROUNDING:
        return nobody.threshold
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


def out_of_bucket(sweep: "Sweep", value: Any) -> Any:
    """`value`, or the next stricter threshold if `value` would cut through a bucket."""
    assert sweep.buckets is not None
    lows, highs = (Tally(ends, len(ends)) for ends in sweep.buckets)
    higher = sweep.direction == "higher"
    side: Side = "left" if higher else "right"
    index = highs.rank(value, side)
    if lows.rank(value, side) == index:
        return value
    end, way = (highs.values[index], 1) if higher else (lows.values[index], -1)
    return (np.nextafter(end, way * np.inf) if end.dtype.kind == "f" else end + way).item()


def bands(sweep: "Sweep", groups: int) -> pd.DataFrame:
    """The table for `Sweep.deciles`."""
    if groups != int(groups) or not 1 <= groups <= _MAX_BANDS:
        raise ValueError(f"groups must be a whole number from 1 to {_MAX_BANDS:,}; got {groups!r}.")
    cuts = pooled_quantiles(
        [sweep.positive, sweep.negative],
        np.arange(1, groups + 1) / groups,
        from_top=sweep.direction == "higher",
    )
    last = np.append(cuts[1:] != cuts[:-1], True)
    points = sweep.points(cuts[last])
    cases, positives = np.diff(points.tp + points.fp, prepend=0), np.diff(points.tp, prepend=0)
    return pd.DataFrame(
        {
            "band": np.flatnonzero(last) + 1,
            "threshold": sweep.frame(points, [])["threshold"],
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
