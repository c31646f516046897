"""The confusion matrix: at a threshold, or of several classes."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from wvplots_py.arrays import Array, ratio
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.cells import Cells
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.evaluation import confusion
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.classes import OneVsRest, evaluate_one_vs_rest
from wvplots_py.evaluation.confusion import Confusion
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.reading import refuse_options
from wvplots_py.evaluation.summary import with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.columns import listing
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement, usual_columns
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: The cell of each rate around a matrix of two classes.
_MARGINS = {
    "sensitivity": (2, 1),
    "specificity": (2, 2),
    "precision": (0, 0),
    "npv": (1, 0),
    "accuracy": (2, 0),
}
_KINDS = np.array([["TP", "FN"], ["FP", "TN"]])
#: Beyond this many classes, cells are only shaded.
_MOST_WRITTEN = 30
#: The opacity of a cell that holds all of its class. Text stays readable on it.
_FULL_SHADE = 0.62


@public
def ConfusionMatrixPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The counts of right and wrong calls, with the rates of each row and column.

    A cell is shaded by its share of its true class, so that a rare class is as easy to read as a
    common one. Each score and segment gets a matrix.

    Parameters
    ----------
    xvar
        The score, or a list or mapping of scores. For a truth of more than two classes and no
        `truth_target`, a mapping from each class to its score, or a list of columns named as their
        classes, or for the classes 0, 1, 2... a matrix with a column for each. A row is then called
        the class with its best score, or the first of a tie.
    threshold
        The cutoff: a number, a grade, what `Sweep.choose` returned, or a function from a score's
        sweep to one of these. A mapping gives each score its own. A probability defaults to 0.5.
    palette
        The shade of each score's matrix: a palette's name or a list of colours. A mapping gives a
        colour to each score or to each true class.

    Returns
    -------
    Plot
        ``stats`` has ``sensitivity``, ``specificity``, ``precision``, ``npv`` and ``accuracy``,
        each with ``_low`` and ``_high``. For several classes it has ``accuracy`` with its limits
        and ``macro_auc``, and the classes are the scores, each with its ``recall`` and
        ``precision``. ``data`` has a row per cell: ``truth``, ``called``, ``count`` and its
        ``share`` of the true class.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ConfusionMatrixPlot(frame, "score", "sick", threshold=0.35).data["count"].tolist()
    [3, 0, 1, 2]
    >>> d = {"a": [8, 3, 1, 4], "b": [1, 6, 2, 5], "c": [1, 1, 7, 1], "kind": ["a", "b", "c", "a"]}
    >>> ConfusionMatrixPlot(d, ["a", "b", "c"], "kind").stats["recall"]
    [0.5, 1.0, 1.0]
    """
    if confusion.scores_classes(frame, xvar, truth_var, truth_target):
        reason = "has no use among several classes, where the best score makes the call."
        refuse_options(shared, ("threshold",), reason)
        figure = _several_classes(evaluate_one_vs_rest(frame, xvar, truth_var, shared), shared)
    else:
        figure = _two_classes(evaluate(frame, xvar, truth_var, truth_target, shared), shared)
    if figure.evaluation.first.folds:
        figure.notes.append("Counts and rates pool the folds")
    figure.notes.append("Shading: share of the true class")
    return figure.finish(title, "Confusion matrix")


def _two_classes(given: Evaluation, shared: Mapping[str, Any]) -> ClassifierFigure:
    evaluation = confusion.with_usual_threshold(given)
    count = len(evaluation.shown)
    # Stacked matrices keep their width, which their numbers need more than height.
    ncol = 1 if count <= 3 else usual_columns(evaluation, count)
    size_each = 3.8 + 1 / ncol, 2.2 + 0.5 / math.ceil(count / ncol)
    panels = Arrangement("result", ncol=ncol, size=(4.8, 3.6), size_each=size_each)
    figure = ClassifierFigure(evaluation, shared, panels, rates=None)
    if any(whole.threshold is None for whole in given.pooled):
        figure.notes.append("Threshold 0.5 by default; set another with threshold=")
    for result in evaluation.results.values():
        for rate in _MARGINS:
            figure.result_stats[result].update(with_limits(rate, result.estimate(rate)))
    for series in figure.series:
        _draw_two_classes(figure, series, shared["palette"])
    _label(figure, "Called", 2)
    return figure


