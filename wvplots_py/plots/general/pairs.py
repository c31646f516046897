"""A scatter plot for every pair of columns."""

from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd

from wvplots_py.canvas import marks, points, theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.public import public

_MAX_PAIRED = 20


@public
def PairPlot(
    frame: Any,
    meas_vars: Sequence[Hashable],
    title: str | None = None,
    *,
    group_var: Hashable = None,
    alpha: float = 1,
    palette: Palette = "Dark2",
    point_color: Color = "darkgray",
    ax: Place = None,
) -> Plot:
    """A scatter plot of every pair of `meas_vars`, in `point_color` or coloured by `group_var`."""
    names = options.several("meas_vars", meas_vars, _MAX_PAIRED)
    alpha = options.number("alpha", alpha, 0, 1)
    table, size = read_table(frame, names, [group_var] * (group_var is not None)), len(names)
    data = pd.DataFrame(dict(zip(names, table.numbers, strict=True)), copy=False)
    side = min(max(6.0, 1.8 * size), 16)
    canvas = Canvas(ax, facets(size * size, size), (side, side - 0.2))
    codes, colors = None, [theme.color(point_color)]
    for groups in table.labels:
        codes, colors = groups.codes, theme.colors(palette, len(groups.levels))
        data[group_var] = pd.Categorical.from_codes(codes, groups.levels)
        for level, color in zip(groups.levels, colors, strict=True):
            canvas.key(points.dot_handle(color), str(level))
    limits = [marks.padded(values.min(), values.max(), 0.06) for values in table.numbers]
    for index, panel in enumerate(canvas.axes):
        row, column = divmod(index, size)
        if row:
            panel.sharex(canvas.axes[column])
        if column:
            panel.sharey(canvas.axes[row * size])
        panel.set(xlim=limits[column], ylim=limits[row])
        points.scatter(
            panel,
            table.numbers[column],
            table.numbers[row],
            colors,
            alpha,
            codes,
            panels=size * size,
        )
        panel.tick_params(labelbottom=row == size - 1, labelleft=column == 0)
        panel.set(
            xlabel=str(names[column]) * (row == size - 1), ylabel=str(names[row]) * (column == 0)
        )
    return canvas.finish(
        title,
        "Pairs of variables",
        [captions.rows(table)],
        data,
        table.stats,
        legend_title=group_var,
    )
