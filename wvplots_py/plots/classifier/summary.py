"""The four headline plots as one figure."""

from typing import Any, Unpack

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.inputs.options import Bounds
from wvplots_py.metrics import registry
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.classifier.double_density import draw_densities
from wvplots_py.plots.classifier.shadow_hist import draw_histograms
from wvplots_py.plots.layers import score_axis
from wvplots_py.plots.layers.roc import AXES, draw_roc
from wvplots_py.plots.layers.threshold_curves import draw_steps, fit_values
from wvplots_py.plots.presenter import captions, lines, words
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import UNIT, ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

_METRICS = ("sensitivity", "specificity")
#: The ROC curve and the densities each span the two rows of the panels beside them.
_SQUARE = Grid(
    [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1), (3, 1)], [1, 1.2], [1] * 4, gap=0.9, tall={0, 3}
)
#: Several scores get a row each, so that the panels to compare stand in a column.
_ROW = Grid([(0, 0), (0, 1), (1, 1), (0, 2), (0, 3), (1, 3)], [1] * 4, [1, 1], gap=0.9, tall={0, 3})


@public
def SummaryPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bounds: Bounds = "auto",
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The ROC curve, the threshold metrics, the densities and the shadow histograms in one figure.

    Several scores get a row of panels each. With `by`, the ROC panel has a curve per segment, and
    the others show all rows. `xscale` is that of the score, and leaves the ROC curve as it is.

    Returns
    -------
    Plot
        ``data`` is the ROC curve, with a row per threshold drawn: ``threshold``, ``tp``, ``fp``,
        ``tn``, ``fn``, ``false_positive_rate`` and ``true_positive_rate``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> SummaryPlot(frame, "score", "sick", threshold=0.4)
    <Plot with 6 panels, AUC 0.7778>
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    block = _SQUARE if len(evaluation.models) == 1 else _ROW
    arrangement = Arrangement("score", block, 1, (9.4, 8.4), (14.0, 3.6), share="")
    # Panel B has the rates of all rows at a threshold, but not those of each segment.
    rates = _METRICS if evaluation.segments else ()
    figure = ClassifierFigure(evaluation, shared, arrangement, rates=rates)
    # The palette's first two colours are the classes', so no ROC curve may take them.
    segments = evaluation.segments
    styles = dict(zip(segments, theme.styles(shared["palette"], segments, 2), strict=True))
    for series in figure.series:
        series.style = styles.get(series.result.segment, Style(theme.color("darkblue")))
        draw_roc(series)
    for group in figure.groups:
        whole, (curve, *panels) = evaluation.whole_of(group[0].result), group[0].panels
        lines.diagonal(curve)
        curve.set(xlim=UNIT, ylim=UNIT, xlabel=AXES[0], ylabel=AXES[1])
        lines.percent_axes(curve)
        figure.canvas.head(curve, "A. ROC curve")
        axis = score_axis.axis_of([whole], shared["xscale"], bounds)
        _draw_score_panels(figure, whole, panels, axis)
    if evaluation.segments:
        figure.notes.append("B, C and D show all rows")
    scores = evaluation.first.model if len(evaluation.models) == 1 else "each score"
    return figure.finish(title, f"How well {scores} ranks {words.outcome_name(evaluation.first)}")


def _draw_score_panels(
    figure: ClassifierFigure, whole: Result, panels: list[Any], axis: ScoreAxis
) -> None:
    """Panels B, C and D, each drawn as by its own plot."""
    metrics, density, histograms = (
        Series(whole, Style(theme.ink()), tuple(own), {})
        for own in (panels[:2], panels[2:3], panels[3:])
    )
    rates = [registry.metric(name) for name in _METRICS]
    draw_steps(figure, metrics, rates, axis, with_values=True)
    score_axis.draw_cutoffs(metrics)
    for panel, rate in zip(metrics.panels, rates, strict=True):
        panel.set_ylabel(captions.sentence(rate.words))
        fit_values([panel], [rate])
    for series, heading, short in (
        (metrics, "B. Rates by threshold", "B. Rates"),
        (density, "C. Score in each class", "C. By class"),
        (histograms, "D. Counts", "D. Counts"),
    ):
        figure.canvas.head(series.panel, heading)
        figure.canvas.short[heading] = short
    thresholds = score_axis.threshold_label(figure, [whole], axis.scale)
    if len(figure.groups) == 1:  # it may be drawn in a journal's column, with tiny panels
        figure.canvas.short[axis.scale.label(thresholds)] = "Threshold"
        figure.canvas.short[axis.scale.label(whole.model)] = str(whole.model)
    for series, span, name in (
        (metrics, axis.span, thresholds),
        (density, draw_densities(figure, [density], axis, with_sizes=False), whole.model),
        (histograms, draw_histograms(figure, [histograms], axis, prefix="D. "), whole.model),
    ):
        score_axis.show_axis(figure, {whole: axis}, series.panels, span, name)
    score_axis.describe_axis(figure, whole, axis, axis.span)
