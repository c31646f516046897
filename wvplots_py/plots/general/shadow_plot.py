"""Counts of categories in each group, before those of all rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_GROUPS, check_limit
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public

_MAX_BOXES = 500


@public
def ShadowPlot(
    frame: Any,
    condvar: Hashable,
    refinevar: Hashable,
    title: str | None = None,
    *,
    monochrome: bool = True,
    palette: Palette = "Dark2",
    fillcolor: Color = "darkblue",
    ncol: int = 1,
    ax: Place = None,
) -> Plot:
    """Counts of `condvar` in a panel per value of `refinevar`, before the shadow of all rows."""
    table = read_table(frame, labels=[condvar, refinevar], limit=_MAX_BOXES)
    bars, panels = table.labels
    size, count = len(bars.levels), len(panels.levels)
    check_limit(refinevar, count, MAX_GROUPS)
    cells = panels.codes.astype(np.intp) * size + bars.codes
    counts = np.bincount(cells, minlength=size * count).reshape(count, size)
    total, edges = counts.sum(axis=0), (np.arange(size) - 0.42, np.arange(size) + 0.42)
    fills = [theme.color(fillcolor)] * count if monochrome else theme.colors(palette, count)

    canvas = Canvas(ax, facets(count, options.whole("ncol", ncol)), sharex=True, sharey=True)
    tables = {}
    for panel, label, own, fill in zip(canvas.axes, panels.levels, counts, fills, strict=True):
        marks.bars(panel, *edges, total, theme.ink(0.16), gid="shadow")
        marks.bars(panel, *edges, own, fill)
        canvas.head(panel, f"{refinevar}: {label}")
        canvas.categories(panel.xaxis, bars.levels)
        tables[label] = pd.DataFrame({"level": bars.levels, "count": own, "total": total})
    marks.count_axis(canvas.ax)
    canvas.label(condvar, "Count")
    caption = [captions.facts("Grey bars count all rows", captions.rows(table))]
    return canvas.finish(
        title, f"{condvar} by {refinevar}", caption, stacked("class", tables), table.stats
    )
