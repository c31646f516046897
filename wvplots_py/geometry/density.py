"""Gaussian kernel densities from a tally, in time that barely grows with the rows."""

import numpy as np

from wvplots_py.arrays import HUGE, Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.spans import Span

#: Kernels this many steps of a grid wide add up to no visible ripple: our own tuning.
STEPS_PER_BANDWIDTH = 0.6
#: A curve has this many even points, as in R, and more around at most so many narrow peaks.
_POINTS, _MOST_PEAKS = 512, 1500
#: Rows are merged into cells of this part of a bandwidth, and a kernel reaches so many bandwidths.
_CELLS_PER_BANDWIDTH, _KERNEL_REACH = 16, 6


def bandwidth(tally: Tally, adjust: float) -> float:
    """Silverman's (1986) rule of thumb, 0.9 min(sd, IQR / 1.34) n^(-1/5), times `adjust`."""
    low, high = tally.quantile([0.25, 0.75])
    sd = tally.sd or abs(float(tally.values[0])) or 1
    # Scores that underflow can be closer than floating point could divide their range by.
    finest = max(float(tally.values[-1]) - float(tally.values[0]), 1) / HUGE
    return max(adjust * silverman(sd, high - low, tally.effective_size), 100 * finest)


def silverman(sd: float, iqr: float, cases: float) -> float:
    """Silverman's bandwidth, which goes by the sd alone if the quartiles are tied."""
    return float(0.9 * (min(sd, iqr / 1.34) or sd) * cases**-0.2)


def with_tails(span: Span, width: float, bounds: Span | None = None) -> Span:
    """`span` widened by three bandwidths on each side, as far as `bounds` allow."""
    low, high = bounds or (-np.inf, np.inf)
    return max(span[0] - 3 * width, low), min(span[1] + 3 * width, high)


def density_curve(
    tally: Tally, width: float, span: Span, bounds: Span | None = None
) -> tuple[Array, Array]:
    """The density with kernel sd `width` across `span`, reflected at `bounds` if there are any."""
    origin, cell = float(tally.values[len(tally) // 2]), width / _CELLS_PER_BANDWIDTH
    centres, masses = tally.condense(lambda values: np.floor((values - origin) / cell))
    shares = masses / tally.total
    x = _grid(centres, shares, width, span)
    mirrors = [2 * bound - x for bound in bounds or () if np.isfinite(bound)]
    return x, np.sum([_kernel_sum(at, centres, shares, width) for at in [x, *mirrors]], axis=0)


def _grid(centres: Array, shares: Array, width: float, span: Span) -> Array:
    """Even points, and more around the data when even ones would step over whole peaks."""
    even, step = np.linspace(*span, _POINTS), width / 2
    if even[1] - even[0] <= step:
        return even
    peaks, which = np.unique(np.round((centres - span[0]) / step), return_inverse=True)
    heaviest = peaks[np.bincount(which, shares).argsort(kind="stable")[-_MOST_PEAKS:]]
    reach = np.arange(-2 * _KERNEL_REACH - 1, 2 * _KERNEL_REACH + 2)  # out to where a peak is 0
    near = span[0] + step * np.unique(heaviest[:, None] + reach)
    return np.union1d(even, near[(near > span[0]) & (near < span[1])])


def _kernel_sum(x: Array, centres: Array, shares: Array, width: float) -> Array:
    """The density at each x, summed over only the cells within a kernel's reach of it."""
    first = centres.searchsorted(x - _KERNEL_REACH * width)
    sizes = centres.searchsorted(x + _KERNEL_REACH * width, "right") - first
    point = np.arange(len(x)).repeat(sizes)
    cell = np.arange(len(point)) + (first - (sizes.cumsum() - sizes)).repeat(sizes)
    heights = shares[cell] * np.exp(-0.5 * ((x[point] - centres[cell]) / width) ** 2)
    return np.bincount(point, heights, len(x)) / (width * np.sqrt(2 * np.pi))
