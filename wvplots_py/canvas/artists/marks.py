"""Bars, areas and stems, each drawn as one artist however many there are."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import Counts, RoundTicks
from wvplots_py.geometry.scales import LINEAR

#: Beyond this many bars, gaps between them would wash out their colour.
_SEPARATED = 120


def bars(
    panel: Axes,
    left: Array,
    right: Array,
    heights: Array,
    color: Color,
    *,
    alpha: float | None = None,
    sideways: bool = False,
    gid: str = "bars",
) -> PolyCollection:
    """Bars from zero, standing or `sideways`."""
    base = np.zeros(len(heights))
    corners = np.array([[left, base], [left, heights], [right, heights], [right, base]]).transpose(
        2, 0, 1
    )
    style: dict[str, Any] = {
        "facecolor": color,
        "edgecolor": theme.background(),
        "linewidth": 0.5 if len(heights) <= _SEPARATED else 0,
        "alpha": alpha,
    }
    collection = PolyCollection(list(corners[..., ::-1] if sideways else corners), gid=gid, **style)
    (collection.sticky_edges.x if sideways else collection.sticky_edges.y).append(0)
    _add(panel, collection)
    return collection


def _add(panel: Axes, shapes: PolyCollection) -> None:
    """Add shapes, but rescale later: done now, it visits every shared axis."""
    panel.add_collection(shapes, autolim=False)
    extent = shapes.get_datalim(panel.transData)
    # A log axis starts from the least positive value, which the corners of the extent would lose.
    least = np.where(np.isfinite(extent.minpos), extent.minpos, extent.p1)
    panel.update_datalim([extent.p0, least, extent.p1])
    panel.autoscale(None)  # type: ignore[arg-type]


def histogram(
    panel: Axes, edges: Array, heights: Array, color: Color, **style: Any
) -> PolyCollection:
    """`bars` that touch."""
    return bars(panel, edges[:-1], edges[1:], heights, color, **style)


def area(panel: Axes, x: Array, y: Array, gid: str = "area", **style: Any) -> PolyCollection:
    """The region between a curve and zero."""
    zero = np.zeros_like(y[:1])
    region = polygon(panel, np.r_[x[:1], x, x[-1:]], np.r_[zero, y, zero], gid, **style)
    region.sticky_edges.y.append(0)
    return region


def polygon(panel: Axes, x: Array, y: Array, gid: str = "area", **style: Any) -> PolyCollection:
    """A filled shape. ``Axes.fill`` would visit each corner in Python."""
    region = PolyCollection([np.column_stack([x, y])], gid=gid, **{"linewidth": 0, **style})
    _add(panel, region)
    return region


def stems(
    panel: Axes,
    x: Array,
    heights: Array,
    color: Color,
    *,
    stem: bool = True,
    sideways: bool = False,
) -> Line2D:
    """A dot at each height, on a stem from zero, standing or `sideways`. Returns the dots."""
    size = float(np.clip(300 / max(len(x), 1), 2, 6))
    if stem:
        draw = panel.hlines if sideways else panel.vlines
        lines = draw(x, 0, heights, color=color, linewidth=size / 4, gid="stems")
        (lines.sticky_edges.x if sideways else lines.sticky_edges.y).append(0)
    at = (heights, x) if sideways else (x, heights)
    (dots,) = panel.plot(
        *at, "o", color=color, markersize=size, gid="dots", zorder=3, clip_on=False
    )
    return dots


def count_axis(panel: Axes, *, mirrored: bool = False, sideways: bool = False) -> None:
    """An axis of counts, y unless `sideways`: whole numbers, from zero unless `mirrored`."""
    axis = panel.xaxis if sideways else panel.yaxis
    # A mirrored axis needs more ticks, for its shorter side to have one.
    ticks = MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True)
    axis.set_major_locator(ticks if mirrored else RoundTicks(whole=True))
    axis.set_major_formatter(Counts())
    if not mirrored:
        (panel.set_xlim if sideways else panel.set_ylim)(0, None)


def guide(panel: Axes, x: Any, y: Any, **style: Any) -> Line2D:
    """A straight line of reference between two points, which stays true on a log or logit axis.

    It has many vertices, which have no say in the limits.
    """
    near = np.geomspace(1e-9, 0.5, 150)
    along = np.r_[0, near, 1 - near[-2::-1], 1]
    line = Line2D(np.interp(along, [0, 1], x), np.interp(along, [0, 1], y), **style)
    panel.add_artist(line)
    return line


def integer_axis(panel: Axes, low: float, high: float) -> None:
    """An x axis over a range of whole numbers."""
    panel.xaxis.set_major_locator(RoundTicks(whole=True))
    panel.set_xlim(LINEAR.padded((low - 0.5, high + 0.5)))
