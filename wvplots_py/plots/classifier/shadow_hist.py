"""The scores of each class as a histogram before that of all rows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate_groups
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.bins import MAX_BINS
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.histograms import Histogram, summed
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.inputs import options
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers.class_bars import (
    CountScale,
    count_classes,
    count_name,
    draw_bars,
    own_scales,
)
from wvplots_py.plots.layers.class_panels import (
    EACH_APART,
    class_figure,
    class_size,
    class_title,
    draw_each_score,
    name_class,
)
from wvplots_py.plots.layers.point_masses import measure_point_masses
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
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
    figure = class_figure(evaluation, shared, _arrangement(evaluation, ncol))

    def draw(own: Sequence[Series], axis: ScoreAxis) -> Span:
        measure_point_masses(figure, own[0].result.model, axis)
        edges = axis.edges(bins, binwidth)
        return draw_histograms(figure, own, axis, edges, fill if monochrome else None)

    axes = shared_axes(evaluation.pooled, shared["xscale"], bounds, linear=binwidth is not None)
    draw_each_score(figure, axes, draw)
    return figure.finish(title, class_title(evaluation))


def _arrangement(evaluation: Evaluation, ncol: int) -> Arrangement:
    """The panels of one set of classes, and the number of sets in a row."""
    count, sets = len(evaluation.first.classes), len(evaluation.shown)
    if sets == 1:
        return EACH_APART._replace(block=facets(count, ncol))
    stack = replace(facets(count, 1), gap=0.3)
    if ncol == 1 and (scores := len(evaluation.models)) > 1:
        return EACH_APART._replace(block=stack, ncol=min(scores, 4))
    if ncol == 1 and sets > _MOST_ROWS:
        return EACH_APART._replace(block=stack, ncol=len(facets(sets * count).widths))
    return EACH_APART._replace(block=facets(count, count), ncol=ncol)


class _ClassPanel(NamedTuple):
    """One class of one series: its panel, its histogram, and that of all the series' rows."""

    series: Series
    label: Hashable
    panel: Axes
    part: Histogram
    total: Histogram


def draw_histograms(
    figure: ClassifierFigure,
    own: Sequence[Series],
    axis: ScoreAxis,
    edges: Array,
    fill: Color | None = None,
) -> Span:
    """Draw each class of one score's series before its shadow, and return the scores to show."""
    counted = count_classes(figure, own, axis, edges)
    by_class, by_segment = own_scales(counted, axis)
    on_one_scale = defaultdict(list)
    for series, classes in zip(own, counted, strict=True):
        total = summed(list(classes.values()))
        for (label, part), panel in zip(classes.items(), series.panels, strict=True):
            key = series if by_segment else None, label if by_class else None
            on_one_scale[key].append(_ClassPanel(series, label, panel, part, total))
        draw_cutoffs(series, axis)
        series.data = _table(classes, total)
    is_headed = len(own) == 1 and len(figure.evaluation.shown) <= _MOST_ROWS
    for group in on_one_scale.values():
        _draw_group(figure, group, fill, is_rescaled=by_class, is_headed=is_headed)
    figure.notes.append("Grey: all rows, scaled to each class" if by_class else "Grey: all rows")
    return axis.with_point_masses((float(edges[0]), float(edges[-1])))


def _draw_group(
    figure: ClassifierFigure,
    group: list[_ClassPanel],
    fill: Color | None,
    *,
    is_rescaled: bool,
    is_headed: bool,
) -> None:
    """Draw classes on one count axis. A class that has it alone may have its shadow rescaled.

    Panels are headed by their class, unless other headings need that room and colours will do.
    """
    parts, totals = [one.part for one in group], [one.total for one in group]
    size, scale = 1.0, CountScale.of(parts, totals)
    if is_rescaled:
        size, scale = parts[0].total / totals[0].total, CountScale.of(parts)
        shadow = min(size * totals[0].counts.max(), _TALLEST_SHADOW * scale.bars)
        scale = scale._replace(bars=max(scale.bars, shadow))
    for series, label, panel, part, total in group:
        _draw_shadow(panel, total, size, scale)
        bars = draw_bars(figure, panel, part, fill or figure.class_styles[label].color, scale)
        if is_headed or fill:
            cases = class_size(figure, series, label)
            figure.canvas.head(panel, f"{series.result.names.truth}: {label}", *cases)
        else:
            name_class(figure, series, label, bars, None)
            for area in panel.collections:  # in a narrow panel, gaps would wash the bars out
                area.set_linewidth(0)
    panels = [one.panel for one in group]
    figure.canvas.link(panels, "y", count_name(group[0].series.result))
    marks.count_axis(panels[0])
    panels[0].set_ylim(0, 1.07 * scale.top)


def _draw_shadow(panel: Axes, total: Histogram, size: float, scale: CountScale) -> None:
    """Draw `size` times the histogram of all rows, behind anything that is written on the panel."""
    grey = theme.ink(0.16)
    for tie, mass in total.point_masses.items():
        style: dict[str, Any] = {"linewidth": 6, "solid_capstyle": "butt", "zorder": 0.9}
        panel.plot([tie.at] * 2, [0, scale.length(size * mass)], color=grey, **style)
    marks.histogram(panel, total.edges, size * total.counts, grey, gid="shadow").set_zorder(0.9)


def _table(classes: dict[Hashable, Histogram], total: Histogram) -> pd.DataFrame:
    everyone = total.masses
    return stacked("class", {label: part.table(total=everyone) for label, part in classes.items()})
