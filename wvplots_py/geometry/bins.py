"""Histogram edges, and counts from a tally."""

from collections.abc import Sequence

import numpy as np

from wvplots_py.arrays import HUGE, Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import Scale
from wvplots_py.geometry.spans import Span
from wvplots_py.geometry.ties import Lattice, PointMass

MAX_BINS = 10_000
#: A value within this share of a bin's width from an edge is on it, but for rounding error.
_SLACK = 1e-8
#: Bins that hold this many steps of a grid differ too little to make a comb.
_MANY_STEPS = 50


def limit_bins(count: float) -> int:
    """`count` as an integer, unless it is too many bins to draw."""
    if not count <= MAX_BINS:
        raise ValueError(
            f"That would make {count:,.0f} bins, and the limit is {MAX_BINS:,}. Use wider bins."
        )
    return max(int(count), 1)


def centred_edges(span: Span, bins: int, binwidth: float | None = None) -> Array:
    """Bins centred on multiples of their width, as in ggplot2."""
    low, high = span
    if binwidth is None and bins == 1 and low < high:
        return np.array(span)
    width = binwidth or (high - low) / max(bins - 1, 1) or 0.1
    width = max(width, 4 * float(np.spacing(max(abs(low), abs(high)))), 1 / HUGE)
    first = (np.floor(low / width - 0.5) + 0.5) * width
    return first + width * np.arange(limit_bins(np.ceil((high - first) / width - _SLACK)) + 1)


def bounded_edges(
    span: Span,
    bins: int,
    binwidth: float | None,
    bounds: Span | None,
    lattice: Lattice | None = None,
) -> Array:
    """`centred_edges`, moved where necessary so that no bin crosses `bounds`.

    Unless the width is given, each bin holds equally many points of the values' `lattice`.
    """
    edges = centred_edges(span, bins, binwidth)
    width = edges[1] - edges[0]
    if binwidth is None and bins > 1 and lattice and width < _MANY_STEPS * lattice.step:
        edges = _lattice_edges(span, width, lattice)
        return edges if bounds is None else edges.clip(*bounds)
    if bounds is None or (bounds[0] <= edges[0] and edges[-1] <= bounds[1]):
        return edges
    low, high = max(edges[0], bounds[0]), min(edges[-1], bounds[1])
    if binwidth is None:
        return np.linspace(low, high, bins + 1)
    steps = binwidth * np.arange(limit_bins(np.ceil((high - low) / binwidth - _SLACK)) + 1)
    return (low + steps if low == bounds[0] else high - steps[::-1]).clip(*bounds)


def round_edges(span: Span, breaks: int, lattice: Lattice | None = None) -> Array:
    """About `breaks` bins whose edges are multiples of 1, 2 or 5 times a power of ten.

    Where those would make a comb of the values' `lattice`, the edges fall between its points.
    """
    low, high = span
    rough = (high - low) / breaks or 0.1
    power = 10.0 ** np.floor(np.log10(rough))
    width = power * (1, 2, 5, 10)[int(np.searchsorted([1.4, 2.8, 7], rough / power))]
    first, last = np.floor(low / width + _SLACK), np.ceil(high / width - _SLACK)
    edges = width * (first + np.arange(limit_bins(last - first) + 1))
    if lattice and (steps := width / lattice.step) < _MANY_STEPS:
        # With one point to a bin, the first would hold two: it is closed on both sides.
        is_even = steps > 1.5 and abs(steps - round(steps)) < 1e-3
        return edges if is_even else _lattice_edges(span, width, lattice)
    return edges


def _lattice_edges(span: Span, width: float, lattice: Lattice) -> Array:
    """Bins of the whole number of steps that is nearest to `width`, with edges between points."""
    steps = max(round(width / lattice.step), 1)
    first, last = lattice.steps_to(np.array(span))
    count = limit_bins((last - first) // steps + 1)
    return lattice.value(first - 0.5 + steps * np.arange(count + 1))


def bin_masses(tally: Tally, edges: Array, without: Sequence[PointMass] = ()) -> Array:
    """The mass in each bin (low, high], `without` some rows; the first holds its low edge too."""
    slack = _SLACK * np.diff(edges).min()
    running = np.append(tally.below(edges[0] - slack), tally.below(edges[1:] + slack, "right"))
    tied = [(running - tally.below(tie.low)).clip(0, tie.mass(tally)) for tie in without]
    return np.diff(running - sum(tied)).clip(0)


def edges_on_scale(span: Span, bins: int, scale: Scale, lattice: Lattice | None) -> Array:
    """About `bins` bins that are even on a log or log-odds axis, as far as a `lattice` allows."""
    edges = scale.spaced(span, bins + 1)
    if lattice is None:
        return edges
    index = lattice.steps_to(edges)
    steps = np.diff(np.unique(np.append(index[:-1], index[-1] + 1)))
    # Rounding leaves bins of 1, 2, 1 and 2 steps, which make a comb unless put in order.
    rising, falling = np.split(steps, [steps.argmax()])
    starts = index[0] + np.cumsum([0, *np.sort(rising), *np.sort(falling)[::-1]])
    edges = lattice.value(starts - 0.5)
    # On the axis, the first value's bin reaches no further below it than above it.
    lowest = scale.inverse(2 * scale.forward(span[0]) - scale.forward(edges[1]))
    return edges.clip(max(float(lowest), 0), scale.ends[1])


def edges_around(values: Array, width: float, scale: Scale) -> Array:
    """A bin around each value, of at most `width` on the axis, and an empty one in each gap."""
    places = scale.forward(values)
    halfway = places[:-1] / 2 + places[1:] / 2
    is_gap = np.diff(places) > 1.01 * width
    starts = places[np.append(True, is_gap)] - width / 2
    stops = places[np.append(is_gap, True)] + width / 2
    return scale.inverse(np.sort(np.concatenate([starts, halfway[~is_gap], stops])))
