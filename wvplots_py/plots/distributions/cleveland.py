"""The count of each category, as dots."""

from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_LABELS
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.distributions.categories import label_categories, room_for
from wvplots_py.public import public

_MAX_TO_RANK = 1_000_000


@public
def ClevelandDotPlot(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    sort: int = -1,
    limit_n: int | None = None,
    stem: bool = True,
    color: Color = "black",
    horizontal: bool = False,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A dot for each category, at its number of rows.

    Parameters
    ----------
    xvar
        The column of categories: its name, or its values as an array or Series.
    sort
        Negative for falling counts, positive for rising ones, and 0 for the categories' own order.
    limit_n
        Show only this many of the most frequent categories.
    color
        The colour of the dots and stems.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has ``level`` and ``count``, in the order
        drawn.

    Examples
    --------
    >>> ClevelandDotPlot({"topic": ["login", "refund", "refund"]}, "topic", horizontal=True).data
        level  count
    0  refund      2
    1   login      1
    """
    order = int(np.sign(options.number("sort", sort)))
    most = None if limit_n is None else options.whole("limit_n", limit_n, 1, MAX_LABELS)
    table = read_table(frame, labels=[xvar], limit=_MAX_TO_RANK if most else MAX_LABELS)
    levels, counts = table.labels[0].levels, np.bincount(table.labels[0].codes)
    kept = np.sort((-counts).argsort(kind="stable")[:most])
    kept = kept[(order * counts[kept]).argsort(kind="stable")]
    data = pd.DataFrame({"level": [levels[i] for i in kept], "count": counts[kept]})

    canvas = Canvas(size=room_for(len(kept), horizontal=horizontal), **shared)
    places, shade = np.arange(len(kept)), theme.color(color)
    marks.stems(canvas.ax, places, counts[kept], shade, stem=stem, sideways=horizontal)
    label_categories(canvas, data["level"].tolist(), xvar, "Count", horizontal=horizontal)
    marks.count_axis(canvas.ax, sideways=horizontal)
    shown = ""
    if len(kept) < len(levels):
        shown = f"The {len(kept):,} most frequent of {len(levels):,} categories"
    return general.finish(canvas, table, title, f"Counts of {xvar}", data, subtitle=[shown])
