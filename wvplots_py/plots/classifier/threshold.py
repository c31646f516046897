"""Metrics against the threshold."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.score_axis import draw_cutoff, fit_score_axis, note_rows_outside
from wvplots_py.plots.classifier.series import Series
from wvplots_py.public import public
from wvplots_py.stats.curves import threshold_curves
from wvplots_py.stats.density import Span, bulk
from wvplots_py.stats.metrics import METRICS
from wvplots_py.stats.points import as_table, points_at
from wvplots_py.stats.thinning import thin_steps


@public
def ThresholdPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    metrics: Sequence[str] = ("sensitivity", "specificity"),
    truth_target: Any = None,
    points_to_plot: int | None = None,
    monochrome: bool = True,
    linecolor: Color = "black",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """A panel per metric, showing how it changes with the threshold.

    Parameters
    ----------
    metrics
        Any of the metrics of an `OperatingPoint`.
    points_to_plot
        The most thresholds to draw. By default, as many as the eye could tell apart.
    monochrome
        Draw every metric in `linecolor`, rather than each in a colour of `palette`.
    """
    metrics = _checked("metrics", metrics)
    most = None if points_to_plot is None else options.whole("points_to_plot", points_to_plot, 2)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = _draw_panels(evaluation, shared, metrics, linecolor, monochrome, most)
    for group in figure.groups:
        for panel, metric in zip(group[0].panels, metrics, strict=True):
            if metric != "enrichment":  # MCC and Youden's J can fall below zero
                panel.set_ylim(min(panel.dataLim.y0, 0) - 0.03, 1.03)
    return figure.finish(title, "Metrics by threshold")


@public
def PRTPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    plotvars: Sequence[str] = ("precision", "recall"),
    thresholdrange: tuple[float, float] = (-inf, inf),
    linecolor: Color = "black",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Precision and recall against the threshold, each on its own scale.

    `plotvars` may name any metric. `thresholdrange` limits what is drawn, not what is counted.
    """
    metrics, span = _checked("plotvars", plotvars), options.span("thresholdrange", thresholdrange)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = _draw_panels(evaluation, shared, metrics, linecolor, span=span)
    return figure.finish(title, "Precision and recall by threshold")


def _checked(name: str, metrics: Sequence[str]) -> list[str]:
    return [options.one_of(name, metric, METRICS) for metric in options.several(name, metrics)]


def _draw_panels(
    evaluation: Evaluation,
    shared: Mapping[str, Any],
    metrics: list[str],
    color: Color,
    monochrome: bool = True,
    most: int | None = None,
    span: Span = (-inf, inf),
) -> ClassifierFigure:
    """Stacked panels of each metric's steps."""
    low, high = bulk([tally for whole in evaluation.pooled for tally in whole.classes.values()])
    if span[0] > high or span[1] < low:
        raise ValueError(
            f"thresholdrange {span} misses the scores, which run from {low:g} to {high:g}."
        )
    across = "Threshold" if evaluation.is_list else f"Threshold on {evaluation.first.model}"
    figure = ClassifierFigure(
        evaluation,
        shared,
        x=across,
        y="Value",
        color=color,
        block=facets(len(metrics), 1),
        sharey=False,
        rates=metrics[:2],
    )
    note_rows_outside(figure, evaluation.first, (low, high))
    shown = max(low, span[0]), min(high, span[1])
    limits = fit_score_axis(figure, evaluation.first, figure.canvas.axes, shown)
    reach = max(limits[0], span[0]), min(limits[1], span[1])
    colors = None
    if not monochrome and len(figure.series) == 1:
        colors = theme.colors(shared["palette"], len(metrics))
    for series in figure.series:
        for index, (panel, metric) in enumerate(zip(series.panels, metrics, strict=True)):
            if colors:
                series.style = series.style._replace(color=colors[index])
            draw_steps(series, panel, metrics, metric, reach, most, span)
            if point := series.result.point:
                series.mark(series.result.cutoff, getattr(point, metric), panel)
        points = threshold_curves(series.sweep, metrics, most, span)
        series.data = as_table(series.sweep, points, metrics)
    for group in figure.groups:
        for panel, metric in zip(group[0].panels, metrics, strict=True):
            figure.canvas.head(panel, captions.metric_name(metric))
        for series in {one.result.cutoff: one for one in group}.values():
            draw_cutoff(series)
    return figure


def draw_steps(
    series: Series,
    panel: Axes,
    metrics: Sequence[str],
    metric: str,
    reach: Span,
    most: int | None = None,
    span: Span = (-inf, inf),
) -> None:
    """A metric is level between scores, so it is drawn as steps, carried on to the axis's ends."""

    def steps(result: Result) -> pd.DataFrame:
        points = threshold_curves(result.sweep, metrics, most, span)
        x, y = points.threshold.astype(float), getattr(points, metric)
        keep = thin_steps(y)
        ends = np.array([min(reach[0], x.min(initial=inf)), max(reach[1], x.max(initial=-inf))])
        first, last = getattr(points_at(result.sweep, ends), metric)
        return pd.DataFrame(
            {"x": np.r_[ends[0], x[keep], ends[1]], "y": np.r_[first, y[keep], last]}
        )

    style = "steps-pre" if series.result.direction == "higher" and metric != "cdf" else "steps-post"
    series.line(steps, "x", "y", panel=panel, drawstyle=style, gid=metric, marker=None)
