"""One score's axis, and the bins along it. Its constants are our own tuning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry import bins
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.geometry.scales import Scale, XScale
from wvplots_py.geometry.spans import Span, bulk, drawable, full_span
from wvplots_py.geometry.tails import shown_span, without_special_codes
from wvplots_py.geometry.ties import (
    FEWEST_TIED,
    Lattice,
    PointMass,
    even_quantiles,
    find_lattice,
    find_point_masses,
)

#: A score is drawn value by value if it has up to so many values, with so many cases to each.
_FEW_VALUES = (12, 2), (25, 20)
_MOST_GRADES = 1000
#: A value's bar has at least one of this many parts of the axis, unless its neighbours are closer.
_MOST_BARS = 30
#: The steps of a grid can be seen if an axis has fewer than this many.
_VISIBLE_STEPS = 60


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    """How one score is drawn. It is decided on all rows, so that segments can be compared."""

    scale: Scale
    #: The scores that are shown, and the lowest and highest that there are.
    span: Span
    extent: Span
    #: The limits that the caller gave or probabilities have, which no bin or density crosses.
    bounds: Span | None
    lattice: Lattice | None
    point_masses: Sequence[PointMass]
    #: The values of a score that has so few that each gets a bar.
    levels: Array | None
    #: Whether WVPlots' axes are wanted: linear, uncut, with no point masses, and shared by classes.
    wvplots_axis: bool
    #: Whether WVPlots' densities and bins are wanted, which ignore bounds and rounding.
    wvplots_curves: bool
    #: The positions past which no score is likely, at which densities are reflected.
    mirrors: Span

    def edges(self, count: int, width: float | None = None, *, rounded: bool = False) -> Array:
        """The edges of about `count` bins that are even on the axis, or of bins of `width`.

        On a linear axis, bins are centred on round numbers, or else their edges are `rounded`.
        """
        if self.levels is not None and width is None and len(self.levels) <= count:
            return bins.edges_around(self.levels, self.level_width, self.scale)
        span = self.extent if self.wvplots_axis else self.span
        if not self.scale.is_linear and span[0] < span[1]:
            return bins.edges_on_scale(self._inside(span, 0), count, self.scale, self.lattice)
        if rounded:
            return bins.round_edges(span, count, self.lattice)
        # A bin that reached past a limit at which scores crowd would be half empty.
        is_free = self.wvplots_axis or width is not None or span[0] == span[1]
        bounds = self.bounds or (None if is_free else self.mirrors)
        return bins.bounded_edges(span, count, width, bounds, self.lattice)

    @property
    def level_width(self) -> float:
        """The room, in the axis's units, that each of the `levels` has for its bars."""
        assert self.levels is not None
        gaps = np.diff(places := self.scale.forward(self.levels))
        least = gaps.sum() / max(_MOST_BARS, len(gaps))
        width = max(gaps.min(), least) if len(gaps) else 1
        return float(max(width, 4 * np.spacing(np.abs(places).max())))

    @property
    def is_whole(self) -> bool:
        """Whether the scores are whole numbers."""
        values = self.lattice if self.levels is None else self.levels
        return values is not None and all(float(value).is_integer() for value in values)

    def can_hold_rows(self, edges: Array) -> Array:
        """False for a bin that lies between `levels`, or whose only value is a point mass."""
        if self.levels is not None:
            return np.histogram(self.levels, edges)[0] > 0
        can_hold, step = np.ones(len(edges) - 1, bool), self.lattice.step if self.lattice else 0
        for tie in self.point_masses:
            can_hold &= np.abs(edges[1:] - tie.at) + np.abs(edges[:-1] - tie.at) > 1.1 * step
        return can_hold

    def with_point_masses(self, span: Span) -> Span:
        """`span`, widened to hold the point masses."""
        places = [tie.at for tie in self.point_masses]
        return min([span[0], *places]), max([span[1], *places])

    def without_point_masses(self, span: Span) -> Span:
        """`span` without the stretch that a point mass at either end stands for."""
        return self._inside(span, self.lattice.step / 2 if self.lattice else 0)

    def _inside(self, span: Span, margin: float) -> Span:
        """The part of `span` that is a `margin` clear of a point mass at either end."""
        low, high = span
        for tie in self.point_masses:
            if tie.low <= low <= tie.high < high:
                low = tie.high + margin
            if low < tie.low <= high <= tie.high:
                high = tie.low - margin
        return low, high

    def between_bars(self, threshold: float, direction: str) -> float:
        """Where a line parts the bars that `threshold` calls positive from the others.

        A bar reaches to both sides of its value, so a line at that value would cut it in two.
        """
        if self.levels is not None:
            values, width = self.levels, self.level_width
        elif self.lattice and self.lattice.step > np.ptp(self.span) / _VISIBLE_STEPS:
            values, width = (
                self.lattice.value(self.lattice.steps_to(threshold) + np.r_[-1:2]),
                np.ptp(self.scale.forward(self.span)),
            )
        else:
            return threshold
        is_equal = np.isclose(values, threshold, rtol=1e-7, atol=0)  # if only as float32
        is_below = np.where(is_equal, direction == "lower", values < threshold)
        places = self.scale.forward(values)
        low, high = places[is_below].max(initial=-np.inf), places[~is_below].min(initial=np.inf)
        margin = min(width, high - low) / 2
        place = self.scale.forward(threshold)
        clear = np.clip(place, low + margin, high - margin)
        return threshold if clear == place else float(self.scale.inverse(clear))


