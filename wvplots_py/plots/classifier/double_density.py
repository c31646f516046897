"""The scores of each class as densities."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py import formats
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Style
from wvplots_py.canvas.ticks import Percents
from wvplots_py.evaluation.evaluate import evaluate_groups
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.shapes import Shape, class_shape, shapes_span
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers import class_panels, point_masses
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series, panels_of
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

#: A point mass of this share of a class, or the largest if there is a larger, has a full stem.
_TALL = 0.25
#: That is this many times the densities' peak, so that the stems' labels clear them.
_FULL_STEM = 1.3


@public
def DoubleDensityPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    bounds: Bounds = "auto",
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The density of the score in each class, overlaid.

    A point mass, such as many rows at exactly 0, is a stem with its share, and the density is that
    of the other rows. A constant class is a vertical line, and a score with a handful of values is
    drawn as shares.

    Parameters
    ----------
    truth_target
        A class to set against the rest. Without it, any number of classes will do.

    Returns
    -------
    Plot
        ``data`` has the columns ``class``, ``x`` and either ``density`` or ``share``. ``stats``
        has each class's ``bandwidth``, and its ``point_masses`` as {score: share}. On a log or
        log-odds axis, densities and bandwidths are in units of that axis. With more than two
        classes, ``aucs`` has each one's AUC against the rest, ``neighbor_aucs`` that of each
        (lower, higher) pair along the axis, and ``class_sizes`` their sizes.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> DoubleDensityPlot(frame, "score", "sick", xscale="logit")
    <Plot with 1 panel, AUC 0.7778>
    """
    evaluation = evaluate_groups(frame, xvar, truth_var, truth_target, shared)
    figure = class_panels.class_figure(evaluation, shared)
    axes = shared_axes(evaluation.wholes, shared["xscale"], bounds)
    point_masses.measure_point_masses(figure, axes)
    for together in axes if evaluation.segments else ():  # then no panel has all rows
        for whole, axis in together.items():
            figure.result_stats[whole]["bandwidth"] = _bandwidths(_shapes(whole, axis))
    class_panels.draw_each_score(figure, axes, partial(draw_densities, figure))
    return figure.finish(title, class_panels.class_title(evaluation))


def draw_densities(
    figure: ClassifierFigure, own: Sequence[Series], axis: ScoreAxis, *, with_sizes: bool = True
) -> Span:
    """Draw the classes of one score's series on one y axis, and return the scores to show."""
    found = [_shapes(series.result, axis) for series in own]
    shapes = [shape for classes in found for shape in classes.values()]
    peak = float(np.nan_to_num(np.concatenate([shape.y for shape in shapes])).max(initial=0)) or 1
    tied = [at for series in own for at in point_masses.shares_at(series.result, axis).values()]
    largest = max((share for at in tied for share in at.values()), default=0)
    stem_unit = _FULL_STEM * peak / max(largest, _TALL)
    styles = figure.class_styles
    for series, classes in zip(own, found, strict=True):
        for place, label in enumerate(styles):
            if (shape := classes.get(label)) is not None:
                handle = _draw(series.panel, shape, axis, styles[label], place, len(styles))
                others = [other for other in classes.values() if other is not shape]
                at = handle if shape.kind == "constant" else _name_places(shape, others) or None
                class_panels.name_class(figure, series, label, handle, at, with_size=with_sizes)
        _draw_point_masses(figure, series, axis, stem_unit)
        draw_cutoffs(series, None if axis.levels is None else axis)
        series.stats["bandwidth"] = _bandwidths(classes)
        series.data = stacked("class", {label: _table(shape) for label, shape in classes.items()})
    _fit_height(figure, panels_of(own), axis, max(peak, largest * stem_unit))
    if any(shape.bandwidth > 0 for shape in shapes):
        figure.methods.append(_method(axis))
    return shapes_span(shapes, axis)


