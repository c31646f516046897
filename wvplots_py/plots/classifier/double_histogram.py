"""The scores of two classes as histograms on either side of zero."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.classes import evaluate_classes
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.classifier.class_panels import (
    class_name,
    count_name,
    finish_score_axis,
    series_of,
)
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.shadow_hist import bin_table
from wvplots_py.public import public
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import extent
from wvplots_py.stats.smoothers import Cells, loess


@public
def DoubleHistogramPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    breaks: int | Sequence[float] = 40,
    truth_target: Any = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Histograms of the classes hanging below and standing above zero, with smoothed counts.

    `breaks` is roughly the number of bins, which get round edges, or the edges themselves. The
    dotted line smooths the signed sum.
    """
    evaluation = evaluate_classes(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(evaluation, shared, y=count_name(evaluation.first), by_class=True)
    for whole in evaluation.pooled:
        edges = _break_edges(whole, breaks)
        centres = (edges[1:] + edges[:-1]) / 2
        for series in series_of(figure, whole):
            panel, heights, smooths = series.panel, {}, []
            for place, (label, tally) in enumerate(series.result.classes.items()):
                sign, style = 1 if place % 2 else -1, figure.class_styles[label]
                own = binning.histogram(tally, edges)
                smooth = _smooth_counts(centres, own).clip(0)
                heights[label] = sign * own
                smooths.append(sign * smooth * own.sum() / (smooth.sum() or 1))
                bars = marks.histogram(panel, edges, sign * own, style.color, alpha=0.5)
                (line,) = panel.plot(centres, smooths[-1], gid="smooth", **style.line)
                figure.key((bars, line), class_name(evaluation.first, label))
            net = _smooth_counts(centres, np.sum(list(heights.values()), axis=0))
            (line,) = panel.plot(centres, net, ":", color=theme.ink(), gid="net")
            figure.key(line, "Above minus below")
            panel.axhline(0, color=theme.ink(0.5), linewidth=0.8)
            extra = {"smooth": np.concatenate(smooths), "net": np.tile(net, len(heights))}
            series.data = bin_table(edges, heights).assign(**extra)
            marks.count_axis(panel, mirrored=True)
        finish_score_axis(figure, whole, (edges[0], edges[-1]))
    return figure.finish(title, "Score histograms by class")


def _break_edges(whole: Result, breaks: Any) -> Array:
    if np.ndim(breaks):
        edges = np.asarray(breaks, float)
        if len(edges) < 2 or not np.isfinite(edges).all() or not (np.diff(edges) > 0).all():
            raise ValueError(
                f"breaks must be a number of bins, or increasing edges; got {breaks!r}."
            )
        binning.limit_bins(len(edges) - 1)
        return edges
    count = options.whole("breaks", breaks, 1, binning.MAX_BINS)
    span = extent(list(whole.classes.values()))
    return (
        binning.centred_edges(span, count, 1)
        if whole.names.grades
        else binning.round_edges(span, count)
    )


def _smooth_counts(centres: Array, heights: Array) -> Array:
    cells = Cells(centres, heights.astype(float), np.ones(len(centres), int))
    at = centres if len(centres) <= 200 else np.linspace(centres[0], centres[-1], 200)
    return np.interp(centres, at, loess(cells, at).y)
