"""The scores of each class as densities."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks
from wvplots_py.canvas.canvas import Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette, Style
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import Classes, classes_of
from wvplots_py.plots.class_parts import ClassSummary, limits_of
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats.density import Shape, Span, bulk, shapes
from wvplots_py.stats.sweep import Direction

#: A peak this many times the height of a level density would flatten everything else.
_SPIKE = 30


@public
def DoubleDensityPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    palette: Palette = "Dark2",
    bounds: Bounds = "auto",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The density of the score in each class, overlaid.

    Any number of classes will do; `truth_target` sets one against the rest. A constant class is a
    vertical line, and a score with a handful of values is drawn as shares. The arguments not
    listed here are as in `ROCPlot`.

    Parameters
    ----------
    bounds
        Limits at which the densities are reflected: (low, high), or ``"auto"`` for (0, 1) when
        every score lies there. None gives WVPlots' curves, cut off at each class's extremes.
    """
    classes = classes_of(
        frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by)
    )
    summary = ClassSummary(classes, threshold, palette)
    canvas, tables = summary.panel_per_segment(ax), {}
    drawn = []
    for panel, (key, part) in zip(canvas.axes, summary.parts.items(), strict=True):
        found = class_shapes(part, bounds, classes)
        for label, handle in draw_shapes(panel, found, summary.styles).items():
            canvas.key(handle, summary.class_name(label))
        tables[key] = _shape_table(found)
        summary.stats_of(key)["bandwidth"] = {label: s.bandwidth for label, s in found.items()}
        drawn.append(found)
    everything = [shape for found in drawn for shape in found.values()]
    span = shape_span(classes, everything)
    canvas.label(classes.names.score, scale_heights(canvas.ax, everything, span))
    return summary.finish(canvas, title or "Score density by class", tables, span)


def class_shapes(classes: Classes, bounds: Bounds, whole: Classes) -> dict[Hashable, Shape]:
    """How each class of a segment of `whole` is drawn."""
    limits = limits_of(whole, bounds)
    present = {label: tally for label, tally in classes.tallies.items() if len(tally)}
    graded = bool(classes.names.grades)
    found = shapes(
        list(present.values()),
        limits,
        list(whole.tallies.values()),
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


def shape_span(classes: Classes, drawn: Sequence[Shape]) -> Span:
    """The range of scores to show: everything drawn, short of wild outliers."""
    tallies = list(classes.tallies.values())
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
