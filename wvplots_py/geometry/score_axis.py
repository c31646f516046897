"""One score's axis, and the bins along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry import bins as binning
from wvplots_py.geometry.density import Span, bulk, extent
from wvplots_py.geometry.scale_choice import (
    HANDFUL,
    LEEWAY,
    choose_scale,
    longest_axis,
    readable_span,
)
from wvplots_py.geometry.scales import Scale, XScale
from wvplots_py.geometry.ties import Lattice, Pile, find_lattice, find_piles, without_sentinels

#: Up to this many evenly spaced values are grades; more of them are a rounded measurement.
_FEW = 12
_MAX_GRADES = 1000


class Bins(NamedTuple):
    """The edges of bins, and each one's width on the axis relative to the usual one."""

    edges: Array
    widths: Array | float = 1
    #: From the outer edges to any scores that lie beyond them, which are not drawn.
    tails: tuple[Span, ...] = ()

    @property
    def span(self) -> Span:
        return float(self.edges[0]), float(self.edges[-1])

    @property
    def are_uneven(self) -> bool:
        return bool(np.any(self.widths != 1))


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    """How one score is drawn. It is decided on all rows, so that segments can be compared."""

    scale: Scale
    #: The scores that are shown, and the lowest and highest that there are.
    span: Span
    extent: Span
    #: The limits at which densities are reflected, and which bins do not cross.
    bounds: Span | None = None
    lattice: Lattice | None = None
    piles: Sequence[Pile] = ()
    #: The values of a score that has so few that each gets a bar.
    levels: Array | None = None
    #: The greatest length, in the axis's units, to which densities' tails may extend it.
    longest: float = np.inf
    graded: bool = False
    #: Whether WVPlots' axes are wanted: linear, uncut, with no point masses, and shared by classes.
    classic: bool = False
    #: Whether its curves and bins are wanted too.
    plain: bool = False

    def bins(self, count: int, width: float | None = None) -> Bins:
        """About `count` bins that are even on the axis, or else bins of `width` in the score."""
        span = self._binned
        if self.graded:
            return Bins(binning.centred_edges(span, count, width or 1))
        if self.scale.is_linear or span[0] == span[1]:
            return self._bins(binning.bounded_edges(span, count, width, self.bounds, self.lattice))
        edges = self.scale.spaced(self.between_piles(span), count + 1)
        if self.lattice is None:
            return self._bins(edges)
        # Edges go between the points of the grid, which are ever further apart towards an end.
        usual = np.diff(self.scale.forward(edges[:2]))
        index = self.lattice.steps_to(edges)
        fences = self.lattice.value(np.unique(np.append(index[:-1], index[-1] + 1)) - 0.5)
        widths = np.diff(self.scale.forward(fences)) / usual
        widths[np.abs(widths - 1) < 0.1] = 1
        return self._bins(fences.clip(*self.scale.ends), widths)

    def round_bins(self, count: int) -> Bins:
        """Like `bins`, but with round edges where the axis is linear."""
        if self.graded or not self.scale.is_linear:
            return self.bins(count)
        return self._bins(binning.round_edges(self._binned, count, self.lattice))

    @property
    def _binned(self) -> Span:
        """Bins cover every score, unless the axis was fitted to the classes' middle halves."""
        return self.span if self.longest < np.inf else self.extent

    def _bins(self, edges: Array, widths: Array | float = 1) -> Bins:
        (lowest, highest), first, last = self.extent, float(edges[0]), float(edges[-1])
        tails = [(lowest, first)] if lowest < min(first, self._binned[0]) else []
        tails += [(last, highest)] if highest > max(last, self._binned[1]) else []
        return Bins(edges, widths, tuple(tails))

    def whole_bins(self, bins: Bins) -> Array:
        """False for a bin that is one step of the grid, and whose rows a pile has taken."""
        whole, step = np.ones(len(bins.edges) - 1, bool), self.lattice.step if self.lattice else 0
        for pile in self.piles:
            whole &= (
                np.abs(bins.edges[1:] - pile.at) + np.abs(bins.edges[:-1] - pile.at) > 1.1 * step
            )
        return whole

    def with_piles(self, span: Span) -> Span:
        """`span`, widened to hold the piles."""
        return _holding(span, self.piles)

    def between_piles(self, span: Span) -> Span:
        """`span` without the stretches at its ends that piles stand for."""
        low, high = span
        for pile in self.piles:
            if pile.low <= low < pile.high < high:
                low = pile.high
            if low < pile.low < high <= pile.high:
                high = pile.low
        return low, high

    def clear_of_piles(self, span: Span) -> Span:
        """Like `between_piles`, and without the half step of a grid beside a pile at an end."""
        low, high = self.between_piles(span)
        piled, half = {pile.at for pile in self.piles}, self.lattice.step / 2 if self.lattice else 0
        return low + half if low in piled else low, high - half if high in piled else high

    def reaching(self, span: Span) -> Span:
        """The shown scores, extended towards `span` as far as the classes stay readable."""
        low, high = self.scale.forward(self.span)
        wanted = ((self.scale.forward(span) - [low, high]) * [-1, 1]).clip(
            0, np.finfo(float).max / 2
        )
        spare = self.longest - (high - low)
        is_crowded_anyway = self.scale.is_linear and high - low > LEEWAY * self.longest
        if spare >= wanted.sum() or is_crowded_anyway:
            return min(span[0], self.span[0]), max(span[1], self.span[1])
        if spare <= 0:
            return self.span
        below, above = wanted / wanted.sum() * spare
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
    linear: bool = False,
) -> ScoreAxis:
    """The axis for the classes of one score. With `plain` or `linear`, ``"auto"`` stays linear."""
    ends = extent(tallies)
    if xscale == "auto" and not (plain or linear or graded):
        tallies = without_sentinels(tallies)
    scale = choose_scale(
        tallies, "linear" if xscale == "auto" and (plain or linear) else xscale, name, graded=graded
    )
    classic = xscale == "linear" or (plain and scale.is_linear)
    lattice = None if plain else find_lattice(tallies)
    levels = _levels(tallies, lattice, graded) if graded or not plain else None
    span, longest, piles = bulk(tallies), np.inf, []
    if not classic and not linear and levels is None:
        longest = longest_axis(tallies, scale)
        piles = find_piles(tallies, scale, lattice)
        span = _holding(readable_span(tallies, scale), piles)
    elif not scale.is_linear:
        span = extent(tallies)
    return ScoreAxis(
        scale, span, ends, bounds, lattice, piles, levels, longest, graded, classic, plain
    )


def has_room(tallies: Sequence[Tally], own: ScoreAxis, joint: ScoreAxis) -> bool:
    """Whether a score can be read on a `joint` axis about as well as on its `own`."""

    def length(axis: ScoreAxis, span: Span) -> float:
        return float(np.ptp(axis.scale.forward(span)))

    def readability(axis: ScoreAxis) -> float:
        return min(longest_axis(tallies, axis.scale) / (length(axis, axis.span) or 1), 1)

    is_narrow = length(joint, own.span) < length(joint, joint.span) / 6
    is_constant = own.span[0] == own.span[1]
    return is_constant or not (is_narrow or readability(joint) < readability(own) / 3)


def _holding(span: Span, piles: Sequence[Pile]) -> Span:
    places = [pile.at for pile in piles]
    return min([span[0], *places]), max([span[1], *places])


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
