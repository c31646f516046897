"""The confusion matrix: at a threshold, or of several classes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.evaluation.class_results import NEEDS_ROWS, ClassesResult
from wvplots_py.evaluation.evaluate import evaluate_calls
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.summary import with_limits
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.evaluation.thresholds import USUAL_THRESHOLD
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.metrics import registry
from wvplots_py.metrics.bands import few_scores
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.layers.matrix import NORMALIZATIONS, Margin, Matrix, Normalize, draw_matrix
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement, usual_columns
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import as_lists, stacked
from wvplots_py.public import public

#: The cell of each rate around a matrix of two classes.
_MARGINS = {
    "sensitivity": (2, 1),
    "specificity": (2, 2),
    "precision": (0, 0),
    "npv": (1, 0),
    "accuracy": (2, 0),
}
#: Beyond this many classes a cell is too small for a rate, and the matrix has no margins.
_MOST_WITH_MARGINS = 25


@public
def ConfusionMatrixPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    normalize: Normalize = "auto",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The counts of right and wrong calls, with the rates of each row and column.

    Each model, segment and threshold gets a matrix. Where its cells are too small for their
    numbers, it has a colour scale.

    Parameters
    ----------
    xvar
        A score, predicted labels, or a score for each class: a matrix, a frame, or columns named
        as their classes. A row is called the class with its best score, or the first of a tie. A
        list or mapping gives several models.
    normalize
        What a cell shows: its share of its ``"true"`` class, of its called class (``"pred"``) or
        of ``"all"`` rows, or with None only its count. ``"auto"`` writes the count and shades by
        the share of the true class, so that a rare class is as easy to read as a common one.
    threshold
        The cutoff of a score, or a list of them: a number, a grade, what `Sweep.choose` returned,
        or a function from a score's sweep to one of these. A mapping gives each score its own. A
        probability defaults to 0.5.
    palette
        The shade of each model's matrix: a palette's name or a list of colours. A mapping gives a
        colour to each model or to each true class.

    Returns
    -------
    Plot
        ``stats`` has ``accuracy``. For two classes it also has ``sensitivity``, ``specificity``,
        ``precision`` and ``npv``, which are lists if there are several thresholds. For more
        classes it has lists of their ``recall`` and ``precision``. Each comes with ``_low`` and
        ``_high``. ``data`` has a row per cell: ``truth``, ``called``, ``count``, and the ``share``
        that `normalize` names, or else that of the true class. Several thresholds add
        ``threshold``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ConfusionMatrixPlot(frame, "score", "sick", threshold=0.35).data["count"].tolist()
    [3, 0, 1, 2]
    >>> trees = {"guess": ["ash", "elm", "oak", "elm"], "tree": ["ash", "elm", "oak", "ash"]}
    >>> ConfusionMatrixPlot(trees, "guess", "tree").stats["recall"]
    [0.5, 1.0, 1.0]
    """
    options.one_of("normalize", normalize, tuple(NORMALIZATIONS))
    evaluation = evaluate_calls(frame, xvar, truth_var, truth_target, shared)
    draw = _of_two_classes if evaluation.kind == "binary" else _of_several_classes
    figure = draw(evaluation, shared, normalize)
    figure.notes.append(f"Shading: {NORMALIZATIONS[normalize][1]}")
    if evaluation.first.folds:
        figure.methods.append("The counts and their rates pool the folds.")
    what = "Confusion matrix" if len(figure.canvas.axes) == 1 else "Confusion matrices"
    return figure.finish(title, figure.about(what))


def _of_two_classes(
    evaluation: Evaluation, shared: Mapping[str, Any], normalize: Normalize
) -> ClassifierFigure:
    count, each = len(evaluation.shown), max(len(whole.points) for whole in evaluation.pooled)
    block = facets(each, 2 if each == 4 else 3)
    rows, columns = block.shape
    # Stacked matrices keep their width, which their numbers need more than height.
    ncol = 1 if count <= 3 or each > 1 else usual_columns(evaluation, count)
    size = (
        (4.8, 3.6) if count * each == 1 else (4.3, 2.5) if each == 1 else (3.6 * columns, 3 * rows)
    )
    are_labels = all(map(_holds_labels, evaluation.pooled))
    if are_labels and shared["annotate"] is None:  # they rank nothing, and so have no AUC
        shared = {**shared, "annotate": ["accuracy"]}
    panels = Arrangement("result", block, ncol, size, size)
    figure = ClassifierFigure(evaluation, shared, panels, rates=None)
    for result in evaluation.results.values():
        figure.result_stats[result] |= as_lists(
            [_rates_at(result, at) for at in range(len(result.points))], unless_one=each == 1
        )
    rules = {captions.rule_at(whole, 0, named=False) for whole in evaluation.pooled}
    has_one_rule = each == len(rules) == 1
    if has_one_rule and not are_labels:
        name = evaluation.first.names.score if len(evaluation.models) == 1 else "score"
        usual = " by default" if shared["threshold"] is None else ""
        figure.subtitle.append(f"at {name} {rules.pop()}{usual}")
    for series in figure.series:
        result, tables = series.result, {}
        labels = [result.names.positive, result.names.negative]
        colors = _colors(shared["palette"], labels, evaluation, result)
        for at, (point, panel) in enumerate(zip(result.points, series.panels, strict=False)):
            counts = np.array([[point.tp, point.fn], [point.fp, point.tn]])
            matrix = Matrix(labels, counts, normalize, is_binary=True)
            draw_matrix(figure.canvas, panel, matrix, colors, _rate_margins(figure, result, at))
            if not has_one_rule:
                figure.canvas.head(panel, captions.rule_at(evaluation.whole_of(result), at))
            tables[point.threshold] = matrix.table()
        for panel in series.panels[len(result.points) :]:
            panel.set_axis_off()
        series.data = stacked("threshold", tables) if each > 1 else tables.popitem()[1]
    _label(figure, 1 / 3)
    return figure


