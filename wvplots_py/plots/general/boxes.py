"""A numeric column within each category, as boxes under their rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.public import public
from wvplots_py.stats.sorting import tally_groups
from wvplots_py.stats.tally import Tally

_MAX_BOXES = 500


@public
def ScatterBoxPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    pt_alpha: float = 0.3,
    pt_color: Color = "black",
    box_color: Color = "black",
    box_fill: Color = "lightgray",
    ax: Place = None,
) -> Plot:
    """A box of `yvar` for each category of `xvar`, with every row jittered over it.

    A box spans the quartiles, and its whiskers reach the farthest values within 1.5 times that.
    """
    return _boxes(
        frame, xvar, yvar, title, pt_alpha, pt_color, box_color, box_fill, ax, upright=True
    )


@public
def ScatterBoxPlotH(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    pt_alpha: float = 0.3,
    pt_color: Color = "black",
    box_color: Color = "black",
    box_fill: Color = "lightgray",
    ax: Place = None,
) -> Plot:
    """`ScatterBoxPlot` lying flat: `xvar` is numeric and `yvar` is the category."""
    return _boxes(
        frame, yvar, xvar, title, pt_alpha, pt_color, box_color, box_fill, ax, upright=False
    )


def _boxes(
    frame: Any,
    category: Hashable,
    measure: Hashable,
    title: str | None,
    alpha: float,
    point_color: Color,
    box_color: Color,
    box_fill: Color,
    place: Place,
    *,
    upright: bool,
) -> Plot:
    alpha = options.number("pt_alpha", alpha, 0, 1)
    table = read_table(frame, [measure], [category], _MAX_BOXES)
    groups, size = table.labels[0], len(table.labels[0].levels)
    if fractions := [level for level in groups.levels if isinstance(level, float)]:
        raise ValueError(
            f"Column {category!r} holds {fractions[0]:g}, but it must hold categories. "
            "Convert it to text, or swap the two columns."
        )
    tallies = tally_groups(table.numbers[0], groups.codes, size)
    data = pd.DataFrame(
        [
            {"level": level, **_box(tally)}
            for level, tally in zip(groups.levels, tallies, strict=True)
        ]
    )

    canvas = Canvas(
        place, size=(_width_for(size), 4.4) if upright else (7.0, min(max(3.2, 0.5 * size), 16))
    )
    line = {"color": theme.color(box_color), "linewidth": 1.1}
    names = {"whisker_low": "whislo", "median": "med", "whisker_high": "whishi"}
    canvas.ax.bxp(
        data.rename(columns=names).to_dict("records"),
        range(size),
        widths=0.62,
        orientation="vertical" if upright else "horizontal",
        patch_artist=True,
        showcaps=False,
        showfliers=False,
        manage_ticks=False,
        boxprops={"facecolor": theme.color(box_fill), "edgecolor": line["color"], "zorder": 1},
        whiskerprops=line,
        medianprops=line | {"linewidth": 2.2, "solid_capstyle": "butt"},
    )
    across = np.arange(size).repeat(data["n"]) + np.random.default_rng(0).uniform(
        -0.16, 0.16, table.n
    )
    along = np.concatenate([tally.values for tally in tallies])
    x, y = (across, along) if upright else (along, across)
    points.scatter(canvas.ax, x, y, [theme.color(point_color)], alpha)
    canvas.categories(canvas.ax.xaxis if upright else canvas.ax.yaxis, groups.levels)
    canvas.label(*((category, measure) if upright else (measure, category)))
    return canvas.finish(
        title, f"{measure} by {category}", [captions.rows(table)], data, table.stats
    )


def _box(tally: Tally) -> dict[str, Any]:
    q1, median, q3 = tally.quantile([0.25, 0.5, 0.75])
    first, stop = tally.rank(q1 - 1.5 * (q3 - q1)), tally.rank(q3 + 1.5 * (q3 - q1), "right")
    return {
        "whisker_low": min(tally.values[first], q1),
        "q1": q1,
        "median": median,
        "q3": q3,
        "whisker_high": max(tally.values[stop - 1], q3),
        "n_outliers": tally.cases_outside(first, stop),
        "n": tally.cases,
    }


def _width_for(categories: int) -> float:
    return min(max(7.0, 0.2 * categories + 1), 16)
