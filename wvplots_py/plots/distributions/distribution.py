"""What the plots of one column's distribution share."""

import math
from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry.density import Span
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
        self, frame: Any, xvar: Hashable, shared: FigureOptions, bounds: Bounds = None
    ) -> None:
        self.table = read_table(frame, [xvar])
        # In the column's own dtype, a float32 0.1 equals a threshold of 0.1.
        super().__init__(xvar, self.table.stored[0], bounds)
        self.n, self.mean, self.sd = self.table.n, self.tally.moments[0], self.tally.sd
        self.stats: dict[str, Any] = {"mean": self.mean, "sd": self.sd}
        self.canvas = Canvas(**shared)
        self._layers: dict[str, pd.DataFrame] = {}
        self._names: dict[str, tuple[Any, str, Color]] = {}

    def require_variation(self) -> None:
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

    def name_layer(self, layer: str, handle: Any, name: str, color: Color) -> None:
        """Name a recorded layer once there are two, at a place where it stands above the other."""
        self._names[layer] = handle, name, color
        if len(self._names) == 2:
            self._name_layers()

    def record_density(self, adjust: float, span: Span) -> tuple[Array, Array]:
        """Return the column's density, and keep it for `data`, `stats` and `methods`."""
        x, y, self.stats["bandwidth"] = self.density(adjust, span)
        self.record("density", x, y)
        self.canvas.methods.append(self.density_method(adjust))
        return x, y

    def draw_density(self, adjust: float, span: Span, color: Color) -> None:
        """Draw the column's density as an area."""
        x, y = self.record_density(adjust, span)
        area = marks.area(self.canvas.ax, x, y, facecolor=theme.color(color), alpha=0.75)
        self.name_layer("density", area, "Observed", theme.legible(color))

    def draw_fit(self, layer: str, x: Array, y: Array, color: Color, name: str) -> None:
        """Draw the fitted distribution as a curve."""
        self.record(layer, x, y)
        (line,) = self.canvas.ax.plot(x, y, color=theme.color(color), linewidth=1.6, gid="fit")
        self.name_layer(layer, line, name, theme.legible(color))

    def draw_expected(
        self, layer: str, edges: Array, counts: Array, color: Color, name: str
    ) -> None:
        """Draw the counts that the fitted distribution expects, as pale bars."""
        self.record(layer, (edges[:-1] + edges[1:]) / 2, counts)
        bars = marks.histogram(self.canvas.ax, edges, counts, theme.color(color), alpha=0.2)
        self.name_layer(layer, bars, name, theme.legible(color))

    def draw_observed(self, x: Array, counts: Array, color: Color, *, stem: bool = True) -> None:
        """Draw the observed counts as dots."""
        self.record("observed", x, counts)
        dots = marks.stems(self.canvas.ax, x, counts, theme.color(color), stem=stem)
        self.name_layer("observed", dots, "Observed", theme.legible(color))

    def draw_moments(self, mean_color: Color, sd_color: Color) -> None:
        """Draw upright lines at the mean and, unless `sd_color` is None, one sd either side."""
        panel, low, high = self.canvas.ax, self.mean - self.sd, self.mean + self.sd
        line = panel.axvline(self.mean, color=theme.color(mean_color), linewidth=1, gid="mean")
        self.canvas.key(line, "Mean", at=line, color=theme.legible(mean_color))
        if sd_color is not None:
            for x in (low, high):
                line = panel.axvline(x, color=theme.color(sd_color), ls=":", lw=1.2, gid="sd")
            self.canvas.key(line, "± 1 sd", at=line, color=theme.legible(sd_color))

    def moments(self) -> list[Fact]:
        """The mean and the sd, both to the decimal that gives the sd two digits."""
        decimals = max(1 - math.floor(math.log10(self.sd)), 0)
        form = f"z,.{decimals}f" if 1e-5 < self.sd < 1e12 else ".4g"
        named = {"Mean": self.mean, "sd": self.sd}
        return [Fact(f"{value:{form}}".replace("-", "−"), name) for name, value in named.items()]

    def finish(
        self,
        title: str | None,
        usual_title: str,
        y_name: Literal["Count", "Density"],
        *subtitle: Fact | str,
    ) -> Plot:
        """Name the axes, and hand over the plot."""
        self.canvas.label(self.name, y_name)
        if y_name == "Count":
            marks.count_axis(self.canvas.ax)
        data = stacked("layer", self._layers)
        return general.finish(
            self.canvas, self.table, title, usual_title, data, self.stats, subtitle=subtitle
        )

    def _name_layers(self) -> None:
        self.canvas.ax.set_ymargin(_HEADROOM)
        for layer, other in zip(self._names, reversed(self._names), strict=True):
            (x, y), (other_x, other_y) = (self._layers[k].to_numpy().T[:2] for k in (layer, other))
            handle, name, color = self._names[layer]
            above = y - np.interp(x, other_x, other_y, left=0, right=0)
            seen = y >= _LEAST_SEEN * min(y.max(), other_y.max())
            places = places_along(x[seen], y[seen], above[seen])
            self.canvas.key(handle, name, at=places, color=color)
