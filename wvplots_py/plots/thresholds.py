"""Metrics against the threshold, and against each other."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import sweep_of
from wvplots_py.plots import captions, lines, parts
from wvplots_py.public import public
from wvplots_py.stats.curves import pair_curve, threshold_curves
from wvplots_py.stats.density import Span, bulk
from wvplots_py.stats.metrics import METRICS, OperatingPoint
from wvplots_py.stats.points import as_table, points_at
from wvplots_py.stats.sweep import Direction, Sweep
from wvplots_py.stats.thinning import thin_steps


@public
def ThresholdPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    metrics: Sequence[str] = ("sensitivity", "specificity"),
    truth_target: Any = None,
    points_to_plot: int | None = None,
    monochrome: bool = True,
    palette: Palette = "Dark2",
    linecolor: Color = "black",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """A panel per metric, showing how it changes with the threshold.

    The arguments not listed here are as in `ROCPlot`.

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
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    colors = None if monochrome or sweep.segments else theme.colors(palette, len(metrics))
    summary = parts.Summary(sweep, threshold)
    canvas, tables = _draw_panels(
        ax, summary, summary.series(linecolor, palette), metrics, colors, most
    )
    for panel, metric in zip(canvas.axes, metrics, strict=True):
        if metric != "enrichment":  # MCC and Youden's J can fall below zero
            panel.set_ylim(min(panel.dataLim.y0, 0) - 0.03, 1.03)
    return summary.finish(canvas, title or "Metrics by threshold", tables)


@public
def PRTPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    plotvars: Sequence[str] = ("precision", "recall"),
    thresholdrange: tuple[float, float] = (-inf, inf),
    linecolor: Color = "black",
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Precision and recall against the threshold, each on its own scale.

    `plotvars` may name any metric. `thresholdrange` limits what is drawn, not what is counted.
    The other arguments are as in `ROCPlot`.
    """
    metrics, span = _checked("plotvars", plotvars), options.span("thresholdrange", thresholdrange)
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    summary = parts.Summary(sweep, threshold)
    canvas, tables = _draw_panels(
        ax, summary, summary.series(linecolor, palette), metrics, span=span
    )
    return summary.finish(canvas, title or "Precision and recall by threshold", tables)


@public
def MetricPairPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    x_metric: str = "false_positive_rate",
    y_metric: str = "true_positive_rate",
    truth_target: Any = None,
    points_to_plot: int | None = None,
    linecolor: Color = "black",
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Any metric against any other, joined in threshold order. The defaults give the ROC curve.

    The other arguments are as in `ThresholdPlot`.
    """
    x = options.one_of("x_metric", x_metric, METRICS)
    y = options.one_of("y_metric", y_metric, METRICS)
    most = None if points_to_plot is None else options.whole("points_to_plot", points_to_plot, 3)
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    summary, canvas, tables = parts.Summary(sweep, threshold), Canvas(ax, size=(6.4, 5.0)), {}
    for one in summary.series(linecolor, palette):
        table = tables[one.label] = pair_curve(one.sweep, x, y, most)
        parts.name_segment(canvas, one, lines.curve(canvas.ax, table[x], table[y], one.style))
        if point := one.stats.get("operating_point"):
            lines.mark(canvas.ax, getattr(point, x), getattr(point, y), one.style.color)
    across, up = captions.metric_name(x), captions.metric_name(y)
    canvas.label(across, up)
    return summary.finish(canvas, title or f"{up} against {x.replace('_', ' ')}", tables)


def _checked(name: str, metrics: Sequence[str]) -> list[str]:
    return [options.one_of(name, metric, METRICS) for metric in options.several(name, metrics)]


def _draw_panels(
    place: Place,
    summary: parts.Summary,
    series: list[parts.Series],
    metrics: list[str],
    colors: list[Color] | None = None,
    most: int | None = None,
    span: Span = (-inf, inf),
) -> tuple[Canvas, dict[Hashable, Any]]:
    """Stacked panels of each metric's steps, and the table of each series."""
    sweep = summary.sweep
    tallies = [sweep.positive, sweep.negative]
    low, high = bulk(tallies)
    if span[0] > high or span[1] < low:
        raise ValueError(
            f"thresholdrange {span} misses the scores, which run from {low:g} to {high:g}."
        )
    summary.below.append(captions.off_axis(parts.count_outside(tallies, (low, high))))
    canvas, tables = Canvas(place, facets(len(metrics)), sharex=True), {}
    limits = parts.score_axis(canvas, sweep.names, (max(low, span[0]), min(high, span[1])))
    for one in series:
        points = threshold_curves(one.sweep, metrics, most, span)
        tables[one.label] = as_table(one.sweep, points, metrics)
        reach = max(limits[0], span[0]), min(limits[1], span[1])
        for index, (panel, metric) in enumerate(zip(canvas.axes, metrics, strict=True)):
            style = Style(colors[index]) if colors else one.style
            line = draw_steps(panel, one.sweep, points, metric, reach, style)
            parts.name_segment(canvas, one, line)
            if point := one.stats.get("operating_point"):
                lines.mark(panel, sweep.names.value(point), getattr(point, metric), style.color)
    for panel, metric in zip(canvas.axes, metrics, strict=True):
        canvas.head(panel, captions.metric_name(metric))
        if point := summary.stats.get("operating_point"):
            lines.cutoff_line(panel, sweep.names.value(point))
    canvas.label(f"Threshold on {sweep.names.score}", "Value")
    return canvas, tables


def draw_steps(
    panel: Axes, sweep: Sweep, points: OperatingPoint, metric: str, reach: Span, style: Style
) -> Any:
    """A metric is level between scores, so it is drawn as steps, carried on to the axis's ends."""
    x, y = points.threshold.astype(float), getattr(points, metric)
    keep = thin_steps(y)
    ends = np.array([min(reach[0], x.min(initial=inf)), max(reach[1], x.max(initial=-inf))])
    first, last = getattr(points_at(sweep, ends), metric)
    x, y = np.r_[ends[0], x[keep], ends[1]], np.r_[first, y[keep], last]
    steps = "steps-pre" if sweep.direction == "higher" and metric != "cdf" else "steps-post"
    return panel.plot(x, y, drawstyle=steps, gid=metric, zorder=3, **style.line)[0]
