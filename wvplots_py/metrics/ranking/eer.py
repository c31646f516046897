"""The equal error rate: where the ROC curve misses as large a share as it falsely calls."""

from bisect import bisect_left
from math import nan, sqrt
from typing import Any

import numpy as np

from wvplots_py.counts.points import points_at, strictest_first
from wvplots_py.counts.sample import Sample, as_sampled
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.metric import Metric, Statistic, students_variance, wilson_of_ranking
from wvplots_py.metrics.thresholds.calls import Calls


def eer(sample: Sample) -> float:
    """The rate at which false positives and false negatives are equally common in their classes."""
    return _crossing(as_sampled(sample), 1)[0] if sample.has_both_classes else nan


def _crossing(sample: Sample, total: float) -> tuple[float, Any]:
    """The false positive rate and the score at which the ROC curve's two rates sum to `total`.

    A tie is crossed in a straight line, as the curve is drawn.
    """

    def rates(score: Any, inclusive: bool = True) -> tuple[float, float]:
        point = points_at(sample, np.asarray([score]), cdf=False, inclusive=inclusive)
        return point.false_positive_rate[0], point.false_positive_rate[0] + point.sensitivity[0]

    reached = []
    for tally in sample.tallies:
        scores = tally.values[strictest_first(sample)]
        index = bisect_left(scores, total, key=lambda score: rates(score)[1])
        reached += scores[index : index + 1].tolist()
    score = max(reached) if sample.direction == "higher" else min(reached)
    fpr, sums = zip(rates(score, inclusive=False), rates(score), strict=True)
    return float(np.interp(total, sums, fpr)), score


def _influence(sample: Sample) -> list[Influence]:
    """A mean of the two error rates' influences, by the curve's direction where they meet."""
    sample = as_sampled(sample)
    rate, score = _crossing(sample, 1)
    # The direction is taken over about three standard errors on each side: our own tuning.
    noise = sum(1 / tally.effective_size for tally in sample.tallies)
    reach = min(3 * sqrt(max(rate * (1 - rate), noise) * noise), 0.5)
    across = (_crossing(sample, 1 + reach)[0] - _crossing(sample, 1 - reach)[0]) / (2 * reach)
    calls = Calls.at(sample, sample.names.label(score))
    gradient = (1 - across) * calls.gradient("false_positive_rate")
    return calls.influence(gradient + across * calls.gradient("false_negative_rate"))


def _variance(found: Statistic) -> Variance:
    """At least that of a symmetric curve, since few cases may hide the curve's direction."""
    sizes = [tally.effective_size / found.design.repeats for tally in found.subject.tallies]
    symmetric = found.value * (1 - found.value) / 4 * sum(1 / size for size in sizes)
    known = students_variance(found)
    return known._replace(value=max(known.value, symmetric))


METRICS = (
    Metric(
        "eer",
        "equal error rate",
        abbreviation="EER",
        value=eer,
        influence=_influence,
        variance=_variance,
        unseen_variance=lambda found: found.variance.value - students_variance(found).value,
        interval=wilson_of_ranking,
        unit="share",
        bounds=(0, 1),
        ideal=0,
    ),
)