def _draw_two_classes(figure: ClassifierFigure, series: Series, palette: Palette) -> None:
    result, panel, point = series.result, series.panel, series.result.point
    assert point is not None
    labels = [result.names.positive, result.names.negative]
    counts = np.array([[point.tp, point.fn], [point.fp, point.tn]])
    colors = _colors(palette, labels, figure.evaluation.models, result.model)
    series.data = _draw_matrix(panel, labels, counts, colors, _KINDS)
    _name_axes(figure, panel, labels, "", "")
    panel.plot([0.5, 0.5], [0.5, 2.5], color=theme.ink(0.8), linewidth=1, gid="threshold")
    margins = Cells(panel, 1, 1, "rates")
    for rate, at in _MARGINS.items():
        name, short = captions.metric_name(rate), captions.abbreviation(rate)
        full, bare, _, value, _ = _wordings(result.estimate(rate))
        names = [f"{name}\n{full}", f"{short}\n{bare}", f"{name}\n{value}", f"{short}\n{value}"]
        margins.write(*at, [*names, f"{name} {value}", f"{short} {value}"])
    whole = figure.evaluation.results[result.model, None]
    if len(figure.evaluation.models) == 1:
        figure.headline = f"at {captions.rule(whole.sweep, point.threshold)}"
    else:
        series.remarks.append(f"at {captions.rule(whole.sweep, point.threshold, named=False)}")


def _several_classes(found: OneVsRest, shared: Mapping[str, Any]) -> ClassifierFigure:
    evaluation, matrices = found.evaluation, confusion.confusions(found)
    labels = matrices[None].labels
    count = len(evaluation.segments) or 1
    ncol = usual_columns(evaluation, count)
    side = float(np.clip(0.8 * len(labels) + 2.2, 5, max(11 / ncol, 5)))
    panels = Arrangement(ncol=ncol, size=(side, 0.8 * side), size_each=(0.9 * side, 0.72 * side))
    # The palette is for the true classes here, some of which may have no score.
    figure = ClassifierFigure(evaluation, {**shared, "palette": None}, panels, describe=False)
    summaries = {segment: _summary(figure, found, segment, m) for segment, m in matrices.items()}
    figure.stats |= summaries.pop(None)
    colors, tables = _colors(shared["palette"], labels, [None], None), {}
    for panel, segment in zip(figure.panels, evaluation.segments or [None], strict=True):
        matrix = matrices[segment]
        tables[segment] = _draw_matrix(panel, labels, matrix.counts, colors)
        _name_axes(figure, panel, labels, "Recall", "Precision")
        _draw_class_rates(panel, matrix)
        auc = summaries.get(segment, figure.stats)["macro_auc"]
        accuracy = f"accuracy = {captions.estimate(matrix.accuracy)}"
        text = captions.facts(accuracy, f"mean AUC = {captions.share(auc)}")
        if segment is None:
            figure.headline = text
        else:
            figure.canvas.head(panel, str(segment), text)
    if summaries:
        figure.stats["segments"] = summaries
    figure.data = stacked("segment", tables) if summaries else tables[None]
    if found.unscored:
        figure.notes.append(f"No score for {listing(found.unscored)}, so never called")
    _label(figure, "Called (best score)", len(labels))
    return figure


def _summary(
    figure: ClassifierFigure, found: OneVsRest, segment: Hashable, matrix: Confusion
) -> dict[str, float]:
    """Add each class's rates to its own `stats`, and return the numbers of the whole matrix."""
    results = [found.evaluation.results[model, segment] for model in found.evaluation.models]
    for result in results:
        for name, rates in (("recall", matrix.recall), ("precision", matrix.precision)):
            figure.result_stats[result].update(with_limits(name, rates[result.names.positive]))
    macro, _ = found.mean_aucs(segment)
    return {**with_limits("accuracy", matrix.accuracy), "macro_auc": macro}


