"""One column's distribution beside a fitted normal, beta or binomial."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, run_edges
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.inputs.table import read_table, require
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import Span, bandwidth, density_curve, extent
from wvplots_py.stats.ideal import beta_shapes
from wvplots_py.stats.tally import tally_of

_BETA_GRID = np.linspace(0.005, 0.995, 100)
_MAX_TRIALS = 10_000_000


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
    column = _varying(frame, xvar)
    density = column.density(options.positive("adjust", adjust), _with_verticals(column), bounds)
    x = np.linspace(*column.span, 29 * 8 + 1)
    height = np.exp(-0.5 * ((x - column.mean) / column.sd) ** 2) / (column.sd * np.sqrt(2 * np.pi))
    canvas = Canvas(ax)
    canvas.key(marks.area(canvas.ax, *density, facecolor=theme.color(curve_color)), "Observed")
    _draw_fit(canvas, column.layer("normal", x, height), normal_color, "Normal")
    moments = _draw_moments(canvas, column, mean_color, sd_color)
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

    column = _varying(frame, xvar)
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
    _draw_expected(canvas, column.layer("normal", centres, expected), width, normal_color, "Normal")
    seen = column.layer("observed", centres[observed > 0], observed[observed > 0])
    canvas.key(marks.stems(canvas.ax, *seen, theme.color(hist_color)), "Observed")
    moments = _draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(
        canvas, title or f"{xvar} against a normal", "Count", moments, f"bin width {width:g}"
    )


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
    column = _varying(frame, xvar)
    x, height, name = _fit_beta(column)
    density = column.density(0.5, _with_verticals(column, *_BETA_GRID), bounds)
    canvas = Canvas(ax)
    canvas.key(marks.area(canvas.ax, *density, facecolor=theme.color(curve_color)), "Observed")
    _draw_fit(canvas, column.layer("beta", x, height), beta_color, name)
    moments = _draw_moments(canvas, column, mean_color, sd_color)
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
    bins, column = options.whole("bins", bins, 1, binning.MAX_BINS), _varying(frame, xvar)
    x, height, name = _fit_beta(column)
    limits = resolve_bounds(bounds, column.span, xvar)
    edges = binning.bounded_edges(_with_verticals(column, *_BETA_GRID), bins, None, limits)
    counts = binning.histogram(column.tally, edges)
    column.layer(
        "histogram", (edges[1:] + edges[:-1]) / 2, counts, left=edges[:-1], right=edges[1:]
    )
    canvas = Canvas(ax)
    bars = marks.histogram(canvas.ax, edges, counts, theme.color(hist_color), alpha=0.5)
    canvas.key(bars, "Observed")
    expected = height * len(column.values) * (edges[1] - edges[0])
    _draw_fit(canvas, column.layer("beta", x, expected), beta_color, name)
    moments = _draw_moments(canvas, column, mean_color, sd_color)
    return column.finish(canvas, title or f"{xvar} against a beta", "Count", moments)


@public
def PlotDistCountBinomial(
    frame: Any,
    xvar: Hashable,
    trial_size: int,
    title: str | None = None,
    *,
    p: float | None = None,
    limit_to_observed_range: bool = False,
    count_color: Color = "black",
    binom_color: Color = "blue",
    ax: Place = None,
) -> Plot:
    """Counts of successes out of `trial_size`, before those that a binomial expects.

    `p` is fitted unless given. `limit_to_observed_range` only zooms the x axis.
    """
    from scipy.stats import binom

    trials = options.whole("trial_size", trial_size, 1, _MAX_TRIALS)
    if p is not None and not 0 < options.number("p", p) < 1:
        raise ValueError(f"p must lie strictly between 0 and 1; got {p!r}.")
    column = Column(frame, xvar)
    values, counts = column.whole_counts()
    require(
        xvar, values, (values >= 0) & (values <= trials), f"counts from 0 to trial_size={trials}"
    )
    chance = column.stats["p"] = column.mean / trials if p is None else p
    k = np.arange(trials + 1)
    if trials > 1000:  # only the bars that could be seen
        k = np.arange(binom.ppf(1e-6, trials, chance).clip(0), binom.isf(1e-6, trials, chance) + 1)
    expected = column.layer("binomial", k, len(column.values) * binom.pmf(k, trials, chance))

    canvas = Canvas(ax)
    _draw_expected(canvas, expected, 1, binom_color, f"Binomial({trials:,}, {chance:.3g})")
    canvas.key(marks.stems(canvas.ax, values, counts, theme.color(count_color)), "Observed")
    low, high = column.span if limit_to_observed_range else (0, trials)
    marks.whole_axis(canvas.ax, low, high)
    source = f"p = {chance:.3g} ({'fitted' if p is None else 'given'})"
    return column.finish(canvas, title or f"{xvar} against a binomial", "Count", source)


@public
def DiscreteDistribution(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    stem: bool = True,
    color: Color = "black",
    ax: Place = None,
) -> Plot:
    """The count of each value of a column of whole numbers, as a dot, on a `stem` or not."""
    column = Column(frame, xvar)
    values, counts = column.whole_counts()
    canvas = Canvas(ax)
    marks.stems(canvas.ax, values, counts, theme.color(color), stem=stem)
    marks.whole_axis(canvas.ax, *column.span)
    return column.finish(canvas, title or f"Distribution of {xvar}", "Count")


def _varying(frame: Any, xvar: Hashable) -> Column:
    column = Column(frame, xvar)
    if column.span[0] == column.span[1]:
        raise ValueError(
            f"Column {xvar!r} holds only {column.span[0]:g}; a fit needs values that vary."
        )
    return column


def _with_verticals(column: Column, *more: float) -> Span:
    ends = [*column.span, column.mean - column.sd, column.mean + column.sd, *more]
    return min(ends), max(ends)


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


def _draw_fit(canvas: Canvas, curve: tuple[Array, Array], color: Color, name: str) -> None:
    (line,) = canvas.ax.plot(*curve, "--", color=theme.color(color), linewidth=1.6, gid="fit")
    canvas.key(line, name)


def _draw_expected(
    canvas: Canvas, counts: tuple[Array, Array], width: float, color: Color, name: str
) -> None:
    x, heights = counts
    canvas.key(
        marks.bars(
            canvas.ax, x - width / 2, x + width / 2, heights, theme.color(color), alpha=0.25
        ),
        name,
    )


def _draw_moments(canvas: Canvas, column: Column, mean_color: Color, sd_color: Color) -> str:
    line = canvas.ax.axvline(column.mean, color=theme.color(mean_color), linewidth=1, gid="mean")
    canvas.key(line, "Mean")
    for sign in (-1, 1) if sd_color is not None else ():
        at = column.mean + sign * column.sd
        line = canvas.ax.axvline(
            at, color=theme.color(sd_color), linestyle=":", linewidth=1.3, gid="sd"
        )
        canvas.key(line, "Mean ± sd")
    return f"Mean {captions.amount(column.mean)}, sd {captions.amount(column.sd)}"
