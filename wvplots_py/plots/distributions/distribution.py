"""What the plots of one column's distribution share."""

import math
from collections.abc import Hashable
from itertools import permutations
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.arrays import HUGE, Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.distributions.variable import Variable
from wvplots_py.plots.presenter.tables import stacked

#: The room above the highest mark for its name, as a share of its height.
_HEADROOM = 0.14
#: A name does not stand where its layer is lower than this share of the lower peak.
_LEAST_SEEN = 0.1


class Distribution(Variable):
    """One numeric column, and the figure of its distribution as it is drawn layer by layer."""

    def __init__(
        self,
        frame: Any,
        xvar: Hashable,
        shared: FigureOptions,
        bounds: Bounds = None,
        adjust: float = 0.5,
    ) -> None:
        self.table = read_table(frame, [xvar])
        # In the column's own dtype, a float32 0.1 equals a threshold of 0.1.
        super().__init__(xvar, self.table.stored[0], bounds, adjust)
        self.n, self.mean, self.sd = self.table.n, self.tally.moments[0], self.tally.sd
        self.stats: dict[str, Any] = {"mean": self.mean, "sd": self.sd}
        self.subtitle: list[Fact | str] = []
        self.canvas = Canvas(**shared)
        #: The rows of `Plot.data`, under the name of each layer.
        self.layers: dict[str, pd.DataFrame] = {}
        self._named: list[tuple[Array, Array, Any, str, Color]] = []

    def require_variation(self) -> None:
        """Refuse a constant column, to which no distribution can be fitted."""
        low, high = self.span
        if high - low < 1 / HUGE:  # or its density would overflow
            raise ValueError(
                f"Column {self.name!r} holds only {low:g}; a fit needs values that vary."
            )

    def span_with_sd(self, *more: float) -> Span:
        """The range of the values, of the mean ± sd, and of any `more` points."""
        ends = [*self.span, self.mean - self.sd, self.mean + self.sd, *more]
        return min(ends), max(ends)

    def add_layer(
        self, layer: str, x: Array, y: Array, handle: Any, color: Color, name: str = "Observed"
    ) -> None:
        """Keep what `handle` shows. Once there are two layers, name each where it is the higher."""
        self.layers[layer] = general.xy_table(x, y)
        self._named.append((x, y, handle, name, color))
        if len(self._named) == 1:
            return
        self.canvas.ax.set_ymargin(_HEADROOM)
        for (x, y, handle, name, color), (other_x, other_y, *_) in permutations(self._named):
            above = y - np.interp(x, other_x, other_y, left=0, right=0)
            seen = y >= _LEAST_SEEN * min(y.max(), other_y.max())
            places = places_along(x[seen], y[seen], above[seen])
            self.canvas.key(handle, name, at=places, color=theme.legible(color))

    def stated_density(self, span: Span) -> tuple[Array, Array]:
        """The density of all rows, whose bandwidth and method the plot will state."""
        self.stats["bandwidth"] = self.bandwidth(self.tally)
        self.canvas.methods.append(self.density_method)
        return self.density(self.tally, span)

    def draw_density(self, span: Span, color: Color) -> None:
        """Draw the column's density as an area."""
        x, y = self.stated_density(span)
        area = marks.area(self.canvas.ax, x, y, facecolor=theme.color(color), alpha=0.75)
        self.add_layer("density", x, y, area, color)

    def draw_fit(self, layer: str, x: Array, y: Array, color: Color, name: str) -> None:
        """Draw the fitted distribution as a curve."""
        (line,) = self.canvas.ax.plot(x, y, color=theme.color(color), linewidth=1.6, gid="fit")
        self.add_layer(layer, x, y, line, color, name)

    def draw_bars(
        self, layer: str, edges: Array, counts: Array, color: Color, name: str, alpha: float = 0.2
    ) -> None:
        """Draw counts as bars, which by default are pale, as for those that a fit expects."""
        bars = marks.histogram(self.canvas.ax, edges, counts, theme.color(color), alpha=alpha)
        self.add_layer(layer, (edges[:-1] + edges[1:]) / 2, counts, bars, color, name)

    def draw_observed(self, x: Array, counts: Array, color: Color, *, stem: bool = True) -> None:
        """Draw the observed counts as dots."""
        dots = marks.stems(self.canvas.ax, x, counts, theme.color(color), stem=stem)
        self.add_layer("observed", x, counts, dots, color)

    def draw_moments(self, mean_color: Color, sd_color: Color) -> None:
        """State the mean and sd, and draw lines at the mean and, with an `sd_color`, at ± 1 sd."""
        panel, low, high = self.canvas.ax, self.mean - self.sd, self.mean + self.sd
        line = panel.axvline(self.mean, color=theme.color(mean_color), linewidth=1, gid="mean")
        self.canvas.key(line, "Mean", at=line, color=theme.legible(mean_color))
        if sd_color is not None:
            for x in (low, high):
                line = panel.axvline(x, color=theme.color(sd_color), ls=":", lw=1.2, gid="sd")
            self.canvas.key(line, "± 1 sd", at=line, color=theme.legible(sd_color))
        decimals = max(1 - math.floor(math.log10(self.sd)), 0)  # that give the sd two digits
        form = f"z,.{decimals}f" if 1e-5 < self.sd < 1e12 else ".4g"
        for name, value in (("Mean", self.mean), ("sd", self.sd)):
            self.subtitle.append(Fact(f"{value:{form}}".replace("-", "−"), name))

    def finish(self, title: str | None, usual: str, y_name: Literal["Count", "Density"]) -> Plot:
        """Name the axes, and hand over the plot, under its `usual` title unless one is given."""
        self.canvas.label(self.name, y_name)
        if y_name == "Count":
            marks.count_axis(self.canvas.ax)
        data = stacked("layer", self.layers)
        return general.finish(
            self.canvas, self.table, title, usual, data, self.stats, subtitle=self.subtitle
        )