def _name_places(shape: Shape, others: list[Shape]) -> list[tuple[float, float]]:
    """Where a class's name may stand: on the tall part of its shape, best above the `others`."""
    rivals = [np.interp(shape.x, o.x, np.nan_to_num(o.y), 0, 0) for o in others if len(o.x)]
    lead = (shape.y - np.max([0 * shape.y, *rivals], axis=0)).clip(0)
    tall = np.where(shape.y >= shape.y.max(initial=0) / 5, shape.y, np.nan)
    return places_along(shape.x, tall, shape.y + lead / 4, count=12)


def _fit_height(figure: ClassifierFigure, panels: list[Axes], axis: ScoreAxis, top: float) -> None:
    """Leave room for names above the `top`. Only the shape of a density is read, not its height."""
    figure.canvas.link(panels, "y", "Density" if axis.levels is None else "Share of class")
    panels[0].set_ylim(0, 1.14 * top)
    panels[0].yaxis.set_major_formatter("{x:g}" if axis.levels is None else Percents())
    for panel in panels if axis.levels is None else ():
        panel.tick_params(axis="y", which="both", left=False, labelleft=False)
        panel.yaxis.grid(False)


def _method(axis: ScoreAxis) -> str:
    width = "half the bandwidth" if axis.wvplots_curves else "the bandwidth"
    sentence = f"Each class's density has a Gaussian kernel with {width} of Silverman's rule (1986)"
    if axis.wvplots_curves:
        return f"{sentence}."
    grid = ", or at least 0.6 steps of the scores' grid" if axis.lattice else ""
    return (
        f"{sentence}{grid}. It is per unit of the axis, keeps to the range of the scores or to "
        "their bounds, and is reflected where scores crowd against a limit."
    )


def _shapes(result: Result, axis: ScoreAxis) -> dict[Hashable, Shape]:
    return {label: class_shape(tally, axis) for label, tally in result.classes.items() if tally}


def _bandwidths(shapes: dict[Hashable, Shape]) -> dict[Hashable, float]:
    return {label: shape.bandwidth for label, shape in shapes.items()}


def _draw(panel: Axes, shape: Shape, axis: ScoreAxis, style: Style, place: int, count: int) -> Any:
    """Draw the class at `place` of `count`, and return its legend handle."""
    if shape.kind == "constant":
        return panel.axvline(shape.x[0], gid="constant", **style.line)
    if shape.kind == "shares":
        edges = axis.edges(len(shape.x))
        is_bar, places = axis.can_hold_rows(edges), axis.scale.forward(edges)
        shares = 0.1 + 0.8 * np.array([[place], [place + 1]]) / count
        left, right = axis.scale.inverse(places[:-1][is_bar] + shares * np.diff(places)[is_bar])
        return marks.bars(panel, left, right, shape.y, style.color)
    alpha = 0.18 if count <= 3 else 0.07
    area = marks.area(panel, shape.x, shape.y, facecolor=style.color, alpha=alpha, zorder=0.9)
    return area, panel.plot(shape.x, shape.y, gid="density", zorder=3, **style.line)[0]


def _draw_point_masses(
    figure: ClassifierFigure, series: Series, axis: ScoreAxis, unit: float
) -> None:
    """Draw each class's share of each point mass, side by side, with a whole class as `unit`."""
    shares = point_masses.shares_at(series.result, axis)
    for tie in axis.point_masses:
        held = {label: at[tie.at] for label, at in shares.items() if at[tie.at]}
        # The shortest stands nearest the middle of the panel, so that no stem blocks a label.
        order = sorted(held.items(), key=lambda stem: stem[1], reverse=tie.at < axis.span[1])
        for index, (label, share) in enumerate(order):
            text = formats.number(share, "share")
            if share == max(held.values()):  # the tallest says the score for all of them
                text = point_masses.share_words(tie, share)
            color, place = figure.class_styles[label].color, index - (len(held) - 1) / 2
            tip = tie.at, share * unit
            point_masses.draw_stem(figure, series.panel, tip, text, color, place=place)


def _table(shape: Shape) -> pd.DataFrame:
    return pd.DataFrame({"x": shape.x, "share" if shape.kind == "shares" else "density": shape.y})
