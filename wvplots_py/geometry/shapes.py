"""The distribution of one class along a score's axis: a density, or a share at each value."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from wvplots_py.arrays import HUGE, Array, ratio
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.bins import histogram
from wvplots_py.geometry.density import (
    Span,
    bandwidth,
    density_curve,
    drawable,
    extent,
    silverman,
    with_tails,
)
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.ties import mass_between
from wvplots_py.sweep.theory import DistributionTally

_BINS = 1024
_POINTS = 256
#: Kernels this many steps of a grid wide add up to a curve with no visible ripple.
_STEPS_PER_BANDWIDTH = 0.6


class Shape(NamedTuple):
    """How one class is drawn. A density is per unit of the axis, as its bandwidth is."""

    kind: Literal["density", "shares", "constant"]
    x: Array
    y: Array
    bandwidth: float = np.nan


_NO_DENSITY = Shape("density", np.empty(0), np.empty(0))


def class_shape(tally: Tally, axis: ScoreAxis) -> Shape:
    """A class's density, or its share at each value of a score that has only a handful.

    The area under a density is the class's share outside the axis's point masses.
    """
    if axis.levels is not None:
        shares = ratio(mass_between(tally, axis.levels, axis.levels), tally.total)
        return Shape("shares", axis.levels, shares)
    if isinstance(tally, DistributionTally):
        return _exact_shape(tally, axis)
    if not (held := drawable([tally])):
        return _NO_DENSITY
    low, high = extent(held)
    if low == high and not any(tie.mass(tally) for tie in axis.point_masses):
        return Shape("constant", np.array([low]), np.array([np.nan]))
    is_whole = axis.extent[0] <= low and high <= axis.extent[1] and not axis.point_masses
    smooth = _linear_density if axis.scale.is_linear and is_whole else _axis_density
    shape = smooth(held[0], axis)
    return shape._replace(y=shape.y * (held[0].total / tally.total))


def shapes_span(shapes: Sequence[Shape], axis: ScoreAxis) -> Span:
    """The range of scores that shows these shapes, short of the tails that the axis leaves off."""
    if axis.levels is not None:
        edges = axis.edges(len(axis.levels))
        return float(edges[0]), float(edges[-1])
    drawn = np.concatenate([shape.x for shape in shapes] + [axis.span])
    is_cut = np.not_equal(axis.span, axis.extent)
    low, high = np.where(is_cut, axis.span, [drawn.min(), drawn.max()]).tolist()
    return low, high


def clear_points(shape: Shape, others: Sequence[Shape]) -> list[tuple[float, float]]:
    """Points of a shape by which its name could stand, from the clearest.

    That is where it is both high and far above the `others`; then come points on its flanks.
    """
    if not len(shape.x):
        return []
    rivals = [np.interp(shape.x, o.x, np.nan_to_num(o.y), 0, 0) for o in others if len(o.x)]
    merit = shape.y + (shape.y - np.max([0 * shape.y, *rivals], axis=0)).clip(0) / 4
    parts = np.array_split(np.flatnonzero(shape.y >= shape.y.max() / 5), 12)
    best = np.array([part[merit[part].argmax()] for part in parts if len(part)])
    best = best[np.argsort(-merit[best], kind="stable")]
    return [(float(shape.x[index]), float(shape.y[index])) for index in best]


def _exact_shape(tally: DistributionTally, axis: ScoreAxis) -> Shape:
    if axis.scale.is_linear:
        return Shape("density", *tally.density())
    edges = axis.scale.spaced(tally.bulk(), 2 * _POINTS + 1)
    places = axis.scale.forward(edges)
    heights = histogram(tally, edges) / tally.total / np.diff(places)
    return Shape("density", axis.scale.inverse((places[1:] + places[:-1]) / 2), heights)


def _linear_density(tally: Tally, axis: ScoreAxis) -> Shape:
    if axis.plain:  # WVPlots halves Silverman's bandwidth, and stops at the class's own extremes
        width = bandwidth(tally, 0.5)
        return Shape("density", *density_curve(tally, width, extent([tally])), width)
    width, (low, high) = bandwidth(tally, 1), axis.mirrors
    if axis.lattice and width < _STEPS_PER_BANDWIDTH * (step := axis.lattice.step):
        width = _STEPS_PER_BANDWIDTH * step
        if axis.bounds:  # a score on a bound stands for half a step on each side of it
            low, high = low - step / 2, high + step / 2
    span = with_tails(extent([tally]), width, axis.bounds or axis.extent)
    x, y = density_curve(tally, width, span, (low, high))
    return Shape("density", x, _with_area(1, y, x), width)


def _with_area(area: float, heights: Array, places: Array) -> Array:
    """A curve that stops where the data do, raised to make up for the tails that it lost."""
    return heights * (area / (np.trapezoid(heights, places) or area))


def _axis_density(tally: Tally, axis: ScoreAxis) -> Shape:
    """The density outside the point masses, from the mass in narrow bins along the axis."""
    scale, lattice = axis.scale, axis.lattice
    edges = scale.spaced(axis.span, _BINS + 1)
    places = scale.forward(edges)
    shares = histogram(tally, edges, axis.point_masses) / tally.total
    held = shares > 1e-12
    centres, shares = ((places[1:] + places[:-1]) / 2)[held], shares[held]
    if not held.any():
        return _NO_DENSITY

    # As a norm, since the squares of huge scores would overflow.
    deviations = centres - np.average(centres, weights=shares)
    sd = np.hypot.reduce(deviations * np.sqrt(shares / shares.sum()), initial=0)
    quartiles = centres[shares.cumsum().searchsorted(shares.sum() * np.array([0.25, 0.75]))]
    width = silverman(float(sd), np.ptp(quartiles), max(tally.effective_size * shares.sum(), 1))
    width = max(width, np.ptp(places) / 150, 1 / HUGE)
    widths = np.full(len(centres), width)
    if lattice:
        steps = lattice.step * scale.slope(scale.inverse(centres))
        widths = np.maximum(widths, _STEPS_PER_BANDWIDTH * steps)

    low, high = scale.forward(axis.without_point_masses(axis.span))
    first, last = max((centres - 3 * widths).min(), low), min((centres + 3 * widths).max(), high)
    # A point mass at an end is a limit too, which the other scores do not pass.
    is_tied = np.isin(axis.span, [tie.at for tie in axis.point_masses])
    mirrors = np.where(is_tied, (low, high), axis.mirrors)
    at = np.linspace(first, last, _POINTS)
    heights = np.zeros(_POINTS)
    for image in [at, *(2 * mirror - at for mirror in mirrors)]:
        distances = np.minimum(np.abs(image[:, None] - centres) / widths, 10)
        heights += (np.exp(-0.5 * distances**2) * (shares / widths)).sum(axis=1)
    return Shape("density", scale.inverse(at), _with_area(shares.sum(), heights, at), float(width))
