"""One score on one segment, as a figure draws and describes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.averaging import mean_curve
from wvplots_py.geometry.curves import values_at
from wvplots_py.plots.presenter import lines
from wvplots_py.sweep.sweep import Sweep


@dataclass(eq=False)
class Series:
    """A result with its look, its panels, and what the plot has drawn and found for it."""

    result: Result
    style: Style
    #: The panels that it is drawn on, which other series may share.
    panels: tuple[Axes, ...]
    #: Further entries for `Plot.stats`.
    stats: dict[str, Any]
    #: Numbers that are no metric, such as a p value, to state after the metrics.
    facts: list[Fact] = field(default_factory=list)
    #: The metric whose folds its curve follows, which is usually the area under it.
    area_metric: str = "auc"
    #: Its rows of `Plot.data`, once it is drawn.
    data: Any = None
    #: What stands for it in the legend.
    handle: Any = None
    #: The first mark of each threshold, by its position. The figure labels these.
    marks: dict[int, Line2D] = field(default_factory=dict)

    @property
    def sweep(self) -> Sweep:
        return self.result.sweep

    @property
    def panel(self) -> Axes:
        return self.panels[0]

    def folds(self) -> list[Result]:
        """The folds that its curve is the mean of, like its `area_metric`; none if pooled."""
        result, metric = self.result, self.area_metric
        folds = result.averaged_for(metric) if result.kind == "binary" else result.averaged
        return [] if folds == [result] else folds

    def line(
        self,
        curve_of: Callable[[Result], pd.DataFrame],
        x: str,
        y: str,
        *,
        panel: Axes | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Draw two columns of the result's curve, and return its table.

        With folds this is their mean curve, in a light band from the lowest to the highest fold.
        The first line is the series' `handle` and `data`. `options` go to `lines.curve`.
        """
        panel = panel or self.panel
        if folds := self.folds():
            steps = options.pop("drawstyle", "default")
            curves = [Line2D(own[x], own[y], drawstyle=steps) for own in map(curve_of, folds)]
            mean = mean_curve([tuple(np.transpose(one.get_path().vertices)) for one in curves])
            columns = {x: mean.x, y: mean.y, "fold_min": mean.low, "fold_max": mean.high}
            table = pd.DataFrame(columns)
            lines.band(panel, mean.x, mean.low, mean.high, self.style.color, "folds")
            options["marker"] = None
        else:
            table = curve_of(self.result)
        line = lines.curve(panel, table[x], table[y], self.style, **options)
        if self.handle is None:
            self.handle, self.data = line, table
        return table

    def mark(self, x: float, y: float, panel: Axes | None = None, *, at: int = 0) -> None:
        """Put a ring at a point, for the threshold at position `at`."""
        ring = lines.mark(panel or self.panel, x, y, self.style.color)
        if np.isfinite([x, y]).all():
            self.marks.setdefault(at, ring)

    def mark_line(self, value: float, along: str = "x", *, at: int = 0) -> None:
        """Draw a line across each panel at a `value`, for the threshold at position `at`."""
        for panel in self.panels:
            if line := lines.cutoff_line(panel, value, along):
                self.marks.setdefault(at, line)

    def mark_predictions(self, along: str) -> None:
        """Mark each threshold on an axis of predictions; with ``direction="lower"``, mirrored."""
        for at, cutoff in enumerate(self.result.cutoffs):
            predicted = cutoff if self.result.direction == "higher" else 1 - cutoff
            self.mark_line(predicted, along, at=at)

    def mark_metrics(self, x: str, y: str) -> None:
        """Mark each threshold on a plot of one metric against another."""
        for at, point in enumerate(self.result.points):
            across, up = (float(values_at(self.sweep, point, name)) for name in (x, y))
            self.mark(across, up, at=at)


def panels_of(several: Iterable[Series]) -> list[Axes]:
    """All the panels of these series."""
    return [panel for series in several for panel in series.panels]
