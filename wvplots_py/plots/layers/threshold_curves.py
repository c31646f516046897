"""Metrics drawn as steps against the threshold, with their values at each one that is marked."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import cycle
from math import inf
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.canvas import theme
from wvplots_py.canvas.theme import Style
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import as_table
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.curves import threshold_points, threshold_steps, values_at
from wvplots_py.geometry.scales import LINEAR
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric
from wvplots_py.plots.layers.score_axis import cutoffs_on_axis
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.lines import percent_axes
from wvplots_py.plots.presenter.series import Series

#: At the usual width, a line of many small steps fills them in.
_STEPS_WIDTH = 1.4
#: Up to this many steps each get a dot, which shows the level that holds at the score itself.
_DOTTED = 50


def draw_steps(
    figure: ClassifierFigure,
    series: Series,
    metrics: Sequence[Metric],
    axis: ScoreAxis,
    *,
    styles: Sequence[Style] = (),
    span: Span = (-inf, inf),
    most: int | None = None,
    with_values: bool = False,
) -> list[Line2D]:
    """Draw each metric on its own panel, or all on the only one, and return their lines.

    The steps are those of the thresholds within `span`, carried on to the axis's ends. Each of the
    series' own thresholds gets a ring, beside which `with_values` writes the metric.
    """
    low, high = np.clip(axis.scale.padded(axis.span), *span)
    across, result, lines = axis.scale.spaced((low, high), 400), series.result, []

    @cache
    def corners_of(part: Result) -> OperatingPoint:
        return threshold_points(part.sweep, [metric.name for metric in metrics], most, span)

    def curve(metric: Metric, part: Result) -> pd.DataFrame:
        return threshold_steps(part.sweep, corners_of(part), metric.name, across)

    points = corners_of(result)
    for index, (metric, panel) in enumerate(zip(metrics, cycle(series.panels))):
        series.style = styles[index] if styles else series.style
        is_level_below = result.direction == "higher" and metric.name != "cdf"
        style: dict[str, Any] = {"drawstyle": "steps-pre" if is_level_below else "steps-post"}
        style |= {"gid": metric.name, "marker": None, "linewidth": _STEPS_WIDTH}
        x = series.line(partial(curve, metric), "x", "y", panel=panel, **style)["x"]
        lines.append(panel.lines[-1])
        if len(points.threshold) <= _DOTTED and not series.folds():
            dots = np.flatnonzero(np.isin(x, points.threshold)).tolist()
            lines[-1].set(marker=series.style.marker, markevery=dots, markersize=3.2, linewidth=1)
        for at, cutoff in cutoffs_on_axis(result):
            value = float(values_at(series.sweep, result.points[at], metric.name))
            series.mark(cutoff, value, panel, at=at)
            if with_values and np.isfinite(value):
                # Only a lone threshold has room for an interval.
                found = Estimate(value) if result.points[1:] else result.estimate(metric.name)
                words = [figure.numbers.state(metric, found)._replace(name="", short="", level="")]
                color = series.style.color if styles else theme.ink()
                figure.canvas.note(panel, words, (cutoff, value), color, upwards=True)
    columns = {metric.name: values_at(series.sweep, points, metric.name) for metric in metrics}
    series.data = as_table(series.sweep, points, ()).assign(**columns)
    return lines


def fit_values(
    panels: Sequence[Axes], metrics: Sequence[Metric], *, whole_range: bool = True
) -> None:
    """Set the y axis that the panels share: to the `whole_range` of these metrics, or to fit."""
    if all(metric.unit == "share" for metric in metrics):
        percent_axes(panels[0], "y")
    low = min(0, *(panel.dataLim.y0 for panel in panels))
    high = max(0, *(panel.dataLim.y1 for panel in panels))
    if all(is_within_one(metric) for metric in metrics):
        high = 1
    elif any(metric.bounds[0] == -inf < metric.bounds[1] < inf for metric in metrics):
        low = max(low, -high / 4)  # net benefit falls without limit as the threshold nears 1
    if whole_range and low < high:
        panels[0].set_ylim(LINEAR.padded((low, high), 0.03))


def is_within_one(metric: Metric) -> bool:
    """Whether a metric always lies from -1 to 1, as rates and correlations do."""
    return metric.bounds[0] >= -1 and metric.bounds[1] <= 1
