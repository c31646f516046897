"""Counts of categories in each group, before those of all rows."""

from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.grid import Grid, facet_size, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_GROUPS, check_limit
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.distributions.categories import MAX_CATEGORIES, label_categories, room_for
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

_HALF_BAR = 0.42


@public
def ShadowPlot(
    frame: Any = None,
    condvar: Column = None,
    refinevar: Column = None,
    title: str | None = None,
    *,
    monochrome: bool = True,
    palette: Palette = "Dark2",
    fillcolor: Color = "darkblue",
    ncol: int | None = None,
    horizontal: bool = False,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """Counts of categories in a panel for each group, before the shadow of all rows.

    Parameters
    ----------
    condvar
        The column whose categories are counted: its name, or its values as an array or Series.
    refinevar
        The column of groups, which get a panel each.
    monochrome
        Fill every group's bars with `fillcolor`, rather than each with a colour of `palette`.
    fillcolor
        The colour of the bars, if `monochrome`.
    ncol
        Panels in a row. By default a few panels are stacked, and more wrap into a page.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has the group as ``class``, the category
        as ``level``, its ``count`` in the group and its ``total`` in all rows.

    Examples
    --------
    >>> tickets = {"topic": ["login", "refund", "refund"], "channel": ["chat", "chat", "phone"]}
    >>> ShadowPlot(tickets, "topic", "channel").data["count"].tolist()
    [1, 1, 0, 1]
    """
    table = read_table(frame, labels=[condvar, refinevar], limit=MAX_CATEGORIES)
    bars, groups = table.labels
    n_bars, n_groups = len(bars.levels), len(groups.levels)
    check_limit(refinevar, n_groups, MAX_GROUPS)
    cells = groups.codes.astype(np.intp) * n_bars + bars.codes
    counts = np.bincount(cells, minlength=n_bars * n_groups).reshape(n_groups, n_bars)
    total = counts.sum(axis=0)
    fills = (
        [theme.color(fillcolor)] * n_groups if monochrome else theme.colors(palette, groups.levels)
    )

    grid = facets(n_groups, None if ncol is None else options.whole("ncol", ncol))
    size = _room_for_bars(grid, n_bars, horizontal=horizontal)
    canvas, tables = Canvas(grid=grid, size=size, sharex=True, sharey=True, **shared), {}
    left, right = np.arange(n_bars) - _HALF_BAR, np.arange(n_bars) + _HALF_BAR
    for panel, group, own, fill in zip(canvas.axes, groups.levels, counts, fills, strict=True):
        marks.bars(panel, left, right, total, theme.ink(0.16), sideways=horizontal, gid="shadow")
        marks.bars(panel, left, right, own, fill, alpha=0.8, sideways=horizontal)
        canvas.head(panel, f"{refinevar}: {group}")
        tables[group] = pd.DataFrame({"level": bars.levels, "count": own, "total": total})
    label_categories(canvas, bars.levels, condvar, "Count", horizontal=horizontal)
    marks.count_axis(canvas.ax, sideways=horizontal)
    usual, data = f"{condvar} by {refinevar}", stacked("class", tables)
    return general.finish(canvas, table, title, usual, data, subtitle=["Grey: all rows together"])


def _room_for_bars(grid: Grid, n_bars: int, *, horizontal: bool) -> tuple[float, float]:
    """The grid's usual size in inches, or more if its bars need it."""
    (rows, columns), (width, height) = grid.shape, facet_size(grid)
    if horizontal:
        return width, max(height, room_for(rows * (n_bars + 2), horizontal=True, each=0.18)[1])
    return max(width, room_for(columns * n_bars, horizontal=False, each=0.18)[0]), height
