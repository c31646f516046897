"""Metrics against the threshold."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from math import inf
from typing import Any, Unpack

import numpy as np
from matplotlib.lines import Line2D

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric
from wvplots_py.metrics.needs import require_needs
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes, threshold_axes
from wvplots_py.plots.layers.threshold_curves import draw_steps, fit_values, is_within_one
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.public import public

#: Curves that share a panel are worth comparing even in this share of their own room.
_ROOM = 1 / 4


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
    overlay: bool = False,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """A panel per metric, showing how it changes with the threshold.

    Several scores share the panels, unless their ranges are too unlike to share an axis.

    Parameters
    ----------
    metrics
        Any that need a threshold, such as ``"precision"``, ``"lr_positive"`` or ``"cost"``.
    points_to_plot
        The most thresholds to draw. By default, as many as the eye could tell apart.
    monochrome
        Draw a lone score's stacked metrics all in `linecolor`, rather than each in a colour of
        `palette`.
    linecolor
        The colour of a lone score's stacked lines.
    overlay
        Draw the metrics in one panel, each in a colour of `palette` and named on its curve. Each
        score and segment then has its own panel. The metrics must be of one kind, such as rates.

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
    chosen = _checked("metrics", metrics)
    most = None if points_to_plot is None else options.whole("points_to_plot", points_to_plot, 2)
    if overlay and not (all(map(is_within_one, chosen)) or len({m.unit for m in chosen}) == 1):
        names = captions.and_list(metric.words for metric in chosen)
        raise ValueError(
            f"overlay=True draws on one scale, which {names} do not share. Leave it out, "
            "to give each a panel."
        )
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = _draw(evaluation, shared, chosen, linecolor, monochrome, overlay=overlay, most=most)
    return figure.finish(title, figure.about("Thresholds"))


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
        Any metrics that need a threshold, as for `ThresholdPlot`.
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
    figure = _draw(evaluation, shared, metrics, linecolor, span=span, whole_range=False)
    return figure.finish(title, figure.about("Thresholds"))


def _checked(option: str, names: Sequence[str]) -> list[Metric]:
    known = registry.metrics(needing="threshold")
    return [
        known[options.one_of(option, name, tuple(known))] for name in options.several(option, names)
    ]


def _draw(
    evaluation: Evaluation,
    shared: Mapping[str, Any],
    metrics: list[Metric],
    color: Color,
    monochrome: bool = True,
    *,
    overlay: bool = False,
    most: int | None = None,
    span: Span = (-inf, inf),
    whole_range: bool = True,
) -> ClassifierFigure:
    """The metrics' steps, on y axes that show each one's `whole_range` or else fit its curve."""
    evaluation.require_curve()
    for whole, metric in product(evaluation.wholes, metrics):
        require_needs(whole.sweep, metric)
    groups = shared_axes(evaluation.wholes, shared["xscale"], room=_ROOM)
    stack = Arrangement("score" if groups[1:] else "auto", facets(len(metrics), 1), share="")
    panels = Arrangement("result", share="") if overlay else stack
    # A series that has its panels to itself has its values by its rings, and others in a table.
    is_apart = all(len(group) == 1 for group in panels.groups(evaluation))
    rates = [] if is_apart else [metric.name for metric in metrics]
    # Naming the axes lets a later call add its curve, which only a linear axis is sure to suit.
    is_linear = groups[0][evaluation.first].scale.is_linear
    may_be_joined = len(metrics) == len(evaluation.shown) == 1 and is_linear and not overlay
    x, y = ("Threshold", _axis_name(metrics)) if may_be_joined else (None, None)
    figure = ClassifierFigure(evaluation, shared, panels, x=x, y=y, color=color, rates=rates)
    with_values = is_apart and shared["annotate"] is None
    draw = partial(draw_steps, figure, span=span, most=most, with_values=with_values)
    styles = []
    if overlay or (figure.is_lone and not monochrome):
        styles = theme.styles(shared["palette"], [metric.name for metric in metrics])
    for group in figure.groups:  # a line for each threshold, which series may share
        for series in {one.result.cutoffs: one for one in group}.values():
            draw_cutoffs(series)
    axes = threshold_axes(figure, groups, span)
    for series in (series for series in figure.series if series.result.has_curve):
        lines = draw(series, metrics, axes[series.result.model], styles=styles)
        if overlay:
            _name_curves(figure, metrics, lines, axes[series.result.model])
            series.handle = None  # no one curve stands for the score
    for index, own in enumerate([metrics] if overlay else [[metric] for metric in metrics]):
        row = [group[0].panels[index] for group in figure.groups]
        figure.canvas.link(row, "y", _axis_name(own))
        fit_values(row, own, whole_range=whole_range)
    return figure


def _axis_name(metrics: Sequence[Metric]) -> str:
    if len(metrics) == 1:
        return captions.sentence(metrics[0].words)
    return "Rate" if all(metric.unit == "share" for metric in metrics) else "Value"


def _name_curves(
    figure: ClassifierFigure, metrics: Sequence[Metric], lines: list[Line2D], axis: ScoreAxis
) -> None:
    """Write each metric's name on its curve, where that is high and far from the others."""
    x = axis.scale.spaced(axis.span, 11)[1:-1]
    heights = np.array([np.interp(x, *np.transpose(line.get_xydata())) for line in lines])
    for index, (metric, line) in enumerate(zip(metrics, lines, strict=True)):
        y = heights[index]
        gaps = np.fmin.reduce(np.abs(np.delete(heights, index, axis=0) - y), initial=1)
        at = places_along(x, y, gaps + y / 2, count=len(x))
        figure.canvas.key(line, _axis_name([metric]), at=at or None, color=line.get_color())
