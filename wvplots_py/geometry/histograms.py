"""One class's histogram along a score's axis."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.bins import bin_masses
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span, drawable, extent
from wvplots_py.geometry.ties import PointMass


class Histogram(NamedTuple):
    """A class's mass in each bin, at each point mass, in each tail beyond the bins, and in all."""

    edges: Array
    counts: Array
    point_masses: dict[PointMass, float]
    tails: dict[Span, float]
    total: float

    @property
    def masses(self) -> Array:
        """The mass of each bin, then of each point mass, then of each tail."""
        others = [*self.point_masses.values(), *self.tails.values()]
        return np.append(self.counts, np.array(others, self.counts.dtype))

    def table(self, **more: Array) -> pd.DataFrame:
        """A row for each of the `masses`. Columns of `more` may stop after the bins."""
        masses = self.masses
        others = [*((tie.low, tie.high) for tie in self.point_masses), *self.tails]
        columns = {
            "left": np.append(self.edges[:-1], [low for low, _ in others]),
            "right": np.append(self.edges[1:], [high for _, high in others]),
            "count": masses,
            "height": masses[: len(masses) - len(self.tails)].astype(float),
            **more,
        }
        for name, values in columns.items():
            if len(values) < len(masses):
                columns[name] = np.append(values, np.full(len(masses) - len(values), np.nan))
        return pd.DataFrame(columns)


def tails_beyond(edges: Array, axis: ScoreAxis, tallies: list[Tally]) -> list[Span]:
    """From the outer edges to any scores that the axis leaves off."""
    (lowest, highest), first, last = extent(tallies), float(edges[0]), float(edges[-1])
    low, high = axis.extent if axis.wvplots_axis else axis.span
    tails = [(lowest, first)] if lowest < min(first, low) else []
    return [*tails, (last, highest)] if highest > max(last, high) else tails


def histogram_of(tally: Tally, edges: Array, axis: ScoreAxis, tails: list[Span]) -> Histogram:
    """A class's histogram, whose bars leave out the rows of the axis's point masses."""
    (held,) = drawable([tally]) or [tally.between(0, 0)]
    under, over = held.below(edges[0]).item(), held.total - held.below(edges[-1], "right").item()
    return Histogram(
        edges,
        bin_masses(tally, edges, axis.point_masses),
        {tie: tie.mass(tally) for tie in axis.point_masses},
        {tail: under if tail[1] == edges[0] else over for tail in tails},
        tally.total,
    )


def summed(parts: list[Histogram]) -> Histogram:
    """The histogram of several classes together."""
    first = parts[0]
    return Histogram(
        first.edges,
        np.sum([part.counts for part in parts], axis=0),
        {tie: sum(part.point_masses[tie] for part in parts) for tie in first.point_masses},
        {tail: sum(part.tails[tail] for part in parts) for tail in first.tails},
        sum(part.total for part in parts),
    )
