"""The scores of each class as densities."""

from collections.abc import Hashable, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.classes import evaluate_classes
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inputs.options import Bounds
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.classifier.class_panels import (
    class_name,
    finish_score_axis,
    limits_of,
    series_of,
)
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats.density import Shape, Span, bulk, shapes

#: A peak this many times the height of a level density would flatten everything else.
_SPIKE = 30


@public
def DoubleDensityPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    bounds: Bounds = "auto",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The density of the score in each class, overlaid.

    Any number of classes will do; `truth_target` sets one against the rest. A constant class is a
    vertical line, and a score with a handful of values is drawn as shares.
    """
    evaluation = evaluate_classes(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(evaluation, shared, by_class=True)
    for whole in evaluation.pooled:
        own = series_of(figure, whole)
        drawn: list[Shape] = []
        for series in own:
            found = class_shapes(series.result, bounds, whole)
            for label, handle in draw_shapes(series.panel, found, figure.class_styles).items():
                figure.key(handle, class_name(evaluation.first, label))
            series.data = _shape_table(found)
            series.stats["bandwidth"] = {label: shape.bandwidth for label, shape in found.items()}
            drawn += found.values()
        span = shape_span(whole, drawn)
        figure.canvas.label(y=scale_heights(own[0].panel, drawn, span))
        finish_score_axis(figure, whole, span)
    return figure.finish(title, "Score density by class")


def class_shapes(result: Result, bounds: Bounds, whole: Result) -> dict[Hashable, Shape]:
    """How each class of a segment of `whole` is drawn."""
    limits = limits_of(whole, bounds)
    present = {label: tally for label, tally in result.classes.items() if len(tally)}
    graded = bool(result.names.grades)
    found = shapes(
        list(present.values()),
        limits,
        list(whole.classes.values()),
        plain=bounds is None,
        graded=graded,
    )
    return dict(zip(present, found, strict=True))


def draw_shapes(
    panel: Axes, found: dict[Hashable, Shape], styles: dict[Hashable, Style]
) -> dict[Hashable, Any]:
    """Draw each class, and return its legend handle."""
    handles: dict[Hashable, Any] = {}
    for label, (kind, x, y, _) in found.items():
        style, place = styles[label], list(styles).index(label)
        if kind == "constant":
            handles[label] = panel.axvline(x[0], gid="constant", **style.line)
        elif kind == "shares":
            width = 0.8 * least_gap(x) / len(styles)
            left = x + (place - len(styles) / 2) * width
            handles[label] = marks.bars(panel, left, left + width, y, style.color, hatch=place)
        else:
            fill: dict[str, Any] = {
                "facecolor": style.color,
                "alpha": 0.35 if len(styles) <= 3 else 0.1,
                "linewidth": 0,
            }
            marks.area(panel, x, y, **fill)
            handles[label] = (
                Patch(**fill),
                panel.plot(x, y, gid="density", zorder=3, **style.line)[0],
            )
    return handles


def shape_span(result: Result, drawn: Sequence[Shape]) -> Span:
    """The range of scores to show: everything drawn, short of wild outliers."""
    tallies = list(result.classes.values())
    low, high = bulk(tallies)
    reach = np.concatenate([shape.x for shape in drawn] + [[low, high]])
    if drawn[0].kind == "shares":
        return reach.min() - least_gap(drawn[0].x) / 2, reach.max() + least_gap(drawn[0].x) / 2
    tail = 3 * max((shape.bandwidth for shape in drawn if shape.bandwidth > 0), default=0)
    return max(reach.min(), low - tail), min(reach.max(), high + tail)


def height_scale(drawn: Sequence[Shape], span: Span) -> tuple[float, str, bool]:
    """The highest point, the y axis's name, and whether that axis needs a square-root scale."""
    peak = float(np.nan_to_num(np.concatenate([shape.y for shape in drawn])).max(initial=0)) or 1
    if drawn[0].kind == "shares":
        return peak, "Share of class", False
    spiky = bool(peak * (span[1] - span[0]) > _SPIKE) and any(
        shape.kind == "density" for shape in drawn
    )
    return peak, "Density" + " (square-root scale)" * spiky, spiky


def scale_heights(panel: Axes, drawn: Sequence[Shape], span: Span) -> str:
    """Fit the y axis to the shapes, and return its name."""
    peak, name, rooted = height_scale(drawn, span)
    panel.set_ylim(0, 1.06 * peak)
    if rooted:
        marks.square_root_scale(panel, peak)
    return name


def least_gap(x: Array) -> float:
    """The room that each of these sorted values has for its bars."""
    return float(np.diff(x).min()) if len(x) > 1 else 1.0


def _shape_table(found: dict[Hashable, Shape]) -> pd.DataFrame:
    tables = {
        label: pd.DataFrame({"x": x, "share" if kind == "shares" else "density": y})
        for label, (kind, x, y, _) in found.items()
    }
    return stacked("class", tables)