def fit_axis(
    tallies: Sequence[Tally],
    xscale: XScale = "auto",
    bounds: Span | None = None,
    *,
    name: Any = "score",
    graded: bool = False,
    wvplots_curves: bool = False,
    linear: bool = False,
    scale: Scale | None = None,
) -> ScoreAxis:
    """The axis for the classes of one score, on a `scale` that is given or else chosen for them.

    With `wvplots_curves`, or `linear` as for bins of the caller's own, ``"auto"`` stays linear.
    """
    wvplots_axis = xscale == "linear" or (xscale == "auto" and wvplots_curves)
    if xscale == "auto" and (wvplots_curves or linear):
        xscale = "linear"
    tallies = drawable(tallies)
    if xscale == "auto" and not graded:
        tallies = without_special_codes(tallies)
    scale = scale or choose_scale(tallies, xscale, name, graded=graded)
    lattice = None if wvplots_curves else find_lattice(tallies)
    levels = _levels(tallies, graded) if graded or not wvplots_curves else None
    ends = full_span(tallies)
    mirrors = bounds if bounds and scale.is_linear else _likely_limits(tallies, scale, lattice)
    span = bulk(tallies) if scale.is_linear else ends
    axis = ScoreAxis(
        scale, span, ends, bounds, lattice, [], levels, wvplots_axis, wvplots_curves, mirrors
    )
    if wvplots_axis or linear or levels is not None:
        return axis
    axis = replace(axis, point_masses=find_point_masses(tallies, scale, lattice))
    return replace(axis, span=axis.with_point_masses(shown_span(tallies, scale)))


def has_room(tallies: Sequence[Tally], own: ScoreAxis, joint: ScoreAxis, least: float) -> bool:
    """Whether a score keeps on a `joint` axis the `least` share of its room on its `own`.

    Its room is the part of an axis that all its rows take, and that their middle 80% take. Nor may
    the joint axis squeeze many more of its rows into the offset at an end.
    """
    scores = np.ravel([even_quantiles(tally) for tally in drawable(tallies)] or 0).clip(*own.span)
    ranges = np.quantile(scores, [[0.1, 0.9], [0, 1]])

    def room(axis: ScoreAxis) -> Array:
        return np.diff(axis.scale.forward(ranges)) / (np.ptp(axis.scale.forward(axis.span)) or 1)

    def unsqueezed(scale: Scale) -> float:
        is_low = (scores > 0) & (scores < scale.offset)
        return 1 - np.mean(is_low | ((scores < 1) & (scores > 1 - scale.top_offset))).item()

    has_rows = unsqueezed(joint.scale) >= 0.75 * unsqueezed(own.scale)
    return has_rows and bool((room(joint) >= least * room(own)).all())


def _likely_limits(tallies: Sequence[Tally], scale: Scale, lattice: Lattice | None) -> Span:
    """The positions on the axis beyond which no score is likely.

    Each lies as far outside an extreme as any class's tenth score lies inside it. So it is at a
    limit that scores crowd against, and far beyond a thin tail. A rounded score stands for half a
    step on each side of it.
    """
    held = [tally for tally in tallies if tally.cases]
    if not held:
        return -np.inf, np.inf
    masses = np.array([0, FEWEST_TIED]) * sum(t.total for t in held) / sum(t.cases for t in held)
    half = lattice.step / 2 if lattice else 0
    lows = np.min([t.values[t.index_at(masses)] for t in held], axis=0).astype(float)
    highs = np.max([t.values[t.index_at(t.total - masses)] for t in held], axis=0).astype(float)
    lows, highs = scale.forward([lows - half, highs + half])
    return float(2 * lows[0] - lows[1]), float(2 * highs[0] - highs[1])


def _levels(tallies: Sequence[Tally], graded: bool) -> Array | None:
    """The distinct values, if they are grades or as few as a small tree's leaves; else None."""
    found = [tally.distinct(_MOST_GRADES if graded else _FEW_VALUES[-1][0]) for tally in tallies]
    known = [values for values in found if values is not None]
    if len(known) < len(found) or not any(graded or len(values) > 1 for values in known):
        return None
    values = np.unique(np.concatenate(known).astype(float))
    cases = sum(tally.cases or np.inf for tally in tallies)
    is_few = any(len(values) <= min(most, cases / each) for most, each in _FEW_VALUES)
    return values if graded or is_few else None
