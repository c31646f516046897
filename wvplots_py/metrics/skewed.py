"""The intervals of statistics to which a few rows may add far more than the rest, as claims do.

Such a statistic's standard error is smallest in just those samples that lack the large rows, so a
symmetric interval is too often too low. Hall's transformation removes that skewness from the t
statistic, and Satterthwaite's degrees of freedom allow for how few rows make up the variance.

Hall (1992), Journal of the Royal Statistical Society B 54, 221-228.
Satterthwaite (1946), Biometrics Bulletin 2, 110-114.
"""

from collections.abc import Callable
from math import inf, sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, chunks, dot
from wvplots_py.counts.rows import RowSample, product
from wvplots_py.inference.clusters import clusters_of
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate, quantile
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.metric import Metric, Statistic, students_variance, wald


def skewed(found: Statistic, level: float) -> Estimate:
    """Hall's interval, for a mean of all the rows or a smooth function of one."""
    if found.design.is_wald:
        return wald(found, level)
    if not sqrt(found.variance.value) > 1e-14 * abs(found.value):
        return Estimate(found.value)
    skewness, df = _shape(found.subject, found.influence[0].values)
    t, error = quantile(level, min(df, found.variance.df)), sqrt(found.variance.value)
    low, high = (found.value - error * _untransformed(end, skewness) for end in (t, -t))
    return Estimate.of(found.value, low, high, found.method("Hall"))


def mean_of_rows(name: str, words: str, terms: Callable[[Any], Array], **more: Any) -> Metric:
    """The metric that is the mean of a sample's `terms`, of which it has one for each row."""

    def influence(sample: RowSample) -> list[Influence]:
        own = terms(sample)
        return [Influence(sample.tally, None, own - sample.mean(own))]

    return Metric(
        name,
        words,
        value=lambda sample: sample.mean(terms(sample)),
        influence=influence,
        variance=students_variance,
        interval=skewed,
        is_skewed=True,
        **more,
    )


def variance_relative_to(amounts: Array, found: Statistic) -> Variance:
    """The variance of a ratio in which skewed `amounts`, one for each row, are above and below.

    A large row then moves it either way, so its interval is symmetric. But its own influence hides
    how much is owed to a few rows, so it has the degrees of freedom of the mean of those amounts.
    """
    known = students_variance(found)
    _, df = _shape(found.subject, amounts - found.subject.mean(amounts))
    return known._replace(df=min(df, known.df))


def _untransformed(point: float, skewness: float) -> float:
    """The t statistic that Hall's cubic sends to `point`, in a form that holds at no skewness."""
    shifted = point - skewness / 6
    root = float(np.cbrt(1 + skewness * shifted))
    return 3 * shifted / (root * root + root + 1)


def _shape(sample: RowSample, deviations: Array) -> tuple[float, float]:
    """The skewness of the mean of a value for each row, and its variance's degrees of freedom."""
    if sample.clusters is None:
        terms, counts = product(deviations, sample.weights), sample.counts
        size, repeats = sample.n, sample.rows.repeats
    else:  # each holds all its own counts and repeats
        clusters = clusters_of(sample.tallies)
        terms, counts = clusters.totals(Influence(sample.tally, None, deviations))[0], None
        size, repeats = clusters.count, 1
    if not (largest := max(terms.max(), -terms.min())) > 0:
        return 0.0, inf

    def power_sums(piece: slice) -> tuple[float, float, float]:
        own = terms[piece] / largest
        squares = own * own
        counted = squares if counts is None else squares * counts[piece]
        return counted.sum(), dot(counted, own), dot(counted, squares)

    second, third, fourth = np.sum([*map(power_sums, chunks(len(terms)))], axis=0).tolist()
    noise = fourth / second**2 - 1 / size
    return third / second**1.5 * sqrt(repeats), max(2 / repeats / max(noise, 1e-12), 1)
