"""One score's axis and stops, worked out once for both the window and the page."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.counts.points import points_at
from wvplots_py.counts.pooling import pool_segments
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.explorer.stops import round_near, round_stops
from wvplots_py.geometry.scales import Scale, XScale, roundest
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.geometry.ties import PointMass, cases_outside
from wvplots_py.inputs.options import Bounds
from wvplots_py.pages.privacy import SMALLEST_SEGMENT, poolable, safe_stops
from wvplots_py.plots.layers.score_axis import axis_of
from wvplots_py.plots.presenter import captions
from wvplots_py.sweep.sweep import Sweep

#: The even stops along an axis: the most and the fewest, and the most for all results together,
#: which keeps a page small. They are our own tuning, as are the shares below.
_MOST_STOPS, _FEWEST_STOPS, _ALL_STOPS = 200, 40, 6000
#: As shares of the axis: how far its ends, and a tied score, may move to become round.
_END_ROUNDING, _TIE_ROUNDING = 0.05, 0.004
#: Room beyond the ends of the axis; a point mass needs more, for its bars and their labels.
_MARGIN, _TIE_MARGIN = 0.02, 0.1
#: A point mass's bar, as a share of the chart's width.
_TIE_WIDTH = 0.016
#: What the segments together are called.
ALL_ROWS = "All rows"


@dataclass(frozen=True, eq=False)
class Scene:
    """What stays the same while one score is explored, whichever segment is shown."""

    whole: Result
    axis: ScoreAxis
    #: The ends of the axis. They are round, since the extreme scores are those of single rows.
    span: Span
    #: The scores drawn as bars: every level, or else the point masses. Each `at` is round.
    ties: list[PointMass]
    #: Every threshold to stop at, from the one that matters most. A page keeps only some.
    stops: list[Any]

    @property
    def sweep(self) -> Sweep:
        return self.whole.sweep

    @property
    def scale(self) -> Scale:
        return self.axis.scale

    @cached_property
    def segments(self) -> dict[Hashable, Sweep]:
        """The segments that are large enough for a page to name."""
        segments = self.sweep.segments.items()
        return {label: one for label, one in segments if one.n >= SMALLEST_SEGMENT}

    @cached_property
    def parts(self) -> list[Sweep]:
        """The segments in a page's view of all rows. Those too small to name count as one."""
        if not self.segments:
            return [self.sweep]
        unnamed = [one for one in self.sweep.segments.values() if one.n < SMALLEST_SEGMENT]
        rest = [pool_segments(unnamed)] if sum(one.n for one in unnamed) >= SMALLEST_SEGMENT else []
        return poolable(self.stops, [*self.segments.values(), *rest])

    @cached_property
    def all_rows(self) -> Sweep:
        """The `parts` as one."""
        has_every_row = sum(part.n for part in self.parts) == self.sweep.n
        return self.sweep if has_every_row else pool_segments(self.parts)

    @cached_property
    def limits(self) -> Span:
        """The scores at the edges of the chart."""
        if grades := self.whole.names.grades:
            return -0.6, len(grades) - 0.4
        length = float(np.ptp(self.scale.forward(self.span)))
        if self.axis.levels is None or not length:
            return self.scale.padded(self.span, _TIE_MARGIN if self.ties else _MARGIN)
        return self.scale.padded(self.span, 0.6 * self.axis.level_width / length)

    @cached_property
    def start(self) -> Any:
        """The caller's first threshold, or else the best by Youden's J of a page's stops."""
        if self.whole.cutoffs:
            return self.whole.cutoffs[0]
        stops = safe_stops(self.stops, self.parts) or self.stops
        return stops[points_at(self.sweep, np.array(stops), cdf=False).youden.argmax()]

    @property
    def loosest(self) -> Any:
        """The threshold that calls the whole axis positive."""
        return _loosest(self.sweep, self.span)

    @cached_property
    def bar_width(self) -> float:
        """The width of one class's bar at a tie, as a share of the chart's."""
        if self.axis.levels is None:
            return _TIE_WIDTH
        length = float(np.ptp(self.scale.forward(self.limits)))
        return 0.4 * min(self.axis.level_width / length, 0.2)

    @cached_property
    def rows_off_axis(self) -> int:
        """How many scores are infinite, or too extreme for the chart."""
        return cases_outside(self.whole.classes.values(), *self.limits)

    def place(self, scores: Any) -> Array:
        """Where scores lie on the chart, from 0 to 1. Those beyond the axis are at its ends."""
        low, high = self.scale.forward(self.limits)
        shown = np.asarray(scores, float).clip(*self.limits)
        return (self.scale.forward(shown) - low) / (high - low)

    def score_at(self, places: Any) -> Array:
        """The inverse of `place`."""
        low, high = self.scale.forward(self.limits)
        return self.scale.inverse(low + np.asarray(places) * (high - low))

    def edge(self, threshold: Any) -> float:
        """A threshold, as far as the axis goes."""
        return float(min(max(threshold, self.span[0]), self.span[1]))

    def line_at(self, threshold: Any) -> float:
        """The score at which a threshold's line is drawn: beside any bars there, not among them."""
        if not self.ties:
            return self.edge(threshold)
        side = -1 if self.whole.direction == "higher" else 1
        place, room = float(self.place(self.edge(threshold))), 1.25 * self.bar_width
        for centre in self.place([tie.at for tie in self.ties]).tolist():
            if 0 <= side * (place - centre) < room:
                return float(self.score_at(np.clip(centre + side * room, 0, 1)))
        return self.edge(threshold)

    def text(self, threshold: Any) -> str:
        """A threshold as it would be typed; the counts are exact for it as written."""
        if self.whole.names.grades and math.isfinite(threshold):
            return str(self.whole.names.label(threshold))
        # A chosen threshold is a row's own score, so it loses the digits that it can spare.
        is_chosen = any(getattr(own, "rule", None) for own in self.whole.thresholds)
        if threshold not in self.stops and (is_chosen or len(repr(threshold)) > 10):
            return captions.threshold_text(self.sweep, threshold)
        return formats.typed(threshold)


