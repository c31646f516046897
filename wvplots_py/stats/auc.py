"""The AUC, its variance and its interval.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
Hanley and McNeil (1982), Radiology 143, 29-36.
"""

from math import atanh, nan, sqrt, tanh

import numpy as np

from wvplots_py.inputs import options
from wvplots_py.stats.intervals import Estimate, normal_quantile, welch_df
from wvplots_py.stats.pairs import PairCounts, count_pairs
from wvplots_py.stats.sample import Sample, cached, peek

#: The plain interval is trusted when the smaller class's size times min(AUC, 1 - AUC) reaches this.
_ENOUGH_ERRORS = 20
_PRIOR_CASES = 4


@cached
def auc(sample: Sample) -> float:
    """Pr(a positive outranks a negative) + Pr(tie) / 2."""
    if not sample.has_both_classes:
        return nan
    pairs = peek(_delong, sample) or count_pairs(sample.positive, sample.negative)
    return (pairs if sample.direction == "higher" else pairs.swapped()).share_won


@cached
def _delong(sample: Sample) -> PairCounts:
    if min(sample.n_positive, sample.n_negative) < 2:
        return count_pairs(sample.positive, sample.negative)
    return count_pairs(sample.positive, sample.negative, variance=True)


def variance_terms(sample: Sample) -> tuple[float, float]:
    """DeLong's term for the positive class and for the negative."""
    if not sample.has_both_classes:
        return nan, nan
    return _delong(sample).own_term, _delong(sample).other_term


def auc_estimate(sample: Sample, level: float, method: str) -> Estimate:
    """The AUC with an interval from DeLong's variance."""
    options.one_of("interval", method, ("auto", "wald", "logit"))
    terms = variance_terms(sample)  # first, since the same pass finds the AUC
    area, z, variance = auc(sample), normal_quantile(level), sum(terms)
    classes = sample.positive, sample.negative
    if not variance > 1e-30 or not 0 < area < 1:
        return Estimate(area)
    sizes = np.array([tally.effective_size for tally in classes])
    plentiful = sizes.min() * min(area, 1 - area) >= _ENOUGH_ERRORS
    if method == "wald" or (method == "auto" and plentiful):
        margin = z * sqrt(variance)
        return Estimate(area, max(area - margin, 0.0), min(area + margin, 1.0), "DeLong")
    from scipy.special import stdtrit

    # A small class that happens to hold no badly ranked case shows far too little variance. So each
    # term is drawn towards what Hanley and McNeil's model expects, as if by a few more cases.
    expected = area * (1 - area) * ((1 - area) / (2 - area) + area / (1 + area)) / 2 / sizes
    own = np.array([tally.degrees_of_freedom for tally in classes])
    blended = (own * terms + _PRIOR_CASES * expected) / (own + _PRIOR_CASES)
    t = stdtrit(welch_df(blended, own + _PRIOR_CASES), 0.5 + level / 2)
    margin = t * sqrt(blended.sum()) / (2 * area * (1 - area))
    centre = atanh(2 * area - 1)  # half the logit; tanh cannot overflow
    low, high = (1 + tanh(centre - margin)) / 2, (1 + tanh(centre + margin)) / 2
    return Estimate(area, low, high, "logit DeLong")
