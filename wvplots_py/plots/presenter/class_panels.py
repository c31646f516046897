"""What the plots of each class's scores share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.score_axis import SharedAxis, describe_axis, show_axis
from wvplots_py.plots.presenter.series import Series

EACH_APART = Arrangement("result", share="")


def class_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], arrangement: Arrangement = EACH_APART
) -> ClassifierFigure:
    """A figure with panels for each score and segment, whose axes are yet to be linked."""
    figure = ClassifierFigure(evaluation, shared, arrangement)
    if evaluation.first.folds:
        figure.notes.append("The distributions pool the folds")
    return figure


def draw_each_score(
    figure: ClassifierFigure,
    groups: list[SharedAxis],
    draw: Callable[[Sequence[Series], ScoreAxis], Span],
) -> None:
    """Draw the series of each score on its axis. `draw` returns the range that they need."""
    for axes in groups:
        own = {w: [one for one in figure.series if one.result.model == w.model] for w in axes}
        ends: list[float] = []
        for whole, axis in axes.items():
            ends += (span := draw(own[whole], axis))
            describe_axis(figure, whole, axis, span)
        panels = [panel for series in own.values() for panel in panels_of(series)]
        name = "Score" if len(axes) > 1 else next(iter(axes)).model
        show_axis(figure, axes, panels, (min(ends), max(ends)), name)


def panels_of(own: Sequence[Series]) -> list[Axes]:
    """All the panels of these series."""
    return [panel for series in own for panel in series.panels]


def class_name(result: Result, label: Hashable) -> str:
    """One of more than two classes gets its size, and its AUC against the rest.

    That is put in words, since an AUC of 0 would read as a failure of the lowest class.
    """
    if label not in result.class_aucs:
        return str(label)
    size, share = result.classes[label].cases, captions.percent(result.class_aucs[label])
    return captions.facts(f"{label} (n = {size:,})", f"outranks {share} of the rest")


def key_classes(figure: ClassifierFigure, handles: Mapping[Hashable, Any]) -> None:
    """Put classes in the legend. Their numbers go there too, or else over each panel."""
    first = figure.evaluation.shown[0]
    for label, handle in handles.items():
        figure.key(handle, class_name(first, label) if figure.is_lone else str(label))
    for series in figure.series:
        if series.result.class_aucs and not figure.is_lone:
            aucs = series.result.class_aucs.items()
            (first_class, share), *others = ((k, captions.percent(auc)) for k, auc in aucs)
            series.facts = [f"{first_class} outranks {share} of the rest"]
            series.facts += [f"{label} {share}" for label, share in others]
