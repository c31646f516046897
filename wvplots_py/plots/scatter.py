"""Scatter plots with a fitted curve."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, dot
from wvplots_py.canvas import marks, points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing, natural_order
from wvplots_py.inputs.labels import find_positive, usual_positive
from wvplots_py.inputs.table import read_table, require
from wvplots_py.plots import captions, lines, parts
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import smoothers
from wvplots_py.stats.names import Names
from wvplots_py.stats.sorting import split, tally_groups
from wvplots_py.stats.sweep import Sweep
from wvplots_py.stats.tally import tally_of
from wvplots_py.stats.thinning import envelope


@public
def BinaryYScatterPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    se: bool = False,
    use_glm: bool = True,
    point_color: Color = "black",
    smooth_color: Color = "blue",
    truth_target: Any = None,
    ax: Place = None,
) -> Plot:
    """A two-valued y against x, with the AUC and a logistic curve, or loess unless `use_glm`.

    The larger value of y is the positive class, unless `truth_target` names it. `se` adds a
    pointwise 95% band.
    """
    table = read_table(frame, [xvar], [yvar])
    (x,), (truth,) = table.numbers, table.labels
    if len(truth.levels) != 2:
        raise ValueError(
            f"Column {yvar!r} has the values {listing(truth.levels)}, but exactly two are needed."
        )
    numeric = [natural_order(level) for level in truth.levels]
    larger = truth_target is None and usual_positive(truth.levels) is None and max(numeric)[0] == 0
    positive = numeric.index(max(numeric)) if larger else find_positive(truth, truth_target)
    y = (truth.codes == positive).view(np.int8)
    zeros, ones = tally_groups(x, y, 2)
    names = Names(str(xvar), str(yvar), truth.levels[positive], truth.levels[1 - positive])
    summary = parts.Summary(Sweep(ones, zeros, names=names, n_missing=table.n_missing))
    summary.below.append(captions.off_axis(table.n_infinite))
    if use_glm:
        curve, summary.stats["intercept"], summary.stats["slope"] = smoothers.logistic_curve(
            ones, zeros, band=se
        )
        if not len(curve.x):
            summary.below.append(f"No logistic curve: {xvar} is constant or separates the classes")
    else:
        curve = smoothers.loess(
            smoothers.cells_of(x, y.astype(float)), np.linspace(x.min(), x.max(), 80), band=se
        )

    canvas, random = Canvas(ax), np.random.default_rng(0)
    low, high = (tally.distinct(200) for tally in (zeros, ones))
    gaps = np.diff([] if low is None or high is None else np.union1d(low, high))
    # Drawn in sorted order, so that the jitter does not depend on the order of the rows.
    at, level = np.append(zeros.values, ones.values), np.repeat([0.0, 1.0], [len(zeros), len(ones)])
    jitter = random.uniform(-1, 1, (2, len(x)))
    jittered = at + 0.4 * min(gaps, default=0) * jitter[0], level + 0.025 * jitter[1]
    points.scatter(canvas.ax, *jittered, [theme.color(point_color)], 0.35)
    smooth = _draw_smooth(canvas, curve, Style(theme.color(smooth_color)))
    canvas.label(xvar, f"Chance that {yvar} = {names.positive}")
    data = stacked(
        "layer", {"points": pd.DataFrame({"x": at, "y": level}, copy=False), "smooth": smooth}
    )
    return summary.finish(canvas, title or f"{yvar} against {xvar}", {None: data})


@public
def ConditionalSmoothedScatterPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    groupvar: Hashable = None,
    title: str | None = None,
    *,
    k: int = 3,
    align: Literal["center", "left", "right"] = "center",
    point_color: Color = "black",
    point_alpha: float = 0.2,
    smooth_color: Color = "black",
    palette: Palette = "Dark2",
    ax: Place = None,
) -> Plot:
    """Points with the running mean of `k` rows in x order, separately for each of `groupvar`.

    The window lies around each row (``"center"``, for odd `k`), to its ``"left"`` or to its
    ``"right"``. ``point_color=None`` hides the points.
    """
    k, alpha = options.whole("k", k), options.number("point_alpha", point_alpha, 0, 1)
    if options.one_of("align", align, ("center", "left", "right")) == "center" and k % 2 == 0:
        raise ValueError(f"A centred window needs an odd k; got {k}.")
    table = read_table(frame, [xvar, yvar], [groupvar] * (groupvar is not None))
    x, y = table.numbers
    if k > table.n:
        raise ValueError(f"k={k} is more than the {captions.plural(table.n, 'usable row')}.")
    canvas, codes = Canvas(ax), None
    if groupvar is None:
        groups, styles = {None: (x, y)}, [Style(theme.color(smooth_color))]
    else:
        codes, levels = table.labels[0].codes, table.labels[0].levels
        pairs = zip(split(x, codes, len(levels)), split(y, codes, len(levels)), strict=True)
        groups, styles = dict(zip(levels, pairs, strict=True)), theme.styles(palette, len(levels))
    if point_color is not None:
        colors = [theme.color(point_color)] if codes is None else [style.color for style in styles]
        points.scatter(canvas.ax, x, y, colors, alpha, codes)
    curves: dict[Any, pd.DataFrame] = {}
    for (label, (own_x, own_y)), style in zip(groups.items(), styles, strict=True):
        at, means, _, _ = smoothers.running_mean(own_x, own_y, k, align)
        keep = envelope(at, means, 2000 // len(groups) + 200)
        curves[label] = _draw_smooth(canvas, smoothers.Smooth(at[keep], means[keep]), style, 1.3)
        if label is not None:
            canvas.key(canvas.ax.lines[-1], str(label))
    canvas.label(xvar, yvar)
    data = curves[None] if groupvar is None else stacked("group", curves)
    caption = [captions.facts(f"Running mean of {captions.plural(k, 'row')}", captions.rows(table))]
    return canvas.finish(
        title, f"{yvar} against {xvar}", caption, data, table.stats, legend_title=groupvar
    )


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
    smooth = _draw_smooth(canvas, curve, Style(theme.color(smoothing_color)))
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


def _draw_smooth(
    canvas: Canvas, curve: smoothers.Smooth, style: Style, width: float = 1.8
) -> pd.DataFrame:
    lines.curve(canvas.ax, curve.x, curve.y, style, "smooth", linewidth=width, marker=None)
    if curve.low is not None and curve.high is not None:
        canvas.ax.fill_between(
            curve.x, curve.low, curve.high, color=style.color, alpha=0.15, linewidth=0, gid="band"
        )
    columns: dict[str, Array] = {k: v for k, v in curve._asdict().items() if v is not None}
    return pd.DataFrame(columns)
