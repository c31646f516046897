"""The range of some tallies' values, without those that no axis can hold."""

from collections.abc import Iterable, Sequence

import numpy as np

from wvplots_py.arrays import HUGE, is_boundless
from wvplots_py.counts.tally import Tally

#: The low and the high end of a range.
Span = tuple[float, float]


def drawable(tallies: Iterable[Tally]) -> list[Tally]:
    """The tallies that have scores which an axis can hold, with only those. See `is_boundless`."""

    def within(tally: Tally) -> Tally:
        ends = tally.values[[0, -1]].astype(np.float64) if len(tally) else np.empty(0)
        if not is_boundless(ends).any():
            return tally
        limit = min(*np.abs(ends[is_boundless(ends)]), HUGE)
        return within(tally.between(-limit, limit))

    kept = map(within, tallies)
    return [tally for tally in kept if len(tally)]


def extent(tallies: Sequence[Tally]) -> Span:
    """The lowest and highest `drawable` value; (0, 1) if there is none."""
    ends = [float(end) for tally in drawable(tallies) for end in tally.values[[0, -1]]]
    return (min(ends), max(ends)) if ends else (0.0, 1.0)


def bulk(tallies: Sequence[Tally]) -> Span:
    """The range worth showing: `extent` without wild outliers."""
    ends = [end for tally in drawable(tallies) for end in tally.bulk()]
    return (min(ends), max(ends)) if ends else (0.0, 1.0)


def full_span(tallies: Sequence[Tally]) -> Span:
    """The extremes of a sample, or the likely range of a theoretical distribution."""
    return extent(tallies) if all(tally.cases for tally in drawable(tallies)) else bulk(tallies)
