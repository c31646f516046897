"""Growth on log axes, among guides of linear and quadratic growth."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import dot
from wvplots_py.canvas import marks, points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.inputs.table import read_table, require
from wvplots_py.plots import captions
from wvplots_py.plots.general.smooth import draw_smooth
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import smoothers
from wvplots_py.stats.tally import tally_of


@public
def LogLogPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    use_coord_trans: bool = False,
    point_color: Color = "black",
    linear_color: Color = "#018571",
    quadratic_color: Color = "#a6611a",
    smoothing_color: Color = "blue",
    ax: Place = None,
) -> Plot:
    """Positive y against positive x on log axes, among guides of linear and quadratic growth.

    With `use_coord_trans` the smoother is fitted to the raw values rather than to their logs.
    """
    table = read_table(frame, [xvar, yvar])
    x, y = table.numbers
    for name, values in ((xvar, x), (yvar, y)):
        require(name, values, values > 0, "numbers above 0 for a log axis")
    low, high = tally_of(y).quantile([0.25, 0.75])
    stats = table.stats | {
        "linear_coefficient": dot(x, y) / dot(x, x),
        "quadratic_coefficient": dot(x * x, y) / dot(x * x, x * x),
        "multiplier": float(np.sqrt(high / low)) if high > low else 2.0,
    }
    at = np.geomspace(x.min(), x.max(), 80)
    if use_coord_trans:
        fitted = smoothers.loess(smoothers.cells_of(x, y), at).y
    else:
        fitted = 10 ** smoothers.loess(smoothers.cells_of(np.log10(x), np.log10(y)), np.log10(at)).y

    canvas = Canvas(ax, size=(7.0, 4.8))
    canvas.ax.set(xscale="log", yscale="log")
    if min(x.max() / x.min(), y.max() / y.min()) > 100:
        canvas.ax.minorticks_off()  # they are slow, and only label ranges of a decade or so
    points.scatter(canvas.ax, x, y, [theme.color(point_color)], 0.45)
    curve = smoothers.Smooth(at, np.where(fitted > 0, fitted, np.nan))
    smooth = draw_smooth(canvas, curve, Style(theme.color(smoothing_color)))
    canvas.key(canvas.ax.lines[-1], "Loess")
    ends = at[[0, -1]]
    for kind, power, color, dashes in (
        ("linear", 1, linear_color, "--"),
        ("quadratic", 2, quadratic_color, "-."),
    ):
        for shift in (-1, 0, 1):
            guide = stats[f"{kind}_coefficient"] * stats["multiplier"] ** shift * ends**power
            (line,) = canvas.ax.plot(
                ends, guide, dashes, color=theme.color(color), linewidth=1, alpha=0.7, gid=kind
            )
            canvas.key(line, f"{kind.capitalize()} growth")
    canvas.ax.set_ylim(np.exp(marks.padded(np.log(y.min()), np.log(y.max()))).tolist())
    canvas.label(xvar, yvar)
    dots = pd.DataFrame({"x": x, "y": y}, copy=False)
    data = stacked("layer", {"points": dots, "smooth": smooth})
    advice = "The curve runs parallel to the guides that share its growth"
    caption = [captions.facts(advice, captions.rows(table))]
    return canvas.finish(title, f"Growth of {yvar} with {xvar}", caption, data, stats)
