"""What the plots of one column's distribution share."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, run_edges
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.inputs.table import read_table, require
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import Span, bandwidth, density_curve, extent
from wvplots_py.stats.tally import tally_of


class Column:
    """One numeric column, and the layers of a plot of its distribution."""

    def __init__(self, frame: Any, xvar: Hashable) -> None:
        self.name, self.table = xvar, read_table(frame, [xvar])
        self.tally = tally_of(self.table.numbers[0])
        self.values, self.span = self.tally.values, extent([self.tally])
        self.mean, self.sd = self.tally.moments[0], self.tally.sd
        self.stats = self.table.stats | {"mean": self.mean, "sd": self.sd}
        self.layers: dict[str, pd.DataFrame] = {}

    def layer(self, name: str, x: Array, y: Array, **more: Array) -> tuple[Array, Array]:
        """Record something drawn, for `Plot.data`."""
        self.layers[name] = pd.DataFrame({"x": x, "y": y, **more})
        return x, y

    def density(self, adjust: float, span: Span, bounds: Bounds) -> tuple[Array, Array]:
        limits = resolve_bounds(bounds, self.span, self.name)
        width = self.stats["bandwidth"] = bandwidth(self.tally, adjust)
        if limits is not None:
            span = max(span[0], limits[0]), min(span[1], limits[1])
        return self.layer("density", *density_curve(self.tally, width, span, limits))

    def whole_counts(self) -> tuple[Array, Array]:
        """Each distinct value and its count, for a column of whole numbers."""
        edges = run_edges(self.values)
        values = self.values[edges[:-1]]
        require(self.name, values, values == np.round(values), "whole numbers")
        binning.limit_bins(len(values))
        return self.layer("observed", values, np.diff(edges))

    def finish(self, canvas: Canvas, title: str, y_name: str, *facts: str) -> Plot:
        canvas.label(self.name, y_name)
        canvas.ax.set_ylim(bottom=0)
        if y_name == "Count":
            marks.count_axis(canvas.ax)
        caption = [captions.facts(*facts, captions.rows(self.table))]
        return canvas.finish(title, title, caption, stacked("layer", self.layers), self.stats)


def varying(frame: Any, xvar: Hashable) -> Column:
    column = Column(frame, xvar)
    if column.span[0] == column.span[1]:
        raise ValueError(
            f"Column {xvar!r} holds only {column.span[0]:g}; a fit needs values that vary."
        )
    return column


def with_verticals(column: Column, *more: float) -> Span:
    ends = [*column.span, column.mean - column.sd, column.mean + column.sd, *more]
    return min(ends), max(ends)


def draw_fit(canvas: Canvas, curve: tuple[Array, Array], color: Color, name: str) -> None:
    (line,) = canvas.ax.plot(*curve, "--", color=theme.color(color), linewidth=1.6, gid="fit")
    canvas.key(line, name)


def draw_expected(
    canvas: Canvas, counts: tuple[Array, Array], width: float, color: Color, name: str
) -> None:
    x, heights = counts
    canvas.key(
        marks.bars(
            canvas.ax, x - width / 2, x + width / 2, heights, theme.color(color), alpha=0.25
        ),
        name,
    )


def draw_moments(canvas: Canvas, column: Column, mean_color: Color, sd_color: Color) -> str:
    line = canvas.ax.axvline(column.mean, color=theme.color(mean_color), linewidth=1, gid="mean")
    canvas.key(line, "Mean")
    for sign in (-1, 1) if sd_color is not None else ():
        at = column.mean + sign * column.sd
        line = canvas.ax.axvline(
            at, color=theme.color(sd_color), linestyle=":", linewidth=1.3, gid="sd"
        )
        canvas.key(line, "Mean ± sd")
    return f"Mean {captions.amount(column.mean)}, sd {captions.amount(column.sd)}"
