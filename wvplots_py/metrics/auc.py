"""The AUC and its interval.

Hanley and McNeil (1982), Radiology 143, 29-36.
Newcombe (2006), Statistics in Medicine 25, 559-573.
"""

from math import sqrt

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters, mean_over_folds
from wvplots_py.inference.influence import MANY_CLUSTERS, n_clusters
from wvplots_py.inference.intervals import Estimate, logit_interval, normal_quantile, welch_df
from wvplots_py.metrics.auc_variance import AucVariance, auc_variance, design_effect, pooled_auc

#: Wald's interval is trusted when the smaller class's size times min(AUC, 1 - AUC) reaches this.
_ENOUGH_ERRORS = 20
#: Unequal weights skew the AUC further, so they need more.
_ENOUGH_WEIGHTED_ERRORS = 50
#: With clusters, the number divided by their design effect must still reach this.
_ENOUGH_INDEPENDENT_ERRORS = 15
_PRIOR_CASES = 4


def auc(sample: Sample) -> float:
    """Pr(a positive outranks a negative) + Pr(tie) / 2, or its mean over the folds."""
    return mean_over_folds(pooled_auc, as_sampled(sample))


def auc_estimate(sample: Sample, level: float, method: str) -> Estimate:
    """The AUC with its interval, by the `method` ``"auto"``, ``"wald"`` or ``"logit"``."""
    z, sample = normal_quantile(level), as_sampled(sample)
    variance = auc_variance(sample)  # first, since the same pass finds the AUC
    area = auc(sample)
    if np.isnan(variance.total):
        return Estimate(area)
    if area in (0, 1) and method != "wald":
        return _newcombe(area, variance.sizes, z)
    if variance.total < 1e-30:
        return Estimate(area)
    if method == "wald" or (method == "auto" and _is_plentiful(sample, area, variance)):
        margin = z * sqrt(variance.total)
        return Estimate(area, max(area - margin, 0.0), min(area + margin, 1.0), variance.method)
    return _small_sample_interval(sample, area, variance, level)


def _is_plentiful(sample: Sample, area: float, variance: AucVariance) -> bool:
    smaller = min(sample.positive.effective_size, sample.negative.effective_size)
    errors = smaller * min(area, 1 - area)
    if errors < (_ENOUGH_WEIGHTED_ERRORS if _has_unequal_weights(sample) else _ENOUGH_ERRORS):
        return False
    if not has_clusters(sample):
        return True
    if n_clusters(sample) < MANY_CLUSTERS:
        return False
    at_least = variance.sizes.min() * min(area, 1 - area)  # which spares most samples a pass
    return (
        at_least >= _ENOUGH_INDEPENDENT_ERRORS
        or errors / design_effect(sample) >= _ENOUGH_INDEPENDENT_ERRORS
    )


def _has_unequal_weights(sample: Sample) -> bool:
    """Whether the weights cost either class more than a hundredth of its size."""
    return any(t.effective_size < 0.99 * t.cases for t in (sample.positive, sample.negative))


def _small_sample_interval(
    sample: Sample, area: float, variance: AucVariance, level: float
) -> Estimate:
    """An interval on the logit scale, with Welch's t and a steadied variance."""
    from scipy.special import betaincinv, stdtrit

    # A small class that happens to hold no badly ranked case shows far too little variance. So each
    # term is drawn towards what Hanley and McNeil's model expects, as if by a few more cases.
    expected = _hanley_mcneil(area, variance.sizes)
    dfs = variance.dfs + _PRIOR_CASES
    terms = (variance.dfs * variance.terms + _PRIOR_CASES * expected) / dfs
    if _has_unequal_weights(sample):  # the few heaviest cases may well be missing from the sample
        terms = np.maximum(terms, expected)
    # Near an AUC of 1, all that is known of the variance comes from the few badly ranked cases.
    dfs = np.minimum(dfs, 2 + 2 * variance.sizes * min(area, 1 - area))
    t = stdtrit(welch_df(terms, dfs), 0.5 + level / 2)
    found = logit_interval(area, t * sqrt(terms.sum()), f"logit {variance.method}")
    # The logit's margin explodes within a few pairs of 0 or 1. But an AUC varies no more than a
    # proportion of the smaller class, so Clopper and Pearson's interval for that is wide enough.
    size, tail = variance.sizes.min(), (1 - level) / 2
    low, high = (betaincinv(size * p, size * (1 - p) + 1, tail) for p in (area, 1 - area))
    return found._replace(low=max(found.low, float(low)), high=min(found.high, 1 - float(high)))


def _hanley_mcneil(area: float, sizes: Array) -> Array:
    """Each class's term of the variance, in Newcombe's symmetric form of the model."""
    return area * (1 - area) * ((1 - area) / (2 - area) + area / (1 + area)) / 2 / sizes


def _newcombe(area: float, sizes: Array, z: float) -> Estimate:
    """The score interval of an AUC of 0 or 1, where the rows themselves show no variance."""
    from scipy.optimize import brentq

    def excess(gap: float) -> float:
        """gap^2 - z^2 variance, divided by the gap to be rid of the root at 0."""
        shape = gap / (1 + gap) + (1 - gap) / (2 - gap)
        return gap - z**2 * (1 - gap) * (1 + (sizes.mean() - 1) * shape) / sizes.prod()

    gap = brentq(excess, 0, 1, xtol=1e-300)
    low, high = (1 - gap, 1.0) if area else (0.0, gap)
    return Estimate(area, low, high, "Newcombe")


def relative_gini_estimate(sample: Sample, level: float, method: str) -> Estimate:
    """2 AUC - 1."""
    return auc_estimate(sample, level, method).mapped(lambda area: 2 * area - 1)
