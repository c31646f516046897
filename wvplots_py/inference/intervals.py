"""An estimate with its interval, and the formulas that several intervals share."""

from collections.abc import Callable
from math import inf, isnan, nan
from statistics import NormalDist
from typing import NamedTuple

import numpy as np


class Estimate(NamedTuple):
    """A number and its confidence interval. The limits are NaN where no sound interval exists."""

    value: float
    low: float = nan
    high: float = nan
    method: str = ""  #: the interval's short name, such as ``"Wilson"``; empty if there is none

    @classmethod
    def of(cls, value: float, low: float, high: float, method: str) -> "Estimate":
        """An estimate in plain floats, with no interval and no method if a limit is NaN."""
        if isnan(low) or isnan(high):
            return cls(float(value))
        return cls(float(value), float(low), float(high), method)

    def mapped(self, rising: Callable[[float], float]) -> "Estimate":
        """The estimate of a rising function of this number."""
        return Estimate(rising(self.value), rising(self.low), rising(self.high), self.method)


def quantile(level: float, df: float = inf) -> float:
    """The z, or with finite degrees of freedom Student's t, for a two-sided interval."""
    if df == inf:
        return -NormalDist().inv_cdf((1 - level) / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(df, (1 - level) / 2))


def wilson_estimate(
    rate: float, size: float, level: float, df: float, method: str = "Wilson"
) -> Estimate:
    """A proportion of `size` cases, with Wilson's score interval."""
    pull = quantile(level, df) ** 2 / size
    centre = (rate + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    low, high = np.clip(centre - margin, 0, rate), np.clip(centre + margin, rate, 1)
    return Estimate.of(rate, low, high, method)


def logit_interval(value: float, margin: float, method: str) -> Estimate:
    """`value` plus or minus `margin`, carried to the logit scale so as to stay within 0 and 1."""
    from scipy.special import expit, logit

    if not (0 < value < 1 and margin > 1e-15 * value):
        return Estimate(float(value))
    centre, width = logit(value), margin / (value * (1 - value))
    return Estimate.of(value, expit(centre - width), expit(centre + width), method)


def log_interval(value: float, margin: float, method: str) -> Estimate:
    """`value` plus or minus `margin`, carried to the log scale so as to stay above 0."""
    if not (value > 0 and margin > 1e-15 * value):
        return Estimate(float(value))
    with np.errstate(over="ignore"):
        low, high = value * np.exp([-margin / value, margin / value])
    return Estimate.of(value, low, high, method)
