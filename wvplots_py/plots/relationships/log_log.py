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
from wvplots_py.geometry.smoothers import bin_means, loess
from wvplots_py.inputs.table import read_table, require
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.general import finish, xy_table
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.plots.relationships.smooth import LOESS_METHOD, draw_within_view
from wvplots_py.public import public

#: Up to this many points are solid, and lie over the curve. More would hide it.
_FEW_POINTS = 100
#: Among more points than this, no room is sought for the guides' names.
_SPARSE = 2000
_DASHES = {1: "--", 2: "-."}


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
    stats = {
        "linear_coefficient": dot(x, y) / dot(x, x),
        "quadratic_coefficient": dot(x * x, y) / dot(x * x, x * x),
        "multiplier": math.sqrt(q3 / q1) if q3 > q1 else 2.0,
    }
    at = np.geomspace(x.min(), x.max(), 80)
    curve = _loess(x, y, at, on_logs=not use_coord_trans)

    canvas = Canvas(size=(7.0, 4.8), **shared)
    panel, is_few = canvas.ax, table.n <= _FEW_POINTS
    set_log_scale(panel)
    points.scatter(panel, x, y, [theme.color(point_color)], 1 if is_few else 0.45, on_top=is_few)
    style = {"color": theme.color(smoothing_color), "linewidth": 1.6, "zorder": 3}
    draw_within_view(panel, at, curve, gid="smooth", **style)
    for kind, power, color in (("linear", 1, linear_color), ("quadratic", 2, quadratic_color)):
        fitted, shade, places = stats[f"{kind}_coefficient"] * at**power, theme.color(color), []
        guide = lines.GUIDE | {"color": shade, "linestyle": _DASHES[power], "alpha": 0.7}
        for heights in np.outer(stats["multiplier"] ** np.array([1, -1, 0]), fitted):
            line = draw_within_view(panel, at, heights, gid=kind, **guide)
            places += places_along(at, heights, -np.arange(len(at)), 6)
        name = f"{kind.capitalize()} growth"
        canvas.key(line, name, at=places if table.n <= _SPARSE else None, color=shade)
    canvas.label(xvar, yvar)
    canvas.methods += [
        "Both axes are logarithmic.",
        LOESS_METHOD,
        f"It is fitted to the {'values themselves' if use_coord_trans else 'logarithms'}.",
        "The middle guides are the least-squares fits of y = a x and y = b x². The curve runs "
        "parallel to the guides that share its rate of growth.",
    ]
    data = stacked("layer", {"points": xy_table(x, y), "smooth": xy_table(at, curve)})
    usual, subtitle = f"Growth of {yvar} with {xvar}", ["Loess curve on log axes"]
    return finish(canvas, table, title, usual, data, stats, subtitle=subtitle)


def _loess(x: Array, y: Array, at: Array, *, on_logs: bool) -> Array:
    """The curve's height `at` each point, or NaN where a log axis cannot hold it."""
    if on_logs:
        return 10 ** loess(bin_means(np.log10(x), np.log10(y)), np.log10(at)).y
    fitted = loess(bin_means(x, y), at).y
    return np.where(fitted > 0, fitted, np.nan)
