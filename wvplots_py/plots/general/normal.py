"""One column beside the normal distribution with its mean and sd."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.plots.general.distribution import (
    draw_expected,
    draw_fit,
    draw_moments,
    varying,
    with_verticals,
)
from wvplots_py.public import public
from wvplots_py.stats import bins as binning


@public
def PlotDistDensityNormal(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    adjust: float = 0.5,
    curve_color: Color = "lightgray",
    normal_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """A column's density under the normal with its mean and sd.

    `adjust` scales the bandwidth, and ``sd_color=None`` drops the lines at mean ± sd. `bounds` is
    as in `DoubleDensityPlot`.
    """
    column = varying(frame, xvar)
    density = column.density(options.positive("adjust", adjust), with_verticals(column), bounds)
    x = np.linspace(*column.span, 29 * 8 + 1)
    height = np.exp(-0.5 * ((x - column.mean) / column.sd) ** 2) / (column.sd * np.sqrt(2 * np.pi))
    canvas = Canvas(ax)
    canvas.key(marks.area(canvas.ax, *density, facecolor=theme.color(curve_color)), "Observed")
    draw_fit(canvas, column.layer("normal", x, height), normal_color, "Normal")
    moments = draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(canvas, title or f"{xvar} against a normal", "Density", moments)


@public
def PlotDistCountNormal(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    binwidth: float | None = None,
    hist_color: Color = "black",
    normal_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "blue",
    ax: Place = None,
) -> Plot:
    """Counts at multiples of `binwidth`, before the counts that a fitted normal expects."""
    from scipy.special import ndtr

    column = varying(frame, xvar)
    low, high = column.span
    usual = 10 ** np.ceil(np.log10(high - low)) / 50
    width = float(usual) if binwidth is None else options.positive("binwidth", binwidth)
    first = np.round(low / width)
    centres = (first + np.arange(binning.limit_bins(np.round(high / width) - first + 1))) * width
    observed = np.bincount((np.round(column.values / width) - first).astype(np.intp))
    edges = np.append(centres - width / 2, centres[-1] + width / 2)
    expected = len(column.values) * np.diff(ndtr((edges - column.mean) / column.sd))
    column.stats["binwidth"] = width

    canvas = Canvas(ax)
    draw_expected(canvas, column.layer("normal", centres, expected), width, normal_color, "Normal")
    seen = column.layer("observed", centres[observed > 0], observed[observed > 0])
    canvas.key(marks.stems(canvas.ax, *seen, theme.color(hist_color)), "Observed")
    moments = draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(
        canvas, title or f"{xvar} against a normal", "Count", moments, f"bin width {width:g}"
    )
