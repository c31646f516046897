"""What the plots of one column's distribution share."""

import math
from collections.abc import Hashable
from typing import Any, Literal

import pandas as pd
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.density import Span, density_curve, extent
from wvplots_py.geometry.smoothers import kernel_width
from wvplots_py.geometry.ties import Lattice, find_lattice
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.tables import stacked


class Distribution:
    """One numeric column, and the figure of its distribution as it is drawn layer by layer."""

    def __init__(self, frame: Any, xvar: Hashable, shared: FigureOptions) -> None:
        self.name, self.table = xvar, read_table(frame, [xvar])
        self.tally = tally_of(self.table.stored[0])  # a float32 0.1 then equals a threshold of 0.1
        self.n, self.span = self.table.n, extent([self.tally])
        self.mean, self.sd = self.tally.moments[0], self.tally.sd
        self.stats = self.table.stats | {"mean": self.mean, "sd": self.sd}
        self.canvas = Canvas(**shared)
        self._layers: dict[str, pd.DataFrame] = {}

    def require_spread(self) -> None:
        """Refuse a constant column, to which no distribution can be fitted."""
        low, high = self.span
        if low == high:
            raise ValueError(
                f"Column {self.name!r} holds only {low:g}; a fit needs values that vary."
            )

    def span_with_sd(self, *more: float) -> Span:
        """The range of the values, of the mean ± sd, and of any `more` points."""
        ends = [*self.span, self.mean - self.sd, self.mean + self.sd, *more]
        return min(ends), max(ends)

    def record(self, layer: str, x: Array, y: Array, **more: Array) -> None:
        """Keep something drawn, for `Plot.data`."""
        self._layers[layer] = pd.DataFrame({"x": x, "y": y, **more})

    def lattice(self, bounds: Bounds) -> Lattice | None:
        """The grid that the values are rounded to. WVPlots' picture takes no notice of it."""
        return None if bounds is None else find_lattice([self.tally])

    def density(self, adjust: float, span: Span, bounds: Bounds) -> tuple[Array, Array]:
        """The kernel density across `span`, or as much of it as lies within `bounds`."""
        limits = resolve_bounds(bounds, self.span, self.name)
        width = self.stats["bandwidth"] = kernel_width(self.tally, adjust, self.lattice(bounds))
        if limits is not None:
            span = max(span[0], limits[0]), min(span[1], limits[1])
        x, y = density_curve(self.tally, width, span, limits)
        self.record("density", x, y)
        return x, y

    def draw_density(self, adjust: float, span: Span, bounds: Bounds, color: Color) -> None:
        x, y = self.density(adjust, span, bounds)
        self.canvas.key(marks.area(self.canvas.ax, x, y, facecolor=theme.color(color)), "Observed")

    def draw_fit(self, layer: str, x: Array, y: Array, color: Color, label: str) -> None:
        """The fitted distribution as a curve."""
        self.record(layer, x, y)
        (line,) = self.canvas.ax.plot(
            x, y, "--", color=theme.color(color), linewidth=1.6, gid="fit"
        )
        self.canvas.key(line, label)

    def draw_expected(
        self, layer: str, edges: Array, counts: Array, color: Color, label: str
    ) -> None:
        """The counts that the fitted distribution expects, as pale bars."""
        self.record(layer, (edges[:-1] + edges[1:]) / 2, counts)
        bars = marks.histogram(self.canvas.ax, edges, counts, theme.color(color), alpha=0.25)
        self.canvas.key(bars, label)

    def draw_observed(self, x: Array, counts: Array, color: Color, *, stem: bool = True) -> Line2D:
        self.record("observed", x, counts)
        return marks.stems(self.canvas.ax, x, counts, theme.color(color), stem=stem)

    def draw_moments(self, mean_color: Color, sd_color: Color) -> None:
        """Upright lines at the mean and, unless `sd_color` is None, one sd either side of it."""
        panel = self.canvas.ax
        line = panel.axvline(self.mean, color=theme.color(mean_color), linewidth=1, gid="mean")
        self.canvas.key(line, "Mean")
        if sd_color is None:
            return
        for x in (self.mean - self.sd, self.mean + self.sd):
            line = panel.axvline(x, color=theme.color(sd_color), ls=":", linewidth=1.3, gid="sd")
            self.canvas.key(line, "Mean ± sd")

    def describe_moments(self) -> str:
        """Such as "Mean 169.2, sd 8.9": both to the decimal that gives the sd two digits."""
        if not 1e-5 < self.sd < 1e12:
            return f"Mean {captions.amount(self.mean)}, sd {captions.amount(self.sd)}"
        decimals = max(1 - math.floor(math.log10(self.sd)), 0)
        return f"Mean {self.mean:z,.{decimals}f}, sd {self.sd:,.{decimals}f}".replace("-", "−")

    def finish(
        self, title: str | None, usual_title: str, y_name: Literal["Count", "Density"], *facts: str
    ) -> Plot:
        self.canvas.label(self.name, y_name)
        if y_name == "Count":
            marks.count_axis(self.canvas.ax)
        subtitle = [captions.facts(*facts), captions.rows(self.table)]
        data = stacked("layer", self._layers)
        return self.canvas.finish(title, usual_title, subtitle, data, self.stats)