def _holds_labels(result: Result) -> bool:
    """Whether the score is a call already: predicted labels, or 0 and 1 cut between."""
    if isinstance(result, BinaryLabelsResult):
        return True
    values = few_scores(result.sweep, 2)
    return values is not None and {*values} <= {0, 1} and result.cutoffs == (USUAL_THRESHOLD,)


def _rates_at(result: Result, at: int) -> dict[str, float]:
    found = [with_limits(rate, result.estimate(rate, at=at)) for rate in _MARGINS]
    return {key: value for own in found for key, value in own.items()}


def _rate_margins(figure: ClassifierFigure, result: Result, at: int) -> list[Margin]:
    margins = []
    for rate, (x, y) in _MARGINS.items():
        found = result.estimate(rate, at=at)
        fact = figure.numbers.state(registry.metric(rate), found).capitalized()
        margins.append(Margin(x, y, found, fact.name, fact.short))
    return margins


def _of_several_classes(
    evaluation: Evaluation, shared: Mapping[str, Any], normalize: Normalize
) -> ClassifierFigure:
    if evaluation.first.sample is None:
        raise TypeError(NEEDS_ROWS)
    size = max(len(whole.sample.labels) for whole in evaluation.pooled)
    ncol = min(usual_columns(evaluation, len(evaluation.shown)), 2 if size > 5 else 4)
    side = float(np.interp(size, [3, 10, 40, 100], [5, 6.2, 10, 15]))
    each = min(0.9 * side, 15 / ncol)
    panels = Arrangement(
        "result", ncol=ncol, size=(side, 0.86 * side), size_each=(each, 0.86 * each), share=""
    )
    figure = ClassifierFigure(evaluation, shared, panels, rates=None)
    figure.add_metric("accuracy")
    for result in evaluation.results.values():
        _add_class_stats(figure, result)
    for series in figure.series:
        _draw_classes(figure, series, shared["palette"], normalize)
    _label(figure, size / (size + 1) / 2 if size <= _MOST_WITH_MARGINS else 0.5)
    return figure


def _add_class_stats(figure: ClassifierFigure, result: Result) -> None:
    """Each class's recall and precision, beside the numbers of its own score if it has one."""
    assert isinstance(result, ClassesResult)

    def rates(label: Hashable) -> dict[str, float]:
        calls = result.calls_of(label)
        recall, precision = calls.estimate("recall"), calls.estimate("precision")
        return with_limits("recall", recall) | with_limits("precision", precision)

    for curve in result.curves:
        figure.result_stats[curve] |= rates(curve.label)
    if not result.curves:
        classes = {label: rates(label) for label in result.sample.labels}
        figure.result_stats[result] |= as_lists([*classes.values()]) | {"classes": classes}


def _draw_classes(
    figure: ClassifierFigure, series: Series, palette: Palette, normalize: Normalize
) -> None:
    result = series.result
    assert isinstance(result, ClassesResult)
    labels, margins = result.sample.labels, []
    for place, label in enumerate(labels if len(labels) <= _MOST_WITH_MARGINS else ()):
        for rate, at in (("recall", (len(labels), place + 1)), ("precision", (place, 0))):
            found = result.calls_of(label).estimate(rate)
            figure.numbers.state(registry.metric(rate), found)
            margins.append(Margin(*at, found))
    matrix = Matrix(labels, result.sample.confusion, normalize)
    colors = _colors(palette, labels, figure.evaluation, result)
    draw_matrix(figure.canvas, series.panel, matrix, colors, margins)
    series.data = matrix.table()
    whole = figure.evaluation.whole_of(result)
    if whole.sample.unscored:
        figure.note_on(whole, f"No score for {listing(whole.sample.unscored)}, so never called")
    if whole.sample.scores:
        figure.methods.append("A row is called the class with its best score.")


def _colors(
    palette: Palette, labels: Sequence[Hashable], evaluation: Evaluation, result: Result
) -> list[Color]:
    """The colour of each row: its model's, unless the palette names the classes."""
    if isinstance(palette, Mapping) and result.model not in palette:
        return theme.colors(palette, labels)
    models = evaluation.models
    return [theme.colors(palette, models)[models.index(result.model)]] * len(labels)


def _label(figure: ClassifierFigure, middle: float) -> None:
    """Name the axes at the `middle` of the cells, as a share of the cells and their margins."""
    figure.canvas.label("Called", "True class")
    figure.canvas.ax.xaxis.label.set_x(middle)
    figure.canvas.ax.yaxis.label.set_y(middle)
