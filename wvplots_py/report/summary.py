"""The four headline plots as one figure."""

from collections.abc import Hashable
from typing import Any

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette, Style
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import classes_in, sweep_of
from wvplots_py.plots import captions, densities, histograms, lines, parts, roc, thresholds
from wvplots_py.plots.class_parts import ClassSummary
from wvplots_py.public import public
from wvplots_py.stats.bins import histogram
from wvplots_py.stats.curves import threshold_curves
from wvplots_py.stats.sweep import Direction

_METRICS = ("sensitivity", "specificity")


@public
def SummaryPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    bounds: Bounds = "auto",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The ROC curve, the threshold metrics, the densities and the shadow histograms in one figure.

    With `by`, the ROC panel has a curve per segment and the others show all rows. ``data`` is the
    ROC curve. The other arguments are as in `ROCPlot` and `DoubleDensityPlot`.
    """
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    classes, summary = classes_in(sweep), parts.Summary(sweep, threshold)
    looks = ClassSummary(classes, None, palette)
    shapes = densities.class_shapes(classes, bounds, classes)
    edges = histograms.bin_edges(classes, 30, None, bounds)
    span = densities.shape_span(classes, list(shapes.values()))
    # The ROC curve and the densities each span the two rows of the panels beside them.
    cells = [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1), (3, 1)]
    canvas = Canvas(ax, Grid(cells, [1, 1.2], [1] * 4, gap=1.2, tall={0, 3}), (9.4, 8.4))
    curve, *metrics, density, first, second = canvas.axes

    tables = {}
    for one in summary.series("darkblue", "tab10"):
        line, tables[one.label] = roc.draw_roc(curve, one.sweep, one.style, threshold)
        parts.name_segment(canvas, one, line)
    lines.diagonal(curve)
    curve.set(xlim=parts.UNIT, ylim=parts.UNIT, xlabel=roc.AXES[0], ylabel=roc.AXES[1])
    canvas.head(curve, "A. ROC curve")

    points = threshold_curves(sweep, _METRICS)
    for panel, metric, letter in zip(metrics, _METRICS, ("B. ", ""), strict=True):
        thresholds.draw_steps(panel, sweep, points, metric, span, Style(theme.ink()))
        panel.set_ylim(-0.03, 1.03)
        canvas.head(panel, letter + captions.metric_name(metric))

    for label, handle in densities.draw_shapes(density, shapes, looks.styles).items():
        canvas.key(handle, f"{sweep.names.truth}: {label}")
    density.set_ylabel(densities.scale_heights(density, list(shapes.values()), span))
    canvas.head(density, "C. Score in each class")

    heights = {label: histogram(tally, edges) for label, tally in classes.tallies.items()}
    second.sharey(first)
    for panel, (label, own), letter in zip(
        (first, second), heights.items(), ("D. ", ""), strict=True
    ):
        histograms.draw_shadowed(
            panel, edges, own, sum(heights.values()), looks.styles[label].color
        )
        panel.set_ylabel(looks.count_name)
        canvas.head(panel, f"{letter}{sweep.names.truth}: {label}")
    marks.count_axis(first)

    for panel in (*metrics, density, first, second):
        parts.score_axis(
            canvas,
            sweep.names,
            (edges[0], edges[-1]) if panel in (first, second) else span,
            panels=[panel],
        )
        if threshold is not None:
            lines.cutoff_line(panel, sweep.names.value(threshold))
    for upper, lower, name in ((metrics[0], metrics[1], "Threshold on "), (first, second, "")):
        upper.tick_params(labelbottom=False)
        lower.set_xlabel(name + sweep.names.score)
    density.set_xlabel(sweep.names.score)
    summary.below.append(
        captions.off_axis(parts.count_outside(list(classes.tallies.values()), span))
    )
    return summary.finish(
        canvas, title or f"How well {sweep.names.score} ranks {sweep.names.truth}", tables
    )
