"""One class's histogram along a score's axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.bins import histogram
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.score_axis import Bins
from wvplots_py.geometry.ties import Pile


class Histogram(NamedTuple):
    """The mass in each bin and in each pile, and the class's total."""

    bins: Bins
    counts: Array
    piles: dict[Pile, float]
    total: float
    #: The mass in each of the bins' `tails`.
    tails: dict[Span, float]

    @property
    def heights(self) -> Array:
        """The counts, adjusted where a bin is wider or narrower on the axis than the others."""
        return self.counts / self.bins.widths if self.bins.are_uneven else self.counts

    @property
    def tallest(self) -> float:
        """The height of the tallest bar or, if all rows are in piles, of the tallest pile."""
        return float(self.heights.max()) or max(self.piles.values(), default=0.0)

    @property
    def masses(self) -> Array:
        """The mass of each bin, then of each pile, then of each tail."""
        others = [*self.piles.values(), *self.tails.values()]
        return np.append(self.counts, np.array(others, self.counts.dtype))

    def table(self, **more: Array) -> pd.DataFrame:
        """A row for each of the `masses`. Columns of `more` may stop after the bins."""
        edges, masses = self.bins.edges, self.masses
        others = [*((pile.low, pile.high) for pile in self.piles), *self.tails]
        columns = {
            "left": np.append(edges[:-1], [low for low, _ in others]),
            "right": np.append(edges[1:], [high for _, high in others]),
            "count": masses,
            "height": np.append(self.heights, [*self.piles.values()]),
            **more,
        }
        for name, values in columns.items():
            if len(values) < len(masses):
                columns[name] = np.append(values, np.full(len(masses) - len(values), np.nan))
        return pd.DataFrame(columns)


def histogram_of(tally: Tally, bins: Bins, piles: Sequence[Pile]) -> Histogram:
    """A class's histogram, whose bars leave out the rows of the `piles`."""
    finite, (first, last) = tally.finite, bins.span
    under, over = finite.below(first).item(), finite.total - finite.below(last, "right").item()
    tails = {tail: under if tail[1] == first else over for tail in bins.tails}
    counts = histogram(tally, bins.edges, piles)
    return Histogram(bins, counts, {pile: pile.mass(tally) for pile in piles}, tally.total, tails)


def summed(parts: list[Histogram]) -> Histogram:
    """The histogram of several classes together."""
    first = parts[0]
    piles = {pile: sum(part.piles[pile] for part in parts) for pile in first.piles}
    tails = {tail: sum(part.tails[tail] for part in parts) for tail in first.tails}
    counts = np.sum([part.counts for part in parts], axis=0)
    return Histogram(first.bins, counts, piles, sum(part.total for part in parts), tails)
