"""What a saved page holds of each score and segment: the counts between its stops, and no more."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.explorer.chart import Chart, chart_of_steps
from wvplots_py.explorer.scene import Scene
from wvplots_py.explorer.stops import steps_of
from wvplots_py.geometry.ties import PointMass
from wvplots_py.pages.privacy import SMALLEST_SEGMENT, safe_stops
from wvplots_py.sweep.sweep import Sweep

#: A step is drawn as a point mass if that is this much of it: our own tuning.
_MOSTLY = 0.7
_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class View:
    """One score on one segment, or on all the rows that may be pooled."""

    scene: Scene
    segment: Hashable  #: None if it is not one segment
    sweep: Sweep
    stops: list[Any]  #: rising

    @property
    def left_out(self) -> str:
        """A sentence on the segments that the view of all rows lacks; empty if it has every row."""
        scene, n_lacking = self.scene, self.scene.sweep.n - self.sweep.n
        if self.segment is not None or not n_lacking:
            return ""
        named = {label: one.n for label, one in scene.segments.items() if one not in scene.parts}
        which = [f"{scene.whole.names.by} = {', '.join(map(str, named))}"] if named else []
        if len(named) > _MOST_NAMED:
            which = [f"the {len(named)} smallest named segments"]
        if n_lacking > sum(named.values()):
            which.append(f"segments of fewer than {SMALLEST_SEGMENT} rows")
        return f"Too small to pool without singling out rows, and left out: {'; '.join(which)}."

    @cached_property
    def steps(self) -> Array:
        return steps_of(self.sweep, self.stops)

    @cached_property
    def chart(self) -> Chart:
        return chart_of_steps(self.scene, self.sweep, self.stops, self._ties)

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
        first = sum(t.below([tie.low for tie in scene.ties]) for t in self.sweep.tallies)
        last = sum(t.below([tie.high for tie in scene.ties], "right") for t in self.sweep.tallies)
        # The mass that each step, in a row, has of each tie, in a column.
        shared = np.minimum(running[1:, None], last) - np.maximum(running[:-1, None], first)
        least = (_MOSTLY if scene.axis.levels is None else 1e-9) * totals
        found = defaultdict(list)
        for step in np.flatnonzero((shared.max(axis=1) > least) & (totals > 0)).tolist():
            found[scene.ties[shared[step].argmax()]].append(step)
        return dict(found)


def views_of(scene: Scene, thresholds: Sequence[Any]) -> Iterator[View]:
    """The view of all rows, and then one of each segment that is large enough to name.

    The caller's own `thresholds` are stops of every view. Any other counts on the page must be of
    the first view's rows and at its stops, or else the two could single out a row.
    """
    shared = safe_stops(scene.stops, scene.parts, thresholds)
    yield View(scene, None, scene.all_rows, shared or [scene.loosest])
    for label, own in scene.segments.items():
        stops = safe_stops(scene.stops, [own], shared if own in scene.parts else thresholds)
        yield View(scene, label, own, stops or [scene.loosest])
