"""What the plots of each class's scores share."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.score_axis import draw_cutoff, note_rows_outside, show_axis
from wvplots_py.plots.classifier.series import Series
from wvplots_py.stats.density import Span
from wvplots_py.stats.scales import score_text
from wvplots_py.stats.score_axis import ScoreAxis
from wvplots_py.stats.ties import Pile

#: Of a panel's stems at one pile, only so many of the tallest get their share written by them.
_MOST_LABELS = 3


def class_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], **layout: Any
) -> ClassifierFigure:
    """A figure with panels for each score and segment, whose axes are yet to be linked."""
    figure = ClassifierFigure(
        evaluation, shared, by_class=True, sharex=False, sharey=False, **layout
    )
    if evaluation.first.folds:
        figure.notes.append("The distributions pool the folds")
    return figure


def by_score(figure: ClassifierFigure) -> Iterator[tuple[Result, list[Series]]]:
    """Each score's result on all rows, with its series."""
    for whole in figure.evaluation.pooled:
        yield whole, [series for series in figure.series if series.result.model == whole.model]


def panels_of(own: Sequence[Series]) -> list[Axes]:
    """All the panels of these series."""
    return [panel for series in own for panel in series.panels]


def finish_score_axis(
    figure: ClassifierFigure, whole: Result, own: Sequence[Series], axis: ScoreAxis, span: Span
) -> None:
    """Put the panels of one score on its axis, and draw its threshold on them."""
    for series in own:
        draw_cutoff(series)
    show_axis(figure, whole, panels_of(own), axis, span)
    note_rows_outside(figure, whole, axis, span)


def class_name(result: Result, label: Hashable) -> str:
    """A class, with its size if there are too many classes for the subtitle to give it."""
    return f"{label} (n = {result.classes[label].cases:,})" if result.class_aucs else str(label)


def key_classes(figure: ClassifierFigure, handles: Mapping[Hashable, Any]) -> None:
    """Put classes in the legend, which gives their sizes only if all panels have the same."""
    evaluation = figure.evaluation
    is_one_sample = evaluation.same_rows and not evaluation.segments
    for label, handle in handles.items():
        figure.key(handle, class_name(evaluation.first, label) if is_one_sample else str(label))


def pile_shares(result: Result, axis: ScoreAxis) -> dict[Hashable, dict[float, float]]:
    """For each class, its share at each of the axis's piles."""
    return {
        label: {pile.at: pile.mass(tally) / tally.total for pile in axis.piles}
        for label, tally in result.classes.items()
        if len(tally)
    }


class Stem(NamedTuple):
    """One class's part of a pile."""

    share: float
    height: float
    color: Color


def draw_pile(
    figure: ClassifierFigure,
    panel: Axes,
    pile: Pile,
    stems: Sequence[Stem],
    limit: float = float("inf"),
) -> None:
    """Draw a point mass as labelled stems. One that would pass `limit` ends there, in an arrow."""
    tallest_first = sorted((stem for stem in stems if stem.share), key=lambda stem: -stem.share)
    for rank, (share, height, color) in enumerate(tallest_first):
        top, tip = height, "o"
        if abs(height) > limit:
            top, tip = (limit, "^") if height > 0 else (-limit, "v")
        style: dict[str, Any] = {"marker": tip, "markevery": [1], "solid_capstyle": "butt"}
        at = [pile.at, pile.at], [0, top]
        panel.plot(*at, color=color, linewidth=2.4, zorder=4, gid="point mass", **style)
        if rank < _MOST_LABELS:
            text = f"{captions.percent(share)} {_where(pile)}"
            figure.canvas.note(panel, text, (pile.at, top), color, leftwards=pile.at == 1)


def _where(pile: Pile) -> str:
    if pile.low == pile.high:
        return f"at {score_text(float(f'{pile.at:.7g}'))}"
    if pile.high - pile.low < 1e-4:
        return f"at about {pile.at:g}"
    return f"≤ {score_text(pile.high)}" if pile.at == pile.low else f"≥ {score_text(pile.low)}"
