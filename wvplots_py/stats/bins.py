"""Histogram edges, and counts from a tally."""

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.stats.density import Span
from wvplots_py.stats.tally import Tally

MAX_BINS = 10_000
_SLACK = 1e-8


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
    width = max(width, 4 * float(np.spacing(max(abs(low), abs(high)))))
    first = (np.floor(low / width - 0.5) + 0.5) * width
    return first + width * np.arange(limit_bins(np.ceil((high - first) / width - _SLACK)) + 1)


def bounded_edges(span: Span, bins: int, binwidth: float | None, bounds: Span | None) -> Array:
    """`centred_edges`, moved where necessary so that no bin crosses `bounds`."""
    edges = centred_edges(span, bins, binwidth)
    if bounds is None or (bounds[0] <= edges[0] and edges[-1] <= bounds[1]):
        return edges
    low, high = max(edges[0], bounds[0]), min(edges[-1], bounds[1])
    if binwidth is None:
        return np.linspace(low, high, bins + 1)
    steps = binwidth * np.arange(limit_bins(np.ceil((high - low) / binwidth - _SLACK)) + 1)
    return (low + steps if low == bounds[0] else high - steps[::-1]).clip(*bounds)


def round_edges(span: Span, breaks: int) -> Array:
    """About `breaks` bins whose edges are multiples of 1, 2 or 5 times a power of ten."""
    low, high = span
    rough = (high - low) / breaks or 0.1
    power = 10.0 ** np.floor(np.log10(rough))
    width = power * (1, 2, 5, 10)[int(np.searchsorted([1.4, 2.8, 7], rough / power))]
    first, last = np.floor(low / width + _SLACK), np.ceil(high / width - _SLACK)
    return width * (first + np.arange(limit_bins(last - first) + 1))


def histogram(tally: Tally, edges: Array) -> Array:
    """The mass in each bin (low, high]; the first bin holds its low edge too."""
    slack = _SLACK * np.diff(edges).min()
    return np.diff(tally.below(edges[1:] + slack, "right"), prepend=tally.below(edges[0] - slack))
