"""One score on one segment, as a figure draws and describes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.averaging import mean_curve
from wvplots_py.plots.presenter import lines
from wvplots_py.sweep.sweep import Sweep


@dataclass(eq=False)
class Series:
    result: Result
    style: Style
    #: The panels that it is drawn on, which other series may share.
    panels: tuple[Axes, ...]
    #: Further entries for `Plot.stats`.
    stats: dict[str, Any]
    #: The plot's own statistics in words: before the AUC, after it, and on further lines.
    facts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    #: Its rows of `Plot.data`.
    data: pd.DataFrame | None = None
    #: What stands for it, and for its threshold, in the legend.
    handle: Any = None
    threshold_handle: Any = None

    @property
    def sweep(self) -> Sweep:
        return self.result.sweep

    @property
    def panel(self) -> Axes:
        return self.panels[0]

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
        if (folds := self.result.averaged) != [self.result]:
            steps = options.pop("drawstyle", "default")
            mean = mean_curve([_polyline(curve_of(fold), x, y, steps) for fold in folds])
            table = pd.DataFrame(
                {x: mean.x, y: mean.y, "fold_min": mean.low, "fold_max": mean.high}
            )
            lines.band(panel, mean.x, mean.low, mean.high, self.style.color, "folds")
            options["marker"] = None
        else:
            table = curve_of(self.result)
        line = lines.curve(panel, table[x], table[y], self.style, **options)
        if self.handle is None:
            self.handle, self.data = line, table
        return table

    def mark(self, x: float, y: float, panel: Axes | None = None) -> None:
        """Put the threshold's mark at a point."""
        self.threshold_handle = lines.mark(panel or self.panel, x, y, self.style.color)

    def blank_handle(self) -> Line2D:
        """A legend handle that shows nothing, for numbers that have no mark of their own."""
        return self.panel.plot([], [], linestyle="")[0]

    def mark_metrics(self, x: str, y: str) -> None:
        """Mark the threshold, if there is one, on a plot of one metric against another."""
        if point := self.result.point:
            self.mark(getattr(point, x), getattr(point, y))


def _polyline(table: pd.DataFrame, x: str, y: str, drawstyle: str) -> tuple[Array, Array]:
    """The corners that matplotlib would draw for this `drawstyle`."""
    across, up = table[x].to_numpy(np.float64), table[y].to_numpy(np.float64)
    if drawstyle == "steps-pre":
        return across.repeat(2)[:-1], up.repeat(2)[1:]
    if drawstyle == "steps-post":
        return across.repeat(2)[1:], up.repeat(2)[:-1]
    return across, up
