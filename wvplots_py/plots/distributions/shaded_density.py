"""A density with one region shaded and measured."""

from collections.abc import Hashable
from math import inf
from typing import Any, Literal, Unpack

import numpy as np

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry.density import with_tails
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.distributions.distribution import Distribution
from wvplots_py.plots.presenter import lines
from wvplots_py.public import public

#: The room for a note above the peak, as a share of its height.
_HEADROOM = 0.16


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
    column, region = Distribution(frame, xvar, shared, bounds), (-inf, cut) if left else (cut, inf)
    return _draw(column, region, title, linecolor, shading, annotate_area)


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
    column = Distribution(frame, xvar, shared, bounds)
    return _draw(column, region, title, linecolor, shading, annotate_area)


def _draw(
    column: Distribution, region: Span, title: str | None, line: Color, fill: Color, annotate: bool
) -> Plot:
    x, y = column.stated_density(with_tails(column.span, column.bandwidth(column.tally)))
    count = int(np.ptp(column.tally.below(region, "right")))
    column.stats["area"] = count / column.n
    share = formats.number(count / column.n, "share")

    canvas, panel, color = column.canvas, column.canvas.ax, theme.color(fill)
    (curve,) = panel.plot(x, y, color=theme.color(line), linewidth=1.6, gid="density")
    column.add_layer("density", x, y, curve, line)
    inside = np.unique(x.clip(*region).clip(x[0], x[-1]))
    heights = np.interp(inside, x, y)
    marks.area(panel, inside, heights, facecolor=color, alpha=0.3)
    for cut in region:
        lines.cutoff_line(panel, cut)
    if annotate and len(inside) > 1:
        panel.set_ymargin(_HEADROOM)
        places, is_left = places_along(inside, heights, heights), region[0] == -inf
        canvas.note(panel, share, places, theme.legible(color), leftwards=is_left, upwards=True)
    canvas.methods.append("The share that is stated counts rows; it is not the area as drawn.")
    column.subtitle.append(f"{share} have {_condition(column.name, region)}")
    return column.finish(title, f"Density of {column.name}", "Density")


def _condition(name: Hashable, region: Span) -> str:
    """Such as "20 < minutes ≤ 40"."""
    low, high = (f"{end:{',' * (abs(end) >= 1e4)}.12g}".replace("-", "−") for end in region)
    if region[0] == -inf:
        return f"{name} ≤ {high}"
    if region[1] == inf:
        return f"{name} > {low}"
    return f"{low} < {name} ≤ {high}"
