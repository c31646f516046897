"""Many points, counted in hexagons."""

from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import Counts, RoundTicks
from wvplots_py.geometry.planar import hexagons
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.public import public

#: The corners of a hexagon one unit wide.
_HEXAGON = np.array([[1, 1], [0, 2], [-1, 1], [-1, -1], [0, -2], [1, -1]]) / [2, np.sqrt(12)]
#: More hexagons than this are saved as pixels, which keeps a PDF or SVG small.
_MOST_SHAPES = 2500


@public
def HexBinPlot(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    lightcolor: Color = "#deebf7",
    darkcolor: Color = "#000000",
    bins: int = 30,
    binwidth: float | tuple[float, float] | None = None,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """The number of points in each hexagon of a lattice, as a shade.

    Parameters
    ----------
    lightcolor
        The colour of a hexagon of one point.
    darkcolor
        The colour of the fullest hexagon.
    bins
        The number of hexagons across each variable's range.
    binwidth
        The hexagons' width, or an (x, y) pair of widths, instead of `bins`.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has the centre ``x`` and ``y`` and the
        ``count`` of each hexagon that holds a point.

    Examples
    --------
    >>> tests = {"speed": [50, 51, 90], "distance": [20, 21, 80]}
    >>> HexBinPlot(tests, "speed", "distance", binwidth=10).data["count"].tolist()
    [2, 1]
    """
    bins, table = options.whole("bins", bins), read_table(frame, [xvar, yvar])
    x, y = table.numbers
    if binwidth is None:
        binwidth = float(np.ptp(x)) / bins or 1, float(np.ptp(y)) / bins or 1
    widths = _checked_widths(binwidth)
    across, up, counts = hexagons(x, y, widths)

    canvas = Canvas(grid=Grid([(0, 0), (0, 1)], [42, 1], [1]), size=(7.0, 5.2), **shared)
    shapes = PolyCollection(
        np.column_stack([across, up])[:, None] + _HEXAGON * widths,
        array=counts,
        cmap=LinearSegmentedColormap.from_list("count", theme.ramp(lightcolor, darkcolor)),
        clim=(1, max(counts.max(), 2)),
        edgecolors="face",
        linewidths=0.3,
        rasterized=len(counts) > _MOST_SHAPES,
        gid="hexagons",
    )
    canvas.ax.add_collection(shapes)
    canvas.ax.set(xlabel=str(xvar), ylabel=str(yvar))
    canvas.ax.tick_params(bottom=True, left=True, length=3, color=theme.ink(0.35))
    _draw_scale(canvas.axes[1], shapes)
    data = pd.DataFrame({"x": across, "y": up, "count": counts})
    canvas.methods.append(
        f"Rows are counted in hexagons {widths[0]:.3g} wide in {xvar} and {widths[1]:.3g} in "
        f"{yvar}, and shaded in proportion to their count."
    )
    return general.finish(canvas, table, title, f"{yvar} against {xvar}", data)


def _draw_scale(panel: Axes, shapes: PolyCollection) -> None:
    """A colour bar that is short and slim, so that it does not outweigh the hexagons."""
    bar = panel.figure.colorbar(
        shapes, cax=panel, label="Count", ticks=RoundTicks(whole=True), format=Counts()
    )
    bar.outline.set_visible(False)
    panel.set_box_aspect(16)


def _checked_widths(binwidth: Any) -> tuple[float, float]:
    if np.shape(binwidth) not in ((), (2,)):
        raise ValueError(f"binwidth must be a number or an (x, y) pair; got {binwidth!r}.")
    wide, tall = np.broadcast_to(binwidth, 2).tolist()
    return options.positive("binwidth", wide), options.positive("binwidth", tall)
