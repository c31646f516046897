"""Scatter plots with each variable's distribution along its edge."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_GROUPS, Labels
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.inputs.table import Table, read_table
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import bins, regression, smoothers
from wvplots_py.stats.density import Span, bandwidth, density_curve, extent
from wvplots_py.stats.planar import density_surface
from wvplots_py.stats.sorting import tally_groups
from wvplots_py.stats.tally import Tally, tally_of

Method = Literal["lm", "loess", "gam", "auto", "identity", "none"]
_METHODS = {
    "lm": "Least-squares line",
    "loess": "Loess",
    "gam": "Smoothing spline",
    "auto": "",
    "identity": "Identity line",
    "none": "",
}
_POINTS_PER_MM = 72 / 25.4


@public
def ScatterHist(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    smoothmethod: Method = "lm",
    estimate_sig: bool = False,
    minimal_labels: bool = True,
    binwidth_x: float | None = None,
    binwidth_y: float | None = None,
    adjust_x: float = 1,
    adjust_y: float = 1,
    point_alpha: float = 0.5,
    contour: bool = False,
    point_color: Color = "black",
    hist_color: Color = "gray",
    smoothing_color: Color = "blue",
    density_color: Color = "blue",
    contour_color: Color = "blue",
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """A scatter plot with a smoother, and a histogram and density along each edge.

    Parameters
    ----------
    smoothmethod
        ``"auto"`` is loess below 1,000 rows and ``"gam"``, a smoothing spline, from there on.
    estimate_sig
        For ``"lm"`` and ``"identity"``, state R² and its F test.
    minimal_labels
        Hide the tick labels that the edge panels share with the scatter plot.
    adjust_x, adjust_y
        Scale the densities' bandwidths. `bounds` is as in `DoubleDensityPlot`, for both axes.
    contour
        Add level lines of the two-dimensional density.
    """
    method = options.one_of("smoothmethod", smoothmethod, _METHODS)
    if estimate_sig and method not in ("lm", "identity"):
        raise ValueError(f"estimate_sig tests smoothmethod 'lm' or 'identity'; got {method!r}.")
    adjusts = options.positive("adjust_x", adjust_x), options.positive("adjust_y", adjust_y)
    widths = [w if w is None else options.positive("binwidth", w) for w in (binwidth_x, binwidth_y)]
    table = read_table(frame, [xvar, yvar])
    (x, y), stats = table.numbers, table.stats
    if method == "auto":
        method = "loess" if table.n < 1000 else "gam"
    layers, caption = {"points": _layer(x, y)}, _METHODS[method]

    canvas = _canvas(ax, xvar, yvar, minimal_labels)
    alpha = options.number("point_alpha", point_alpha, 0, 1)
    points.scatter(canvas.ax, x, y, [theme.color(point_color)], alpha)
    if method != "none":
        curve = layers["smooth"] = _layer(*_smooth(method, x, y, stats))
        dashes, color = "--" if method == "identity" else "-", theme.color(smoothing_color)
        canvas.ax.plot(curve["x"], curve["y"], dashes, color=color, linewidth=1.8, gid="smooth")
    if estimate_sig:
        fitted = x if method == "identity" else stats["intercept"] + stats["slope"] * x
        stats |= regression.f_test(y, fitted)
        caption += (
            f": R² = {captions.signed(stats['r2'])}, "
            f"F(1, {stats['df2']:,}) = {captions.amount(stats['f'])}, "
            f"{captions.p_value(stats['p'])}"
        )
    if contour:
        surface = density_surface(x, y)
        canvas.ax.contour(*surface, colors=[theme.color(contour_color)], linewidths=0.8)
    for side, panel, name, values, adjust, width in zip(
        "xy", canvas.axes[1:], (xvar, yvar), (x, y), adjusts, widths, strict=True
    ):
        tally = tally_of(values)
        span = extent([tally])
        limits = resolve_bounds(bounds, span, name)
        edges = bins.bounded_edges(span, 30, width, limits)
        heights = bins.histogram(tally, edges) / (table.n * np.diff(edges))
        marks.histogram(panel, edges, heights, theme.color(hist_color), sideways=side == "y")
        bars = _layer((edges[1:] + edges[:-1]) / 2, heights)
        layers[f"{side} histogram"] = bars.assign(left=edges[:-1], right=edges[1:])
        style = {"color": theme.color(density_color), "linewidth": 1.3}
        layers[f"{side} density"] = _draw_density(panel, side, tally, adjust, span, limits, style)
    _fit_view(canvas, x, y)
    lines = [captions.facts(caption, captions.rows(table))]
    return canvas.finish(title, f"{yvar} against {xvar}", lines, stacked("layer", layers), stats)


@public
def ScatterHistC(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    cvar: Hashable,
    title: str | None = None,
    *,
    annot_size: float = 3,
    palette: Palette = "Dark2",
    adjust_x: float = 1,
    adjust_y: float = 1,
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """A scatter plot coloured by the category `cvar`, with each category's density along each edge.

    `annot_size` is the legend's text size in millimetres. The rest is as in `ScatterHist`.
    """
    table = read_table(frame, [xvar, yvar], [cvar])
    look = palette, annot_size, (adjust_x, adjust_y), bounds
    return _grouped(ax, table, (xvar, yvar), table.labels[0], title, table.stats, *look)


@public
def ScatterHistN(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    zvar: Hashable,
    title: str | None = None,
    *,
    annot_size: float = 3,
    palette: Palette = "RdYlBu",
    nclus: int = 3,
    adjust_x: float = 1,
    adjust_y: float = 1,
    bounds: Bounds = "auto",
    ax: Place = None,
) -> Plot:
    """`ScatterHistC` on `nclus` quantile ranges of the numeric `zvar`; equal cuts are merged."""
    nclus = options.whole("nclus", nclus, 2, MAX_GROUPS)
    table = read_table(frame, [xvar, yvar, zvar])
    z = table.numbers[2]
    cuts = np.unique(tally_of(z).quantile(np.linspace(0, 1, nclus + 1)))
    if len(cuts) < 2:
        raise ValueError(
            f"Column {zvar!r} holds only {cuts[0]:g}, so it cannot be cut into ranges."
        )
    if len(cuts) == 2:
        cuts = np.insert(cuts, 1, np.median(np.unique(z)))
    digits = next(d for d in range(3, 18) if len({f"{cut:.{d}g}" for cut in cuts}) == len(cuts))
    names = [
        f"{'(' if i else '['}{cuts[i]:.{digits}g}, {cuts[i + 1]:.{digits}g}]"
        for i in range(len(cuts) - 1)
    ]
    groups = Labels(zvar, cuts[1:-1].searchsorted(z).astype(np.int8), names)
    look = palette, annot_size, (adjust_x, adjust_y), bounds
    return _grouped(ax, table, (xvar, yvar), groups, title, table.stats | {"cuts": cuts}, *look)


def _grouped(
    place: Place,
    table: Table,
    names: tuple[Hashable, Hashable],
    groups: Labels,
    title: str | None,
    stats: dict[str, Any],
    palette: Palette,
    annot_size: float,
    adjusts: tuple[float, float],
    bounds: Bounds,
) -> Plot:
    size = options.positive("annot_size", annot_size) * _POINTS_PER_MM
    (x, y), styles = table.numbers[:2], theme.styles(palette, len(groups.levels))
    layers = {"points": [_layer(x, y).assign(group=groups.codes)]}
    canvas = _canvas(place, *names, minimal_labels=True)
    points.scatter(canvas.ax, x, y, [style.color for style in styles], 0.75, groups.codes)
    for side, panel, name, values, adjust in zip(
        "xy", canvas.axes[1:], names, (x, y), adjusts, strict=True
    ):
        tallies = tally_groups(values, groups.codes, len(styles))
        span, adjust = extent(tallies), options.positive(f"adjust_{side}", adjust)
        limits = resolve_bounds(bounds, span, name)
        for code, (tally, style) in enumerate(zip(tallies, styles, strict=True)):
            if len(tally):
                line = style.line | {"linewidth": 1.4}
                curve = _draw_density(panel, side, tally, adjust, span, limits, line)
                layers.setdefault(f"{side} density", []).append(curve.assign(group=np.int8(code)))
                handle = panel.lines[-1], points.dot_handle(style.color)
                canvas.key(handle, str(groups.levels[code]))
    _fit_view(canvas, x, y)
    stats["counts"] = {
        level: tally.cases for level, tally in zip(groups.levels, tallies, strict=True)
    }
    data = stacked("layer", {name: pd.concat(found) for name, found in layers.items()})
    data["group"] = pd.Categorical.from_codes(data["group"], groups.levels)
    title = title or f"{names[1]} against {names[0]}"
    return canvas.finish(
        title,
        title,
        [captions.rows(table)],
        data,
        stats,
        legend_title=groups.name,
        legend_size=size,
    )


def _layer(x: Array, y: Array) -> pd.DataFrame:
    return pd.DataFrame({"x": x, "y": y}, copy=False)


def _canvas(place: Place, xvar: Hashable, yvar: Hashable, minimal_labels: bool) -> Canvas:
    canvas = Canvas(place, Grid([(1, 0), (0, 0), (1, 1)], [4, 1], [1, 4], gap=0.6), (6.6, 6.0))
    main, top, right = canvas.axes
    top.sharex(main)
    right.sharey(main)
    main.set(xlabel=str(xvar), ylabel=str(yvar))
    top.set_ylabel("Density")
    right.set_xlabel("Density")
    top.tick_params(labelbottom=not minimal_labels)
    right.tick_params(labelleft=not minimal_labels)
    top.xaxis.offsetText.set_visible(False)
    right.yaxis.offsetText.set_visible(False)
    for axis in (top.yaxis, right.xaxis):
        axis.set_major_locator(MaxNLocator(2, steps=[1, 2, 5, 10], prune="lower"))
    return canvas


def _fit_view(canvas: Canvas, x: Array, y: Array) -> None:
    main, top, right = canvas.axes
    main.set(xlim=marks.padded(x.min(), x.max()), ylim=marks.padded(y.min(), y.max()))
    top.set_ylim(bottom=0)
    right.set_xlim(left=0)


def _draw_density(
    panel: Axes,
    side: str,
    tally: Tally,
    adjust: float,
    span: Span,
    limits: Span | None,
    style: dict[str, Any],
) -> pd.DataFrame:
    at, height = density_curve(tally, bandwidth(tally, adjust), span, limits)
    panel.plot(*((at, height) if side == "x" else (height, at)), gid="density", **style)
    return _layer(at, height)


def _smooth(method: str, x: Array, y: Array, stats: dict[str, Any]) -> tuple[Array, Array]:
    at = np.linspace(x.min(), x.max(), 80)
    if method == "identity":
        return at, at
    if method == "lm":
        stats["intercept"], stats["slope"] = regression.least_squares(x, y)
        return at, stats["intercept"] + stats["slope"] * at
    if method == "loess":
        return at, smoothers.loess(smoothers.cells_of(x, y), at).y
    return at, smoothers.spline(x, y, at).y
