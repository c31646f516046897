"""Does a metric rise or fall over time? A weighted regression of its estimates on their times.

Thompson and Sharp (1999), Statistics in Medicine 18, 2693-2708.
"""

from math import nan, sqrt
from typing import NamedTuple

from wvplots_py.arrays import Array, dot
from wvplots_py.inference.intervals import Estimate, quantile


class Trend(NamedTuple):
    """A straight line through some periods' estimates."""

    first: float  #: its height at the earliest time
    last: float  #: its height at the latest time
    change: Estimate  #: `last` minus `first`
    p: float  #: two-sided, of no change; NaN if there is no test


def linear_trend(
    times: Array, values: Array, variances: Array, sizes: Array, level: float
) -> Trend:
    """The line through independent `values`, each weighted by its period's size.

    Sizes are the weights because a rate's estimated variance shrinks as the rate nears 0 or 1, so
    that inverse variances would favour the periods that were lucky. Where the values scatter about
    the line more than their `variances` explain, the slope's variance grows in proportion, as in
    Thompson and Sharp's multiplicative model. There must be at least two distinct `times`.
    """
    from scipy.special import ndtr

    shares = sizes / sizes.sum()
    offsets = (times - dot(shares, times)) / (times.max() - times.min())
    # The change is the sum of these times the values.
    coefficients = shares * offsets / dot(shares, offsets**2)
    change = dot(coefficients, values)
    line = dot(shares, values) + change * offsets
    variance = dot(coefficients**2, variances)
    if len(values) > 2 and variance > 0:
        leverages = shares + coefficients * offsets
        explained = dot(shares, variances * (1 - leverages))
        variance *= max(1, dot(shares, (values - line) ** 2) / explained)
    error = sqrt(variance) if variance > 0 else nan
    margin = quantile(level) * error
    return Trend(
        float(line[times.argmin()]),
        float(line[times.argmax()]),
        Estimate.of(change, change - margin, change + margin, "weighted trend"),
        float(2 * ndtr(-abs(change) / error)),
    )
