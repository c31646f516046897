"""The scores of each class as histograms."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import Classes, classes_of
from wvplots_py.plots.class_parts import ClassSummary, limits_of
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import extent
from wvplots_py.stats.smoothers import Cells, loess
from wvplots_py.stats.sweep import Direction


@public
def ShadowHist(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    ncol: int = 1,
    monochrome: bool = False,
    palette: Palette = "Dark2",
    fillcolor: Color = "darkblue",
    bins: int = 30,
    binwidth: float | None = None,
    truth_target: Any = None,
    bounds: Bounds = "auto",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """A histogram per class, each in front of the shadow of all rows.

    The arguments not listed here are as in `DoubleDensityPlot`. R calls `truth_var` ``condvar``.

    Parameters
    ----------
    ncol
        Panels in a row; with `by`, segments in a row, each with its classes side by side.
    monochrome
        Fill every class with `fillcolor`, rather than each with a colour of `palette`.
    bins, binwidth
        The number of bins, or else their width. They are (low, high], and stay within `bounds`.
    """
    ncol, bins = options.whole("ncol", ncol), options.whole("bins", bins, 1, binning.MAX_BINS)
    binwidth = None if binwidth is None else options.positive("binwidth", binwidth)
    classes = classes_of(
        frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by)
    )
    edges = bin_edges(classes, bins, binwidth, bounds)
    summary, size = ClassSummary(classes, threshold, palette), len(classes.tallies)

    grid = facets(size * len(summary.parts), ncol * (size if classes.segments else 1))
    canvas, tables = Canvas(ax, grid, sharex=True, sharey=True), {}
    panels = iter(canvas.axes)
    for key, part in summary.parts.items():
        heights = {label: binning.histogram(tally, edges) for label, tally in part.tallies.items()}
        total = np.sum(list(heights.values()), axis=0)
        for (label, own), panel in zip(heights.items(), panels, strict=False):
            fill = theme.color(fillcolor) if monochrome else summary.styles[label].color
            draw_shadowed(panel, edges, own, total, fill)
            heading = f"{classes.names.truth}: {summary.class_name(label, part)}"
            first = label == next(iter(heights))
            canvas.head(panel, f"{summary.segment_name(key) * first}\n{heading}".lstrip())
        tables[key] = _bin_table(edges, heights).assign(total=np.tile(total, size))
    marks.count_axis(canvas.ax)
    canvas.label(classes.names.score, summary.count_name)
    return summary.finish(
        canvas, title or "Score histogram by class", tables, (edges[0], edges[-1])
    )


@public
def DoubleHistogramPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    breaks: int | Sequence[float] = 40,
    truth_target: Any = None,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Histograms of the classes hanging below and standing above zero, with smoothed counts.

    `breaks` is roughly the number of bins, which get round edges, or the edges themselves. The
    dotted line smooths the signed sum. The other arguments are as in `DoubleDensityPlot`.
    """
    classes = classes_of(
        frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by)
    )
    edges = _break_edges(classes, breaks)
    centres = (edges[1:] + edges[:-1]) / 2
    summary = ClassSummary(classes, threshold, palette)
    canvas, tables = summary.panel_per_segment(ax), {}
    for panel, (key, part) in zip(canvas.axes, summary.parts.items(), strict=True):
        heights, smooths = {}, []
        for place, (label, tally) in enumerate(part.tallies.items()):
            sign, style = 1 if place % 2 else -1, summary.styles[label]
            own = binning.histogram(tally, edges)
            smooth = _smooth_counts(centres, own).clip(0)
            heights[label] = sign * own
            smooths.append(sign * smooth * own.sum() / (smooth.sum() or 1))
            bars = marks.histogram(panel, edges, sign * own, style.color, alpha=0.5)
            (line,) = panel.plot(centres, smooths[-1], gid="smooth", **style.line)
            canvas.key((bars, line), summary.class_name(label))
        net = _smooth_counts(centres, np.sum(list(heights.values()), axis=0))
        (line,) = panel.plot(centres, net, ":", color=theme.ink(), gid="net")
        canvas.key(line, "Above minus below")
        panel.axhline(0, color=theme.ink(0.5), linewidth=0.8)
        extra = {"smooth": np.concatenate(smooths), "net": np.tile(net, len(heights))}
        tables[key] = _bin_table(edges, heights).assign(**extra)
    marks.count_axis(canvas.ax, mirrored=True)
    canvas.label(classes.names.score, summary.count_name)
    return summary.finish(
        canvas, title or "Score histograms by class", tables, (edges[0], edges[-1])
    )


def bin_edges(classes: Classes, bins: int, binwidth: float | None, bounds: Bounds) -> Array:
    """Bins for all the classes together; one per grade, if the score has grades."""
    span = extent(list(classes.tallies.values()))
    if classes.names.grades:
        return binning.centred_edges(span, bins, binwidth or 1)
    return binning.bounded_edges(span, bins, binwidth, limits_of(classes, bounds))


def draw_shadowed(panel: Axes, edges: Array, own: Array, total: Any, fill: Color) -> None:
    """One class's histogram before that of all rows."""
    marks.histogram(panel, edges, total, theme.ink(0.16), gid="shadow")
    marks.histogram(panel, edges, own, fill)


def _break_edges(classes: Classes, breaks: Any) -> Array:
    if np.ndim(breaks):
        edges = np.asarray(breaks, float)
        if len(edges) < 2 or not np.isfinite(edges).all() or not (np.diff(edges) > 0).all():
            raise ValueError(
                f"breaks must be a number of bins, or increasing edges; got {breaks!r}."
            )
        binning.limit_bins(len(edges) - 1)
        return edges
    count = options.whole("breaks", breaks, 1, binning.MAX_BINS)
    span = extent(list(classes.tallies.values()))
    return (
        binning.centred_edges(span, count, 1)
        if classes.names.grades
        else binning.round_edges(span, count)
    )


def _smooth_counts(centres: Array, heights: Array) -> Array:
    cells = Cells(centres, heights.astype(float), np.ones(len(centres), int))
    at = centres if len(centres) <= 200 else np.linspace(centres[0], centres[-1], 200)
    return np.interp(centres, at, loess(cells, at).y)


def _bin_table(edges: Array, heights: dict[Hashable, Array]) -> pd.DataFrame:
    ends = {"left": edges[:-1], "right": edges[1:]}
    return stacked(
        "class", {key: pd.DataFrame({**ends, "count": own}) for key, own in heights.items()}
    )
