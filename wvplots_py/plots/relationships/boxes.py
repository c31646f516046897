"""A numeric column within each category, as boxes under their rows."""

from collections.abc import Hashable
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import RGBA, Color
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.distributions.categories import MAX_CATEGORIES, label_categories, room_for
from wvplots_py.public import public

_JITTER = 0.16


@public
def ScatterBoxPlot(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    pt_alpha: float = 0.3,
    pt_color: Color = "black",
    box_color: Color = "black",
    box_fill: Color = "lightgray",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A box of the numbers `yvar` for each category of `xvar`, with every row jittered over it.

    A box spans the quartiles, and its whiskers reach the farthest values within 1.5 times that.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has a row for each box: ``level``,
        ``whisker_low``, ``q1``, ``median``, ``q3``, ``whisker_high``, ``n_outliers`` and ``n``.

    Examples
    --------
    >>> trial = {"soil": ["clay"] * 3 + ["sand"] * 3, "crop": [5, 6, 8, 2, 3, 5]}
    >>> ScatterBoxPlot(trial, "soil", "crop").data["median"].tolist()
    [6.0, 3.0]
    """
    colors = pt_color, box_color, box_fill
    return _draw(frame, xvar, yvar, title, pt_alpha, colors, shared, horizontal=False)


@public
def ScatterBoxPlotH(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    pt_alpha: float = 0.3,
    pt_color: Color = "black",
    box_color: Color = "black",
    box_fill: Color = "lightgray",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A flat box of the numbers `xvar` for each category of `yvar`, with every row over it.

    A box spans the quartiles, and its whiskers reach the farthest values within 1.5 times that.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has a row for each box: ``level``,
        ``whisker_low``, ``q1``, ``median``, ``q3``, ``whisker_high``, ``n_outliers`` and ``n``.

    Examples
    --------
    >>> trial = {"soil": ["clay"] * 3 + ["sand"] * 3, "crop": [5, 6, 8, 2, 3, 5]}
    >>> ScatterBoxPlotH(trial, "crop", "soil").data["median"].tolist()
    [6.0, 3.0]
    """
    colors = pt_color, box_color, box_fill
    return _draw(frame, yvar, xvar, title, pt_alpha, colors, shared, horizontal=True)


def _draw(
    frame: Any,
    category: Hashable,
    measure: Hashable,
    title: str | None,
    pt_alpha: float,
    colors: tuple[Color, Color, Color],
    shared: FigureOptions,
    *,
    horizontal: bool,
) -> Plot:
    """The plot, in `colors` for its points, its boxes' lines and their fill."""
    alpha = options.number("pt_alpha", pt_alpha, 0, 1)
    dots, edge, fill = map(theme.color, colors)
    table = read_table(frame, [measure], [category], MAX_CATEGORIES)
    codes, levels = table.labels[0].codes, table.labels[0].levels
    if fractions := [level for level in levels if isinstance(level, float)]:
        raise ValueError(
            f"Column {category!r} holds {fractions[0]:g}, but it must hold categories. "
            "Convert it to text, or swap the two columns."
        )
    tallies = tally_groups(table.numbers[0], codes, len(levels))
    data = pd.DataFrame(map(_box, levels, tallies))

    size = room_for(len(levels), horizontal=horizontal, each=0.45 if horizontal else 0.22)
    canvas = Canvas(size=size, **shared)
    _draw_boxes(canvas.ax, data, edge, fill, horizontal)
    jitter = np.random.default_rng(0).uniform(-_JITTER, _JITTER, table.n)
    places = np.arange(len(levels)).repeat(data["n"]) + jitter
    values = np.concatenate([tally.values for tally in tallies])
    x, y = (values, places) if horizontal else (places, values)
    points.scatter(canvas.ax, x, y, [dots], alpha)
    label_categories(canvas, levels, category, measure, horizontal=horizontal)
    canvas.methods.append(
        "A box spans the quartiles, with a line at the median. Its whiskers reach the farthest "
        "values within 1.5 times that span (Tukey 1977). Points are jittered across the box."
    )
    return general.finish(canvas, table, title, f"{measure} by {category}", data)


def _box(level: Hashable, tally: Tally) -> dict[str, Any]:
    """One row of `Plot.data`: a category's quartiles, and its whiskers by Tukey's rule."""
    q1, median, q3 = tally.quantile([0.25, 0.5, 0.75])
    first, stop = tally.rank(q1 - 1.5 * (q3 - q1)), tally.rank(q3 + 1.5 * (q3 - q1), "right")
    return {
        "level": level,
        "whisker_low": min(tally.values[first], q1),
        "q1": q1,
        "median": median,
        "q3": q3,
        "whisker_high": max(tally.values[stop - 1], q3),
        "n_outliers": tally.cases_outside(first, stop),
        "n": tally.cases,
    }


def _draw_boxes(panel: Axes, boxes: pd.DataFrame, edge: RGBA, fill: RGBA, horizontal: bool) -> None:
    matplotlib_names = {"whisker_low": "whislo", "median": "med", "whisker_high": "whishi"}
    panel.bxp(
        boxes.rename(columns=matplotlib_names).to_dict("records"),
        range(len(boxes)),
        widths=0.62,
        orientation="horizontal" if horizontal else "vertical",
        patch_artist=True,
        showcaps=False,
        showfliers=False,
        manage_ticks=False,
        boxprops={"facecolor": to_rgba(fill, 0.6), "edgecolor": edge, "zorder": 1},
        whiskerprops={"color": edge, "linewidth": 1.1},
        medianprops={"color": edge, "linewidth": 2.2, "solid_capstyle": "butt"},
    )
