"""What the plots of each class's scores share."""

from collections.abc import Hashable

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.score_axis import draw_cutoff, fit_score_axis, note_rows_outside
from wvplots_py.plots.classifier.series import Series
from wvplots_py.stats.density import Span, extent


def limits_of(whole: Result, bounds: Bounds) -> Span | None:
    """The limits that `bounds` sets on a score."""
    return resolve_bounds(bounds, extent(list(whole.classes.values())), whole.names.score)


def class_name(result: Result, label: Hashable) -> str:
    """A class, with its size and AUC when the subtitle cannot hold them."""
    if label not in result.class_aucs:
        return str(label)
    auc = captions.share(result.class_aucs[label])
    return f"{label} (n = {result.classes[label].cases:,}, AUC = {auc})"


def count_name(result: Result) -> str:
    """What the height of a bar is."""
    return "Weighted count" if any(tally.weighted for tally in result.classes.values()) else "Count"


def series_of(figure: ClassifierFigure, whole: Result) -> list[Series]:
    """The series of one score."""
    return [series for series in figure.series if series.result.model == whole.model]


def finish_score_axis(figure: ClassifierFigure, whole: Result, span: Span) -> None:
    """Fit and name the x axes of one score's panels, and draw its threshold on them."""
    own = series_of(figure, whole)
    panels = [panel for series in own for panel in series.panels]
    fit_score_axis(figure, whole, panels, span)
    note_rows_outside(figure, whole, span)
    for series in own:
        draw_cutoff(series)
    figure.label_x(panels, whole.names.score)
