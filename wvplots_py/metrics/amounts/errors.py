"""How far predicted amounts lie from the observed ones."""

from math import inf, log, nan, sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, ratio
from wvplots_py.counts.amounts import AmountSample
from wvplots_py.counts.rows import product
from wvplots_py.counts.sample import cached
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.amounts.means import has_many_amounts, interval_of_mean
from wvplots_py.metrics.metric import Metric, Statistic, students_variance, wald
from wvplots_py.metrics.skewed import mean_of_rows, skewed, variance_relative_to

#: A tail is heavy if the errors' 99th percentile is over this many times their 90th, as in a Pareto
#: tail of index under 2.1, and that by this many standard errors. Both are our own tuning.
_HEAVY_TAIL, _BEYOND_CHANCE = 3, 2.5


def _errors(sample: AmountSample) -> Array:
    return sample.outcome - sample.predicted


def _observed_expected(sample: AmountSample) -> float:
    """The total observed over the total predicted, which must be above 0 to have a ratio."""
    expected = sample.mean(sample.predicted)
    return sample.mean(sample.outcome) / expected if expected > 0 else nan


def _observed_expected_influence(sample: AmountSample) -> list[Influence]:
    residuals = sample.outcome - _observed_expected(sample) * sample.predicted
    return [Influence(sample.tally, None, residuals / sample.mean(sample.predicted))]


def _rmse(sample: AmountSample) -> float:
    return sqrt(sample.mean(_errors(sample) ** 2))


def _rmse_influence(sample: AmountSample) -> list[Influence]:
    squares = _errors(sample) ** 2
    mean = sample.mean(squares)
    return [Influence(sample.tally, None, (squares - mean) / (2 * sqrt(mean) or 1))]


def _squared_deviations(sample: AmountSample) -> Array:
    return (sample.outcome - sample.mean(sample.outcome)) ** 2


def _r2(sample: AmountSample) -> float:
    """One minus the squared error as a share of that of the mean; NaN if the amounts are equal."""
    if not np.ptp(sample.outcome):
        return nan
    return 1 - ratio(sample.mean(_errors(sample) ** 2), sample.mean(_squared_deviations(sample)))


def _r2_influence(sample: AmountSample) -> list[Influence]:
    squares = _squared_deviations(sample)
    terms = (1 - _r2(sample)) * squares - _errors(sample) ** 2
    return [Influence(sample.tally, None, ratio(terms, sample.mean(squares)))]


def _rmse_interval(found: Statistic, level: float) -> Estimate:
    return skewed(found, level) if _shows_squares(found.subject) else Estimate(found.value)


def _r2_variance(found: Statistic) -> Variance:
    return variance_relative_to(_errors(found.subject) ** 2, found)


def _r2_interval(found: Statistic, level: float) -> Estimate:
    if not _shows_squares(found.subject):
        return Estimate(found.value)
    return wald(found, level, "Satterthwaite")


@cached
def _shows_squares(sample: AmountSample) -> bool:
    """Whether there are enough amounts, with a light enough tail, to bound their squared errors.

    The largest errors play no part, or just the samples that lack them would get an interval.
    """
    if not has_many_amounts(sample):
        return False
    held = np.flatnonzero(sample.outcome)
    counts = None if sample.counts is None else sample.counts[held]
    sizes = np.abs(product(_errors(sample), sample.weights)[held])
    large, larger = np.quantile(sizes, [0.9, 0.99], method="inverted_cdf", weights=counts)
    # In a Pareto tail, this is the relative standard error of the log of their ratio.
    noise = sqrt((100 - 10) / sample.n_amounts) / log(10)
    return not larger > large * _HEAVY_TAIL ** (1 + _BEYOND_CHANCE * noise) > 0


_SHARED: dict[str, Any] = {"truth": "amounts", "needs": ("predictions",)}
METRICS = (
    Metric(
        "observed_expected",
        "observed / expected",
        value=_observed_expected,
        influence=_observed_expected_influence,
        variance=students_variance,
        interval=interval_of_mean,
        abbreviation="O/E",
        unit="ratio",
        ideal=1,
        usual=1,
        **_SHARED,
    ),
    mean_of_rows(
        "mae",
        "mean absolute error",
        lambda sample: np.abs(_errors(sample)),
        abbreviation="MAE",
        unit="amount",
        bounds=(0, inf),
        ideal=0,
        usual=2,
        **_SHARED,
    ),
    Metric(
        "rmse",
        "root mean squared error",
        value=_rmse,
        influence=_rmse_influence,
        variance=students_variance,
        interval=_rmse_interval,
        is_skewed=True,
        abbreviation="RMSE",
        unit="amount",
        bounds=(0, inf),
        ideal=0,
        usual=3,
        **_SHARED,
    ),
    Metric(
        "r2",
        "R²",
        value=_r2,
        influence=_r2_influence,
        variance=_r2_variance,
        interval=_r2_interval,
        bounds=(-inf, 1),
        ideal=1,
        usual=4,
        **_SHARED,
    ),
)
