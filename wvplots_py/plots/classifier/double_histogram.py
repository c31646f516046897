"""The scores of two classes as histograms on either side of zero."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import mirror_counts
from wvplots_py.evaluation.evaluate import evaluate_groups
from wvplots_py.geometry.bins import MAX_BINS, limit_bins
from wvplots_py.geometry.histograms import Histogram
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.smoothers import BinMeans, loess
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers import class_panels
from wvplots_py.plots.layers.class_bars import CountScale, count_classes, count_name, draw_bars
from wvplots_py.plots.layers.point_masses import measure_point_masses
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series, panels_of
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: The share of the bins in each local fit: WVPlots', and our own tuning for a narrow class.
_WIDE_SPAN, _NARROW_SPAN = 0.75, 0.3


@public
def DoubleHistogramPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    breaks: int | Sequence[float] = 40,
    truth_target: Any = None,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """Histograms of the classes hanging below and standing above zero, with smoothed counts.

    The dotted line smooths their signed sum. If a class has under 15% of the rows, each side gets
    its own scale, and that line is left out. A point mass is a stem with its share.

    Parameters
    ----------
    breaks
        About how many bins, which get round edges on a linear axis, or the edges themselves.
    truth_target
        A class to set against the rest. Without it, any number of classes take turns below and
        above.

    Returns
    -------
    Plot
        ``data`` has a row per class and bin, point mass or tail off the axis: ``class``, ``left``,
        ``right``, ``count``, and the ``height``, ``smooth`` and ``net`` drawn, negative below zero.
        ``stats`` has each class's ``point_masses`` as {score: share}. With more than two classes,
        ``aucs`` has each one's AUC against the rest, ``neighbor_aucs`` that of each (lower, higher)
        pair along the axis, and ``class_sizes`` their sizes.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> DoubleHistogramPlot(frame, "score", "sick", breaks=[0, 0.5, 1]).data["count"].tolist()
    [2, 1, 1, 2]
    """
    are_edges = np.ndim(breaks) > 0
    bins = _checked_edges(breaks) if are_edges else options.whole("breaks", breaks, 1, MAX_BINS)
    evaluation = evaluate_groups(frame, xvar, truth_var, truth_target, shared)
    figure, xscale = class_panels.class_figure(evaluation, shared), shared["xscale"]
    # There is no bounds= here, so a linear axis is the way to ask for WVPlots' bins.
    bounds: Bounds = None if xscale == "linear" else "auto"
    axes = shared_axes(evaluation.wholes, xscale, bounds, linear=are_edges)
    measure_point_masses(figure, axes)
    class_panels.draw_each_score(figure, axes, partial(_draw_score, figure, bins))
    return figure.finish(title, class_panels.class_title(evaluation))


def _checked_edges(breaks: Any) -> Array:
    edges = np.asarray(breaks, float)
    if len(edges) < 2 or not np.isfinite(edges).all() or not (np.diff(edges) > 0).all():
        raise ValueError(f"breaks must be a number of bins, or increasing edges; got {breaks!r}.")
    limit_bins(len(edges) - 1)
    return edges


def _draw_score(
    figure: ClassifierFigure, bins: int | Array, own: Sequence[Series], axis: ScoreAxis
) -> Span:
    """Draw one score's series on their count axes, and return the scores to show."""
    edges = axis.edges(bins, rounded=True) if isinstance(bins, int) else bins
    groups, has_two_scales = count_classes(figure, own, axis, edges)
    for group in groups:
        parts = [part for classes in group.values() for part in classes.values()]
        scales = [CountScale.of(parts[side::2] if has_two_scales else parts) for side in (0, 1)]
        for series, classes in group.items():
            _draw_classes(figure, series, classes, axis, scales, with_net=not has_two_scales)
            draw_cutoffs(series, axis)
        panels = panels_of(group)
        figure.canvas.link(panels, "y", count_name(own[0].result))
        marks.count_axis(panels[0], mirrored=True)
        if has_two_scales:
            mirror_counts(panels[0], scales[0].top, scales[1].top)
            figure.notes.append("Each side of zero has its own scale")
    return axis.with_point_masses((float(edges[0]), float(edges[-1])))


def _draw_classes(
    figure: ClassifierFigure,
    series: Series,
    classes: dict[Hashable, Histogram],
    axis: ScoreAxis,
    scales: Sequence[CountScale],
    *,
    with_net: bool,
) -> None:
    """Draw the classes in turn below zero and above it, each side on one of the `scales`."""
    panel, signs = series.panel, [1 if place % 2 else -1 for place in range(len(classes))]
    edges = next(iter(classes.values())).edges
    places = np.convolve(axis.scale.forward(edges), [0.5, 0.5], "valid")
    centres = axis.scale.inverse(places)
    span = _WIDE_SPAN if axis.wvplots_axis else _NARROW_SPAN
    # A curve through the bars of a few separate values would suggest scores between them.
    is_smoothed = axis.can_hold_rows(edges) & (axis.levels is None or axis.wvplots_axis)
    smoothed = partial(_smoothed, places, span=span, used=is_smoothed)
    net = smoothed(np.dot(signs, [part.counts for part in classes.values()]))
    tables = {}
    for sign, (label, part) in zip(signs, classes.items(), strict=True):
        style, scale = figure.class_styles[label], scales[sign > 0]
        smooth = smoothed(part.counts).clip(0)
        smooth *= sign * part.counts.sum() / (np.nansum(smooth) or 1)
        bars = draw_bars(figure, panel, part, style.color, scale, sign=sign, alpha=0.4)
        (line,) = panel.plot(centres, smooth, gid="smooth", **style.line)
        at = places_along(centres, sign * part.counts, part.counts) if len(classes) <= 2 else None
        class_panels.name_class(figure, series, label, (bars, line), at)
        tables[label] = part.table(smooth=smooth, net=net)
        tables[label]["height"] *= sign
    if with_net and is_smoothed.any():
        panel.plot(centres, net, ":", color=theme.ink(), gid="net")
        figure.notes.append("Dotted: above minus below")
    if is_smoothed.any():
        figure.methods.append("The curves are local quadratic regressions (loess) of the counts.")
    panel.set_ymargin(0.1)  # for the classes' names
    panel.axhline(0, color=theme.ink(0.5), linewidth=0.8)
    series.data = stacked("class", tables)


def _smoothed(places: Array, heights: Array, span: float, used: Array) -> Array:
    """The smooth of the `used` bins, and NaN at the others."""
    x, smooth = places[used], np.full(len(places), np.nan)
    if not len(x):
        return smooth
    bins = BinMeans(x, heights[used].astype(float), np.ones(len(x), int))
    at = x if len(x) <= 200 else np.linspace(x[0], x[-1], 200)
    smooth[used] = np.interp(x, at, loess(bins, at, span=span).y)
    return smooth
