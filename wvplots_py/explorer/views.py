"""What a saved page holds of each score and segment: the counts between its stops, and no more."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.explorer.picture import Picture, picture_of_steps
from wvplots_py.explorer.scene import Scene
from wvplots_py.explorer.stops import SMALLEST_SEGMENT, masses_before, n_rows, safe_stops
from wvplots_py.geometry.ties import PointMass
from wvplots_py.sweep.sweep import Sweep

#: A step is drawn as a point mass if that is this much of it.
_MOSTLY = 0.7
_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class View:
    """One score on one segment, or on several `parts` together."""

    scene: Scene
    segment: Hashable  #: None if it is not one segment
    parts: Sequence[Sweep]
    stops: list[Any]  #: rising

    @property
    def sizes(self) -> tuple[int, int]:
        """The numbers of negative and of positive rows."""
        return sum(p.n_negative for p in self.parts), sum(p.n_positive for p in self.parts)

    @property
    def left_out(self) -> str:
        """A sentence on the segments that a pooled view lacks; empty if it has every row."""
        scene = self.scene
        if self.segment is not None or n_rows(self.parts) == scene.whole.n:
            return ""
        named = [str(label) for label, own in scene.segments.items() if own not in self.parts]
        if len(named) > _MOST_NAMED:
            named = [f"the {len(named)} smallest named segments"]
        elif named:
            named = [f"{scene.whole.names.by} = {', '.join(named)}"]
        if any(own not in self.parts for own in scene.unnamed):
            named.append(f"segments of fewer than {SMALLEST_SEGMENT} rows")
        return f"Too small to pool without singling out rows, and left out: {'; '.join(named)}."

    @cached_property
    def steps(self) -> Array:
        """Each class's mass below the first stop, between each two, and above the last."""
        before = np.sum([masses_before(part, self.stops) for part in self.parts], axis=0)
        totals = np.sum([[[p.negative.total], [p.positive.total]] for p in self.parts], axis=0)
        return np.diff(before, prepend=0, append=totals).clip(0)

    @cached_property
    def points(self) -> OperatingPoint:
        """The counts at every stop."""
        low = self.steps.cumsum(axis=1)[:, :-1]
        high = self.steps[:, ::-1].cumsum(axis=1)[:, -2::-1]
        (fp, tp), (tn, fn) = (high, low) if self.scene.whole.direction == "higher" else (low, high)
        return OperatingPoint(np.array(self.stops), tp, fp, tn, fn)

    @cached_property
    def picture(self) -> Picture:
        return picture_of_steps(self.scene, self.stops, self.steps, self._ties, self.sizes)

    def nearest(self, threshold: Any) -> int:
        """The index of the stop that is nearest to `threshold`."""
        if threshold in self.stops:
            return self.stops.index(threshold)
        return int(np.abs(np.array(self.stops, float) - self.scene.edge(threshold)).argmin())

    def step_of(self, tie: PointMass) -> int:
        """The step that decides whether a bar is shaded: the one with the middle of its mass."""
        steps = self._ties[tie]
        running = self.steps[:, steps].sum(axis=0).cumsum()
        return steps[running.searchsorted(running[-1] / 2)]

    @cached_property
    def _ties(self) -> dict[PointMass, list[int]]:
        """The steps that each bar stands for. A step of several levels goes to the commonest."""
        scene, totals = self.scene, self.steps.sum(axis=0)
        if not scene.ties:
            return {}
        running = np.append(0, totals.cumsum())
        tallies = [tally for part in self.parts for tally in (part.negative, part.positive)]
        first = sum(t.below([tie.low for tie in scene.ties]) for t in tallies)
        last = sum(t.below([tie.high for tie in scene.ties], "right") for t in tallies)
        # The mass that each step, in a row, has of each tie, in a column.
        shared = np.minimum(running[1:, None], last) - np.maximum(running[:-1, None], first)
        least = (_MOSTLY if scene.axis.levels is None else 1e-9) * totals
        found = defaultdict(list)
        for step in np.flatnonzero((shared.max(axis=1) > least) & (totals > 0)).tolist():
            found[scene.ties[shared[step].argmax()]].append(step)
        return dict(found)


def views_of(scene: Scene, thresholds: Sequence[Any]) -> list[View]:
    """The view of all rows, and then one of each segment that is large enough to name.

    The caller's own `thresholds` are stops of every view.
    """
    shared = safe_stops(scene.stops, scene.pooled, thresholds)
    pooled = [own for part in scene.pooled for own in part]
    views = [View(scene, None, pooled, shared or [scene.loosest])]
    for label, own in scene.segments.items():
        stops = safe_stops(scene.stops, [[own]], shared if own in pooled else thresholds)
        views.append(View(scene, label, [own], stops or [scene.loosest]))
    return views


def pooled_view(scene: Scene) -> View:
    """A page's view of all rows.

    Any other counts on the page must be of its parts and at its stops, or else the two could single
    out a row.
    """
    return views_of(scene, scene.thresholds)[0]
