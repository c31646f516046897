"""Growth on log axes, among guides of linear and quadratic growth."""

import math
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_log_scale
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry import smoothers
from wvplots_py.inputs.table import read_table, require
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots import general
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.plots.relationships.smooth import LOESS_METHOD, draw_within_view, xy_table
from wvplots_py.public import public

#: Up to this many points are solid, and lie over the curve. More would hide it.
_FEW_POINTS = 100
#: Among more points than this, no room is sought for the guides' names.
_SPARSE = 2000


@public
def LogLogPlot(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    use_coord_trans: bool = False,
    point_color: Color = "black",
    linear_color: Color = "#018571",
    quadratic_color: Color = "#a6611a",
    smoothing_color: Color = "blue",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """Positive y against positive x on log axes, among guides of linear and quadratic growth.

    A loess curve runs parallel to the guides that share its rate of growth.

    Parameters
    ----------
    use_coord_trans
        Fit the curve to the values themselves, rather than to their logarithms.
    linear_color
        The colour of the guide y = a x.
    quadratic_color
        The colour of the guide y = b x².

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, the least-squares a and b as ``linear_coefficient``
        and ``quadratic_coefficient``, and the ``multiplier`` between neighbouring guides. ``data``
        has ``layer`` (``"points"`` or ``"smooth"``), ``x`` and ``y``.

    Examples
    --------
    >>> runs = {"items": [1, 10, 100, 1000], "seconds": [2, 20, 200, 2000]}
    >>> LogLogPlot(runs, "items", "seconds").stats["linear_coefficient"]
    2.0
    """
    table = read_table(frame, [xvar, yvar])
    x, y = table.numbers
    for name, values in ((xvar, x), (yvar, y)):
        require(name, values, values > 0, "numbers above 0 for a log axis")
    q1, q3 = tally_of(y).quantile([0.25, 0.75])
    stats = table.stats | {
        "linear_coefficient": dot(x, y) / dot(x, x),
        "quadratic_coefficient": dot(x * x, y) / dot(x * x, x * x),
        "multiplier": math.sqrt(q3 / q1) if q3 > q1 else 2.0,
    }
    curve = _loess(x, y, on_logs=not use_coord_trans)

    canvas = Canvas(size=(7.0, 4.8), **shared)
    panel, is_few = canvas.ax, table.n <= _FEW_POINTS
    set_log_scale(panel)
    points.scatter(panel, x, y, [theme.color(point_color)], 1 if is_few else 0.45, on_top=is_few)
    style = {"color": theme.color(smoothing_color), "linewidth": 1.6, "zorder": 3}
    draw_within_view(panel, curve.x, curve.y, gid="smooth", **style)
    _draw_guides(canvas, curve.x, stats, "linear", 1, theme.color(linear_color))
    _draw_guides(canvas, curve.x, stats, "quadratic", 2, theme.color(quadratic_color))
    canvas.label(xvar, yvar)
    canvas.methods += [
        "Both axes are logarithmic.",
        LOESS_METHOD,
        f"It is fitted to the {'values themselves' if use_coord_trans else 'logarithms'}.",
        "The middle guides are the least-squares fits of y = a x and y = b x². The curve runs "
        "parallel to the guides that share its rate of growth.",
    ]
    data = stacked("layer", {"points": xy_table(x, y), "smooth": xy_table(curve.x, curve.y)})
    usual, subtitle = f"Growth of {yvar} with {xvar}", ["Loess curve on log axes"]
    return general.finish(canvas, table, title, usual, data, stats, subtitle=subtitle)


def _draw_guides(
    canvas: Canvas, x: Array, stats: dict[str, Any], kind: str, power: int, color: Color
) -> None:
    """Three parallel lines of one rate of growth, named once."""
    style = {**lines.GUIDE, "color": color, "linestyle": "--" if power == 1 else "-.", "alpha": 0.7}
    places = []
    for shift in (1, -1, 0):
        heights = stats[f"{kind}_coefficient"] * stats["multiplier"] ** shift * x**power
        line = draw_within_view(canvas.ax, x, heights, gid=kind, **style)
        places += places_along(x, heights, -np.arange(len(x)), 6)
    canvas.key(
        line,
        f"{kind.capitalize()} growth",
        at=places if stats["n"] <= _SPARSE else None,
        color=color,
    )


def _loess(x: Array, y: Array, *, on_logs: bool) -> smoothers.Smooth:
    at = np.geomspace(x.min(), x.max(), 80)
    if on_logs:
        bins = smoothers.bin_means(np.log10(x), np.log10(y))
        return smoothers.Smooth(at, 10 ** smoothers.loess(bins, np.log10(at)).y)
    fitted = smoothers.loess(smoothers.bin_means(x, y), at).y
    return smoothers.Smooth(at, np.where(fitted > 0, fitted, np.nan))
