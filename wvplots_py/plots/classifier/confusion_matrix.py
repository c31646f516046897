"""The confusion matrix: at a threshold, or of several classes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluate import evaluate_calls
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.evaluation.thresholds import USUAL_THRESHOLD
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.metrics import registry
from wvplots_py.metrics.bands import few_scores
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.layers.matrix import NORMALIZATIONS, Margin, Matrix, Normalize, draw_matrix
from wvplots_py.plots.presenter import captions, words
from wvplots_py.plots.presenter.arrangement import Arrangement, usual_columns
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.tables import as_lists, metric_stats, stacked
from wvplots_py.public import public

#: The rates around a matrix of two classes: above its columns, in its corner, and beside its rows.
_RATES = "precision", "npv", "accuracy", "sensitivity", "specificity"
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
    is_binary = evaluation.kind == "binary"
    figure = (_figure_of_two if is_binary else _figure_of_several)(evaluation, shared)
    for series in figure.series:
        result, tables = series.result, {}
        matrices = _at_thresholds(figure, result) if is_binary else [_of_classes(figure, result)]
        for panel, matrix in zip(series.panels, matrices, strict=False):
            colors = _colors(shared["palette"], matrix.labels, evaluation, result)
            draw_matrix(figure.canvas, panel, matrix, normalize, colors)
            tables[matrix.threshold] = matrix.table(normalize)
        for panel in series.panels[len(matrices) :]:
            panel.set_axis_off()
        series.data = stacked("threshold", tables) if series.panels[1:] else tables.popitem()[1]
    figure.canvas.label("Called", "True class")
    size = len(matrices[0].labels)
    middle = size / (size + 1) / 2 if matrices[0].margins else 0.5  # of the cells, margins aside
    figure.canvas.ax.xaxis.label.set_x(middle)
    figure.canvas.ax.yaxis.label.set_y(middle)
    figure.notes.append(f"Shading: {NORMALIZATIONS[normalize][1]}")
    if evaluation.first.folds:
        figure.methods.append("The counts and their rates pool the folds.")
    what = "Confusion matrix" if len(figure.canvas.axes) == 1 else "Confusion matrices"
    return figure.finish(title, figure.about(what))


def _figure_of_two(evaluation: Evaluation, shared: Mapping[str, Any]) -> ClassifierFigure:
    """A panel for each threshold of each result, with the rules said and the `stats` added."""
    count, each = len(evaluation.shown), max(len(whole.points) for whole in evaluation.wholes)
    block = facets(each, 2 if each == 4 else 3)
    rows, columns = block.shape
    # Stacked matrices keep their width, which their numbers need more than height.
    ncol = 1 if count <= 3 or each > 1 else usual_columns(evaluation, count)
    size = (3.6 * columns, 3.0 * rows) if each > 1 else (4.3, 2.5) if count > 1 else (4.8, 3.6)
    are_labels = all(map(_holds_labels, evaluation.wholes))
    if are_labels and shared["annotate"] is None:  # they rank nothing, and so have no AUC
        shared = {**shared, "annotate": ["accuracy"]}
    panels = Arrangement("result", block, ncol, size, size)
    figure = ClassifierFigure(evaluation, shared, panels, rates=None)
    for result in evaluation.results.values():
        found = [metric_stats(result, _RATES, at) for at in range(len(result.points))]
        figure.result_stats[result] |= as_lists(found, unless_one=each == 1)
    rule, *others = {captions.rule_at(whole, 0, named=False) for whole in evaluation.wholes}
    if others or each > 1:
        for series in figure.series:
            whole = evaluation.whole_of(series.result)
            for at, panel in enumerate(series.panels[: len(whole.points)]):
                figure.canvas.head(panel, captions.rule_at(whole, at))
    elif not are_labels:
        usual = " by default" if shared["threshold"] is None else ""
        figure.subtitle.append(f"at {words.score_name(evaluation.wholes)} {rule}{usual}")
    return figure


def _holds_labels(result: Result) -> bool:
    """Whether the score is a call already: predicted labels, or 0 and 1 cut between."""
    if isinstance(result, BinaryLabelsResult):
        return True
    values = few_scores(result.sweep, 2)
    return values is not None and {*values} <= {0, 1} and result.cutoffs == (USUAL_THRESHOLD,)


def _at_thresholds(figure: ClassifierFigure, result: Result) -> list[Matrix]:
    labels, matrices = [result.names.positive, result.names.negative], []
    for at, point in enumerate(result.points):
        counts = np.array([[point.tp, point.fn], [point.fp, point.tn]])
        margins = [_margin(figure, result, rate, at) for rate in _RATES]
        matrices.append(Matrix(labels, counts, margins, point.threshold))
    return matrices


def _figure_of_several(evaluation: Evaluation, shared: Mapping[str, Any]) -> ClassifierFigure:
    """A panel for each result, with each class's recall and precision in `stats`."""
    size = max(len(whole.sample.labels) for whole in evaluation.wholes)
    ncol = min(usual_columns(evaluation, len(evaluation.shown)), 2 if size > 5 else 4)
    side = float(np.interp(size, [3, 10, 40, 100], [5, 6.2, 10, 15]))
    each = min(0.9 * side, 15 / ncol)
    panels = Arrangement("result", facets(1), ncol, (side, 0.86 * side), (each, 0.86 * each), "")
    figure = ClassifierFigure(evaluation, shared, panels, rates=None)
    figure.add_metric("accuracy")
    for result in evaluation.results.values():
        assert isinstance(result, ClassesResult)
        classes = {
            label: metric_stats(result.calls_of(label), ("recall", "precision"))
            for label in result.sample.labels
        }
        for curve in result.curves:  # beside the numbers of the class's own score
            figure.result_stats[curve] |= classes[curve.label]
        if not result.curves:
            figure.result_stats[result] |= as_lists([*classes.values()]) | {"classes": classes}
    for whole in evaluation.wholes:
        if whole.sample.scores:
            figure.methods.append("A row is called the class with its best score.")
        if whole.sample.unscored:
            figure.note_on(whole, f"No score for {listing(whole.sample.unscored)}, so never called")
    return figure


def _of_classes(figure: ClassifierFigure, result: Result) -> Matrix:
    assert isinstance(result, ClassesResult)
    labels, counts = result.sample.labels, result.sample.confusion
    if len(labels) > _MOST_WITH_MARGINS:
        return Matrix(labels, counts, [])
    beside, above = (
        [_margin(figure, result.calls_of(label), rate) for label in labels]
        for rate in ("recall", "precision")
    )
    return Matrix(labels, counts, [*above, None, *beside])


def _margin(figure: ClassifierFigure, result: Result, rate: str, at: int = 0) -> Margin:
    found = result.estimate(rate, at=at)
    return figure.numbers.state(registry.metric(rate), found).capitalized(), found.value


def _colors(
    palette: Palette, labels: Sequence[Hashable], evaluation: Evaluation, result: Result
) -> list[Color]:
    """The colour of each row: its model's, unless the palette names the classes."""
    if isinstance(palette, Mapping) and result.model not in palette:
        return theme.colors(palette, labels)
    models = evaluation.models
    return [theme.colors(palette, models)[models.index(result.model)]] * len(labels)
