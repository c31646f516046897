"""What the threshold explorer shows, worked out once for both the window and the page."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from wvplots_py.arrays import Array
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.theme import Palette, Style
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.inputs.options import Bounds
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.roc_layers import FPR, TPR
from wvplots_py.plots.classifier.score_axis import axis_of
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.density import Span
from wvplots_py.stats.metrics import COUNTS
from wvplots_py.stats.points import points_at
from wvplots_py.stats.shapes import Shape, class_shape, level_gap, shapes_span
from wvplots_py.stats.sweep import Sweep
from wvplots_py.stats.thinning import thin_line

#: A step of the slider that passes more than this share of a class gets finer steps.
_COARSE = 0.03


class Outline(NamedTuple):
    """One class, as a line that starts and ends at zero and peaks at 1 at most."""

    label: str
    area: str  #: what its part beyond the threshold is called
    style: Style
    x: Array
    y: Array


class Reading(NamedTuple):
    """Everything that changes with the threshold."""

    edge: float  #: where the shading starts on the score axis
    fpr: float
    tpr: float
    texts: dict[str, str]


@dataclass(frozen=True)
class Scene:
    sweep: Sweep
    outlines: tuple[Outline, Outline]
    span: Span
    height_name: str
    roc: tuple[Array, Array]
    #: The thresholds that the slider stops at, rising, and the one it starts at.
    stops: list[Any]
    start: Any
    #: Half the room of one value of a score that is drawn as bars; otherwise 0.
    half_bar: float

    def read(self, value: Any) -> Reading:
        sweep, higher = self.sweep, self.sweep.direction == "higher"
        point = sweep.at(sweep.names.label(value))
        texts = {name: captions.amount(getattr(point, name)) for name in COUNTS}
        texts |= {
            name: captions.share(getattr(point, name))
            for name in ("sensitivity", "specificity", "precision")
        }
        # Every digit is shown, so that the counts are exact for the threshold as written.
        texts["rule"] = captions.rule(sweep, str(point.threshold))
        edge = np.clip(value + (-self.half_bar if higher else self.half_bar), *self.span)
        return Reading(float(edge), point.false_positive_rate, point.sensitivity, texts)


def scene_of(sweep: Sweep, threshold: Any, bounds: Bounds, palette: Palette) -> Scene:
    """The scene of a sweep, starting at `threshold` or else at the best Youden's J."""
    classes, names = evaluate(sweep, None, None, None, {"direction": "higher"}).first, sweep.names
    axis = axis_of([classes], "linear", bounds)
    shapes = [class_shape(tally, axis) for tally in (sweep.negative, sweep.positive)]
    span = marks.padded(*shapes_span(shapes, axis), 0.01)
    peak = float(np.nan_to_num(np.concatenate([shape.y for shape in shapes])).max(initial=0)) or 1
    bars = axis.levels is not None
    name, half_bar = ("Share of class", level_gap(axis) / 2) if bars else ("Density", 0.0)

    def outline(place: int, label: Any, area: str) -> Outline:
        x, y = _corners(shapes[place], place, half_bar, peak, span)
        style = theme.styles(palette, 2)[place]
        return Outline(f"{names.truth}: {label}", area, style, x, y / peak)

    stops = shapes[0].x.tolist() if bars else _round_stops(sweep, span)
    if bars and sweep.positive.values.dtype.kind != "f":
        stops = [int(stop) for stop in stops]
    if threshold is None:
        start = stops[points_at(sweep, np.array(stops)).youden.argmax()]
    else:
        start = names.value(threshold)
        stops = sorted({*stops, start})
    curve = pair_curve(sweep, FPR, TPR)
    outlines = outline(0, names.negative, "false alarms"), outline(1, names.positive, "detections")
    return Scene(
        sweep,
        outlines,
        span,
        name,
        (curve[FPR].to_numpy(), curve[TPR].to_numpy()),
        stops,
        start,
        half_bar,
    )


def _corners(
    shape: Shape, place: int, half_bar: float, peak: float, span: Span
) -> tuple[Array, Array]:
    x, y = shape.x, shape.y
    if shape.kind == "density":
        keep = thin_line(x, y)
        return np.r_[x[:1], x[keep], x[-1:]].clip(*span), np.pad(y[keep], int(len(y) > 0))
    if shape.kind == "constant":
        width = (span[1] - span[0]) / 200
        left, y = x - width / 2, np.array([peak])
    else:
        width = 0.8 * half_bar
        left = x + (place - 1) * width
    return np.ravel([left, left, left + width, left + width], "F"), np.ravel(
        [0 * y, y, y, 0 * y], "F"
    )


def round_numbers(span: Span, most: int) -> Array:
    """Evenly spaced round numbers that cover `span` in at most `most` steps."""
    return np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(*span))


def _round_stops(sweep: Sweep, span: Span) -> list[Any]:
    """Round thresholds across the axis, and more wherever the scores pile up between them."""
    grid = round_numbers(span, 250)
    digits = max(int(np.ceil(-np.log10(grid[1] - grid[0]) - 1e-6)), 0)
    stops = {round(stop, digits) + 0.0 for stop in grid.tolist() if span[0] <= stop <= span[1]}
    for tally in (sweep.positive.finite, sweep.negative.finite):
        if len(tally) > 100 and np.diff(tally.below(grid)).max() > _COARSE * tally.total:
            values = tally.values[tally.index_at(np.linspace(0, tally.total, 101)[1:-1])]
            stops |= {
                float(f"{value:.6g}") for value in values.tolist() if span[0] <= value <= span[1]
            }
    return sorted(stops)