def scenes_of(evaluation: Evaluation, xscale: XScale, bounds: Bounds = "auto") -> list[Scene]:
    """A scene for each score. With very many results, each has fewer stops."""
    count = min(max(_ALL_STOPS // len(evaluation.results), _FEWEST_STOPS), _MOST_STOPS)
    return [_scene(whole, xscale, bounds, count) for whole in evaluation.wholes]


def _scene(whole: Result, xscale: XScale, bounds: Bounds, count: int) -> Scene:
    sweep, axis = whole.sweep, axis_of([whole], xscale, bounds)
    ties = _ties(sweep, axis)
    all_tied = axis.levels is not None or axis.span[0] == axis.span[1]
    span = (ties[0].at, ties[-1].at) if all_tied and ties else _round_span(axis, whole.cutoffs)
    if whole.names.grades:
        span = 0, len(whole.names.grades) - 1
    wanted = [tie.at for tie in ties]
    wanted += [end for tie in ties if tie.low < tie.high for end in (tie.low, tie.high)]
    stops = round_stops(sweep, axis, span, wanted, count) or [_loosest(sweep, span)]
    return Scene(whole, axis, (float(span[0]), float(span[1])), ties, stops)


def _ties(sweep: Sweep, axis: ScoreAxis) -> list[PointMass]:
    """The levels of a score that has few; otherwise its point masses, and any constant class."""
    finite = [tally.finite for tally in (sweep.negative, sweep.positive) if len(tally.finite)]
    if axis.levels is None:
        scores = {t.values[0].item() for t in finite if t.values[0] == t.values[-1]}
        scores |= {tie.at for tie in axis.point_masses if tie.low == tie.high}
    elif sweep.positive.values.dtype.kind == "f":
        scores = set(axis.levels.tolist())
    else:  # the axis has floats, which cannot tell large whole numbers apart
        found = [tally.distinct(len(axis.levels)) for tally in finite]
        scores = {score for own in found if own is not None for score in own.tolist()}
    ties = [tie for tie in axis.point_masses if tie.low < tie.high]
    for score in (s for s in scores if not any(tie.low <= s <= tie.high for tie in ties)):
        reach = _TIE_ROUNDING * np.ptp(axis.scale.forward(axis.span)) / axis.scale.slope(score)
        gaps = [abs(score - other) / 2 for other in scores if other != score]
        reach = min([float(reach) or abs(score) / 100, *gaps])
        ties.append(PointMass(round_near(score, reach, sweep.direction), score, score))
    return sorted(ties)


def _round_span(axis: ScoreAxis, cutoffs: Sequence[Any]) -> Span:
    """The axis's span, moved outwards to round numbers but not beyond its bounds."""
    low, high = axis.span
    for cutoff in cutoffs:
        if axis.extent[0] <= cutoff <= axis.extent[1]:  # it may lie in a tail that was left off
            low, high = min(low, cutoff), max(high, cutoff)
    first, last = axis.scale.padded((low, high), _END_ROUNDING)
    for least, most in (axis.scale.ends, axis.bounds or axis.scale.ends):
        first, last = min(max(first, least), low), max(min(last, most), high)
    return roundest(first, low), roundest(high, last)


def _loosest(sweep: Sweep, span: Span) -> Any:
    end = span[0] if sweep.direction == "higher" else span[1]
    return round(end) if sweep.names.grades else end
