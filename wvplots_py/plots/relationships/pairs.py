"""A scatter plot for every pair of columns."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.presenter import captions
from wvplots_py.public import public

_MAX_COLUMNS = 20


@public
def PairPlot(
    frame: Any = None,
    meas_vars: Sequence[Column] | None = None,
    title: str | None = None,
    *,
    group_var: Column = None,
    alpha: float = 1,
    palette: Palette = "Dark2",
    point_color: Color = "darkgray",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A grid with a scatter plot of every pair of columns.

    Parameters
    ----------
    meas_vars
        Up to 20 numeric columns: a list of their names, or of arrays or Series.
    group_var
        A column of categories, each of which gets a colour of `palette`.
    alpha
        The opacity of the points, from 0 to 1.
    point_color
        The colour of the points, if there is no `group_var`.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has the rows drawn, in the columns of
        `meas_vars` and `group_var`.

    Examples
    --------
    >>> flowers = {"length": [1.4, 4.7, 6.0], "width": [0.2, 1.4, 2.5], "kind": ["a", "b", "b"]}
    >>> PairPlot(flowers, ["length", "width"], group_var="kind")
    <Plot with 4 panels>
    """
    names = options.several("meas_vars", meas_vars, _MAX_COLUMNS)
    alpha = options.number("alpha", alpha, 0, 1)
    table = read_table(frame, names, [] if group_var is None else [group_var])
    data = pd.DataFrame(dict(zip(names, table.numbers, strict=True)), copy=False)

    count = len(names)
    side = float(np.clip(1.8 * count, 6, 16))
    canvas = Canvas(grid=facets(count * count, count), size=(side, side - 0.2), **shared)
    codes, colors = None, [theme.color(point_color)]
    if group_var is not None:
        codes, levels = table.labels[0].codes, table.labels[0].levels
        colors = theme.colors(palette, levels)
        data[group_var] = pd.Categorical.from_codes(codes, levels)
        for level, color in zip(levels, colors, strict=True):
            canvas.key(points.dot_handle(color), str(level))
    for index, panel in enumerate(canvas.axes):
        row, column = divmod(index, count)
        x, y = table.numbers[column], table.numbers[row]
        points.scatter(panel, x, y, colors, alpha, codes, panels=count * count)
    for index, name in enumerate(names):
        canvas.link(canvas.axes[index::count], "x", str(name))
        canvas.link(canvas.axes[index * count : (index + 1) * count], "y", str(name))
    usual = f"Pairs of {captions.and_list(names) if count <= 4 else f'{count} variables'}"
    return general.finish(canvas, table, title, usual, data, legend_title=group_var)
