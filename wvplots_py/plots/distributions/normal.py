"""One column beside the normal distribution with its mean and sd."""

import math
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry import bins as binning
from wvplots_py.geometry.ties import find_lattice
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.distributions.distribution import Distribution
from wvplots_py.public import public

#: WVPlots' 30 points, and seven more between each two.
_CURVE_POINTS = 29 * 8 + 1
_METHOD = "The normal has the column's mean and sample standard deviation."


@public
def PlotDistDensityNormal(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    adjust: float = 0.5,
    curve_color: Color = "lightgray",
    normal_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "darkgray",
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A column's density under the normal distribution with its mean and sd.

    Parameters
    ----------
    adjust
        The density's bandwidth, as a multiple of Silverman's rule of thumb.
    curve_color
        The colour of the column's density.
    normal_color
        The colour of the normal's density.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd`` and ``bandwidth``. ``data`` has
        ``layer`` (``"density"`` or ``"normal"``), ``x`` and ``y``.

    Examples
    --------
    >>> plot = PlotDistDensityNormal({"height": [158, 164, 170, 176, 182]}, "height")
    >>> plot.stats["mean"], round(plot.stats["sd"], 1)
    (170.0, 9.5)
    """
    column = Distribution(frame, xvar, shared, bounds, options.positive("adjust", adjust))
    column.require_variation()
    column.draw_density(column.span_with_sd(), curve_color)
    x = np.linspace(*column.span, _CURVE_POINTS)
    heights = np.exp(-(((x - column.mean) / column.sd) ** 2) / 2) / math.sqrt(2 * math.pi)
    column.draw_fit("normal", x, heights / column.sd, normal_color, "Normal")
    column.draw_moments(mean_color, sd_color)
    column.canvas.methods.append(_METHOD)
    return column.finish(title, f"{xvar} against a normal", "Density")


@public
def PlotDistCountNormal(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    binwidth: float | None = None,
    hist_color: Color = "black",
    normal_color: Color = "blue",
    mean_color: Color = "blue",
    sd_color: Color = "blue",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A column's counts in bins, before the counts that a normal with its mean and sd expects.

    Parameters
    ----------
    binwidth
        The width of the bins, which are centred on its multiples. By default it is a round number
        that gives up to 50 bins. For rounded values, the edges move to fall between them.
    hist_color
        The colour of the observed counts.
    normal_color
        The colour of the expected counts.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd`` and ``binwidth``. ``data`` has
        ``layer`` (``"normal"`` or ``"observed"``), each bin's centre ``x`` and its count ``y``.

    Examples
    --------
    >>> plot = PlotDistCountNormal({"height": [161, 168, 170, 172, 179]}, "height", binwidth=5)
    >>> plot.data.query("layer == 'observed'")["y"].tolist()
    [1.0, 3.0, 1.0]
    """
    from scipy.special import ndtr

    column = Distribution(frame, xvar, shared)
    column.require_variation()
    width, edges = _bins(column, binwidth)
    column.stats["binwidth"] = width
    expected = column.n * np.diff(ndtr((edges - column.mean) / column.sd))
    column.draw_bars("normal", edges, expected, normal_color, "Normal")
    centres, counts = (edges[:-1] + edges[1:]) / 2, binning.bin_masses(column.tally, edges)
    column.draw_observed(centres[counts > 0], counts[counts > 0], hist_color)
    column.draw_moments(mean_color, sd_color)
    column.canvas.methods.append(_METHOD)
    column.subtitle.append(Fact(f"bins of {width:g}", priority=ASIDE))
    return column.finish(title, f"{xvar} against a normal", "Count")


def _bins(column: Distribution, binwidth: float | None) -> tuple[float, Array]:
    """The bins' width and edges. By default, 50 bins span the power of ten above the range."""
    low, high = column.span
    usual = 10.0 ** math.ceil(math.log10(high - low)) / 50
    lattice = find_lattice([column.tally])
    if lattice is not None:
        usual = max(round(usual / lattice.step), 1) * lattice.step
    width = usual if binwidth is None else options.positive("binwidth", binwidth)
    if lattice is None or not math.isclose(width / lattice.step, round(width / lattice.step)):
        return width, binning.centred_edges(column.span, 1, width)
    # An edge goes halfway between two rounded values, so that a bar expects the rows it counts.
    edges = binning.centred_edges((low - lattice.step / 2, high + lattice.step / 2), 1, width)
    first = np.floor((edges[0] - lattice.origin) / lattice.step + 0.01) + 0.5
    return width, edges + (lattice.value(first) - edges[0])
