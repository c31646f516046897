"""What the mouse and the keys do in the explorer's window, and the state that they change."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.widgets import Slider

from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import line_of
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.explorer.chart import exact_chart
from wvplots_py.explorer.panels import ClassPanel, Menu, RocPanel
from wvplots_py.explorer.scene import ALL_ROWS, Scene
from wvplots_py.geometry.curves import pair_curve
from wvplots_py.plots.layers.roc import FPR, TPR
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.numbers import Numbers

RATES = "sensitivity", "specificity", "precision"


class Controls:
    """Keeps the panels, the slider and `stats` at one score, segment and threshold."""

    def __init__(
        self,
        evaluation: Evaluation,
        annotate: Any,
        scenes: list[Scene],
        stats: dict[str, Any],
        panels: tuple[ClassPanel, RocPanel, Menu | None],
        track: Axes,
        color: Color,
    ) -> None:
        self.scenes = {scene.whole.model: scene for scene in scenes}
        #: The threshold of each score whose slider has been moved.
        self.moved: dict[Hashable, Any] = {}
        self.evaluation, self._stats = evaluation, stats
        self._curves: dict[Result, pd.DataFrame] = {}
        self._annotate, (self._classes, self._roc, self._menu) = annotate, panels
        self.slider = _slider(track, color)
        self._thumb = track.lines[-1]
        track.sharex(self._classes.panel)
        self._is_dragging = False

        for scene in scenes:
            if len(scene.whole.thresholds) != 1:  # a lone one is in `stats` already, with its rule
                self._record(scene, scene.start)
        self.result = evaluation.first
        self._classes.set_axis(self.scene)
        self.select(self.result.model, self.result.segment)
        self._connect()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """matplotlib drops a figure's callbacks when it is copied or pickled."""
        vars(self).update(state)
        self._connect()

    def _connect(self) -> None:
        self.slider.on_changed(self._on_slide)
        # matplotlib holds a method weakly. A function keeps all this alive as long as the figure.
        canvas: Any = self.slider.ax.figure.canvas
        for name in ("key_press", "button_press", "motion_notify", "button_release"):
            canvas.mpl_connect(f"{name}_event", lambda event: self._on_event(event))

    @property
    def _numbers(self) -> Numbers:
        """The metrics to state. They are not kept, since their records cannot be pickled."""
        return Numbers(self.evaluation, self._annotate, RATES)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.result.model]

    @property
    def segments(self) -> list[Hashable]:
        """None for all the present score's rows, and then its segments."""
        return [None, *self.scene.sweep.segments]

    def curve(self, result: Result) -> pd.DataFrame:
        """A result's ROC curve, which is found when it is first wanted."""
        if result not in self._curves:
            self._curves[result] = pair_curve(result.sweep, FPR, TPR)[[FPR, TPR]]
        return self._curves[result]

    def select(self, model: Hashable, segment: Hashable) -> None:
        """Show a score on a segment, or on all its rows if it has no such segment."""
        earlier, results = self.scene, self.evaluation.results
        self.result = results.get((model, segment), results[model, None])
        scene, slider = self.scene, self.slider
        if scene is not earlier:
            self._classes.set_axis(scene)
        self._classes.show(scene, exact_chart(scene, self.result.sweep))
        curve = self.curve(self.result) if self.result.has_curve else {FPR: [], TPR: []}
        self._roc.show(curve[FPR], curve[TPR], self._roc_heading())
        if self._menu is not None:
            self._menu.show(self._lists())

        threshold = self.moved.get(model, scene.start)
        own = [one for one in (threshold, *scene.whole.cutoffs) if scene.edge(one) == one]
        self._stops = sorted({*scene.stops, *own})
        self._places = scene.place([scene.line_at(stop) for stop in self._stops])
        slider.valmin, slider.valmax, slider.valstep = self._stops[0], self._stops[-1], self._stops
        slider.val = slider.valinit = threshold
        self._move(threshold)

    def _on_slide(self, value: Any) -> None:
        value = np.asarray(value).item()
        if grades := self.result.names.grades:
            value = min(max(round(value), 0), len(grades) - 1) if np.isfinite(value) else value
        self._record(self.scene, value)
        self.moved[self.result.model] = value
        self._move(value)

    def _record(self, scene: Scene, threshold: Any) -> None:
        """Put a score's operating points in `stats`."""
        own = self._stats["models"][scene.whole.model] if "models" in self._stats else self._stats
        label = scene.whole.names.label(threshold)
        own["operating_point"] = scene.sweep.at(label)
        for segment, sweep in scene.sweep.segments.items():
            own["segments"][segment]["operating_point"] = sweep.at(label)

    def _move(self, threshold: Any) -> None:
        scene = self.scene
        result = self.result.with_thresholds(scene.whole.names.label(threshold))
        (point,), facts = result.points, self._numbers.at_threshold(result, 0, intervals=False)
        rule = captions.rule(scene.sweep, point.threshold)
        self._classes.move(scene, threshold, f"Shaded: called positive, {rule}")
        self._roc.move(point, [f"{fact.name} {fact.value}" for fact in facts])
        self._thumb.set_xdata([scene.line_at(threshold)])

    def _roc_heading(self) -> str:
        """A lone result's numbers are in the subtitle instead."""
        result = self.result
        if len(self.evaluation.results) == 1:
            return "ROC curve"
        name = f"{result.names.by} = {result.segment}"
        if result.segment is None:
            name = ALL_ROWS if result.sweep.segments else str(result.model)
        size = f" (n = {result.n:,})" if result.n else ""
        facts = [f._replace(is_abbreviated=True, level="") for f in self._numbers.overall(result)]
        return f"{name}{size}\n{line_of(facts)}"

    def _lists(self) -> list[tuple[str, list[str], int]]:
        models, result = self.evaluation.models, self.result
        segments = [ALL_ROWS if label is None else str(label) for label in self.segments]
        return [
            ("Score", [str(model) for model in models], models.index(result.model)),
            (result.names.by or "", segments, self.segments.index(result.segment)),
        ]

    def _on_event(self, event: Any) -> None:
        if event.name == "key_press_event":
            self._on_key(event.key)
        elif event.name == "button_release_event":
            self._is_dragging = False
        elif event.name == "button_press_event":
            # While the toolbar pans or zooms, it holds the lock.
            is_free = event.button == 1 and not event.canvas.widgetlock.locked()
            self._is_dragging = is_free and event.inaxes in (self._classes.panel, self.slider.ax)
            if is_free and self._menu is not None and (at := self._menu.clicked(event)):
                self._choose(*at)
        if self._is_dragging and event.name != "key_press_event":
            score = self._classes.panel.transData.inverted().transform((event.x, event.y))[0]
            distances = np.abs(self._places - self.scene.place(score))
            self.slider.set_val(self._stops[distances.argmin()])

    def _on_key(self, key: str | None) -> None:
        stops, value = self._stops, self.slider.val
        if key == "right":
            self.slider.set_val(stops[min(bisect_right(stops, value), len(stops) - 1)])
        elif key == "left":
            self.slider.set_val(stops[max(bisect_left(stops, value) - 1, 0)])
        elif key in ("up", "down", "pageup", "pagedown") and self._menu is not None:
            lists = self._lists()
            # The plain arrows go through the scores, or the segments if there is only one score.
            which = int(key.startswith("page") or len(lists[0][1]) == 1)
            _, names, chosen = lists[which]
            self._choose(which, (chosen + (-1 if key.endswith("up") else 1)) % len(names))

    def _choose(self, which: int, index: int) -> None:
        """Show an entry of the menu's first list, the scores, or of its second."""
        if which == 0:
            self.select(self.evaluation.models[index], self.result.segment)
        else:
            self.select(self.result.model, self.segments[index])
        self.slider.ax.figure.canvas.draw_idle()


def _slider(track: Axes, color: Color) -> Slider:
    """A plain track, since a filled side would seem to be the one that is called positive."""
    thumb = {"facecolor": color, "edgecolor": theme.background(), "size": 12}
    look: dict[str, Any] = {"track_color": theme.ink(0.15), "handle_style": thumb}
    slider = Slider(track, "", 0, 1, valfmt="%g", initcolor="none", **look)
    for part in (slider.valtext, slider.poly):
        part.set_visible(False)
    slider.disconnect_events()  # `Controls` drags it, as it does the chart
    return slider
