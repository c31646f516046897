"""The distribution of one class along a score's axis: a density, shares, and point masses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, ratio
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.bins import histogram
from wvplots_py.geometry.density import (
    Span,
    bandwidth,
    density_curve,
    extent,
    silverman,
    with_tails,
)
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.ties import mass_between
from wvplots_py.sweep.theory import DistributionTally

_CELLS = 1024
_POINTS = 256
#: Kernels this many steps of a grid wide add up to a curve with no visible ripple.
_STEPS_PER_BANDWIDTH = 0.6


class Shape(NamedTuple):
    """How one class is drawn. A density is per unit of the axis, as its bandwidth is."""

    kind: Literal["density", "shares", "constant"]
    x: Array
    y: Array
    bandwidth: float = np.nan
    #: The class's share in each of the axis's piles; the density's area is the rest.
    piles: tuple[float, ...] = ()


def class_shape(tally: Tally, axis: ScoreAxis) -> Shape:
    """A class's density, or its share at each value of a score that has only a handful."""
    if axis.levels is not None:
        shares = ratio(mass_between(tally, axis.levels, axis.levels), tally.total)
        return Shape("shares", axis.levels, shares)
    if isinstance(tally, DistributionTally):
        return _exact_shape(tally, axis)
    finite = tally.finite
    if not len(finite):
        return Shape("density", np.empty(0), np.empty(0))
    low, high = extent([finite])
    if low == high and not any(pile.mass(finite) for pile in axis.piles):
        return Shape("constant", np.array([low]), np.array([np.nan]))
    smooth = _linear_density if axis.scale.is_linear and not axis.piles else _axis_density
    x, y, width = smooth(finite, axis)
    piles = tuple(pile.mass(tally) / tally.total for pile in axis.piles)
    return Shape("density", x, y * (finite.total / tally.total), width, piles)


def shapes_span(shapes: Sequence[Shape], axis: ScoreAxis) -> Span:
    """The range of scores that shows these shapes, short of wild outliers."""
    scale = axis.scale
    if axis.levels is not None:
        half = level_gap(axis) / 2
        low, high = scale.inverse(scale.forward(axis.levels[[0, -1]]) + np.array([-half, half]))
        return float(low), float(high)
    drawn = np.concatenate([shape.x for shape in shapes] + [axis.span])
    tail = 3 * max((shape.bandwidth for shape in shapes if shape.bandwidth > 0), default=0)
    low, high = scale.inverse(scale.forward(axis.span) + np.array([-tail, tail]))
    return axis.reaching((max(drawn.min(), low), min(drawn.max(), high)))


def level_gap(axis: ScoreAxis) -> float:
    """The room, in the axis's units, that each of its levels has for its bars."""
    assert axis.levels is not None
    gaps = np.diff(axis.scale.forward(axis.levels))
    if not len(gaps):
        return 1.0
    # Two close values would leave every bar a hairline, so their bars may overlap instead.
    return float(gaps.min() if axis.graded else max(gaps.min(), gaps.sum() / 60))


def _exact_shape(tally: DistributionTally, axis: ScoreAxis) -> Shape:
    if axis.scale.is_linear:
        return Shape("density", *tally.density())
    edges = axis.scale.spaced(tally.bulk(), 2 * _POINTS + 1)
    places = axis.scale.forward(edges)
    heights = histogram(tally, edges) / tally.total / np.diff(places)
    return Shape("density", axis.scale.inverse((places[1:] + places[:-1]) / 2), heights)


def _adjustment(cases: float, axis: ScoreAxis) -> float:
    """WVPlots halves Silverman's bandwidth, which turns a few dozen cases into a row of spikes."""
    if axis.plain:
        return 0.5
    return float(np.interp(cases, [60, 100], [1.1, 0.5 if axis.scale.is_linear else 1]))


def _linear_density(tally: Tally, axis: ScoreAxis) -> tuple[Array, Array, float]:
    width, mirrors = bandwidth(tally, _adjustment(tally.effective_size, axis)), axis.bounds
    if axis.lattice and width < _STEPS_PER_BANDWIDTH * axis.lattice.step:
        width, half = _STEPS_PER_BANDWIDTH * axis.lattice.step, axis.lattice.step / 2
        mirrors = mirrors and (mirrors[0] - half, mirrors[1] + half)
    span = extent([tally]) if axis.plain else with_tails(extent([tally]), width, axis.bounds)
    return *density_curve(tally, width, span, mirrors), width


def _axis_density(tally: Tally, axis: ScoreAxis) -> tuple[Array, Array, float]:
    """The density of what lies outside the piles, from the mass in narrow cells of the axis."""
    scale, lattice = axis.scale, axis.lattice
    edges = scale.spaced(axis.span, _CELLS + 1)
    places = scale.forward(edges)
    shares = histogram(tally, edges, axis.piles) / tally.total
    held = shares > 1e-12
    centres, shares = ((places[1:] + places[:-1]) / 2)[held], shares[held]
    if not held.any():
        return np.empty(0), np.empty(0), np.nan

    cases = max(tally.effective_size * shares.sum(), 1)
    # As a norm, since the squares of huge scores would overflow.
    deviations = centres - np.average(centres, weights=shares)
    spread = np.hypot.reduce(deviations * np.sqrt(shares / shares.sum()), initial=0)
    quartiles = centres[shares.cumsum().searchsorted(shares.sum() * np.array([0.25, 0.75]))]
    width = _adjustment(cases, axis) * silverman(float(spread), np.ptp(quartiles), cases)
    width = max(width, np.ptp(places) / 150)
    widths = np.full(len(centres), width)
    if lattice:
        steps = lattice.step * scale.slope(scale.inverse(centres))
        widths = np.maximum(widths, _STEPS_PER_BANDWIDTH * steps)

    limits = _mirrors(axis)
    first = max((centres - 3 * widths).min(), limits[0])
    last = min((centres + 3 * widths).max(), limits[1])
    at = np.linspace(first, last, _POINTS)
    heights = np.zeros(_POINTS)
    for image in [at, *(2 * limit - at for limit in limits if limit in (first, last))]:
        distances = np.minimum(np.abs(image[:, None] - centres) / widths, 10)
        heights += (np.exp(-0.5 * distances**2) * (shares / widths)).sum(axis=1)
    return scale.inverse(at), heights / np.sqrt(2 * np.pi), float(width)


def _mirrors(axis: ScoreAxis) -> Span:
    """The positions at which a density is reflected: its bounds, or where a pile at one ends."""
    ends, bounds = axis.scale.ends, axis.bounds or (-np.inf, np.inf)
    low, high = max(ends[0], bounds[0]), min(ends[1], bounds[1])
    piled = {pile.at for pile in axis.piles}
    low = axis.span[0] if axis.span[0] in piled else low
    high = axis.span[1] if axis.span[1] in piled else high
    low, high = axis.scale.forward(axis.clear_of_piles((low, high)))
    return float(low), float(high)
