"""A scatter plot with a smoother, and a histogram along each edge."""

from typing import Any, Literal, Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.facts import USUAL, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry import smoothers
from wvplots_py.geometry.planar import density_surface
from wvplots_py.inference import regression
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.general import finish, xy_table
from wvplots_py.plots.presenter.numbers import p_fact
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.plots.relationships.marginals import joint_canvas
from wvplots_py.plots.relationships.smooth import LOESS_METHOD, draw_within_view
from wvplots_py.public import public

Method = Literal["lm", "loess", "gam", "auto", "identity", "none"]
#: Each smoother's name in the subtitle, and its sentence of `Plot.methods`.
_SMOOTHERS = {
    "lm": ("Least-squares line", "The line is fitted by ordinary least squares."),
    "loess": ("Loess", LOESS_METHOD),
    "gam": (
        "Smoothing spline",
        "The curve is a cubic smoothing spline through the means of up to 60 groups of rows, with "
        "its stiffness chosen by generalised cross-validation (Craven and Wahba 1979).",
    ),
    "identity": ("Line of equality", "The line is y = x, and is not fitted."),
    "none": ("", ""),
}


@public
def ScatterHist(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    smoothmethod: Method = "lm",
    estimate_sig: bool = False,
    minimal_labels: bool = True,
    binwidth_x: float | None = None,
    binwidth_y: float | None = None,
    adjust_x: float = 1,
    adjust_y: float = 1,
    point_alpha: float = 0.5,
    contour: bool = False,
    point_color: Color = "black",
    hist_color: Color = "gray",
    smoothing_color: Color = "blue",
    density_color: Color = "blue",
    contour_color: Color = "blue",
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A scatter plot with a smoother, and a histogram and a density along each edge.

    Parameters
    ----------
    smoothmethod
        ``"lm"`` is the least-squares line, ``"loess"`` a local regression, ``"gam"`` a smoothing
        spline, ``"identity"`` the line y = x, and ``"none"`` no line. ``"auto"`` is loess below
        1,000 rows and the spline from there on.
    estimate_sig
        For ``"lm"`` and ``"identity"``, state R² and its F test. For ``"lm"`` that is the
        two-sided test of the slope.
    minimal_labels
        Hide the tick labels that the edge panels share with the scatter plot.
    binwidth_x
        The width of the bins of x. By default there are about 30 bins.
    binwidth_y
        The width of the bins of y. By default there are about 30 bins.
    contour
        Add level lines of the two-dimensional density.
    hist_color
        The colour of the histograms.
    density_color
        The colour of the densities over the histograms.
    contour_color
        The colour of the level lines.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``; for ``"lm"``, ``intercept`` and ``slope``; and with
        `estimate_sig`, ``r2``, ``f``, ``df1``, ``df2`` and ``p``. ``data`` has ``x``, ``y``, the
        bins' ``left`` and ``right``, and ``layer``: ``"points"``, ``"smooth"``,
        ``"x histogram"``, ``"x density"``, ``"y histogram"`` or ``"y density"``. In the last four,
        ``x`` is the variable's value and ``y`` its density.

    Examples
    --------
    >>> flats = {"area": [30, 50, 70, 90], "rent": [500, 700, 900, 1100]}
    >>> ScatterHist(flats, "area", "rent").stats["slope"]
    10.0
    """
    method = options.one_of("smoothmethod", smoothmethod, [*_SMOOTHERS, "auto"])
    if estimate_sig and method not in ("lm", "identity"):
        raise ValueError(f"estimate_sig tests smoothmethod 'lm' or 'identity'; got {method!r}.")
    alpha = options.number("point_alpha", point_alpha, 0, 1)
    table = read_table(frame, [xvar, yvar])
    (x, y), stats = table.numbers, dict[str, Any]()
    if method == "auto":
        method = "loess" if table.n < 1000 else "gam"
    if method == "lm":
        stats["intercept"], stats["slope"] = regression.least_squares(x, y)
    name, sentence = _SMOOTHERS[method]
    subtitle, methods = [Fact(name, priority=USUAL)], [sentence]
    if estimate_sig:
        fitted = x if method == "identity" else stats["intercept"] + stats["slope"] * x
        stats |= regression.f_test(y, fitted)
        subtitle = [Fact(formats.number(stats["r2"]), "R²"), p_fact(stats["p"]), *subtitle]
        methods.append(
            f"R² is the share of the variance of {yvar} that the line explains, and p is from its "
            f"F test on 1 and {stats['df2']:,} degrees of freedom (F = {stats['f']:.4g})."
        )

    canvas, marginals = joint_canvas(table, (xvar, yvar), (adjust_x, adjust_y), bounds, shared)
    canvas.axes[1].tick_params(labelbottom=not minimal_labels)
    canvas.axes[2].tick_params(labelleft=not minimal_labels)
    panel, no_edge = canvas.ax, np.broadcast_to(np.nan, table.n)  # which takes no memory
    layers = {"points": xy_table(x, y, left=no_edge, right=no_edge)}
    points.scatter(panel, x, y, [theme.color(point_color)], alpha)
    if method != "none":
        at = np.linspace(*marginals[0].span, 80)
        heights = _smooth(method, x, y, at, stats)
        color, dashes = theme.color(smoothing_color), "--" if method == "identity" else "-"
        draw_within_view(panel, at, heights, color=color, ls=dashes, linewidth=1.8, gid="smooth")
        layers["smooth"] = xy_table(at, heights)
    if contour:
        _draw_contours(panel, x, y, theme.color(contour_color))
        methods.append("The level lines are of a two-dimensional Gaussian kernel density.")
    for marginal, binwidth in zip(marginals, (binwidth_x, binwidth_y), strict=True):
        layers[f"{marginal.side} histogram"] = marginal.draw_histogram(binwidth, hist_color)
        _, curve = marginal.draw_density(marginal.tally, color=theme.color(density_color), lw=1.3)
        layers[f"{marginal.side} density"] = curve
    canvas.methods += methods
    usual, data = f"{yvar} against {xvar}", stacked("layer", layers)
    return finish(canvas, table, title, usual, data, stats, subtitle=subtitle)


def _smooth(method: str, x: Array, y: Array, at: Array, stats: dict[str, Any]) -> Array:
    """The smoother's height `at` each point."""
    if method == "identity":
        return at
    if method == "lm":
        return stats["intercept"] + stats["slope"] * at
    if method == "loess":
        return smoothers.loess(smoothers.bin_means(x, y), at).y
    return smoothers.smoothing_spline(x, y, at).y


def _draw_contours(panel: Axes, x: Array, y: Array, color: Color) -> None:
    across, up, density = density_surface(x, y)
    # A line at level 0 would trace where the kernels are cut off.
    levels = np.asarray(MaxNLocator(8).tick_values(0, density.max()))
    drawn = panel.contour(across, up, density, levels[levels > 0], colors=[color], linewidths=0.8)
    drawn.set_gid("contours")
    # They would otherwise take away the margin around the points.
    drawn.sticky_edges.x.clear()
    drawn.sticky_edges.y.clear()
