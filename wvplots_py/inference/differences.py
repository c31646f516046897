"""The test of a difference, and the correction for making many.

Holm (1979), Scandinavian Journal of Statistics 6, 65-70.
Zou and Donner (2008), Statistics in Medicine 27, 1693-1702.
"""

from collections.abc import Callable, Sequence
from math import copysign, erf, erfc, inf, nan, sqrt
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.variance import Variance

#: An interval at a higher level than this z gives would be lost in rounding.
_LARGEST_Z = 7.5


class Difference(NamedTuple):
    """One estimate minus another. The limits and p are NaN where there is no sound test."""

    value: float
    low: float = nan
    high: float = nan
    p: float = nan  #: two-sided
    method: str = ""
    z: float = nan  #: the test's statistic, which has Student's distribution if nothing differs
    df: float = inf


def t_test(
    value: float, variance: Variance, level: float, method: str, bias: float = 0.0
) -> Difference:
    """The t test of a difference, which may be too high by anything between 0 and `bias`."""
    from scipy.special import stdtr

    method = ", ".join([method, *variance.allowances])
    if not (np.isfinite(value) and variance.value >= 0):
        return Difference(value)
    if not sqrt(variance.value) > 1e-12 * (abs(value) or 1e-3):
        # Two scores that treat every row alike do not differ.
        return Difference(value, p=1.0, method=method, z=0.0) if value == 0 else Difference(value)
    least, most = value - max(bias, 0), value - min(bias, 0)
    z, margin = min(max(0.0, least), most) / sqrt(variance.value), variance.margin(level)
    p = float(2 * stdtr(variance.df, -abs(z)))
    return Difference(value, least - margin, most + margin, p, method, z, variance.df)


def combined_margin(first: float, second: float, correlation: float) -> float:
    """The margin of a sum, from the margins of its two terms on the same side."""
    if inf in (first, second):
        return inf
    return sqrt(max(first * first + second * second + 2 * correlation * first * second, 0))


def recovered(first: Estimate, second: Estimate, correlation: float) -> Estimate:
    """A difference with Zou and Donner's interval, which keeps the shapes of the two intervals."""
    value = first.value - second.value
    down = combined_margin(first.value - first.low, second.high - second.value, -correlation)
    up = combined_margin(first.high - first.value, second.value - second.low, -correlation)
    return Estimate.of(value, value - down, value + up, "Zou–Donner")


def inverted(interval: Callable[[float], Estimate], null: float) -> tuple[float, float]:
    """The z and two-sided p of the level at which an `interval` just reaches the `null` value."""
    from scipy.optimize import brentq

    def reach(z: float) -> float:
        """The margin on the null's side, as a share of the distance to it."""
        value, low, high, _ = interval(erf(z / sqrt(2)))
        return min((value - low if value > null else high - value) / abs(value - null), 1e9)

    usual = interval(0.95)
    if not usual.method:
        return nan, nan
    if usual.value == null or reach(1e-3) >= 1:
        return 0.0, 1.0
    most = reach(_LARGEST_Z)
    if most >= 1:
        z = brentq(lambda z: reach(z) - (1 - 1e-12), 1e-3, _LARGEST_Z, xtol=1e-7)
    else:
        z = _LARGEST_Z / most if most > 0 else inf
    return copysign(z, usual.value - null), erfc(z / sqrt(2))


def holm(p_values: Sequence[float] | Array, n_tests: int | None = None) -> Array:
    """Holm's adjusted p values. A NaN is no test: it stays NaN, and is not counted.

    `n_tests` is the size of the family, where that holds more tests than were made.
    """
    p = np.array(p_values, np.float64)
    order = np.argsort(p, kind="stable")[: np.count_nonzero(~np.isnan(p))]
    remaining = max(n_tests or 0, len(order)) - np.arange(len(order))
    p[order] = np.maximum.accumulate(p[order] * remaining).clip(max=1)
    return p
