"""The distribution of one class along a score's axis: a density, or a share at each value."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, ratio
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.bins import bin_masses
from wvplots_py.geometry.density import STEPS_PER_BANDWIDTH, bandwidth, density_curve, with_tails
from wvplots_py.geometry.scales import Scale
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span, drawable, extent
from wvplots_py.geometry.ties import mass_between
from wvplots_py.sweep.theory import DistributionTally

#: Rows are counted in this many even parts of an axis, where they cannot be smoothed as they are.
_BINS = 1024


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
    if axis.wvplots_curves and axis.scale.is_linear:
        # WVPlots halves Silverman's bandwidth, and stops at the class's own extremes.
        width = bandwidth(held[0], 0.5)
        x, y = density_curve(held[0], width, (low, high))
        return Shape("density", x, y * (held[0].total / tally.total), width)
    is_whole = axis.extent[0] <= low and high <= axis.extent[1] and not axis.point_masses
    if axis.scale.is_linear and is_whole:
        return _density(held[0], tally.total, axis.bounds or axis.extent, axis)
    positions = _binned(held[0], axis)
    limits = tuple(axis.scale.forward(axis.without_point_masses(axis.span)))
    return _density(positions, tally.total, limits, axis) if len(positions) else _NO_DENSITY


def shapes_span(shapes: Sequence[Shape], axis: ScoreAxis) -> Span:
    """The range of scores that shows these shapes, short of the tails that the axis leaves off."""
    if axis.levels is not None:
        edges = axis.edges(len(axis.levels))
        return float(edges[0]), float(edges[-1])
    drawn = np.concatenate([shape.x for shape in shapes] + [axis.span])
    is_cut = np.not_equal(axis.span, axis.extent)
    low, high = np.where(is_cut, axis.span, [drawn.min(), drawn.max()]).tolist()
    return low, high


def _exact_shape(tally: DistributionTally, axis: ScoreAxis) -> Shape:
    """The density of a theoretical distribution, which needs no smoothing."""
    if axis.scale.is_linear:
        return Shape("density", *tally.density())
    edges = axis.scale.spaced(tally.bulk(), _BINS // 2 + 1)
    places = axis.scale.forward(edges)
    heights = bin_masses(tally, edges) / tally.total / np.diff(places)
    return Shape("density", axis.scale.inverse((places[1:] + places[:-1]) / 2), heights)


def _binned(tally: Tally, axis: ScoreAxis) -> Tally:
    """The rows that are shown outside the point masses, as positions in narrow bins of the axis."""
    edges = axis.scale.spaced(axis.span, _BINS + 1)
    masses = bin_masses(tally, edges, axis.point_masses).astype(float)
    held = masses > 1e-12 * tally.total
    centres = np.convolve(axis.scale.forward(edges), [0.5, 0.5], "valid")[held]
    masses = masses[held]
    # Sums of squared weights like these keep the class's effective size.
    weight = tally.total / tally.effective_size
    cases = max(round(masses.sum() / weight), 1)
    return Tally(centres, cases, masses.cumsum(), squares=masses * weight)


def _density(positions: Tally, total: float, limits: Span, axis: ScoreAxis) -> Shape:
    """The density of `positions` on the axis, within `limits`. Its area is a share of `total`."""
    scale, width, mirrors = axis.scale, bandwidth(positions, 1), np.array(axis.mirrors)
    if axis.point_masses or not scale.is_linear:  # what is left may all be in one bin
        width = max(width * (len(positions) > 1), np.ptp(limits) / 150)
    if axis.lattice:
        widest = _widest_step(extent([positions]), axis.lattice.step, scale)
        if width < STEPS_PER_BANDWIDTH * widest:
            width = STEPS_PER_BANDWIDTH * widest
            if axis.bounds == axis.mirrors:  # a score on a bound stands for half a step each side
                mirrors += np.array([-0.5, 0.5]) * widest
    # A point mass at an end is a limit too, which the other scores do not pass.
    is_tied = np.isin(axis.span, [tie.at for tie in axis.point_masses])
    span = with_tails(extent([positions]), width, limits)
    x, y = density_curve(positions, width, span, tuple(np.where(is_tied, limits, mirrors)))
    # The curve stops where the data do, and is raised to make up for the tails that it lost.
    area = np.trapezoid(y, x)
    y *= positions.total / total / (area if area > 1e-6 else 1)  # next to none if `limits` meet
    return Shape("density", scale.inverse(x), y, float(width))


def _widest_step(positions: Span, step: float, scale: Scale) -> float:
    """The greatest length on the axis of a grid's `step`, which it has at one end or the other."""
    low, high = scale.inverse(positions).clip(scale.ends[0] + step, scale.ends[1] - step)
    return float(np.diff(scale.forward([[low, low + step], [high - step, high]])).max())
