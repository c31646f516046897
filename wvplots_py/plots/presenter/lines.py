"""Curves, guides and the marks of a threshold, drawn the same way on every plot."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.canvas.ticks import Percents

#: A curve of at most this many points shows each of them.
_MARKED_POINTS = 50
GUIDE: dict[str, Any] = {"linewidth": 0.9, "linestyle": (0, (4, 3)), "zorder": 1.5}


def curve(panel: Axes, x: Any, y: Any, style: Style, gid: str = "curve", **more: Any) -> Line2D:
    """A line in `style`, with markers if it has few points."""
    marker = style.marker if len(x) <= _MARKED_POINTS else None
    options = {**style.line, "marker": marker, "markersize": 4, "gid": gid}
    options |= {"zorder": 3 if style.weight >= 1 else 2.5, **more}
    return panel.plot(np.asarray(x), np.asarray(y), **options)[0]


def percent_axes(panel: Axes, axes: str = "xy") -> None:
    """Write the shares along the panel's ``"x"`` or ``"y"`` axis, or both, as percentages."""
    for name in axes:
        getattr(panel, f"{name}axis").set_major_formatter(Percents())


def diagonal(panel: Axes, color: Color | None = None, ends: tuple[float, float] = (0, 1)) -> None:
    """The line of no skill, or of perfect calibration."""
    shade = theme.ink() if color is None else theme.color(color)
    marks.guide(panel, ends, ends, color=shade, alpha=0.5, gid="diagonal", **GUIDE)


def mark(panel: Axes, x: float, y: float, color: Color) -> Line2D:
    """The operating point on a curve."""
    ring = {"markerfacecolor": theme.background(), "color": color, "markeredgewidth": 1.6}
    return panel.plot([x], [y], "o", markersize=7, zorder=5, gid="operating point", **ring)[0]


def guide(panel: Axes, value: float, along: str, color: Color, gid: str, **more: Any) -> Line2D:
    """A dashed line of reference across the panel, at a `value` of its ``"x"`` or ``"y"`` axis."""
    draw = panel.axvline if along == "x" else panel.axhline
    return draw(value, color=color, gid=gid, **GUIDE | more)


def cutoff_line(panel: Axes, value: float, along: str = "x") -> Line2D | None:
    """The operating point on a score axis, unless it is infinite."""
    if not np.isfinite(value):
        return None
    return guide(panel, value, along, theme.ink(0.8), "threshold", zorder=4, linewidth=1.2)


def intervals(panel: Axes, x: Any, low: Any, high: Any, color: Color, **more: Any) -> None:
    """An upright line between the limits of each point."""
    panel.vlines(x, low, high, color, gid="intervals", **{"linewidth": 0.9, **more})


def band(panel: Axes, x: Any, low: Any, high: Any, color: Color, gid: str = "band") -> None:
    """A light region between two curves."""
    panel.fill_between(x, low, high, color=color, alpha=0.14, linewidth=0, gid=gid)
