"""A scatter plot's panel, with a narrow one for each variable's distribution along its edge."""

from collections.abc import Hashable
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry import bins as binning
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import Table
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.distributions.variable import Variable
from wvplots_py.plots.relationships.smooth import xy_table


class Marginal:
    """The panel along one edge, and the variable that it shows."""

    def __init__(
        self, side: str, panel: Axes, name: Hashable, values: Array, adjust: float, bounds: Bounds
    ) -> None:
        """`side` is ``"x"`` or ``"y"``, the axis of the scatter plot that has the variable."""
        self.side, self.panel, self.values = side, panel, values
        self.adjust = options.positive(f"adjust_{side}", adjust)
        self.variable = Variable(name, values, bounds)

    def draw_density(self, group: Tally | None, **style: Any) -> tuple[Line2D, pd.DataFrame]:
        """Draw the density of all the values or of one `group`; return its line and table."""
        at, height, _ = self.variable.density(self.adjust, self.variable.span, group)
        x, y = (at, height) if self.side == "x" else (height, at)
        (line,) = self.panel.plot(x, y, gid="density", **style)
        # The density's axis starts at zero, however far above it the curve stays.
        if self.side == "x":
            self.panel.update_datalim([(at[0], 0)])
            line.sticky_edges.y.append(0)
        else:
            self.panel.update_datalim([(0, at[0])])
            line.sticky_edges.x.append(0)
        return line, xy_table(at, height)

    def draw_histogram(self, binwidth: float | None, color: Color) -> pd.DataFrame:
        """Draw bars whose area is 1, and return their table."""
        if binwidth is not None:
            binwidth = options.positive(f"binwidth_{self.side}", binwidth)
        tally, edges = self.variable.tally, self.variable.edges(self.variable.span, 30, binwidth)
        heights = binning.bin_masses(tally, edges) / (tally.cases * np.diff(edges))
        fill, sideways = theme.color(color), self.side == "y"
        marks.histogram(self.panel, edges, heights, fill, alpha=0.6, sideways=sideways)
        left, right = edges[:-1], edges[1:]
        return xy_table((left + right) / 2, heights, left=left, right=right)


class JointFigure:
    """A canvas whose first panel is for the scatter plot, and its marginals `top` and `right`."""

    def __init__(
        self,
        table: Table,
        xvar: Hashable,
        yvar: Hashable,
        *,
        adjust_x: float,
        adjust_y: float,
        bounds: Bounds,
        minimal_labels: bool = True,
        **shared: Unpack[FigureOptions],
    ) -> None:
        grid = Grid([(1, 0), (0, 0), (1, 1)], [3.5, 1], [1, 4])
        self.canvas = Canvas(grid=grid, size=(6.8, 6.0), **shared)
        self.usual_title = f"{yvar} against {xvar}"
        main, top, right = self.canvas.axes
        main.set(xlabel=str(xvar), ylabel=str(yvar))
        _attach_marginals(main, top, right, minimal_labels=minimal_labels)
        x, y = table.stored[:2]
        self.top = Marginal("x", top, xvar, x, adjust_x, bounds)
        self.right = Marginal("y", right, yvar, y, adjust_y, bounds)
        for marginal in (self.top, self.right):
            self.canvas.methods.append(marginal.variable.density_method(marginal.adjust))


def _attach_marginals(main: Axes, top: Axes, right: Axes, *, minimal_labels: bool) -> None:
    top.sharex(main)
    right.sharey(main)
    top.tick_params(labelbottom=not minimal_labels)
    right.tick_params(labelleft=not minimal_labels)
    for axis in (top.yaxis, right.xaxis):
        axis.set_label_text("Density")
