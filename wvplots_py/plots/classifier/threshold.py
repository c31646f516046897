"""Metrics against the threshold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.operating_point import METRICS, OperatingPoint
from wvplots_py.counts.points import as_table, points_at
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.curves import threshold_curves
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.thinning import thin_steps
from wvplots_py.inputs import options
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.score_axis import (
    describe_axis,
    draw_cutoffs,
    shared_axes,
    show_axis,
)
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

#: At the usual width, a line of many small steps fills them in.
_STEPS_WIDTH = 1.25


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
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """A panel per metric, showing how it changes with the threshold.

    Several scores share the panels, unless their ranges are too unlike to share an axis.

    Parameters
    ----------
    metrics
        Any of the metrics of an `OperatingPoint`.
    points_to_plot
        The most thresholds to draw. By default, as many as the eye could tell apart.
    monochrome, linecolor
        Draw a lone score's metrics all in `linecolor`, rather than each in a colour of `palette`.

    Returns
    -------
    Plot
        ``data`` has a row per threshold drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn`` and
        each metric, by default ``sensitivity`` and ``specificity``. With `folds` it is that of
        all rows, while the curves are the folds' mean.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ThresholdPlot(frame, "score", "sick", metrics=["precision", "recall", "f1"], threshold=0.4)
    <Plot with 3 panels, AUC 0.7778>
    """
    metrics = _checked("metrics", metrics)
    most = None if points_to_plot is None else options.whole("points_to_plot", points_to_plot, 2)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = _draw_panels(evaluation, shared, metrics, linecolor, monochrome, most)
    for index, metric in enumerate(metrics):
        if metric != "enrichment":  # MCC and Youden's J can fall below zero
            panels = [group[0].panels[index] for group in figure.groups]
            panels[0].set_ylim(min(0, *(panel.dataLim.y0 for panel in panels)) - 0.03, 1.03)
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
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """Precision and recall against the threshold, each on its own scale.

    Parameters
    ----------
    plotvars
        Any of the metrics of an `OperatingPoint`.
    thresholdrange
        The (low, high) thresholds to draw, both included. Every row is still counted.
    linecolor
        The colour of a lone score's lines.

    Returns
    -------
    Plot
        ``data`` has a row per threshold drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn`` and
        each metric, by default ``precision`` and ``recall``. With `folds` it is that of
        all rows, while the curves are the folds' mean.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> PRTPlot(frame, "score", "sick", thresholdrange=(0.4, 0.7)).data["tp"].tolist()
    [3, 2, 1]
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
    axes = shared_axes(evaluation.pooled, shared["xscale"])
    # Naming the axes lets a later call add its curve, which only a linear axis is sure to suit.
    is_linear = axes[0][evaluation.first].scale.is_linear
    is_open = len(metrics) == len(evaluation.shown) == 1 and is_linear
    figure = ClassifierFigure(
        evaluation,
        shared,
        Arrangement("score" if len(axes) > 1 else "auto", facets(len(metrics), 1), share=""),
        y=captions.metric_name(metrics[0]) if is_open else None,
        x="Threshold" if is_open else None,
        color=color,
        rates=metrics,
    )
    colors = None
    if not monochrome and figure.is_lone:
        colors = theme.colors(shared["palette"], metrics)
    for together in axes:
        models = [whole.model for whole in together]
        ends = [end for axis in together.values() for end in axis.span]
        axis = replace(next(iter(together.values())), span=(min(ends), max(ends)))
        for series in figure.series:
            if series.result.model in models:
                draw_metrics(series, metrics, axis, span, most, colors)
                if figure.is_lone:
                    note_metrics(figure, series, metrics)
        groups = [group for group in figure.groups if group[0].result.model in models]
        for group in groups:
            for series in {one.result.cutoffs: one for one in group}.values():
                draw_cutoffs(series, series.panels)
        panels = [panel for group in groups for panel in group[0].panels]
        is_alone = len(models) == 1 and not figure.canvas.n_earlier
        name = f"Threshold on {models[0]}" if is_alone else "Threshold"
        show_axis(figure, together, panels, _overlap(span, axis, models), name)
        for whole in together:
            describe_axis(figure, whole, axis, axis.span)
    for index, metric in enumerate(metrics):
        panels = [group[0].panels[index] for group in figure.groups]
        figure.link(panels, "y", captions.metric_name(metric))
    return figure


def _overlap(span: Span, axis: ScoreAxis, models: list[Any]) -> Span:
    low, high = axis.span
    if span[0] > high or span[1] < low:
        raise ValueError(
            f"thresholdrange {span} misses the scores of {', '.join(map(repr, models))}, "
            f"which run from {low:g} to {high:g}."
        )
    return max(low, span[0]), min(high, span[1])


def draw_metrics(
    series: Series,
    metrics: Sequence[str],
    axis: ScoreAxis,
    span: Span = (-inf, inf),
    most: int | None = None,
    colors: Sequence[Color] | None = None,
) -> None:
    """Draw each metric on its panel, at the thresholds within `span`.

    A metric is level between scores, so it is drawn as steps, carried on to the axis's ends.
    """
    limits = np.clip(axis.scale.padded(axis.span), *span)

    @cache
    def points_of(result: Result) -> OperatingPoint:
        return threshold_curves(result.sweep, metrics, most, span)

    def steps(metric: str, result: Result) -> pd.DataFrame:
        x, y = points_of(result).threshold.astype(float), getattr(points_of(result), metric)
        keep = thin_steps(y)
        ends = np.array([x.min(initial=limits[0]), x.max(initial=limits[1])])
        first, last = getattr(points_at(result.sweep, ends), metric)
        x, y = np.r_[ends[0], x[keep], ends[1]], np.r_[first, y[keep], last]
        return pd.DataFrame({"x": x, "y": y})

    for index, (panel, metric) in enumerate(zip(series.panels, metrics, strict=True)):
        if colors:
            series.style = series.style._replace(color=colors[index])
        is_level_below = series.result.direction == "higher" and metric != "cdf"
        side = "steps-pre" if is_level_below else "steps-post"
        style = {"drawstyle": side, "gid": metric, "marker": None, "linewidth": _STEPS_WIDTH}
        series.line(partial(steps, metric), "x", "y", panel=panel, **style)
        if point := series.result.point:
            series.mark(series.result.cutoff, getattr(point, metric), panel)
    series.data = as_table(series.sweep, points_of(series.result), metrics)


def note_metrics(figure: ClassifierFigure, series: Series, metrics: Sequence[str]) -> None:
    """Write each metric's value by the threshold's mark, if there is one."""
    if (point := series.result.point) and np.isfinite(cutoff := series.result.cutoff):
        for panel, metric in zip(series.panels, metrics, strict=True):
            if np.isfinite(value := getattr(point, metric)):
                text = captions.share(value, 2)
                figure.canvas.note(panel, text, (cutoff, value), theme.ink(), upwards=value < 0.5)
