"""The round thresholds that the explorer stops at."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import present_tallies
from wvplots_py.counts.tally import Side, Tally
from wvplots_py.geometry.scales import Scale, roundest
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span, extent
from wvplots_py.pages.privacy import SMALLEST_SEGMENT, side_of
from wvplots_py.sweep.sweep import Sweep

#: How often a crowded step may be divided again.
_MOST_DIVISIONS = 16


def round_stops(
    sweep: Sweep, axis: ScoreAxis, span: Span, wanted: Sequence[Any], count: int
) -> list[Any]:
    """Round thresholds within the scores' range, no two of which call the same rows positive.

    They are those `wanted`, up to `count` along `span`, and more wherever scores crowd between
    them. The list starts with those that matter most: the wanted ones, and then the roundest.
    """
    found = []
    if axis.levels is None:
        found = [*span, *_on_grid(axis.scale, span, count)]
        found += _on_lattice(sweep, axis, span, most=3 * count)
        for part in (sweep, *sweep.segments.values()):
            for tally in present_tallies(part):
                found += _where_crowded(tally, found, side_of(sweep), span, 5 / count)
    if sweep.positive.values.dtype.kind != "f" or axis.is_whole:
        whole = math.ceil if sweep.direction == "higher" else math.floor
        wanted, found = ([whole(stop) for stop in stops] for stops in (wanted, found))
    low, high = _range_of(sweep, span)
    if math.isinf(high - low):  # infinite scores are a step of their own
        found += [math.floor(span[0]) - 1, math.ceil(span[1]) + 1]
    found = [*wanted, *sorted(set(found), key=lambda stop: (-_last_place(stop), stop))]
    found = [stop for stop in found if low <= stop <= high]

    distinct: dict[Any, Any] = {}
    for stop, *masses in zip(found, *_masses_before(sweep, found).tolist(), strict=True):
        distinct.setdefault(tuple(masses), stop)
    return sorted(
        distinct.values(), key=lambda stop: (stop not in wanted, -_roundness(stop, axis.scale))
    )


def round_near(score: Any, reach: float, direction: str) -> Any:
    """`score` if it is round, or else a round threshold within `reach` that calls it positive."""
    if float(score).is_integer():
        return score
    if (short := float(f"{score:.4g}")) == score or short == float(f"{score:.7g}"):
        return short
    return roundest(*sorted([score, score - reach if direction == "higher" else score + reach]))


def steps_of(sweep: Sweep, stops: Sequence[Any]) -> Array:
    """Each class's mass below the rising `stops`, between each two, and above them."""
    totals = [[sweep.negative.total], [sweep.positive.total]]
    return np.diff(_masses_before(sweep, stops), prepend=0, append=totals).clip(0)


def _masses_before(sweep: Sweep, stops: Sequence[Any]) -> Array:
    """The mass on the low side of each stop: a row for the negatives, and one for the positives."""
    return np.array([t.below(stops, side_of(sweep)) for t in (sweep.negative, sweep.positive)])


def _on_lattice(sweep: Sweep, axis: ScoreAxis, span: Span, most: int) -> list[Any]:
    """A stop for every point of the scores' grid, such as a scorecard's, if there are few."""
    if (lattice := axis.lattice) is None:
        return []
    first, last = lattice.steps_to(np.array(span))
    if last - first > most:
        return []
    points = lattice.value(np.arange(first, last + 1)).round(15).tolist()
    return [round_near(point, lattice.step / 2, sweep.direction) for point in points]


def _on_grid(scale: Scale, span: Span, count: int) -> list[float]:
    """The numbers whose last digit stands for at least one of `count` equal parts of the axis."""
    parts = pairwise(scale.spaced(span, count + 1).tolist())
    found = [(roundest(low, high), high - low) for low, high in parts]
    return [stop for stop, width in found if _last_place(stop) >= 0.99 * width]


def _where_crowded(
    tally: Tally, stops: list[Any], side: Side, span: Span, share: float
) -> set[Any]:
    """Round numbers that divide the steps between `stops`, until each holds a `share` at most."""
    most = tally.total * max(share, SMALLEST_SEGMENT / tally.cases if tally.cases else 0)
    added: set[float] = set()
    for _ in range(_MOST_DIVISIONS):
        fences = np.r_[0, tally.below(sorted([*stops, *added]), side), tally.total]
        sizes = np.diff(fences)
        marks = fences[:-1, None] + sizes[:, None] * [0.001, 0.3, 0.7, 0.999]
        scores = tally.values[tally.index_at(marks[sizes > most])].astype(np.float64).clip(*span)
        count = len(added)
        for first, low, high, last in scores.tolist():
            low, high = (low, high) if low < high else (first, last)  # the middle may be one tie
            if low < high:
                added.add(roundest(low + (high - low) / 10, high - (high - low) / 10))
        if len(added) == count:
            break
    return added


def _range_of(sweep: Sweep, span: Span) -> tuple[Any, Any]:
    """The extreme scores, each as a threshold equal to it would be typed."""
    tallies = present_tallies(sweep)
    if not sweep.n:
        low, high = extent(tallies)
        return max(low, span[0]), min(high, span[1])
    ends = np.concatenate([tally.values[[0, -1]] for tally in tallies])
    if ends.dtype.kind == "f":
        return float(str(ends.min())), float(str(ends.max()))  # float32's 0.1 is not float64's
    return ends.min().item(), ends.max().item()


def _last_place(stop: Any) -> float:
    """The greatest of ... 10, 5, 1, 0.5, 0.1 ... that `stop` is a multiple of."""
    _, digits, power = Decimal(str(stop)).normalize().as_tuple()
    return float(f"{5 if digits[-1] == 5 else 1}e{power}") if stop else math.inf


def _roundness(stop: Any, scale: Scale) -> float:
    """The length of the axis that a stop's last digit stands for."""
    low, high = scale.ends
    return _last_place(stop) * float(scale.slope(min(max(stop, low), high)))
