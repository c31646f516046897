"""Drawing curves over a scatter plot."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array

LOESS_METHOD = (
    "The curve is a loess (Cleveland and Devlin 1988): local quadratic fits with tricube weights "
    "on the nearest 75% of the rows."
)


def draw_within_view(panel: Axes, x: Array, y: Array, **style: Any) -> Line2D:
    """A line that the axes do not grow to hold, since it may stray far from the points."""
    line = Line2D(x, y, **style)
    panel.add_artist(line)
    return line
