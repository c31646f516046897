"""A column of shares beside the beta distribution with its mean and sd."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.inputs.table import require
from wvplots_py.plots.general.distribution import (
    Column,
    draw_fit,
    draw_moments,
    varying,
    with_verticals,
)
from wvplots_py.public import public
from wvplots_py.stats import bins as binning
from wvplots_py.stats.ideal import beta_shapes

_BETA_GRID = np.linspace(0.005, 0.995, 100)


@public
def PlotDistDensityBeta(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    curve_color: Color = "lightgray",
    beta_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """The density of a column on [0, 1] under the beta distribution with its mean and sd."""
    column = varying(frame, xvar)
    x, height, name = _fit_beta(column)
    density = column.density(0.5, with_verticals(column, *_BETA_GRID), bounds)
    canvas = Canvas(ax)
    canvas.key(marks.area(canvas.ax, *density, facecolor=theme.color(curve_color)), "Observed")
    draw_fit(canvas, column.layer("beta", x, height), beta_color, name)
    moments = draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(canvas, title or f"{xvar} against a beta", "Density", moments)


@public
def PlotDistHistBeta(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    bins: int = 30,
    hist_color: Color = "darkgray",
    beta_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """The histogram of a column on [0, 1] under the counts that a fitted beta expects."""
    bins, column = options.whole("bins", bins, 1, binning.MAX_BINS), varying(frame, xvar)
    x, height, name = _fit_beta(column)
    limits = resolve_bounds(bounds, column.span, xvar)
    edges = binning.bounded_edges(with_verticals(column, *_BETA_GRID), bins, None, limits)
    counts = binning.histogram(column.tally, edges)
    column.layer(
        "histogram", (edges[1:] + edges[:-1]) / 2, counts, left=edges[:-1], right=edges[1:]
    )
    canvas = Canvas(ax)
    bars = marks.histogram(canvas.ax, edges, counts, theme.color(hist_color), alpha=0.5)
    canvas.key(bars, "Observed")
    expected = height * len(column.values) * (edges[1] - edges[0])
    draw_fit(canvas, column.layer("beta", x, expected), beta_color, name)
    moments = draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(canvas, title or f"{xvar} against a beta", "Count", moments)


def _fit_beta(column: Column) -> tuple[Array, Array, str]:
    from scipy.special import betaln

    ends = np.array(column.span)
    require(column.name, ends, (ends >= 0) & (ends <= 1), "shares from 0 to 1")
    a, b = beta_shapes(column.mean, column.sd**2, f"column {column.name!r}")
    column.stats.update(shape1=a, shape2=b)
    # Extra points around the mean catch a peak that is narrower than the even grid.
    near = column.mean + column.sd * np.linspace(-4, 4, 81)
    x = np.union1d(_BETA_GRID, near[(near > 0) & (near < 1)] if column.sd < 0.05 else [])
    height = np.exp((a - 1) * np.log(x) + (b - 1) * np.log1p(-x) - betaln(a, b))
    return x, height, f"Beta({a:.3g}, {b:.3g})"
