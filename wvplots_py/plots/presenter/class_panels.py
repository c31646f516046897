"""What the plots of each class's scores share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.text import Annotation

from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.scales import score_text
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.ties import Pile
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.score_axis import draw_cutoff, note_rows_outside, show_axis
from wvplots_py.plots.presenter.series import Series

#: The most shares that are written at each end of a panel.
_MOST_LABELS = 3
#: The least height of a panel that has them, in units of their font size.
_LEAST_LINES = 5
EACH_APART = Arrangement("result", share="")


def class_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], arrangement: Arrangement = EACH_APART
) -> ClassifierFigure:
    """A figure with panels for each score and segment, whose axes are yet to be linked."""
    figure = ClassifierFigure(evaluation, shared, arrangement)
    if evaluation.first.folds:
        figure.notes.append("The distributions pool the folds")
    return figure


class ScorePanels(NamedTuple):
    """One score's result on all rows, its series, and the axis that they are drawn on."""

    whole: Result
    series: list[Series]
    axis: ScoreAxis
    name: Hashable  #: that of the axis


def by_score(figure: ClassifierFigure, fit: Callable[[Result], ScoreAxis]) -> list[ScorePanels]:
    """The panels of each score, with the axis that `fit` gives it."""
    axes = {whole: fit(whole) for whole in figure.evaluation.pooled}
    # Headings name several scores, so one label does for axes of one kind.
    alike = len(axes) > 1 and len({axis.scale.label("") for axis in axes.values()}) == 1
    return [
        ScorePanels(
            whole,
            [series for series in figure.series if series.result.model == whole.model],
            axis,
            "Score" if alike else whole.model,
        )
        for whole, axis in axes.items()
    ]


def panels_of(own: Sequence[Series]) -> list[Axes]:
    """All the panels of these series."""
    return [panel for series in own for panel in series.panels]


def finish_score_axis(figure: ClassifierFigure, score: ScorePanels, span: Span) -> None:
    """Put the panels of one score on its axis, and draw its threshold on them."""
    for series in score.series:
        draw_cutoff(series)
    show_axis(figure, score.whole, panels_of(score.series), score.axis, span, score.name)
    note_rows_outside(figure, score.whole, score.axis, span)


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


def pile_shares(result: Result, axis: ScoreAxis) -> dict[Hashable, dict[float, float]]:
    """For each class, its share at each of the axis's piles."""
    return {
        label: {pile.at: pile.mass(tally) / tally.total for pile in axis.piles}
        for label, tally in result.classes.items()
        if len(tally)
    }


def measure_piles(figure: ClassifierFigure, score: ScorePanels) -> None:
    """Add the ``point_masses`` to the `stats` of a score, and of each of its segments."""
    for result in figure.evaluation.results.values():
        if result.model == score.whole.model:
            figure.result_stats[result]["point_masses"] = pile_shares(result, score.axis)


def draw_stem(panel: Axes, pile: Pile, height: float, color: Color, limit: float = inf) -> None:
    """Draw one class's part of a pile. A stem that would pass `limit` ends there, in an arrow."""
    tip = "o"
    if abs(height) > limit:
        height, tip = (limit, "^") if height > 0 else (-limit, "v")
    style: dict[str, Any] = {"marker": tip, "markevery": [1], "solid_capstyle": "butt", "zorder": 4}
    panel.plot([pile.at] * 2, [0, height], color=color, linewidth=2.4, gid="point mass", **style)


class _PileLabel(Annotation):
    """In a panel of only a few lines it would hide the data, so it is left out."""

    def draw(self, renderer: Any) -> None:
        line = renderer.points_to_pixels(self.get_fontsize())
        if self.axes is not None and self.axes.bbox.height > _LEAST_LINES * line:
            super().draw(renderer)


def label_piles(
    panel: Axes, axis: ScoreAxis, labels: Sequence[tuple[Pile, str, Color]], *, below: bool = False
) -> None:
    """Write beside the stems, line by line from the panel's top or else from `below`."""
    middle, lines = axis.scale.forward(axis.span).mean(), {-1: 0, 1: 0}
    for pile, text, color in labels:
        side = -1 if axis.scale.forward(pile.at) > middle else 1
        if lines[side] < _MOST_LABELS:
            label = _PileLabel(
                text,
                (pile.at, 0 if below else 1),
                (0.7 * side, (0.3 + 1.2 * lines[side]) * (1 if below else -1)),
                xycoords=panel.get_xaxis_transform(),
                textcoords="offset fontsize",
                ha="left" if side > 0 else "right",
                va="bottom" if below else "top",
                color=color,
                fontsize="small",
                in_layout=False,
                zorder=6,
            )
            panel.add_artist(label).set_clip_on(False)
        lines[side] += 1


def pile_words(pile: Pile, share: float) -> str:
    """Such as "26.2% at 0" or "10.2% ≤ 0.001"."""
    if pile.low == pile.high:
        where = f"at {score_text(float(f'{pile.at:.7g}'))}"
    elif pile.high - pile.low < 1e-4:
        where = f"near {pile.at:g}"
    elif pile.at == pile.low:
        where = f"≤ {score_text(pile.high)}"
    else:
        where = f"≥ {score_text(pile.low)}"
    return f"{captions.percent(share)} {where}"
