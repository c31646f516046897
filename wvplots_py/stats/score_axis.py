"""One score's axis, and the bins along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import Span, bulk, extent
from wvplots_py.stats.scale_choice import HANDFUL, choose_scale, longest_axis, readable_span
from wvplots_py.stats.scales import Scale, XScale
from wvplots_py.stats.tally import Tally
from wvplots_py.stats.ties import Lattice, Pile, find_lattice, find_piles

#: Up to this many evenly spaced values are grades; more of them are a rounded measurement.
_FEW = 12
_MAX_GRADES = 1000


class Bins(NamedTuple):
    """The edges of bins, and each one's width on the axis relative to the usual one."""

    edges: Array
    widths: Array | float = 1

    @property
    def are_uneven(self) -> bool:
        return bool(np.any(self.widths != 1))


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    """How one score is drawn. It is decided on all rows, so that segments can be compared."""

    scale: Scale
    #: The scores that are shown, and those that bins cover.
    span: Span
    bin_span: Span
    #: The greatest length, in the axis's units, to which densities' tails may extend it.
    longest: float
    #: The limits at which densities are reflected, and which bins do not cross.
    bounds: Span | None
    lattice: Lattice | None
    piles: list[Pile]
    #: The values of a score that has so few that each gets a bar.
    levels: Array | None
    graded: bool
    #: Whether WVPlots' curves and bins are wanted, with none of the improvements.
    plain: bool

    def bins(self, count: int, width: float | None = None) -> Bins:
        """About `count` bins that are even on the axis, or else bins of `width` in the score."""
        if self.graded:
            return Bins(binning.centred_edges(self.bin_span, count, width or 1))
        if self.scale.is_linear or self.span[0] == self.span[1]:
            span = self.bin_span
            return Bins(binning.bounded_edges(span, count, width, self.bounds, self.lattice))
        edges = self.scale.spaced(self.between_piles(self.span), count + 1)
        if self.lattice is None:
            return Bins(edges)
        # Edges go between the points of the grid, which are ever further apart towards an end.
        usual = np.diff(self.scale.forward(edges[:2]))
        index = self.lattice.steps_to(edges)
        fences = self.lattice.value(np.unique(np.append(index[:-1], index[-1] + 1)) - 0.5)
        widths = np.diff(self.scale.forward(fences)) / usual
        widths[np.abs(widths - 1) < 0.1] = 1
        return Bins(fences.clip(*self.scale.ends), widths)

    def round_bins(self, count: int) -> Bins:
        """Like `bins`, but with round edges where the axis is linear."""
        if self.graded or not self.scale.is_linear:
            return self.bins(count)
        return Bins(binning.round_edges(self.bin_span, count, self.lattice))

    def between_piles(self, span: Span) -> Span:
        """`span` without the stretches at its ends that piles stand for."""
        low, high = span
        for pile in self.piles:
            if pile.low <= low < pile.high < high:
                low = pile.high
            if low < pile.low < high <= pile.high:
                high = pile.low
        return low, high

    def reaching(self, span: Span) -> Span:
        """The shown scores, extended towards `span` as far as the classes stay readable."""
        low, high = self.scale.forward(self.span)
        wanted = np.maximum((self.scale.forward(span) - [low, high]) * [-1, 1], 0)
        spare = self.longest - (high - low)
        if spare >= wanted.sum() or (spare < 0 and self.scale.is_linear):
            return min(span[0], self.span[0]), max(span[1], self.span[1])
        if spare <= 0:
            return self.span
        below, above = wanted * spare / wanted.sum()
        first, last = self.scale.inverse([low - below, high + above]).tolist()
        return min(first, self.span[0]), max(last, self.span[1])


def fit_axis(
    tallies: Sequence[Tally],
    xscale: XScale = "auto",
    bounds: Span | None = None,
    *,
    name: Any = "score",
    graded: bool = False,
    plain: bool = False,
) -> ScoreAxis:
    """The axis for the classes of one score.

    Both `plain` and ``xscale="linear"`` keep WVPlots' axis: linear, uncut, with no point masses.
    """
    if plain and xscale == "auto":
        xscale = "linear"
    scale = choose_scale(tallies, xscale, name, graded=graded)
    lattice = None if plain else find_lattice(tallies)
    levels = _levels(tallies, lattice, graded) if graded or not plain else None
    span, bin_span, longest, piles = bulk(tallies), extent(tallies), np.inf, []
    if xscale != "linear" and levels is None:
        longest = longest_axis(tallies, scale)
        span = readable_span(tallies, scale)
        if longest < np.inf:
            bin_span = span
        piles = [] if plain else find_piles(tallies, scale, lattice)
        span = min([span[0], *(p.at for p in piles)]), max([span[1], *(p.at for p in piles)])
    elif not scale.is_linear:
        span = bin_span
    return ScoreAxis(scale, span, bin_span, longest, bounds, lattice, piles, levels, graded, plain)


def _levels(tallies: Sequence[Tally], lattice: Lattice | None, graded: bool) -> Array | None:
    """The values of grades, votes, a small tree's leaves or a discrete distribution."""
    found = [tally.finite.distinct(_MAX_GRADES if graded else HANDFUL) for tally in tallies]
    known = [values for values in found if values is not None]
    if len(known) < len(found) or not (graded or any(len(values) > 1 for values in known)):
        return None
    values = np.unique(np.concatenate(known)).astype(float)
    cases = sum(tally.cases or np.inf for tally in tallies if len(tally))
    if graded or len(values) <= min(_FEW, cases / 2):
        return values
    measured = lattice and cases < np.inf and np.ptp(values) < 2 * len(values) * lattice.step
    return values if len(values) <= min(HANDFUL, cases / 10) and not measured else None
