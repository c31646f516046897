"""The stops that a saved page may hold, so that its counts single out no row."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Side, Tally
from wvplots_py.geometry.ties import cases_outside
from wvplots_py.sweep.sweep import Sweep

#: A page gets mailed, so each step between two of its stops holds this many rows, or none. Five
#: is a common least cell in published tables; the choice is our own.
FEWEST_ROWS = 5
#: No stop could divide a smaller segment, so it is left off the page.
SMALLEST_SEGMENT = 2 * FEWEST_ROWS
#: Our own tuning: the share of the rows that the view of all rows may leave out, so as to keep this
#: share of its stops.
_MOST_LEFT_OUT, _STOPS_KEPT = 0.05, 0.9
#: Only a small segment is left out: one under this many rows, and under this share of the largest.
_SMALL_ROWS, _SMALL_SHARE = 1000, 0.25


def safe_stops(stops: Sequence[Any], parts: Sequence[Sweep], kept: Iterable[Any] = ()) -> list[Any]:
    """`kept`, and as many of `stops` as single out no row of any of the `parts`; rising.

    Each step then holds `FEWEST_ROWS` of a part or none, as does the stretch beyond each end.
    Earlier stops are taken first.
    """
    kept = set(kept)
    every = sorted({*stops, *kept})
    if not parts[0].n:
        return every  # theoretical distributions have no rows
    side = side_of(parts[0])
    between = np.array([[rows_between(t, every, side) for t in part.tallies] for part in parts])
    # For the start of the axis, each stop and the end: the rows of each part that lie before it.
    before = np.pad(between.sum(axis=1).T, [(1, 0), (0, 0)]).cumsum(axis=0).tolist()
    index = {stop: place for place, stop in enumerate(every, 1)}
    taken = [0, *sorted(index[stop] for stop in kept), len(every) + 1]
    for stop in (stop for stop in stops if stop not in kept):
        place = index[stop]
        after = bisect_left(taken, place)
        steps = [
            [high - low for low, high in zip(before[first], before[last], strict=True)]
            for first, last in ((taken[after - 1], place), (place, taken[after]))
        ]
        if any(0 < size < FEWEST_ROWS for step in steps for size in step):
            continue
        # A stop that passes no row would only tell where a gap ends, unless many rows are on it.
        on_stop = (part.n - cases_outside(part.tallies, stop, stop) for part in parts)
        if all(map(any, steps)) or sum(on_stop) >= FEWEST_ROWS:
            insort(taken, place)
    return [every[place - 1] for place in taken[1:-1]]


def poolable(stops: Sequence[Any], parts: Sequence[Sweep]) -> list[Sweep]:
    """The `parts` for the view of all rows: all but the small ones that would cost it its stops.

    That view may stop only where each of its parts can, or else subtraction would give a part's
    counts between two stops. Forty rows would thus leave eight steps to any number of others.
    """
    parts = sorted(parts, key=lambda part: part.n)
    sizes = np.array([part.n for part in parts])
    is_small = sizes < min(_SMALL_ROWS, _SMALL_SHARE * sizes[-1])
    is_small &= sizes.cumsum() <= _MOST_LEFT_OUT * sizes.sum()
    if not (small := int(is_small.sum())):
        return parts

    def stops_without(smallest: int) -> int:
        return len(safe_stops(stops, parts[smallest:]))

    return parts[bisect_left(range(small), _STOPS_KEPT * stops_without(small), key=stops_without) :]


def rows_between(tally: Tally, stops: Sequence[Any], side: Side) -> Array:
    """The cases, never the weight, below the rising `stops`, between each two, and above them."""
    return tally.summed_cases(np.r_[0, tally.rank(stops, side), len(tally)].astype(int))


def side_of(sweep: Sweep) -> Side:
    """How to search for a threshold, so that scores equal to it are called positive."""
    return "left" if sweep.direction == "higher" else "right"
