"""The colour of each series of a classifier figure."""

from collections.abc import Hashable, Mapping

from wvplots_py.canvas import theme
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.plots.presenter.arrangement import Arrangement

#: The plots' defaults for a lone curve, which give way to the palette on an Axes already in use.
_USUAL_COLORS = "darkblue", "black"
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
    # Even a lone score takes its colour from the palette, if nothing else would give it one.
    wants_palette = (
        (isinstance(palette, Mapping) and evaluation.first.model in palette)
        or (taken and lone_color in _USUAL_COLORS)
        or (arrangement.per == "models" and not (isinstance(palette, str) and palette == "Dark2"))
    )
    if arrangement.splits_classes(evaluation):
        key, labels = "label", named_classes(evaluation)
    elif any(len({result.segment for result in group}) > 1 for group in groups):
        key, labels = "segment", evaluation.segments
    elif arrangement.per != "result" and (evaluation.is_list or wants_palette):
        key, labels = "model", evaluation.models
    else:
        return {result: Style(theme.color(lone_color)) for group in groups for result in group}
    styles = dict(zip(labels, theme.styles(palette, labels, taken), strict=True))
    grey = Style(theme.ink(0.25), marker="", weight=0.4)
    return {result: styles.get(getattr(result, key), grey) for group in groups for result in group}


def named_classes(evaluation: Evaluation) -> list[Hashable]:
    """The classes that a figure names: all, or of many, those that the first model ranks worst."""
    curves = {curve.label: curve for whole in evaluation.wholes[::-1] for curve in whole.curves}
    if len(curves) <= _MOST_CLASSES:
        return list(curves)
    worst = sorted(curves, key=lambda label: curves[label].sweep.auc)[:_SINGLED_OUT]
    return [label for label in curves if label in worst]
