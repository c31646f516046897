"""A column of shares beside the beta distribution with its mean and sd."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry import bins as binning
from wvplots_py.geometry.ideal import beta_shapes
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import require
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.distributions.distribution import Distribution
from wvplots_py.public import public

#: A beta density may be infinite at 0 and 1, so its curve stops short of them.
_CURVE_SPAN = 0.005, 0.995


@public
def PlotDistDensityBeta(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    curve_color: Color = "lightgray",
    beta_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """The density of a column on [0, 1], under the beta distribution with its mean and sd.

    Parameters
    ----------
    curve_color
        The colour of the column's density.
    beta_color
        The colour of the beta's density.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd``, ``bandwidth``, and the beta's
        ``shape1`` and ``shape2``. ``data`` has ``layer`` (``"density"`` or ``"beta"``), ``x`` and
        ``y``.

    Examples
    --------
    >>> plot = PlotDistDensityBeta({"rate": [0.1, 0.2, 0.3]}, "rate")
    >>> round(plot.stats["shape1"], 1), round(plot.stats["shape2"], 1)
    (3.0, 12.0)
    """
    column = Distribution(frame, xvar, shared, bounds)
    x, height, label = _fit_beta(column)
    column.draw_density(column.span_with_sd(*_CURVE_SPAN), curve_color)
    column.draw_fit("beta", x, height, beta_color, label)
    column.draw_moments(mean_color, sd_color)
    return column.finish(title, f"{xvar} against a beta", "Density")


@public
def PlotDistHistBeta(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    bins: int = 30,
    hist_color: Color = "darkgray",
    beta_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """The histogram of a column on [0, 1], under the counts that a fitted beta expects.

    Parameters
    ----------
    bins
        The number of bins. For rounded values it is adjusted, so that each bin spans equally many.
    hist_color
        The colour of the bars.
    beta_color
        The colour of the beta's curve.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd``, and the beta's ``shape1`` and
        ``shape2``. ``data`` has ``layer`` (``"histogram"`` or ``"beta"``), ``x``, the count ``y``,
        and each bin's edges ``left`` and ``right``.

    Examples
    --------
    >>> plot = PlotDistHistBeta({"rate": [0.1, 0.2, 0.3]}, "rate", bins=10)
    >>> round(plot.stats["shape1"], 1), round(plot.stats["shape2"], 1)
    (3.0, 12.0)
    """
    bins = options.whole("bins", bins, 1, binning.MAX_BINS)
    column = Distribution(frame, xvar, shared, bounds)
    x, height, label = _fit_beta(column)
    edges = column.edges(column.span_with_sd(*_CURVE_SPAN), bins)
    counts = binning.bin_masses(column.tally, edges)
    column.draw_bars("histogram", edges, counts, hist_color, "Observed", alpha=0.5)
    column.layers["histogram"] = column.layers["histogram"].assign(left=edges[:-1], right=edges[1:])
    column.draw_fit("beta", x, height * column.n * np.diff(edges).max(), beta_color, label)
    column.draw_moments(mean_color, sd_color)
    return column.finish(title, f"{xvar} against a beta", "Count")


def _fit_beta(column: Distribution) -> tuple[Array, Array, str]:
    """Put the beta's shapes in the column's `stats`, and return its curve and name."""
    from scipy.stats import beta

    column.require_variation()
    ends = np.array(column.span)
    require(column.name, ends, (ends >= 0) & (ends <= 1), "shares from 0 to 1")
    a, b = beta_shapes(column.mean, column.sd**2, f"column {column.name!r}")
    column.stats.update(shape1=a, shape2=b)
    column.canvas.methods.append("The beta has the column's mean and variance.")
    x = np.linspace(*_CURVE_SPAN, 100)
    if column.sd < 0.05:  # the peak may be narrower than those steps
        near = column.mean + column.sd * np.linspace(-4, 4, 81)
        x = np.union1d(x, near[(near > 0) & (near < 1)])
    return x, beta.pdf(x, a, b), f"Beta({a:.3g}, {b:.3g})"
