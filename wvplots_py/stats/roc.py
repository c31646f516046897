"""Geometry of the ROC curve: partial areas, the convex hull and a confidence band."""

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.stats.intervals import wilson


def partial_auc(
    x: Array,
    y: Array,
    fpr: tuple[float, float] | None,
    tpr: tuple[float, float] | None,
) -> tuple[float, float]:
    """The raw and the standardised area over one range, from the curve's vertices.

    McClish (1989), Medical Decision Making 9, 190-195.
    """
    if (fpr is None) == (tpr is None):
        raise ValueError("Give one range, either fpr=(low, high) or tpr=(low, high).")
    limits = np.asarray(tpr if fpr is None else fpr, float)
    if limits.shape != (2,) or not 0 <= limits[0] < limits[1] <= 1:
        raise ValueError(f"The range must be (low, high) within 0 and 1; got {fpr or tpr!r}.")
    low, high = limits.tolist()
    chance = (high**2 - low**2) / 2
    if fpr is None:
        x, y, chance = y, 1 - x, high - low - chance
    x, y = section(x, y, low, high)
    area = dot(np.diff(x), y[1:] + y[:-1]) / 2
    return area, (1 + (area - chance) / (high - low - chance)) / 2


def section(x: Array, y: Array, low: float, high: float) -> tuple[Array, Array]:
    """The part of a polyline with rising `x` that lies between two values of x."""
    start, stop = x.searchsorted(low, "right"), x.searchsorted(high)
    first = np.interp(low, x[start - 1 : start + 1], y[start - 1 : start + 1])
    last = np.interp(high, x[stop - 1 : stop + 1], y[stop - 1 : stop + 1])
    return np.r_[low, x[start:stop], high], np.r_[first, y[start:stop], last]


def convex_hull(x: Array, y: Array) -> tuple[Array, Array]:
    """The corners of the curve's upper hull, found by making its slopes fall monotonically."""
    from scipy.optimize import isotonic_regression

    moved = np.append(True, np.diff(x + y) > 0)
    x, y = x[moved], y[moved]
    length = np.diff(x + y)
    corners = isotonic_regression(np.diff(y) / length, weights=length, increasing=False).blocks
    x, y = x[corners], y[corners]
    heading = np.arctan2(np.diff(y), np.diff(x))
    bent = np.r_[True, np.diff(heading) < -1e-9, True]  # rounding can leave a straight "corner"
    return x[bent], y[bent]


def confidence_band(
    x: Array, y: Array, sizes: tuple[float, float], grid: Array, level: float = 0.95
) -> tuple[Array, Array]:
    """A pointwise interval for the true positive rate at each false positive rate of `grid`.

    Both rates get Wilson's interval from the (positive, negative) `sizes`. The curve turns the
    horizontal one into a vertical margin, and the two margins add in quadrature.
    """
    tpr = np.interp(grid, x, y)
    own_low, own_high = wilson(tpr, sizes[0], level)
    left, right = (np.interp(fpr, x, y) for fpr in wilson(grid, sizes[1], level))
    left = np.where(grid > 0, left, 0)
    low = tpr - np.hypot(tpr - own_low, tpr - left)
    high = tpr + np.hypot(own_high - tpr, right - tpr)
    return low.clip(0, 1), high.clip(0, 1)
