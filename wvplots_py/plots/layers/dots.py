"""Estimates with their intervals, in rows that several series may share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.theme import Style
from wvplots_py.plots.presenter import lines

#: More intervals than this would merge, and hide their dots.
_MOST_SOLID = 100


def lanes(count: int, room: float = 0.8) -> tuple[Array, float]:
    """How far each of `count` series lies from the middle of a row, and the height of each."""
    height = room / count
    return (np.arange(count) - (count - 1) / 2) * height, height


def draw_estimates(panel: Axes, y: Any, values: Any, low: Any, high: Any, style: Style) -> Line2D:
    """A dot for each value, on a level line between its limits. Returns the dots."""
    size = float(np.clip(400 / max(len(y), 1), 2, 5.5))
    alpha = 1 if len(y) <= _MOST_SOLID else 0.3
    panel.hlines(y, low, high, color=style.color, linewidth=size / 4, alpha=alpha, gid="intervals")
    dots: dict[str, Any] = {"linestyle": "", "marker": style.marker, "markersize": size}
    return lines.curve(panel, values, y, style, "estimates", **dots)


def mark_missing_intervals(dots: Line2D, low: Array) -> list[str]:
    """Hollow the dots that lack a `low` limit, which would look the surest; return the note."""
    x, y = np.asarray(dots.get_xydata()).T
    lacking = np.isnan(low) & np.isfinite(x) & np.isfinite(y)
    if not lacking.any():
        return []
    (hollow,) = dots.axes.plot(x[lacking], y[lacking], zorder=dots.zorder + 0.1)  # type: ignore[union-attr]
    hollow.update_from(dots)
    hollow.set(markerfacecolor=theme.background(), linestyle="", gid="no interval")
    return ["Hollow: no interval"]
