"""The scores of each class as a histogram before that of all rows."""

from collections.abc import Hashable
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.classes import evaluate_classes
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.classifier.class_panels import (
    class_name,
    count_name,
    finish_score_axis,
    limits_of,
    series_of,
)
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import bins as binning
from wvplots_py.stats.density import extent


@public
def ShadowHist(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    ncol: int = 1,
    monochrome: bool = False,
    fillcolor: Color = "darkblue",
    bins: int = 30,
    binwidth: float | None = None,
    truth_target: Any = None,
    bounds: Bounds = "auto",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """A histogram per class, each in front of the shadow of all rows.

    R calls `truth_var` ``condvar``.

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
    evaluation = evaluate_classes(frame, xvar, truth_var, truth_target, shared)
    size = len(evaluation.first.classes)
    block = facets(size, ncol if len(evaluation.shown) == 1 else size)
    up = count_name(evaluation.first)
    figure = ClassifierFigure(evaluation, shared, y=up, block=block, ncol=ncol, by_class=True)
    for whole in evaluation.pooled:
        edges = bin_edges(whole, bins, binwidth, bounds)
        for series in series_of(figure, whole):
            classes = series.result.classes
            heights = {label: binning.histogram(tally, edges) for label, tally in classes.items()}
            total = np.sum(list(heights.values()), axis=0)
            for (label, own), panel in zip(heights.items(), series.panels, strict=True):
                fill = theme.color(fillcolor) if monochrome else figure.class_styles[label].color
                draw_shadowed(panel, edges, own, total, fill)
                figure.canvas.head(
                    panel, f"{whole.names.truth}: {class_name(series.result, label)}"
                )
            series.data = bin_table(edges, heights).assign(total=np.tile(total, size))
        finish_score_axis(figure, whole, (edges[0], edges[-1]))
    for panel in figure.panels:
        marks.count_axis(panel)
    return figure.finish(title, "Score histogram by class")


def bin_edges(whole: Result, bins: int, binwidth: float | None, bounds: Bounds) -> Array:
    """Bins for all the classes together; one per grade, if the score has grades."""
    span = extent(list(whole.classes.values()))
    if whole.names.grades:
        return binning.centred_edges(span, bins, binwidth or 1)
    return binning.bounded_edges(span, bins, binwidth, limits_of(whole, bounds))


def draw_shadowed(panel: Axes, edges: Array, own: Array, total: Any, fill: Color) -> None:
    """One class's histogram before that of all rows."""
    marks.histogram(panel, edges, total, theme.ink(0.16), gid="shadow")
    marks.histogram(panel, edges, own, fill)


def bin_table(edges: Array, heights: dict[Hashable, Array]) -> pd.DataFrame:
    ends = {"left": edges[:-1], "right": edges[1:]}
    return stacked(
        "class", {key: pd.DataFrame({**ends, "count": own}) for key, own in heights.items()}
    )
