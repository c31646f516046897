"""A forest plot: a row for each group or score, and a panel for each metric."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.cells import Cells
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.counts.operating_point import COUNTS
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.intervals import Estimate
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.dots import draw_estimates, lanes
from wvplots_py.plots.presenter.figure import ClassifierFigure

#: With more estimates than this in a panel, their numbers are not written.
_MOST_WRITTEN = 36
#: With more than this, four panels in a row suit a page better than two over two.
_FEW = 8
#: More rows than this cannot all be named, so they are ranked to show their spread.
_MOST_NAMED = 80

#: The results in each row, by its label.
Rows = dict[Hashable, list[Result]]


def forest_figure(
    evaluation: Evaluation,
    shared: Mapping[str, Any],
    metrics: list[str],
    estimates: Mapping[Result, Array],
) -> ClassifierFigure:
    """`estimates` has a row for each metric: its value, and its low and high limit."""
    count = len(evaluation.shown)
    n_rows = math.ceil(len(metrics) / (3 if count <= _FEW else 4))
    ncol = math.ceil(len(metrics) / n_rows)
    rows = _rows(evaluation)
    height = np.clip(count * (0.33 if count <= _MOST_WRITTEN else 0.17) + 0.7, 1.7, 14)
    if len(rows) > _MOST_NAMED:
        rows, height = _ranked(rows, estimates), 7
    size = max(1.5 + 1.9 * ncol, 6), float(height * n_rows)
    panels = Arrangement("all", facets(len(metrics), ncol), size=size, share="y")
    figure = ClassifierFigure(evaluation, shared, panels, describe=False)
    if len(rows) > _MOST_NAMED:
        figure.notes.append(f"{len(rows):,} groups, ranked by {captions.metric_words(metrics[0])}")
    places = _places(evaluation, rows)
    for index, panel in enumerate(figure.canvas.axes):
        for model in evaluation.models:
            own = [series for series in figure.groups[0] if series.result.model == model]
            y = [places[series.result] for series in own]
            values, low, high = np.array([estimates[series.result][index] for series in own]).T
            dots = draw_estimates(panel, y, values, low, high, own[0].style)
            if index == 0 and evaluation.segments and len(evaluation.models) > 1:
                figure.key(dots, str(model))
        panel.margins(x=0.08)
        if len(rows) < count and len(rows) <= _MOST_NAMED:
            _draw_stripes(panel, len(rows))
        panel.grid(False, axis="y")
    if count <= _MOST_WRITTEN:
        _write_numbers(figure, metrics, estimates, places, len(rows) / count)
    sizes_differ = bool(evaluation.segments) or not evaluation.same_rows
    names = [_with_size(label, own) if sizes_differ else label for label, own in rows.items()]
    figure.canvas.categories(figure.canvas.ax.yaxis, names)
    figure.canvas.ax.set_ylim(len(rows) - 0.5, -0.5 - 0.3 * len(rows) / count)
    figure.canvas.label()
    figure.headline = _headline(evaluation)
    return figure


def _rows(evaluation: Evaluation) -> Rows:
    rows: Rows = {}
    for result in evaluation.shown:
        rows.setdefault(result.segment if evaluation.segments else result.model, []).append(result)
    return rows


def _ranked(rows: Rows, estimates: Mapping[Result, Array]) -> Rows:
    """By the first metric of the first score, from the highest; those that lack it come last."""
    items = list(rows.items())
    order = np.argsort([-estimates[results[0]][0, 0] for _, results in items], kind="stable")
    return dict(items[index] for index in order)


def _places(evaluation: Evaluation, rows: Rows) -> dict[Result, float]:
    """The height of each result. Scores that share a row each keep to a lane."""
    offsets, _ = lanes(len(evaluation.models), 0.9 if evaluation.segments else 0)
    return {
        result: row + offsets[evaluation.models.index(result.model)]
        for row, results in enumerate(rows.values())
        for result in results
    }


def _draw_stripes(panel: Axes, count: int) -> None:
    """These keep the scores of a row together, and the legend out of it."""
    for row in range(count):
        shade = theme.ink(0.04) if row % 2 else "none"
        panel.axhspan(row - 0.5, row + 0.5, color=shade, linewidth=0, zorder=0)


def _with_size(label: Hashable, results: list[Result]) -> str:
    sizes = " / ".join(dict.fromkeys(f"{result.n:,}" for result in results))
    return f"{label} (n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{sizes})"


def _write_numbers(
    figure: ClassifierFigure,
    metrics: list[str],
    estimates: Mapping[Result, Array],
    places: Mapping[Result, float],
    lane: float,
) -> None:
    """Each estimate over its own dot, in the upper part of a `lane`."""
    style = {"fontsize": font_size(0.8), "color": theme.ink(0.8)}
    for index, (panel, metric) in enumerate(zip(figure.canvas.axes, metrics, strict=True)):
        cells = Cells(panel, None, 0.46 * lane, "numbers")
        for result, y in places.items():
            found = Estimate(*estimates[result][index])
            if np.isfinite(found.value):
                cells.write(found.value, y, _wordings(metric, found), above=True, **style)


def _wordings(metric: str, found: Estimate) -> list[str]:
    if metric in COUNTS:
        return [captions.amount(found.value)] * 3
    digits = 3 if abs(found.value) < 10 else 1
    short = digits - 1 if abs(found.value) > 0.1 else digits
    full = [captions.estimate(found, digits), captions.estimate(found, short)]
    return [*full, captions.share(found.value, short)]


def _headline(evaluation: Evaluation) -> str:
    """The lowest and the highest AUC, since no pooled one would mean anything."""
    results = [result for result in evaluation.shown if result.has_curve]
    low, high = (end(results, key=lambda result: result.sweep.auc) for end in (min, max))
    if len(results) == 1:
        return captions.auc(low.sweep)

    def told(result: Result) -> str:
        model = [result.model] if len(evaluation.models) > 1 else []
        segment = [result.segment] if evaluation.segments else []
        return f"{captions.share(result.sweep.auc)} for {' in '.join(map(str, model + segment))}"

    return f"AUC = {told(low)}, up to {told(high)}"
