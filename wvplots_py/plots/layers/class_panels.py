"""What the plots of each class's scores share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from wvplots_py import formats
from wvplots_py.canvas.artists.labels import Anchor
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.counts.pairs import one_against_rest
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.plots.layers.score_axis import SharedAxis, describe_axis, show_axis
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series, panels_of

_EACH_APART = Arrangement("result", share="")
#: The AUCs of more neighbouring pairs than this are stated as a range.
_MOST_PAIRS = 3


def class_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], arrangement: Arrangement = _EACH_APART
) -> ClassifierFigure:
    """A figure with panels for each score and segment, whose axes are yet to be linked."""
    figure = ClassifierFigure(evaluation, shared, arrangement)
    if evaluation.first.folds:
        figure.methods.append("The distributions pool the folds.")
    if not evaluation.first.n and figure.is_lone:
        figure.subtitle.append("Theoretical distributions")
    if len(evaluation.first.classes) == 1:
        figure.subtitle.append("One class, so no AUC")
    if evaluation.first.class_aucs:
        asked = shared["annotate"]
        _compare_neighbours(figure, is_stated=asked is None or "auc" in asked)
    return figure


def _compare_neighbours(figure: ClassifierFigure, *, is_stated: bool) -> None:
    """Of more than two classes, give the AUC of each against the next along the axis.

    Its AUC against all the rest would be near 1/2 for a middle class, however well it stands apart.
    """
    for result in figure.evaluation.results.values():
        pairs = pairwise(_by_mean_rank(result))
        figure.result_stats[result]["neighbor_aucs"] = {
            pair: one_against_rest([result.classes[label] for label in pair])[1] for pair in pairs
        }
    for series in figure.series:
        if (aucs := list(series.stats["neighbor_aucs"].values())) and is_stated:
            text = ", ".join(map(formats.number, aucs))
            if len(aucs) > _MOST_PAIRS:
                text = f"{formats.number(min(aucs))} to {formats.number(max(aucs))}"
            series.facts.append(Fact(text, "AUC between neighbours", short="AUC"))
    figure.methods.append(
        "Classes are put in order of their mean rank, and each AUC is that of one class against "
        "the next lower one, from left to right."
    )


def _by_mean_rank(result: Result) -> list[Hashable]:
    """The classes that have rows, from the lowest scores to the highest."""
    total = sum(tally.total for tally in result.classes.values())
    sign = 1 if result.direction == "higher" else -1

    def mean_rank(label: Hashable) -> float:
        return sign * (result.class_aucs[label] - 0.5) * (total - result.classes[label].total)

    return sorted(result.class_aucs, key=mean_rank)


def class_title(evaluation: Evaluation) -> str:
    """A title that names the variables, such as "glucose by diabetes and region"."""
    first, models = evaluation.first, evaluation.models
    by = f" and {first.names.by}" if evaluation.segments else ""
    return f"{models[0] if len(models) == 1 else 'Scores'} by {first.names.truth}{by}"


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


def class_size(figure: ClassifierFigure, series: Series, label: Hashable) -> list[Fact]:
    """A class's number of cases, unless other panels or the shares of point masses say enough."""
    result, has_stems = series.result, any(series.stats.get("point_masses", {}).values())
    if not result.n or has_stems or len(figure.evaluation.shown) > 1:
        return []
    return [Fact(f"{result.classes[label].cases:,}", "n", priority=ASIDE)]


def name_class(
    figure: ClassifierFigure,
    series: Series,
    label: Hashable,
    handle: Any,
    at: Anchor | None,
    *,
    with_size: bool = True,
) -> None:
    """Write a class's name and its size `at` its mark, or else in the legend."""
    size = class_size(figure, series, label) if with_size else []
    figure.canvas.key(handle, str(label), size, at=at, color=figure.class_styles[label].color)
