"""The interval of a statistic to which a few rows may add far more than the rest, as claims do.

Such a statistic's standard error is smallest in just those samples that lack the large rows, so a
symmetric interval is too often too low. Hall's transformation removes that skewness from the t
statistic, and Satterthwaite's degrees of freedom allow for how few rows make up the variance.

Hall (1992), Journal of the Royal Statistical Society B 54, 221-228.
Satterthwaite (1946), Biometrics Bulletin 2, 110-114.
"""

from math import sqrt

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.rows import product
from wvplots_py.inference.clusters import Clusters
from wvplots_py.inference.intervals import Estimate, quantile
from wvplots_py.metrics.metric import Statistic, wald


def skewed(found: Statistic, level: float) -> Estimate:
    """Hall's interval, from the skewness of the statistic's influence."""
    if found.design.is_wald:
        return wald(found, level)
    value, error = found.value, sqrt(found.variance.value)
    if not error > 1e-14 * abs(value):
        return Estimate(value)
    terms, counts = _terms(found)
    terms /= np.abs(terms).max()
    squares = terms * terms
    counted = squares if counts is None else squares * counts
    second, third, fourth = float(counted.sum()), dot(counted, terms), dot(counted, squares)
    units = len(terms) if counts is None else counts.sum()
    repeats = 1 if found.subject.clusters is not None else found.design.repeats
    noise = repeats * (fourth / second**2 - 1 / units) / 2
    df = min(found.variance.df, 1 / max(noise, 1e-12))
    skewness, t = third / second**1.5 * sqrt(repeats), quantile(level, df)
    low, high = (value - error * _untransformed(end, skewness) for end in (t, -t))
    return Estimate.of(value, low, high, found.method("Hall"))


def _untransformed(point: float, skewness: float) -> float:
    """The t statistic that Hall's cubic sends to `point`, in a form that holds at no skewness."""
    shifted = point - skewness / 6
    root = float(np.cbrt(1 + skewness * shifted))
    return 3 * shifted / (root * root + root + 1)


def _terms(found: Statistic) -> tuple[Array, Array | None]:
    """What each cluster, or else each case of a row, adds to the error; and any rows' counts."""
    parts = found.influence
    if found.subject.clusters is not None:
        clusters = Clusters([part.tally for part in parts])
        return clusters.linearised(parts)[0][clusters.sizes > 0], None
    pairs = list(zip(parts, found.subjects, strict=True))
    terms = [product(part.values / own.total, own.weights) for part, own in pairs]
    has_counts = found.subject.counts is not None
    counts = np.concatenate([own.counts for own in found.subjects]) if has_counts else None
    return np.concatenate(terms), counts