def _draw_class_rates(panel: Axes, matrix: Confusion) -> None:
    margins = Cells(panel, 1, 0.8, "rates")  # no lines part these, so they need space between
    for place, label in enumerate(matrix.labels):
        margins.write(len(matrix.labels), place + 1, _wordings(matrix.recall.get(label)))
        margins.write(place, 0, _wordings(matrix.precision.get(label)))


def _wordings(found: Estimate | None) -> list[str]:
    """A rate, from with its interval down to its digits alone."""
    found = found or Estimate(math.nan)
    if np.isnan(found.value):
        return ["–"] * 5
    value, limits = captions.share(found.value, 2), captions.interval(found.low, found.high, 2)
    lines = [f"({limits})", limits, limits.replace("–", "–\n"), ""] if limits else [""] * 4
    return [*(f"{value}\n{line}".strip() for line in lines), value.removeprefix("0")]


def _colors(
    palette: Palette, labels: list[Hashable], models: list[Hashable], model: Hashable
) -> list[Color]:
    """The colour of each row: its score's, unless the palette names the classes."""
    if isinstance(palette, Mapping) and model not in palette:
        return theme.colors(palette, labels)
    return [theme.colors(palette, models)[models.index(model)]] * len(labels)


def _draw_matrix(
    panel: Axes, labels: list[Hashable], counts: Array, colors: list[Color], kinds: Any = None
) -> pd.DataFrame:
    """The cells, with columns from x = 0 and rows from y = 1. Returns their table."""
    size = len(labels)
    shares = ratio(counts, counts.sum(axis=1, keepdims=True))
    shades = np.repeat(np.array(colors)[:, None], size, axis=1)
    # The power keeps a small share apart from none.
    shades[..., 3] = _FULL_SHADE * np.nan_to_num(shares) ** 0.75
    edges = np.arange(size + 1) - 0.5
    panel.pcolormesh(
        edges,
        edges + 1,
        theme.flattened(shades, np.array(theme.background())),
        edgecolor=theme.ink(0.15),
        linewidth=0.5 if size <= _MOST_WRITTEN else 0,
        gid="cells",
    )
    cells = Cells(panel, 1, 1, "counts")
    for row, column in np.ndindex(counts.shape if size <= _MOST_WRITTEN else (0, 0)):
        count, share = captions.amount(counts[row, column]), shares[row, column]
        named = count if kinds is None else f"{kinds[row, column]} {count}"
        full = f"{named}\n{captions.percent(share)}" if share > 0 else named
        ink = theme.ink(1 if share > 0 or kinds is not None else 0.45)
        wordings = [full, named, count, _rough(counts[row, column])]
        cells.write(
            column, row + 1, wordings, color=ink, fontsize=font_size(1 if size < 4 else 0.9)
        )
    names = pd.Series(labels).to_numpy()
    table = {"truth": names.repeat(size), "called": np.tile(names, size)}
    return pd.DataFrame({**table, "count": counts.ravel(), "share": shares.ravel()})


def _rough(count: Any) -> str:
    """Such as "1.6k"."""
    return EngFormatter(sep="")(float(f"{count:.2g}")) if count >= 1000 else f"{count:.3g}"


def _label(figure: ClassifierFigure, called: str, classes: int) -> None:
    """Label the axes, in the middle of the cells rather than of the cells and their rates."""
    figure.canvas.label(called, "True class")
    middle = classes / (classes + 1) / 2
    figure.canvas.ax.xaxis.label.set_x(middle)
    figure.canvas.ax.yaxis.label.set_y(middle)


def _name_axes(
    figure: ClassifierFigure, panel: Axes, labels: Sequence[Hashable], right: str, top: str
) -> None:
    """Name the classes, and the margins at the `right` and the `top`."""
    figure.canvas.categories(panel.xaxis, [*labels, right])
    figure.canvas.categories(panel.yaxis, [top, *labels])
    panel.set(xlim=(-0.52, len(labels) + 0.5), ylim=(len(labels) + 0.52, -0.5))
    panel.spines[:].set_visible(False)
