"""A density with one region shaded and measured."""

from collections.abc import Hashable
from math import inf
from typing import Any, Literal, Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry.density import Span, with_tails
from wvplots_py.geometry.smoothers import kernel_width
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.distributions.distribution import Distribution
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.public import public

_ADJUST = 0.5
#: The room for a note above the peak, as a share of its height.
_HEADROOM = 0.25


@public
def ShadedDensity(
    frame: Any = None,
    xvar: Column = None,
    threshold: float | None = None,
    title: str | None = None,
    *,
    tail: Literal["left", "right"] = "left",
    linecolor: Color = "darkgray",
    shading: Color = "darkblue",
    annotate_area: bool = True,
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A column's density with one tail shaded, and the share of the rows in that tail.

    Parameters
    ----------
    threshold
        Where the tail starts. It is required.
    tail
        ``"left"`` shades x <= threshold, and ``"right"`` x > threshold.
    linecolor
        The colour of the density's curve.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd``, ``bandwidth`` and ``area``, which is
        the share of the rows in the tail rather than the integral of the curve. ``data`` has
        ``layer`` (always ``"density"``), ``x`` and ``y``.

    Examples
    --------
    >>> ShadedDensity({"minutes": [20, 25, 30, 45, 60]}, "minutes", 45, tail="right").stats["area"]
    0.2
    """
    cut = options.number("threshold", threshold)
    left = options.one_of("tail", tail, ("left", "right")) == "left"
    column, region = Distribution(frame, xvar, shared), (-inf, cut) if left else (cut, inf)
    note = "Tail area" if annotate_area else None
    return _draw(column, region, title, bounds, line=linecolor, shading=shading, note=note)


@public
def ShadedDensityCenter(
    frame: Any = None,
    xvar: Column = None,
    boundaries: tuple[float, float] | None = None,
    title: str | None = None,
    *,
    linecolor: Color = "darkgray",
    shading: Color = "darkblue",
    annotate_area: bool = True,
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A column's density shaded between two values, and the share of the rows between them.

    Parameters
    ----------
    boundaries
        The (low, high) ends of the shading, which holds low < x <= high. It is required.
    linecolor
        The colour of the density's curve.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd``, ``bandwidth`` and ``area``, which is
        the share of the rows in the shading rather than the integral of the curve. ``data`` has
        ``layer`` (always ``"density"``), ``x`` and ``y``.

    Examples
    --------
    >>> ShadedDensityCenter({"minutes": [20, 25, 30, 45, 60]}, "minutes", (20, 45)).stats["area"]
    0.6
    """
    region = options.span("boundaries", boundaries)
    column, note = Distribution(frame, xvar, shared), "Shaded area" if annotate_area else None
    return _draw(column, region, title, bounds, line=linecolor, shading=shading, note=note)


def _draw(
    column: Distribution,
    region: Span,
    title: str | None,
    bounds: Bounds,
    *,
    line: Color,
    shading: Color,
    note: str | None,
) -> Plot:
    span = with_tails(column.span, kernel_width(column.tally, _ADJUST, column.lattice(bounds)))
    x, y = column.density(_ADJUST, span, bounds)
    count = int(np.ptp(column.tally.below(region, "right")))
    area = column.stats["area"] = count / column.n

    panel, color = column.canvas.ax, theme.color(shading)
    (curve,) = panel.plot(x, y, color=theme.color(line), linewidth=1.6, gid="density")
    inside = np.unique(x.clip(*region).clip(x[0], x[-1]))
    marks.area(panel, inside, np.interp(inside, x, y), facecolor=color, alpha=0.5)
    for cut in region:
        lines.cutoff_line(panel, cut)
    if note is not None:
        panel.set_ymargin(_HEADROOM)
        panel.add_artist(_RegionNote(f"{note} = {captions.share(area)}", curve, region, color))
    headline = f"{captions.percent(area)} have {_condition(column.name, region)}"
    return column.finish(title, f"Density of {column.name}", "Density", headline)


def _condition(name: Hashable, region: Span) -> str:
    """Such as "20 < minutes ≤ 40"."""
    low, high = (f"{end:.12g}".replace("-", "−") for end in region)
    if region[0] == -inf:
        return f"{name} ≤ {high}"
    if region[1] == inf:
        return f"{name} > {low}"
    return f"{low} < {name} ≤ {high}"


class _RegionNote(Text):
    """A note that rests just above a curve, in or beside a region of x.

    How much of the curve lies under it depends on the panel's size, so it moves at each draw.
    """

    def __init__(self, text: str, curve: Line2D, region: Span, color: Color) -> None:
        super().__init__(text=text, color=color, va="bottom", gid="note", zorder=6, in_layout=False)
        self.set_bbox({"facecolor": theme.background(), "linewidth": 0, "pad": 1})
        self._words, self._curve, self._region = text, curve, region

    def draw(self, renderer: Any) -> None:
        panel: Any = self.axes
        ruler, gap = Ruler(renderer), renderer.points_to_pixels(4)
        left = self._choose_place(panel, gap, ruler)
        width, height = self.get_window_extent(ruler).size
        x, y = panel.transData.transform(self._curve.get_xydata()).T
        # The corner beyond each end counts too, since the line to it passes under the note.
        under = (x >= left - gap) & (x <= left + width + gap)
        under = np.convolve(under, np.ones(3), "same") > 0
        bottom = min(y[under].max(initial=panel.bbox.y0) + gap, panel.bbox.y1 - height)
        self.set_position(panel.transData.inverted().transform((left, bottom)))
        super().draw(renderer)

    def _choose_place(self, panel: Axes, gap: float, ruler: Ruler) -> float:
        """Take the first wording that fits in the region or beside it; return its left pixel."""
        cuts = np.array(self._region).clip(min(panel.get_xlim()), max(panel.get_xlim()))
        start, stop = np.sort(panel.transData.transform(np.column_stack([cuts, cuts]))[:, 0])
        name, value = self._words.split(" = ")
        # A tail's note keeps to its cutoff, where the shading is deepest.
        inside = 0.5
        if self._region[0] == -inf:
            inside = 1
        elif self._region[1] == inf:
            inside = 0
        for words, low, high, alignment in (
            (self._words, start, stop, inside),
            (f"{name}\n= {value}", start, stop, inside),
            (f"{name}\n← {value}", stop, panel.bbox.x1, 0),
            (f"{name}\n{value} →", panel.bbox.x0, start, 1),
        ):
            self.set(text=words, multialignment="right" if alignment == 1 else "left")
            spare = high - low - 2 * gap - self.get_window_extent(ruler).width
            if spare >= 0:
                return low + gap + alignment * spare
        self.set_text(self._words)
        return panel.bbox.x0 + (panel.bbox.width - self.get_window_extent(ruler).width) / 2
