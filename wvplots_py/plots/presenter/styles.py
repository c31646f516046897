"""The colour of each series of a classifier figure."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from wvplots_py.canvas import theme
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.plots.presenter.arrangement import Arrangement

#: The plots' defaults for a lone curve, which give way to the palette on an Axes already in use.
_USUAL_COLORS = "darkblue", "black"
_USUAL_PALETTE = "Dark2"
#: Of more classes than the first number, only as many as the second get a colour and a name.
_MOST_CLASSES, _SINGLED_OUT = 12, 6


def styles_of(
    evaluation: Evaluation,
    arrangement: Arrangement,
    palette: Palette,
    lone_color: Color,
    taken: int,
) -> dict[Result, Style]:
    """A score, segment or class keeps its colour in every panel. The first `taken` are in use."""
    groups = arrangement.groups(evaluation)
    together, apart = arrangement.per == "all", arrangement.per == "result"
    is_named = isinstance(palette, Mapping) and evaluation.first.model in palette
    is_given = not isinstance(palette, str) or palette != _USUAL_PALETTE
    is_joining = taken and lone_color in _USUAL_COLORS
    labels: Sequence[Hashable] = []
    label_of: Callable[[Result], Hashable] = lambda result: result.model  # noqa: E731
    if arrangement.splits_classes(evaluation):
        labels, label_of = named_classes(evaluation), lambda result: result.label
    elif not together and any(len({result.segment for result in group}) > 1 for group in groups):
        labels, label_of = evaluation.segments, lambda result: result.segment
    elif not apart and (evaluation.is_list or is_named or is_joining or (together and is_given)):
        labels = evaluation.models
    styles = dict(zip(labels, theme.styles(palette, labels, taken), strict=True)) if labels else {}
    plain = (
        Style(theme.ink(0.25), marker="", weight=0.4) if labels else Style(theme.color(lone_color))
    )
    return {result: styles.get(label_of(result), plain) for group in groups for result in group}


def named_classes(evaluation: Evaluation) -> list[Hashable]:
    """The classes that a figure names: all, or of many, those that the first model ranks worst."""
    curves = {curve.label: curve for whole in evaluation.pooled[::-1] for curve in whole.curves}
    if len(curves) <= _MOST_CLASSES:
        return list(curves)
    worst = sorted(curves, key=lambda label: curves[label].sweep.auc)[:_SINGLED_OUT]
    return [label for label in curves if label in worst]
