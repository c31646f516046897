"""The x axis of the plots that have the score along it."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from wvplots_py.canvas import marks
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.series import Series
from wvplots_py.stats.density import Span


def fit_score_axis(
    figure: ClassifierFigure, whole: Result, panels: Sequence[Axes], span: Span
) -> Span:
    """Fit the panels of one score to `span`, name any grades on them, and return the limits."""
    for panel in panels:
        if whole.names.grades:
            figure.canvas.categories(panel.xaxis, whole.names.grades)
        else:
            panel.set_xlim(marks.padded(*span, 0.015))
    return panels[0].get_xlim()


def note_rows_outside(figure: ClassifierFigure, whole: Result, span: Span) -> None:
    """Say how many rows the axis leaves out, if any."""
    slack = 1e-8 * (span[1] - span[0])
    low, high = span[0] - slack, span[1] + slack
    tallies = whole.classes.values()
    count = sum(
        tally.cases_outside(tally.rank(low), tally.rank(high, "right")) for tally in tallies
    )
    figure.notes.append(captions.off_axis(count))


def draw_cutoff(series: Series, panels: Sequence[Axes] = ()) -> None:
    """Draw the threshold, if there is one, as a line across the series' panels."""
    if series.result.cutoff is not None:
        for panel in panels or series.panels:
            line = lines.cutoff_line(panel, series.result.cutoff)
            series.threshold_handle = series.threshold_handle or line
