"""A forest plot: a row for each group, and a panel for each metric with its numbers beside it."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.columns import ColumnRow, Columns
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import name_positions
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Unit
from wvplots_py.plots.layers.dots import draw_estimates, lanes, mark_missing_intervals
from wvplots_py.plots.layers.measures import Measure
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure

#: With more estimates than this in a panel, four panels in a row suit a page better than two.
_FEW = 8
#: More rows than this cannot all be named, so they are ranked to show their spread.
_MOST_NAMED = 80
#: The figure widens for names of up to so many characters.
_LONGEST_NAME = 40


def forest_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], measures: Sequence[Measure]
) -> ClassifierFigure:
    """The figure of a forest plot, with a series for each model."""
    estimates = measures[0].estimates
    rows = list(dict.fromkeys(row for own in estimates.values() for row in own))
    has_lanes = rows != evaluation.models or bool(evaluation.segments)
    offsets, _ = lanes(len(evaluation.models), 0.8 if has_lanes else 0)
    count = len(rows) * (len(evaluation.models) if has_lanes else 1)
    is_ranked = len(rows) > _MOST_NAMED
    if is_ranked:
        values = measures[0].numbers(evaluation.models[0], rows)[0]
        rows = [rows[index] for index in np.argsort(-values, kind="stable")]
    panels = _arrangement(len(measures), rows, count)
    figure = ClassifierFigure(
        evaluation, shared, panels, rates=None, describe=False, needs_curve=False
    )
    canvas, ncol = figure.canvas, panels.block.shape[1]
    if is_ranked:
        figure.notes.append(f"{len(rows):,} groups, ranked by {measures[0].metric.words}")

    columns, is_only = Columns(canvas.axes[:ncol]), len(measures) == 1
    for panel, measure in zip(canvas.axes, measures, strict=True):
        numbers = []
        for series, offset in zip(figure.series, offsets, strict=True):
            own = measure.estimates.get(model := series.result.model, {})
            if not (places := {row: y + offset for y, row in enumerate(rows) if row in own}):
                continue
            values, low, high = measure.numbers(model, list(places))
            dots = draw_estimates(panel, list(places.values()), values, low, high, series.style)
            series.handle = series.handle or dots
            figure.notes += mark_missing_intervals(dots, low) if measure.has_intervals else []
            color = series.style.color if count > len(rows) else theme.ink()
            numbers += [_line(y, own[row], measure.metric.unit, color) for row, y in places.items()]
        panel.margins(x=0.08)
        panel.grid(False, axis="y")
        measure.finish_panel(canvas, panel, "x", is_only=is_only)
        if count > len(rows) and not is_ranked:
            _draw_stripes(panel, len(rows))
        if count <= _MOST_NAMED:
            columns.add(panel, measure.short if is_only else "", numbers, "numbers")
    if count <= _MOST_NAMED:
        _add_sizes(evaluation, columns, canvas.axes[ncol - 1], rows)
        canvas.fit(columns)
    name_positions(canvas.ax.yaxis, rows)
    canvas.ax.set_ylim(len(rows) - 0.5, -0.5)
    return figure


def _arrangement(panels: int, rows: Sequence[Hashable], estimates: int) -> Arrangement:
    """The grid of `panels`, each with so many `estimates` in its `rows`."""
    nrow = math.ceil(panels / (3 if estimates <= _FEW else 4))
    ncol = math.ceil(panels / nrow)
    names = 0.075 * min(max(len(str(row)) for row in rows), _LONGEST_NAME)
    width = max(0.6 + names + (3.5 if ncol < 3 else 3.1) * ncol, 3.3 * names, 6)
    height = 0.6 + float(np.interp(estimates, [2, 12, _MOST_NAMED], [1.0, 3.4, 13.6]))
    size = width, 7 * nrow if len(rows) > _MOST_NAMED else max(height * nrow, 3)
    return Arrangement("models", facets(panels, ncol), size=size, share="y")


def _line(y: float, found: Estimate, unit: Unit, color: Color) -> ColumnRow:
    """An estimate with its interval, and without it."""
    if math.isnan(found.value):
        return ColumnRow(y, ["–"], color)
    return ColumnRow(y, [formats.estimate(found, unit), formats.parts(found, unit)[0]], color)


def _add_sizes(
    evaluation: Evaluation, columns: Columns, panel: Axes, rows: Sequence[Hashable]
) -> None:
    """Add a column of each row's size, unless all rows are models of the same data."""
    if evaluation.same_rows and not evaluation.segments:
        return
    sizes: dict[Hashable, dict[str, None]] = {row: {} for row in rows}
    for result in evaluation.shown:
        sizes[result.segment if evaluation.segments else result.model][f"{result.n:,}"] = None
    texts = [" / ".join(own) for own in sizes.values()]  # they outlast the intervals
    lines = [ColumnRow(y, [text, text, ""], theme.ink(0.72)) for y, text in enumerate(texts)]
    columns.add(panel, "Rows", lines, "sizes")


def _draw_stripes(panel: Axes, count: int) -> None:
    """Shade every other row, which keeps its scores together and the legend out of it."""
    for row in range(count):
        shade = theme.ink(0.04) if row % 2 else "none"
        panel.axhspan(row - 0.5, row + 0.5, color=shade, linewidth=0, zorder=0)
