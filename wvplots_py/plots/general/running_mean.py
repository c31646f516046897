"""A scatter plot with a running mean."""

from collections.abc import Hashable
from typing import Any, Literal

import pandas as pd

from wvplots_py.canvas import points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.plots.general.smooth import draw_smooth
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import smoothers
from wvplots_py.stats.sorting import split
from wvplots_py.stats.thinning import envelope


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
        curves[label] = draw_smooth(canvas, smoothers.Smooth(at[keep], means[keep]), style, 1.3)
        if label is not None:
            canvas.key(canvas.ax.lines[-1], str(label))
    canvas.label(xvar, yvar)
    data = curves[None] if groupvar is None else stacked("group", curves)
    caption = [captions.facts(f"Running mean of {captions.plural(k, 'row')}", captions.rows(table))]
    return canvas.finish(
        title, f"{yvar} against {xvar}", caption, data, table.stats, legend_title=groupvar
    )
