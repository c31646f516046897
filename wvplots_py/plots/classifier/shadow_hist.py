"""The scores of each class as a histogram before that of all rows."""

from collections.abc import Hashable, Sequence
from typing import Any, Unpack

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.classes import evaluate_classes
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.bins import MAX_BINS
from wvplots_py.geometry.histograms import Histogram, summed
from wvplots_py.geometry.score_axis import Bins, ScoreAxis
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.class_bars import (
    count_classes,
    count_name,
    draw_bars,
    need_own_scales,
    pile_labels,
    top_of,
)
from wvplots_py.plots.presenter.class_panels import (
    EACH_APART,
    by_score,
    class_figure,
    class_name,
    finish_score_axis,
    measure_piles,
    panels_of,
)
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.score_axis import axis_of
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: More segments than this, each with its classes in a row, would make a strip and not a page.
_MOST_ROWS = 4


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
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """A histogram per class, each in front of the shadow of all rows.

    If a class's bars would vanish, each panel gets its own count axis, and the shadow is scaled to
    the class's size. A heavy tie is a stem with its share. R calls `truth_var` ``condvar``.

    Parameters
    ----------
    ncol
        Panels in a row. With `by` or several scores it counts sets of classes, and 1 leaves the
        arrangement open: a column for each score, and segments wrapped into the shape of a page.
    monochrome, fillcolor
        Fill every class with `fillcolor`, rather than each with a colour of `palette`.
    bins
        About how many bins. They are (low, high], even on the axis, and stay within `bounds`.
    binwidth
        The bins' width instead, in the score's units. This needs a linear axis, and chooses one.
    truth_target
        A class to set against the rest. Without it, any number of classes will do.

    Returns
    -------
    Plot
        ``data`` has a row per class and bin, point mass or tail off the axis: ``class``, ``left``,
        ``right``, ``count``, the ``height`` drawn, and the ``total`` of all classes. ``stats`` has
        each class's ``point_masses`` as {score: share}. With more than two classes, ``aucs`` has
        each one's AUC against the rest, and ``class_sizes`` their sizes.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ShadowHist(frame, "score", "sick", bins=5)
    <Plot with 2 panels, AUC 0.7778>
    """
    ncol, bins = options.whole("ncol", ncol), options.whole("bins", bins, 1, MAX_BINS)
    if binwidth is not None:
        binwidth = options.positive("binwidth", binwidth)
        if shared["xscale"] in ("log", "logit"):
            raise ValueError("binwidth= needs a linear axis. With this xscale=, give bins=.")
    fill = theme.color(fillcolor)
    evaluation = evaluate_classes(frame, xvar, truth_var, truth_target, shared)
    figure = class_figure(evaluation, shared, _arrangement(evaluation, ncol))
    xscale, linear = shared["xscale"], binwidth is not None
    for score in by_score(figure, lambda whole: axis_of([whole], xscale, bounds, linear=linear)):
        binned = score.axis.bins(bins, binwidth)
        draw_histograms(figure, score.series, score.axis, binned, fill if monochrome else None)
        measure_piles(figure, score)
        finish_score_axis(figure, score, score.axis.with_piles(binned.span))
    return figure.finish(title, "Score histogram by class")


def _arrangement(evaluation: Evaluation, ncol: int) -> Arrangement:
    """The panels of one set of classes, and the number of sets in a row."""
    count, sets = len(evaluation.first.classes), len(evaluation.shown)
    if sets == 1:
        return EACH_APART._replace(block=facets(count, ncol))
    if ncol == 1 and len(evaluation.models) > 1:
        return EACH_APART._replace(block=facets(count, 1), ncol=min(len(evaluation.models), 4))
    if ncol == 1 and sets > _MOST_ROWS:
        return EACH_APART._replace(block=facets(count, 1), ncol=len(facets(sets * count).widths))
    return EACH_APART._replace(block=facets(count, count), ncol=ncol)


def draw_histograms(
    figure: ClassifierFigure,
    own: Sequence[Series],
    axis: ScoreAxis,
    bins: Bins,
    fill: Color | None = None,
) -> None:
    """Draw the classes of one score's series, each on its panel before the shadow of all rows."""
    counted = [count_classes(figure, series, axis, bins) for series in own]
    totals = [summed(list(classes.values())) for classes in counted]
    own_scales = need_own_scales(axis, counted, [total.tallest for total in totals])
    name, top = count_name(own[0].result), top_of(totals)
    for series, classes, total in zip(own, counted, totals, strict=True):
        for (label, part), panel in zip(classes.items(), series.panels, strict=True):
            size = part.total / total.total if own_scales else 1
            if own_scales:
                top = top_of([part], size * total.tallest)
                _count_axis(figure, [panel], name, top)
            _draw_shadow(panel, total, size, top)
            draw_bars(panel, part, fill or figure.class_styles[label].color, top)
            truth = series.result.names.truth
            heading = f"{truth}: {class_name(series.result, label)}"
            full = captions.facts(heading, *pile_labels(part).values())
            figure.canvas.head(panel, full, heading, f"{truth}: {label}")
        series.data = _table(classes, total)
    if own_scales:
        figure.notes += ["Each class on its own scale", "Grey: all rows, rescaled"]
    else:
        figure.notes.append("Grey: all rows")
        _count_axis(figure, panels_of(own), name, top)


def _draw_shadow(panel: Axes, total: Histogram, size: float, limit: float) -> None:
    grey = theme.ink(0.16)
    for pile, mass in total.piles.items():
        style: dict[str, Any] = {"linewidth": 7, "solid_capstyle": "butt", "zorder": 1}
        panel.plot([pile.at] * 2, [0, min(size * mass, limit)], color=grey, **style)
    marks.histogram(panel, total.bins.edges, size * total.heights, grey, gid="shadow")


def _count_axis(figure: ClassifierFigure, panels: Sequence[Axes], name: str, top: float) -> None:
    figure.link(panels, "y", name)
    marks.count_axis(panels[0])
    panels[0].set_ylim(0, 1.07 * top)


def _table(classes: dict[Hashable, Histogram], total: Histogram) -> pd.DataFrame:
    everyone = total.masses
    return stacked("class", {label: part.table(total=everyone) for label, part in classes.items()})
