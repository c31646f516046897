"""Drawing curves over a scatter plot."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas.theme import Style
from wvplots_py.geometry import smoothers
from wvplots_py.plots.presenter import lines

LOESS_METHOD = (
    "The curve is a loess (Cleveland and Devlin 1988): local quadratic fits with tricube weights "
    "on the nearest 75% of the rows."
)


def draw_smooth(
    panel: Axes, curve: smoothers.Smooth, style: Style, linewidth: float = 1.8
) -> tuple[Line2D, pd.DataFrame]:
    """Draw a fitted curve with any band that it has; return its line and its table."""
    line = lines.curve(panel, curve.x, curve.y, style, "smooth", linewidth=linewidth, marker=None)
    table = xy_table(curve.x, curve.y)
    if curve.low is None or curve.high is None:
        return line, table
    lines.band(panel, curve.x, curve.low, curve.high, style.color)
    return line, table.assign(low=curve.low, high=curve.high)


def draw_within_view(panel: Axes, x: Array, y: Array, **style: Any) -> Line2D:
    """A line that the axes do not grow to hold, since it may stray far from the points."""
    line = Line2D(x, y, **style)
    panel.add_artist(line)
    return line


def xy_table(x: Array, y: Array, **more: Array) -> pd.DataFrame:
    """One layer of `Plot.data`."""
    return pd.DataFrame({"x": x, "y": y, **more}, copy=False)
