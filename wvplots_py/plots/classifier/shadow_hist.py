"""The scores of each class as a histogram before that of all rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate_groups
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.bins import MAX_BINS
from wvplots_py.geometry.histograms import Histogram, summed
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers import class_panels
from wvplots_py.plots.layers.class_bars import CountScale, count_classes, count_name, draw_bars
from wvplots_py.plots.layers.point_masses import measure_point_masses
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series, panels_of
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: More segments than this, each with its classes in a row, would make a strip and not a page.
_MOST_ROWS = 4
#: A rescaled shadow is cut off at this many times the class's own height.
_TALLEST_SHADOW = 2.5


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

    If a class has under 15% of the rows, each panel gets its own count axis, and the shadow is
    scaled to the class's size. A point mass is a stem with its share. R calls `truth_var`
    ``condvar``.

    Parameters
    ----------
    ncol
        Panels in a row. With `by` or several scores it counts sets of classes, and 1 leaves the
        arrangement open: a column for each score, and segments wrapped into the shape of a page.
    monochrome
        Fill every class with `fillcolor`, rather than each with a colour of `palette`.
    fillcolor
        The colour of all bars, with `monochrome`.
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
        each one's AUC against the rest, ``neighbor_aucs`` that of each (lower, higher)
        pair along the axis, and ``class_sizes`` their sizes.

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
    evaluation = evaluate_groups(frame, xvar, truth_var, truth_target, shared)
    figure = class_panels.class_figure(evaluation, shared, _arrangement(evaluation, ncol))
    axes = shared_axes(evaluation.wholes, shared["xscale"], bounds, linear=binwidth is not None)
    measure_point_masses(figure, axes)
    looks: Any = {"bins": bins, "width": binwidth, "fill": fill if monochrome else None}
    class_panels.draw_each_score(figure, axes, partial(draw_histograms, figure, **looks))
    return figure.finish(title, class_panels.class_title(evaluation))


def _arrangement(evaluation: Evaluation, ncol: int) -> Arrangement:
    """The panels of one set of classes, and the number of sets in a row."""
    count, sets = len(evaluation.first.classes), len(evaluation.shown)
    block, stack = facets(count, ncol if sets == 1 else count), replace(facets(count, 1), gap=0.3)
    if ncol == 1 and (scores := len(evaluation.models)) > 1:
        block, ncol = stack, min(scores, 4)
    elif ncol == 1 and sets > _MOST_ROWS:
        block, ncol = stack, len(facets(sets * count).widths)
    return Arrangement("result", block, ncol, share="")


def draw_histograms(
    figure: ClassifierFigure,
    own: Sequence[Series],
    axis: ScoreAxis,
    bins: int = 30,
    width: float | None = None,
    fill: Color | None = None,
    prefix: str = "",
) -> Span:
    """Draw each class of one score's series before its shadow, and return the scores to show.

    The first panel's heading starts with the `prefix`.
    """
    edges = axis.edges(bins, width)
    groups, by_class = count_classes(figure, own, axis, edges)
    for group in groups:
        totals = {series: summed(list(classes.values())) for series, classes in group.items()}
        parts = [part for classes in group.values() for part in classes.values()]
        common = CountScale.of(parts, list(totals.values()))
        for series, classes in group.items():
            draw_cutoffs(series, axis)
            total, bars, tables = totals[series], {}, {}
            for (label, part), panel in zip(classes.items(), series.panels, strict=True):
                size, scale = _rescaled(part, total) if by_class else (1, common)
                _draw_shadow(panel, total, size, scale)
                color = fill or figure.class_styles[label].color
                bars[label] = draw_bars(figure, panel, part, color, scale)
                tables[label] = part.table(total=total.masses)
                if by_class:
                    _fit_counts(figure, own[0].result, [panel], scale)
            series.data = stacked("class", tables)
            # Other headings may need the room, and then colours will do.
            is_headed = fill or (len(own) == 1 and len(figure.evaluation.shown) <= _MOST_ROWS)
            _name_classes(figure, series, bars, prefix, is_headed=bool(is_headed))
        if not by_class:
            _fit_counts(figure, own[0].result, panels_of(group), common)
    figure.notes.append("Grey: all rows, scaled to each class" if by_class else "Grey: all rows")
    return axis.with_point_masses((float(edges[0]), float(edges[-1])))


def _name_classes(
    figure: ClassifierFigure, series: Series, bars: dict[Any, Any], prefix: str, *, is_headed: bool
) -> None:
    """Name the `bars` of each class: over their panel, or else in the legend."""
    for label, panel in zip(bars, series.panels, strict=True):
        if is_headed:
            name = f"{prefix if panel is series.panel else ''}{series.result.names.truth}: {label}"
            figure.canvas.head(panel, name, *class_panels.class_size(figure, series, label))
        else:
            class_panels.name_class(figure, series, label, bars[label], None)
            for area in panel.collections:  # in a narrow panel, gaps would wash the bars out
                area.set_linewidth(0)


def _fit_counts(
    figure: ClassifierFigure, result: Result, panels: list[Axes], scale: CountScale
) -> None:
    figure.canvas.link(panels, "y", count_name(result))
    marks.count_axis(panels[0])
    panels[0].set_ylim(0, 1.07 * scale.top)


def _rescaled(part: Histogram, total: Histogram) -> tuple[float, CountScale]:
    """A class's share of all rows, and its own scale, with room for a shadow of that size."""
    size, scale = part.total / total.total, CountScale.of([part])
    shadow = min(size * total.counts.max(), _TALLEST_SHADOW * scale.bars)
    return size, scale._replace(bars=max(scale.bars, shadow))


def _draw_shadow(panel: Axes, total: Histogram, size: float, scale: CountScale) -> None:
    """Draw `size` times the histogram of all rows, behind anything that is written on the panel."""
    grey = theme.ink(0.16)
    for tie, mass in total.point_masses.items():
        style: dict[str, Any] = {"linewidth": 6, "solid_capstyle": "butt", "zorder": 0.9}
        panel.plot([tie.at] * 2, [0, scale.length(size * mass)], color=grey, **style)
    marks.histogram(panel, total.edges, size * total.counts, grey, gid="shadow").set_zorder(0.9)
