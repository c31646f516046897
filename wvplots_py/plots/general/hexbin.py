"""Many points, counted in hexagons."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import RoundTicks
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.public import public
from wvplots_py.stats.planar import hexagons

#: The corners of a hexagon one unit wide.
_HEXAGON = np.array([[1, 1], [0, 2], [-1, 1], [-1, -1], [0, -2], [1, -1]]) / [2, np.sqrt(12)]


@public
def HexBinPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    lightcolor: Color = "#deebf7",
    darkcolor: Color = "#000000",
    bins: int = 30,
    binwidth: float | tuple[float, float] | None = None,
    ax: Place = None,
) -> Plot:
    """Counts in hexagons, shaded from `lightcolor` to `darkcolor`.

    There are `bins` across each axis, unless `binwidth` gives their width, or an (x, y) pair.
    """
    bins, table = options.whole("bins", bins), read_table(frame, [xvar, yvar])
    x, y = table.numbers
    wanted = (
        [float(np.ptp(values)) / bins or 1 for values in (x, y)] if binwidth is None else binwidth
    )
    if np.shape(wanted) not in ((), (2,)):
        raise ValueError(f"binwidth must be a number or an (x, y) pair; got {binwidth!r}.")
    wide, tall = (
        options.positive("binwidth", width) for width in np.broadcast_to(wanted, 2).tolist()
    )
    across, up, counts = hexagons(x, y, (wide, tall))

    canvas = Canvas(ax, Grid([(0, 0), (0, 1)], [30, 1], [1]), (7.0, 5.2))
    ramp = LinearSegmentedColormap.from_list("count", theme.ramp(lightcolor, darkcolor))
    cells = np.column_stack([across, up])[:, None] + _HEXAGON * [wide, tall]
    shapes = PolyCollection(
        cells, array=counts, cmap=ramp, edgecolors="face", linewidths=0.3, gid="hexagons"
    )
    shapes.set(clim=(1, max(counts.max(), 2)), rasterized=len(counts) > 2500)
    canvas.ax.add_collection(shapes)
    canvas.ax.grid(False)
    canvas.ax.set(xlabel=str(xvar), ylabel=str(yvar))
    bar = canvas.ax.figure.colorbar(
        shapes,
        cax=canvas.axes[1],
        label="Count",
        ticks=RoundTicks(whole=True),
    )
    bar.outline.set_visible(False)
    data = pd.DataFrame({"x": across, "y": up, "count": counts})
    return canvas.finish(title, f"{yvar} against {xvar}", [captions.rows(table)], data, table.stats)
