"""Choosing the few points of a long curve that a drawing needs."""

from itertools import pairwise

import numpy as np

from wvplots_py.arrays import Array, distinct, run_edges
from wvplots_py.counts.tally import Tally

#: A curve of at most this many points is kept whole.
KEEP_ALL = 2000
#: Half a pixel at 300 dpi is 1/3600 of a six-inch axis. Sampling, merging and straightening may
#: each move the curve by one step, and together they stay under that.
STEPS = 12_000
#: Near the ends, a rank grows by this share from one landmark to the next.
_RATIO_STEP = 1 / 2000


def landmarks(tallies: list[Tally], *, fine_ends: bool = False) -> Array:
    """Rising values between which each tally's share of mass moves by about a step at most.

    `fine_ends` adds geometrically spaced values from both ends, for ratios such as precision,
    which swing widely while their counts are small.
    """
    whole = [tally.values for tally in tallies if len(tally) <= STEPS]
    long = [tally for tally in tallies if len(tally) > STEPS]
    sampled = [tally.values[_sample(tally, fine_ends)] for tally in long]
    # Where a share jumps, the next value on each side keeps the corner.
    jumps = distinct(*whole, *(values[1:][values[1:] == values[:-1]] for values in sampled))
    beside = [
        tally.values.take(np.append(tally.rank(jumps) - 1, tally.rank(jumps, "right")), mode="clip")
        for tally in long
    ]
    return distinct(*whole, *sampled, *beside)


def _sample(tally: Tally, fine_ends: bool) -> Array:
    """The rising indices of a tally's entries at each step of its mass."""
    index = tally.index_at(np.linspace(0, tally.total, STEPS + 1))
    if not fine_ends:
        return index
    ranks = distinct(np.exp(np.arange(0, np.log(len(tally) / 6), _RATIO_STEP)).astype(int) - 1)
    return np.sort(np.concatenate([index, ranks, len(tally) - 1 - ranks]))


def thin_steps(*columns: Array) -> Array:
    """The indices at which any of the columns enters or leaves a step of its range."""
    if len(columns[0]) <= KEEP_ALL:
        return np.arange(len(columns[0]))
    keep = np.zeros(len(columns[0]), bool)
    for column in columns:
        edges = run_edges(np.floor(_scaled(column) * STEPS))
        keep[edges[:-1]] = keep[edges[1:] - 1] = True
    return np.flatnonzero(keep)


def thin_line(x: Array, y: Array) -> Array:
    """The indices of a polyline that stays within a step of the given one (Douglas-Peucker)."""
    if len(x) <= KEEP_ALL:
        return np.arange(len(x))
    near = thin_steps(x, y)
    points = _scaled(x[near]) + 1j * _scaled(y[near])
    keep = np.zeros(len(near), bool)
    keep[:: max(len(near) // 256, 1)] = keep[-1] = True
    unsettled = np.flatnonzero(~keep)
    while len(unsettled):
        kept = np.flatnonzero(keep)
        edges = run_edges(after := kept.searchsorted(unsettled))
        start = points[kept[after - 1]]
        chord, offset = points[kept[after]] - start, points[unsettled] - start
        along = (offset * chord.conj()).real / (chord.real**2 + chord.imag**2 + 1e-300)
        miss = np.abs(offset - along.clip(0, 1) * chord)
        worst = np.maximum.reduceat(miss, edges[:-1]).repeat(np.diff(edges))
        too_far = worst > 1 / STEPS
        keep[unsettled[too_far & (miss == worst)]] = True
        unsettled = unsettled[too_far & (miss < worst)]
    return near[keep]


def envelope(x: Array, y: Array, columns: int) -> Array:
    """For a jagged curve with rising `x`: its ends, and its extremes in `columns` strips."""
    if len(x) <= 2 * columns:
        return np.arange(len(x))
    edges = np.unique(np.append(x.searchsorted(np.linspace(x[0], x[-1], columns + 1)[:-1]), len(x)))
    extremes = [[a + y[a:b].argmin(), a + y[a:b].argmax()] for a, b in pairwise(edges)]
    return np.unique([*extremes, [0, len(x) - 1]])


def evenly(length: int, most: int | None) -> Array:
    """At most `most` evenly spread indices of ``range(length)``, both ends included."""
    count = length if most is None else min(most, length)
    return np.linspace(0, length - 1, count).round().astype(int)


def _scaled(column: Array) -> Array:
    """The column's finite range mapped to [0, 1], with anything else at -1."""
    finite = np.isfinite(column)
    if not finite.any():
        return np.full(len(column), -1.0)
    low, high = column[finite].min(), column[finite].max()
    return np.where(finite, (column - low) / (high - low or 1), -1.0)
