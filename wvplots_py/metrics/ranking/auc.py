"""The AUC and the relative Gini, with an interval that holds in small samples too.

Hanley and McNeil (1982), Radiology 143, 29-36.
Newcombe (2006), Statistics in Medicine 25, 559-573.
"""

from math import nan, sqrt

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters, mean_over_folds, size_of_mean
from wvplots_py.inference.intervals import Estimate, logit_interval, quantile
from wvplots_py.inference.variance import Variance, allowances_of, design_effect, variance
from wvplots_py.metrics.metric import Metric, Statistic, on_logit_scale
from wvplots_py.metrics.ranking.auc_variance import (
    auc_influence,
    delong,
    pooled_auc,
    published_variance,
)

# These three are our own tuning, on the development designs of benchmarks/coverage.py.
#: Wald's interval is trusted when the smaller class's size times min(AUC, 1 - AUC) reaches this.
_ENOUGH_ERRORS = 20
#: Unequal weights skew the AUC further, so they need more.
_ENOUGH_WEIGHTED_ERRORS = 50
#: In a small sample, each class's variance is drawn towards a model's as if by this many cases.
_PRIOR_CASES = 4


def auc(sample: Sample) -> float:
    """Pr(a positive outranks a negative) + Pr(tie) / 2, or its mean over the folds."""
    return mean_over_folds(pooled_auc, as_sampled(sample))


def _value(sample: Sample) -> float:
    """The AUC. The pass that finds its variance is made first, since it finds the AUC too."""
    if min(sample.n_positive, sample.n_negative) > 1 and not has_clusters(sample):
        delong(as_sampled(sample))
    return pooled_auc(sample)


def _variance(found: Statistic) -> Variance:
    sample, design = as_sampled(found.subject), found.design
    if design.is_wald or min(sample.n_positive, sample.n_negative) < 2:
        return Variance(published_variance(sample)[0], sample.n - 1)
    if has_clusters(sample):
        return variance(design, found.influence)
    value = float(delong(sample).sum()) * design.repeats * design.refitting
    size = sum(tally.effective_size for tally in sample.tallies) / design.repeats
    return Variance(value, size - 1, allowances_of(design))


def _interval(found: Statistic, level: float) -> Estimate:
    sample, design, area = as_sampled(found.subject), found.design, found.value
    if np.isnan(found.variance.value):
        return Estimate(area)
    if area in (0, 1) and not design.is_wald:
        sizes = [tally.effective_size / design_effect(design, tally) for tally in sample.tallies]
        return _newcombe(area, np.maximum(sizes, 1), quantile(level))
    if found.variance.value < 1e-30:
        return Estimate(area)
    if design.is_wald:
        method = published_variance(sample)[1]
    elif has_clusters(sample):
        return _within_a_proportions(on_logit_scale(found, level), found, level)
    elif design.interval == "auto" and _is_plentiful(sample, area):
        method = found.method("DeLong")
    else:
        return _within_a_proportions(_small_sample_interval(found, level), found, level)
    margin = quantile(level) * sqrt(found.variance.value)
    return Estimate(area, max(area - margin, 0.0), min(area + margin, 1.0), method)


def _is_plentiful(sample: Sample, area: float) -> bool:
    smaller = min(tally.effective_size for tally in sample.tallies) / sample.repeats
    enough = _ENOUGH_WEIGHTED_ERRORS if _has_uneven_weights(sample) else _ENOUGH_ERRORS
    return smaller * min(area, 1 - area) >= enough


def _has_uneven_weights(sample: Sample) -> bool:
    """Whether the weights cost either class more than a hundredth of its size: our own tuning."""
    return any(tally.effective_size < 0.99 * tally.cases for tally in sample.tallies)


def _small_sample_interval(found: Statistic, level: float) -> Estimate:
    """Our own interval: on the logit scale, with Welch's t and a steadied variance."""
    sample, design, area = as_sampled(found.subject), found.design, found.value
    folds = [fold.tallies for fold in found.subjects]
    terms = delong(sample) * design.repeats
    dfs = np.sum([[t.degrees_of_freedom for t in fold] for fold in folds], 0) / design.repeats
    sizes = size_of_mean([[t.effective_size for t in fold] for fold in folds]) / design.repeats
    # A small class that happens to hold no badly ranked case shows far too little variance. So each
    # term is drawn towards what Hanley and McNeil's model expects, as if by a few more cases.
    expected = _hanley_mcneil(area, sizes)
    terms = (dfs * terms + _PRIOR_CASES * expected) / (dfs + _PRIOR_CASES)
    if _has_uneven_weights(sample):  # the few heaviest cases may well be missing from the sample
        terms = np.maximum(terms, expected)
    # Near an AUC of 1, all that is known of the variance comes from the few badly ranked cases.
    # This limit on its degrees of freedom is our own tuning.
    dfs = np.minimum(dfs + _PRIOR_CASES, 2 + 2 * sizes * min(area, 1 - area))
    positive, negative = map(Variance, terms * design.refitting, dfs)
    return logit_interval(
        area, positive.plus(negative).margin(level), found.method("wvplots_py logit")
    )


def _within_a_proportions(estimate: Estimate, found: Statistic, level: float) -> Estimate:
    """`estimate`, no wider than Clopper and Pearson's interval for a share of the smaller class.

    The logit's margin explodes within a few pairs of 0 or 1, but an AUC varies no more than that.
    """
    from scipy.special import betaincinv

    sample, area = as_sampled(found.subject), found.value
    size = min(tally.effective_size for tally in sample.tallies) / found.design.refitting
    size = min(size / found.design.repeats, area * (1 - area) / found.variance.value / 2)
    low, high = (
        betaincinv(size * p, size * (1 - p) + 1, (1 - level) / 2) for p in (area, 1 - area)
    )
    return estimate._replace(low=max(estimate.low, float(low)), high=min(estimate.high, 1 - high))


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

    gap = brentq(excess, 0, 1, xtol=1e-300) if np.isfinite(sizes).all() else nan
    low, high = (1 - gap, 1.0) if area else (0.0, gap)
    return Estimate.of(area, low, high, "Newcombe score")


AUC = Metric(
    "auc",
    "AUC",
    value=_value,
    influence=auc_influence,
    variance=_variance,
    interval=_interval,
    bounds=(0, 1),
    ideal=1,
    fewest_per_fold=2,
    usual=10,
    usual_by_class=1,
)
METRICS = (
    AUC,
    AUC.rescaled("relative_gini", "relative Gini", 2, -1, abbreviation="Gini", usual=11),
)
