"""Metrics over time: a panel for each, over one of the segments' sizes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.theme import Style
from wvplots_py.canvas.ticks import date_axis
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.trend import gaps_in, mean_over_periods, steps_of
from wvplots_py.plots.layers.measures import Measure
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure

#: More segments than this are drawn as faint dots, under their mean over about a fifteenth of
#: the periods. Both are our own tuning.
_MOST_JOINED = 60
_SIZES_HEIGHT = 0.35


def trend_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], measures: Sequence[Measure], dates: Array
) -> ClassifierFigure:
    """The figure of a trend, with a series for each model. `dates` are the segments'."""
    heights = [*[1.0] * len(measures), _SIZES_HEIGHT]
    block = Grid([(row, 0) for row in range(len(heights))], [1], heights, gap=0.6)
    arrangement = Arrangement("models", block, size=(7.0, 2.3 + 1.35 * len(measures)), share="x")
    figure = ClassifierFigure(
        evaluation, shared, arrangement, rates=None, describe=False, needs_curve=False
    )
    *panels, under = figure.canvas.axes
    order = dates.argsort(kind="stable")
    segments, dates = [evaluation.segments[index] for index in order], dates[order]
    steps = steps_of(dates)
    window = 1 if len(dates) <= _MOST_JOINED else len(dates) // 30 * 2 + 1
    for series in figure.series:
        model, style = series.result.model, series.style
        results = [evaluation.results.get((model, segment)) for segment in segments]
        sizes = np.array([result.n if result else 0 for result in results], float)
        for panel, measure in zip(panels, measures, strict=True):
            found = measure.numbers(model, segments)
            series.handle = _draw_trend(panel, dates, steps, found, sizes, window, style)
        if not evaluation.same_rows:
            lines.curve(under, dates, sizes, style, "sizes", marker="o", markersize=2, linestyle="")
        elif series is figure.series[0]:
            _draw_sizes(under, dates, steps, sizes)
    for panel, measure in zip(panels, measures, strict=True):
        measure.finish_panel(figure.canvas, panel, "y", is_only=len(measures) == 1)
    marks.count_axis(under)
    under.set_yticks([max(result.n for result in evaluation.shown)])  # it has no room for more
    under.set_ylabel("Rows")
    date_axis(under.xaxis)
    figure.canvas.label(x=evaluation.first.names.by)
    if window > 1:
        figure.notes.append(f"Line: running mean of {window} periods")
        figure.methods.append(
            f"The line is the mean over {window} periods around each, weighted by their rows."
        )
    return figure


def _draw_trend(
    panel: Axes, dates: Array, steps: Array, found: Array, sizes: Array, window: int, style: Style
) -> Line2D:
    """One metric of one score, broken where periods are absent. Returns its line."""
    gaps = gaps_in(steps)
    x = np.insert(dates, gaps, dates[gaps])
    values, low, high = np.insert(found, gaps, np.nan, axis=1)
    panel.margins(x=0.02)
    lines.band(panel, x, low, high, style.color)
    # A band has no width where a segment has no neighbour to join.
    known = np.pad(np.isfinite(low), 1)
    alone = known[1:-1] & ~known[:-2] & ~known[2:]
    if alone.any():
        lines.intervals(panel, x[alone], low[alone], high[alone], style.color, linewidth=1)
    if window == 1:
        return lines.curve(panel, x, values, style, "estimates", marker=style.marker, markersize=3)
    dots: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 2, "markeredgewidth": 0}
    lines.curve(panel, x, values, style, "estimates", alpha=0.4, zorder=2.5, **dots)
    mean = np.insert(mean_over_periods(steps, found[0], sizes, window), gaps, np.nan)
    return lines.curve(panel, x, mean, style, "running mean", marker=None)


def _draw_sizes(panel: Axes, dates: Array, steps: Array, sizes: Array) -> None:
    days = panel.convert_xunits(dates)
    half = (0.4 if len(dates) <= _MOST_JOINED else 0.5) * np.ptp(days) / (steps[-1] or 1)
    marks.bars(panel, days - half, days + half, sizes, theme.ink(0.3), gid="sizes")
    panel.margins(x=0.02)
