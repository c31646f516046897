"""The two classes along the score's axis, as curves and bars that are at most 1 high."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.explorer.scene import Scene
from wvplots_py.explorer.stops import steps_of
from wvplots_py.geometry.density import silverman
from wvplots_py.geometry.shapes import class_shape
from wvplots_py.geometry.thinning import thin_line
from wvplots_py.geometry.ties import PointMass
from wvplots_py.sweep.sweep import Sweep

#: The height of the tallest mark and of the threshold's line, and above it the classes' names.
TALLEST, NAMES = 0.88, 0.92
#: A page's density is smoothed over this many equal cells of the axis.
_CELLS = 160

Curve = tuple[Array, Array]
_NO_CURVE: Curve = np.empty(0), np.empty(0)


class Bar(NamedTuple):
    """A class's share at one tied score."""

    side: int  #: 0 for the negative class, 1 for the positive
    tie: PointMass
    left: float
    right: float
    height: float
    label: str


class Chart(NamedTuple):
    """Each class's density, and the bars. Positions along the axis are scores."""

    curves: list[Curve]
    bars: list[Bar]
    height_name: str


class ClassLabel(NamedTuple):
    """Where a class's name stands, in shares of the chart's width."""

    side: int
    #: The stretch of the chart that it has to itself, and its place along that, from 0 to 1.
    left: float
    width: float
    along: float


def exact_chart(scene: Scene, sweep: Sweep) -> Chart:
    """The chart of every row, as `DoubleDensityPlot` draws it."""
    curves, shares = [_NO_CURVE, _NO_CURVE], np.zeros((2, len(scene.ties)))
    for side, tally in enumerate((sweep.negative, sweep.positive)):
        if len(tally):
            shares[side] = [tie.mass(tally) / tally.total for tie in scene.ties]
            if (shape := class_shape(tally, scene.axis)).kind == "density":
                keep = thin_line(shape.x, shape.y)
                curves[side] = shape.x[keep], shape.y[keep]
    return _arranged(scene, curves, scene.ties, shares)


def chart_of_steps(
    scene: Scene, sweep: Sweep, stops: Sequence[float], ties: Mapping[PointMass, list[int]]
) -> Chart:
    """A chart that tells no more than the counts at the `stops` do.

    A density of the rows themselves has a bump at each lone score. This one is smoothed from each
    class's mass in the steps between stops, but for the steps that become the bars of `ties`.
    """
    steps = steps_of(sweep, stops)
    totals = steps.sum(axis=1, keepdims=True)
    shares, tied = steps / np.where(totals > 0, totals, 1), np.zeros((2, len(ties)))
    for place, own_steps in enumerate(ties.values()):
        tied[:, place] = shares[:, own_steps].sum(axis=1)
        shares[:, own_steps] = 0
    fences = scene.place([scene.edge(stop) for stop in (-np.inf, *stops, np.inf)])
    for end, beyond in ((0, stops[0] <= scene.span[0]), (-1, stops[-1] >= scene.span[1])):
        if beyond and scene.rows_off_axis:
            shares[:, end] = 0
    first, last = scene.place(scene.axis.without_point_masses(scene.span))
    edges = np.linspace(first, last, _CELLS + 1)
    curves, sizes = [_NO_CURVE, _NO_CURVE], (sweep.n_negative, sweep.n_positive)
    for side, own in enumerate(shares):
        if own.any() and scene.axis.levels is None:
            running = np.interp(edges[1:-1], fences, np.append(0, own.cumsum()))
            cells = np.diff(running, prepend=0, append=own.sum()).clip(0)
            curves[side] = scene.score_at(edges), _smoothed(cells, sizes[side] * own.sum())
    return _arranged(scene, curves, list(ties), tied)


def class_labels(scene: Scene, chart: Chart) -> list[ClassLabel]:
    """Put each class's name over the place where that class most exceeds the other."""
    places = np.linspace(0, 1, _CELLS + 1)
    heights = np.zeros((2, len(places)))
    for own, (x, y) in zip(heights, chart.curves, strict=True):
        if len(x):
            own[:] = np.interp(places, scene.place(x), y, 0, 0)
    for bar in chart.bars:
        cell = round(float(scene.place(bar.tie.at)) * _CELLS)
        heights[bar.side, cell] = max(heights[bar.side, cell], bar.height)
    lead = heights[1] - heights[0]
    anchors = places[[lead.argmin(), lead.argmax()]]
    fence = float(anchors.mean().clip(0.3, 0.7))
    stretches = zip(anchors.argsort().tolist(), (0, fence), (fence, 1 - fence), strict=True)
    return [
        ClassLabel(side, left, width, float(np.clip((anchors[side] - left) / width, 0, 1)))
        for side, left, width in stretches
        if heights[side].any()
    ]


def _smoothed(cells: Array, cases: float) -> Array:
    """The kernel density at the cells' edges, reflected at both ends.

    The cells are even, so it is one convolution. Theoretical distributions have no `cases`, and so
    no noise to smooth away.
    """
    centres, width = np.arange(len(cells)) + 0.5, 0.0
    if cases:
        quartiles = np.searchsorted(cells.cumsum(), cells.sum() * np.array([0.25, 0.75]))
        sd = np.sqrt(np.cov(centres, aweights=cells, ddof=0))
        width = silverman(float(sd), np.ptp(quartiles), max(cases, 1))
    width = min(max(width, 1.2 if cases else 0.5), len(cells) / 4)
    reach = int(np.ceil(4 * width))
    kernel = np.exp(-0.5 * ((np.arange(-reach, reach) + 0.5) / width) ** 2)
    return np.convolve(np.pad(cells, reach, "symmetric"), kernel / kernel.sum(), "valid")


def _arranged(scene: Scene, curves: list[Curve], ties: list[PointMass], shares: Array) -> Chart:
    """Scale the curves together, and stand the classes' bars on either side of their score."""
    peak = max(y.max(initial=0) for _, y in curves) or 1
    curves = [(x, TALLEST * y / peak) for x, y in curves]
    if scene.axis.levels is None:
        # Beside a density a bar has no axis of its own, so it is labelled with its share.
        tallest, name = shares.max(initial=0.5) / 0.9, "Density"
    else:
        tallest, name = shares.max(initial=0) or 1, "Share of class"
    bars, width = [], scene.bar_width
    for tie, pair in zip(ties, shares.T.tolist(), strict=True):
        fences = scene.score_at(scene.place(tie.at) + np.array([-width, 0, width])).tolist()
        for side, share in enumerate(pair):
            is_labelled = scene.axis.levels is None and share >= 0.005
            label = formats.whole_percent(share) if is_labelled else ""
            if share > 0:
                height = TALLEST * share / tallest
                bars.append(Bar(side, tie, fences[side], fences[side + 1], height, label))
    return Chart(curves, bars, name)
