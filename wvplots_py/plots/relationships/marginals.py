"""A scatter plot's panel, with a narrow one for each variable's distribution along its edge."""

from collections.abc import Hashable
from typing import Any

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
from wvplots_py.geometry.bins import bin_masses
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import Table
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.distributions.variable import Variable
from wvplots_py.plots.general import xy_table


class Marginal(Variable):
    """The variable on the scatter plot's ``"x"`` or ``"y"`` `side`, with its narrow panel."""

    def __init__(
        self, side: str, panel: Axes, name: Hashable, values: Array, adjust: float, bounds: Bounds
    ) -> None:
        super().__init__(name, values, bounds, options.positive(f"adjust_{side}", adjust))
        self.side, self.panel = side, panel

    def draw_density(self, rows: Tally, **style: Any) -> tuple[Line2D, pd.DataFrame]:
        """Draw the density of some of the `rows`, or of all; return its line and its table."""
        at, height = self.density(rows, self.span)
        order = 1 if self.side == "x" else -1
        (line,) = self.panel.plot(*(at, height)[::order], gid="density", **style)
        # The density's axis starts at zero, however far above it the curve stays.
        self.panel.update_datalim([(at[0], 0)[::order]])
        (line.sticky_edges.y if self.side == "x" else line.sticky_edges.x).append(0)
        return line, xy_table(at, height)

    def draw_histogram(self, binwidth: float | None, color: Color) -> pd.DataFrame:
        """Draw bars whose area is 1, and return their table."""
        if binwidth is not None:
            binwidth = options.positive(f"binwidth_{self.side}", binwidth)
        edges = self.edges(self.span, 30, binwidth)
        heights = bin_masses(self.tally, edges) / (self.tally.cases * np.diff(edges))
        fill, sideways = theme.color(color), self.side == "y"
        marks.histogram(self.panel, edges, heights, fill, alpha=0.6, sideways=sideways)
        left, right = edges[:-1], edges[1:]
        return xy_table((left + right) / 2, heights, left=left, right=right)


def joint_canvas(
    table: Table,
    names: tuple[Hashable, Hashable],
    adjusts: tuple[float, float],
    bounds: Bounds,
    shared: FigureOptions,
) -> tuple[Canvas, list[Marginal]]:
    """A canvas whose first panel is for the table's first two columns, and their marginals."""
    canvas = Canvas(grid=Grid([(1, 0), (0, 0), (1, 1)], [3.5, 1], [1, 4]), size=(6.8, 6), **shared)
    main, top, right = canvas.axes
    main.set(xlabel=str(names[0]), ylabel=str(names[1]))
    top.sharex(main)
    right.sharey(main)
    top.tick_params(labelbottom=False)
    right.tick_params(labelleft=False)
    top.set_ylabel("Density")
    right.set_xlabel("Density")
    marginals = [
        Marginal("x", top, names[0], table.stored[0], adjusts[0], bounds),
        Marginal("y", right, names[1], table.stored[1], adjusts[1], bounds),
    ]
    canvas.methods += [marginal.density_method for marginal in marginals]
    return canvas, marginals
