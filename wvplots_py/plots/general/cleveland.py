"""The count of each category, as dots."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_LABELS
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.public import public

_MAX_TO_RANK = 1_000_000


@public
def ClevelandDotPlot(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    sort: int = -1,
    limit_n: int | None = None,
    stem: bool = True,
    color: Color = "black",
    ax: Place = None,
) -> Plot:
    """A dot per category at its number of rows.

    `sort` is negative for falling counts, positive for rising, and 0 for the categories' own
    order. `limit_n` keeps that many of the most frequent.
    """
    direction = int(np.sign(options.number("sort", sort)))
    most = None if limit_n is None else options.whole("limit_n", limit_n, 1, MAX_LABELS)
    table = read_table(frame, labels=[xvar], limit=_MAX_TO_RANK if most else MAX_LABELS)
    levels, counts = table.labels[0].levels, np.bincount(table.labels[0].codes)
    kept = np.sort((-counts).argsort(kind="stable")[:most])
    kept = kept[(direction * counts[kept]).argsort(kind="stable")]
    data = pd.DataFrame({"level": [levels[i] for i in kept], "count": counts[kept]})

    canvas = Canvas(ax, size=(_width_for(len(kept)), 4.2))
    marks.stems(canvas.ax, np.arange(len(kept)), counts[kept], theme.color(color), stem=stem)
    canvas.categories(canvas.ax.xaxis, data["level"].tolist())
    marks.count_axis(canvas.ax)
    canvas.label(xvar, "Count")
    shown = f"The {len(kept):,} most frequent of {len(levels):,} categories" * (
        len(kept) < len(levels)
    )
    return canvas.finish(
        title,
        f"Counts of {xvar}",
        [captions.facts(shown, captions.rows(table))],
        data,
        table.stats,
    )


def _width_for(categories: int) -> float:
    return min(max(7.0, 0.2 * categories + 1), 16)
