"""An estimate with its interval, and the formulas that several intervals share."""

from math import nan
from numbers import Real
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array


class Estimate(NamedTuple):
    """A number and its confidence interval. The limits are NaN where no sound interval exists."""

    value: float
    low: float = nan
    high: float = nan
    method: str = ""  #: the interval's short name, such as ``"Wilson"``; empty if there is none


def normal_quantile(level: float) -> float:
    """The z for a two-sided interval at `level`."""
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95; got {level!r}.")
    return NormalDist().inv_cdf(0.5 + level / 2)


def welch_df(terms: Any, dfs: Any) -> float:
    """The degrees of freedom of a sum of variances; infinite if they are all zero."""
    spread = np.sum(np.square(terms) / np.maximum(dfs, 1))
    return float(np.sum(terms) ** 2 / spread) if spread > 0 else np.inf


def wilson(rate: Array, size: Any, level: float = 0.95) -> tuple[Array, Array]:
    """Wilson's score interval for a proportion of `size` cases."""
    pull = normal_quantile(level) ** 2 / size
    centre = (rate + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (centre - margin).clip(0, rate), (centre + margin).clip(rate, 1)
