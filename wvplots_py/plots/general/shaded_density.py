"""A density with one region shaded and measured."""

from collections.abc import Hashable
from math import inf
from typing import Any, Literal

import numpy as np

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.plots import captions, lines
from wvplots_py.plots.general.distribution import Column
from wvplots_py.public import public
from wvplots_py.stats.density import Span, bandwidth, with_tails


@public
def ShadedDensity(
    frame: Any,
    xvar: Hashable,
    threshold: float,
    title: str | None = None,
    *,
    tail: Literal["left", "right"] = "left",
    linecolor: Color = "darkgray",
    shading: Color = "darkblue",
    annotate_area: bool = True,
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """A density with one `tail` shaded.

    The area is the share of rows with x <= threshold (left) or x > threshold (right), not the
    integral of the curve. `bounds` is as in `DoubleDensityPlot`.
    """
    cut = options.number("threshold", threshold)
    left = options.one_of("tail", tail, ("left", "right")) == "left"
    region = (-inf, cut) if left else (cut, inf)
    note = "Tail area" * annotate_area
    return _shaded(Column(frame, xvar), region, title, linecolor, shading, note, bounds, ax)


@public
def ShadedDensityCenter(
    frame: Any,
    xvar: Hashable,
    boundaries: tuple[float, float],
    title: str | None = None,
    *,
    linecolor: Color = "darkgray",
    shading: Color = "darkblue",
    annotate_area: bool = True,
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """A density shaded between two `boundaries`. The area is the share with low < x <= high."""
    region, note = options.span("boundaries", boundaries), "Shaded area" * annotate_area
    return _shaded(Column(frame, xvar), region, title, linecolor, shading, note, bounds, ax)


def _shaded(
    column: Column,
    region: Span,
    title: str | None,
    linecolor: Color,
    shading: Color,
    note: str,
    bounds: Bounds,
    place: Place,
) -> Plot:
    x, y = column.density(0.5, with_tails(column.span, bandwidth(column.tally, 0.5)), bounds)
    low, high = region
    count = np.ptp(column.tally.below(region, "right"))
    area = column.stats["area"] = float(count / column.table.n)
    inside = np.unique(x.clip(low, high).clip(x[0], x[-1]))

    canvas = Canvas(place)
    canvas.ax.plot(x, y, color=theme.color(linecolor), linewidth=1.6, gid="density")
    marks.area(
        canvas.ax, inside, np.interp(inside, x, y), facecolor=theme.color(shading), alpha=0.5
    )
    for cut in region:
        lines.cutoff_line(canvas.ax, cut, 0.92 if note else 1)  # the note goes above
    canvas.ax.set_ylim(0, 1.15 * y.max())
    if note:
        cut = low if np.isfinite(low) else high
        text, leftwards = f"{note} = {captions.share(area)}", cut > x[0] + 0.7 * np.ptp(x)
        canvas.note(canvas.ax, text, (cut, 1.15 * y.max()), theme.ink(), leftwards=leftwards)
    rule = f"{low:g} < " * (low > -inf) + str(column.name) + f" ≤ {high:g}" * (high < inf)
    if high == inf:
        rule = f"{column.name} > {low:g}"
    return column.finish(canvas, title or f"Density of {column.name}", "Density", f"Shaded: {rule}")
