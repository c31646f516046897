"""The four headline plots as one figure."""

from typing import Any, Unpack

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier import double_density, shadow_hist
from wvplots_py.plots.classifier.class_panels import count_name
from wvplots_py.plots.classifier.figure import UNIT, ClassifierFigure
from wvplots_py.plots.classifier.roc_layers import AXES, draw_roc
from wvplots_py.plots.classifier.score_axis import draw_cutoff, fit_score_axis, note_rows_outside
from wvplots_py.plots.classifier.series import Series
from wvplots_py.plots.classifier.threshold import draw_steps
from wvplots_py.public import public
from wvplots_py.stats.bins import histogram

_METRICS = ("sensitivity", "specificity")
#: The ROC curve and the densities each span the two rows of the panels beside them.
_BLOCK = Grid(
    [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1), (3, 1)], [1, 1.2], [1] * 4, gap=1.2, tall={0, 3}
)


@public
def SummaryPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bounds: Bounds = "auto",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The ROC curve, the threshold metrics, the densities and the shadow histograms in one figure.

    With `by`, the ROC panel has a curve per segment and the others show all rows. ``data`` is the
    ROC curve.
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(
        evaluation,
        shared,
        apart=["model"],
        block=_BLOCK,
        ncol=1,
        size=(9.4, 8.4),
        sharex=False,
        sharey=False,
    )
    for series in figure.series:
        draw_roc(series)
    for group in figure.groups:
        whole = evaluation.results[group[0].result.model, None]
        _draw_block(figure, Series(whole, Style(theme.ink()), group[0].panels, {}), bounds)
    names = evaluation.first.names
    return figure.finish(title, f"How well {names.score} ranks {names.truth}")


def _draw_block(figure: ClassifierFigure, series: Series, bounds: Bounds) -> None:
    whole, canvas, names = series.result, figure.canvas, series.result.names
    shapes = double_density.class_shapes(whole, bounds, whole)
    edges = shadow_hist.bin_edges(whole, 30, None, bounds)
    span = double_density.shape_span(whole, list(shapes.values()))
    curve, *metrics, density, first, second = series.panels

    lines.diagonal(curve)
    curve.set(xlim=UNIT, ylim=UNIT, xlabel=AXES[0], ylabel=AXES[1])
    canvas.head(curve, "A. ROC curve")

    for panel, metric, letter in zip(metrics, _METRICS, ("B. ", ""), strict=True):
        draw_steps(series, panel, _METRICS, metric, span)
        panel.set_ylim(-0.03, 1.03)
        canvas.head(panel, letter + captions.metric_name(metric))

    for label, handle in double_density.draw_shapes(density, shapes, figure.class_styles).items():
        figure.key(handle, f"{names.truth}: {label}")
    density.set_ylabel(double_density.scale_heights(density, list(shapes.values()), span))
    canvas.head(density, "C. Score in each class")

    heights = {label: histogram(tally, edges) for label, tally in whole.classes.items()}
    second.sharey(first)
    for panel, (label, own), letter in zip(
        (first, second), heights.items(), ("D. ", ""), strict=True
    ):
        color = figure.class_styles[label].color
        shadow_hist.draw_shadowed(panel, edges, own, sum(heights.values()), color)
        panel.set_ylabel(count_name(whole))
        canvas.head(panel, f"{letter}{names.truth}: {label}")
    marks.count_axis(first)

    fit_score_axis(figure, whole, [*metrics, density], span)
    fit_score_axis(figure, whole, [first, second], (edges[0], edges[-1]))
    draw_cutoff(series, series.panels[1:])
    for upper, lower, name in ((metrics[0], metrics[1], "Threshold on "), (first, second, "")):
        upper.tick_params(labelbottom=False)
        lower.set_xlabel(name + names.score)
    density.set_xlabel(names.score)
    note_rows_outside(figure, whole, span)
