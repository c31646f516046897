"""The scores of two classes as histograms on either side of zero."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import mirror_counts
from wvplots_py.evaluation.classes import evaluate_classes
from wvplots_py.geometry.bins import MAX_BINS, limit_bins
from wvplots_py.geometry.histograms import Histogram
from wvplots_py.geometry.score_axis import Bins, ScoreAxis
from wvplots_py.geometry.smoothers import Cells, loess
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter.class_bars import (
    count_classes,
    count_name,
    draw_bars,
    need_own_scales,
    pile_labels,
    top_of,
)
from wvplots_py.plots.presenter.class_panels import (
    by_score,
    class_figure,
    finish_score_axis,
    key_classes,
    label_piles,
    measure_piles,
    panels_of,
)
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.score_axis import axis_of
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: The share of the bins in each local fit: WVPlots', and one that can follow a narrow class.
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

    The dotted line smooths their signed sum. If a class's bars would vanish, each side gets its own
    scale, and that line is left out. A heavy tie is a stem with its share.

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
        ``aucs`` has each one's AUC against the rest, and ``class_sizes`` their sizes.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> DoubleHistogramPlot(frame, "score", "sick", breaks=[0, 0.5, 1]).data["count"].tolist()
    [2, 1, 1, 2]
    """
    given = _checked_edges(breaks) if np.ndim(breaks) else None
    count = 0 if given else options.whole("breaks", breaks, 1, MAX_BINS)
    evaluation = evaluate_classes(frame, xvar, truth_var, truth_target, shared)
    figure, xscale = class_figure(evaluation, shared), shared["xscale"]
    # There is no bounds= here, so a linear axis is the way to ask for WVPlots' bins.
    bounds: Bounds = None if xscale == "linear" else "auto"
    for score in by_score(
        figure, lambda whole: axis_of([whole], xscale, bounds, linear=bool(given))
    ):
        bins = given or score.axis.round_bins(count)
        _draw_score(figure, score.series, score.axis, bins)
        measure_piles(figure, score)
        finish_score_axis(figure, score, score.axis.with_piles(bins.span))
    return figure.finish(title, "Score histograms by class")


def _checked_edges(breaks: Any) -> Bins:
    edges = np.asarray(breaks, float)
    if len(edges) < 2 or not np.isfinite(edges).all() or not (np.diff(edges) > 0).all():
        raise ValueError(f"breaks must be a number of bins, or increasing edges; got {breaks!r}.")
    limit_bins(len(edges) - 1)
    return Bins(edges)


def _draw_score(
    figure: ClassifierFigure, own: Sequence[Series], axis: ScoreAxis, bins: Bins
) -> None:
    """Draw one score's series, and fit their count axes."""
    counted = [count_classes(figure, series, axis, bins) for series in own]
    sets = [list(classes.values()) for classes in counted]
    own_scales = need_own_scales(
        axis, counted, [max(part.tallest for part in parts) for parts in sets]
    )
    name = count_name(own[0].result)
    for series, classes, parts in zip(own, counted, sets, strict=True):
        below, above = (top_of(parts[side::2] if own_scales else parts) for side in (0, 1))
        _draw_classes(figure, series, classes, axis, {-1: below, 1: above}, with_net=not own_scales)
        if own_scales:
            figure.link([series.panel], "y", name)
            mirror_counts(series.panel, below, above)
    if own_scales:
        figure.notes.append("Each side of zero has its own scale")
    else:
        figure.link(panels_of(own), "y", name)
        marks.count_axis(own[0].panel, mirrored=True)


def _draw_classes(
    figure: ClassifierFigure,
    series: Series,
    classes: dict[Hashable, Histogram],
    axis: ScoreAxis,
    limits: dict[int, float],
    *,
    with_net: bool,
) -> None:
    """`limits` are how far stems may reach below zero (-1) and above it (1)."""
    panel, signs = series.panel, [1 if place % 2 else -1 for place in range(len(classes))]
    bins = next(iter(classes.values())).bins
    places = np.convolve(axis.scale.forward(bins.edges), [0.5, 0.5], "valid")
    centres = axis.scale.inverse(places)
    span = _WIDE_SPAN if axis.scale.is_linear and with_net else _NARROW_SPAN
    smoothed = partial(_smoothed, places, span=span, whole=axis.whole_bins(bins))
    signed = [sign * part.heights for sign, part in zip(signs, classes.values(), strict=True)]
    net = smoothed(np.sum(signed, axis=0))
    tables = {}
    labels: dict[int, list[Any]] = defaultdict(list)
    for sign, (label, part) in zip(signs, classes.items(), strict=True):
        style = figure.class_styles[label]
        smooth = smoothed(part.heights).clip(0)
        smooth *= sign * part.heights.sum() / (np.nansum(smooth) or 1)
        bars = draw_bars(panel, part, style.color, limits[sign], sign=sign, alpha=0.5)
        labels[sign] += [(pile, text, style.color) for pile, text in pile_labels(part).items()]
        (line,) = panel.plot(centres, smooth, gid="smooth", **style.line)
        key_classes(figure, {label: (bars, line)})
        tables[label] = part.table(smooth=smooth, net=net)
        tables[label]["height"] *= sign
    for sign, texts in labels.items():
        label_piles(panel, axis, texts, below=sign < 0)
    if with_net:
        (line,) = panel.plot(centres, net, ":", color=theme.ink(), gid="net")
        figure.key(line, "Above minus below")
    panel.axhline(0, color=theme.ink(0.5), linewidth=0.8)
    series.data = stacked("class", tables)


def _smoothed(places: Array, heights: Array, span: float, whole: Array) -> Array:
    """The smooth of the `whole` bins, and NaN at the others."""
    x, smooth = places[whole], np.full(len(places), np.nan)
    cells = Cells(x, heights[whole].astype(float), np.ones(len(x), int))
    at = x if len(x) <= 200 else np.linspace(x[0], x[-1], 200)
    smooth[whole] = np.interp(x, at, loess(cells, at, span=span).y)
    return smooth
