"""The thresholds that the explorer stops at, and those of them that a saved page may hold."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import as_sampled
from wvplots_py.counts.tally import Side, Tally
from wvplots_py.geometry.density import Span, extent
from wvplots_py.geometry.scales import Scale, roundest
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.sweep.sweep import Sweep

#: A page gets mailed, so each step between two of its stops holds this many rows, or none.
FEWEST_ROWS = 5
#: No stop could divide a smaller segment, so it is left off the page.
SMALLEST_SEGMENT = 2 * FEWEST_ROWS
#: Our own tuning: the share of the rows that the pooled view may leave out, so as to keep this
#: share of its stops.
_MOST_LEFT_OUT, _STOPS_KEPT = 0.05, 0.9
#: Only a small segment is left out: one under this many rows, and under this share of the largest.
_SMALL_ROWS, _SMALL_SHARE = 1000, 0.25
_MOST_DIVISIONS = 16

#: Rows whose counts a reader of a page can work out: one segment, or several unnamed ones together.
Part = Sequence[Sweep]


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
            for tally in (tally for tally in (part.positive, part.negative) if len(tally)):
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
    for stop, *masses in zip(found, *masses_before(sweep, found).tolist(), strict=True):
        distinct.setdefault(tuple(masses), stop)
    return sorted(
        distinct.values(), key=lambda stop: (stop not in wanted, -_roundness(stop, axis.scale))
    )


def safe_stops(stops: Sequence[Any], parts: Sequence[Part], kept: Iterable[Any] = ()) -> list[Any]:
    """`kept`, and as many of `stops` as single out no row of any of the `parts`; rising.

    Each step then holds `FEWEST_ROWS` of a part or none, as does the stretch beyond each end.
    Earlier stops are taken first.
    """
    kept = set(kept)
    every = sorted({*stops, *kept})
    sweeps = [sweep for part in parts for sweep in part]
    if not n_rows(sweeps):
        return every  # theoretical distributions have no rows
    rows = np.array([sum(_rows_before(one, every) for one in part) for part in parts]).T.tolist()
    index = {stop: place + 1 for place, stop in enumerate(every)}
    taken = [0, *sorted(index[stop] for stop in kept), len(every) + 1]
    for stop in (stop for stop in stops if stop not in kept):
        place = index[stop]
        after = bisect_left(taken, place)
        steps = [
            [high - low for low, high in zip(rows[first], rows[last], strict=True)]
            for first, last in ((taken[after - 1], place), (place, taken[after]))
        ]
        if any(0 < size < FEWEST_ROWS for step in steps for size in step):
            continue
        # A stop that passes no row would only tell where a gap ends, unless many rows are on it.
        if all(map(any, steps)) or sum(_rows_on(one, stop) for one in sweeps) >= FEWEST_ROWS:
            insort(taken, place)
    return [every[place - 1] for place in taken[1:-1]]


def poolable(stops: Sequence[Any], parts: Sequence[Part]) -> list[Part]:
    """The `parts` that a pooled view holds: all but the small ones that would cost it its stops.

    A pooled view may stop only where each of its parts can, or else subtraction would give a part's
    counts between two stops. Forty rows would thus leave eight steps to any number of others.
    """
    parts = sorted(parts, key=n_rows)
    sizes = np.array([n_rows(part) for part in parts])
    is_small = sizes < min(_SMALL_ROWS, _SMALL_SHARE * sizes[-1])
    is_small &= sizes.cumsum() <= _MOST_LEFT_OUT * sizes.sum()
    if not (small := int(is_small.sum())):
        return parts

    def stops_without(smallest: int) -> int:
        return len(safe_stops(stops, parts[smallest:]))

    return parts[bisect_left(range(small), _STOPS_KEPT * stops_without(small), key=stops_without) :]


def n_rows(part: Part) -> int:
    """The rows of a part, or its cases with ``counts=``; never its weight."""
    return sum(sweep.n_positive + sweep.n_negative for sweep in part)


def round_near(score: Any, reach: float, direction: str) -> Any:
    """`score` if it is round, or else a round threshold within `reach` that calls it positive."""
    if float(score).is_integer():
        return score
    if (short := float(f"{score:.4g}")) == score or short == float(f"{score:.7g}"):
        return short
    return roundest(*sorted([score, score - reach if direction == "higher" else score + reach]))


def masses_before(sweep: Sweep, stops: Sequence[Any]) -> Array:
    """The mass on the low side of each stop: a row for the negatives, and one for the positives."""
    return np.array([t.below(stops, side_of(sweep)) for t in (sweep.negative, sweep.positive)])


def side_of(sweep: Sweep) -> Side:
    """How to search for a threshold, so that scores equal to it are called positive."""
    return "left" if sweep.direction == "higher" else "right"


def _rows_before(sweep: Sweep, stops: Sequence[Any], side: Side | None = None) -> Array:
    """0, the rows on the low side of each of the rising stops, and all rows; never weights."""
    sample, rows = as_sampled(sweep), np.zeros(len(stops) + 2, np.int64)
    for tally in (sample.negative, sample.positive):
        ranks = np.r_[0, tally.rank(stops, side or side_of(sweep)), len(tally)]
        if tally.counts is not None:
            rows += np.append(0, tally.counts.cumsum())[ranks].astype(np.int64)
        else:
            rows += ranks if tally.weighted else tally.before(ranks)
    return rows


def _rows_on(sweep: Sweep, score: Any) -> int:
    return int(_rows_before(sweep, [score], "right")[1] - _rows_before(sweep, [score], "left")[1])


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
    most = tally.total * max(share, 2 * FEWEST_ROWS / tally.cases if tally.cases else 0)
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
    tallies = [tally for tally in (sweep.negative, sweep.positive) if len(tally)]
    if not sweep.n_positive + sweep.n_negative:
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
