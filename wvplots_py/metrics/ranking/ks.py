"""The Kolmogorov-Smirnov statistic. Folds are pooled, since a small fold's gap is far too wide."""

from math import nan, sqrt
from typing import Any

import numpy as np

from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import map_rises, operating_point, strictest_first
from wvplots_py.counts.sample import Sample, as_sampled, cached
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.variance import Variance, variance
from wvplots_py.metrics.metric import Metric, Statistic, wilson_of_ranking
from wvplots_py.metrics.thresholds.calls import Calls

#: A maximum is too high by a multiple of its standard error to the power 4/3. The multiple is our
#: own tuning.
_KS_BIAS = 1.8


def ks(sample: Sample) -> float:
    """The widest gap between the classes' cumulative distributions."""
    return abs(ks_point(as_sampled(sample)).youden) if sample.has_both_classes else nan


@cached
def ks_point(sample: Sample) -> OperatingPoint:
    """The strictest threshold at which the classes' distributions are farthest apart."""
    order = strictest_first(sample)

    def widest(at: OperatingPoint, before: OperatingPoint) -> list[tuple[float, bool, Any]]:
        found = []
        for gaps, inclusive in ((at.youden, True), (-before.youden, False)):
            gaps = gaps[order].round(13)  # so that equal gaps are equal in either direction
            found.append((gaps.max(), inclusive, at.threshold[order][gaps.argmax()]))
        return found

    gaps = [gap for block in map_rises(sample, widest)[order] for gap in block]
    _, inclusive, score = max(gaps, key=lambda gap: gap[:2])
    if not inclusive:  # the gap is widest at the last negative before this positive
        negative = sample.negative
        higher = sample.direction == "higher"
        index = negative.rank(score, "right") if higher else negative.rank(score) - 1
        score = negative.values.take(index, mode="clip")
    return operating_point(sample, sample.names.label(score.item()))


def _influence(sample: Sample) -> list[Influence]:
    sample = as_sampled(sample)
    point = ks_point(sample)
    return [
        part.scaled(np.sign(point.youden) or 1)
        for part in Calls.at(sample, point).influence_on("youden")
    ]


def _least_variance(sample: Sample) -> float:
    """The widest gap favours a cut that misses no case of a small class, and shows no variance."""
    return (sample.repeats / min(tally.effective_size for tally in sample.tallies)) ** 2


def _variance(found: Statistic) -> Variance:
    known = variance(found.design, found.influence)
    return known._replace(value=known.value + _least_variance(found.subject))


def _bias(sample: Sample) -> float:
    """How far noise widens the widest gap. That noise is between rows, so clusters add none."""
    point = ks_point(as_sampled(sample))
    rates = zip((point.sensitivity, point.specificity), sample.tallies, strict=True)
    binomial = sum(rate * (1 - rate) / tally.effective_size for rate, tally in rates)
    return _KS_BIAS * (binomial * sample.repeats + _least_variance(sample)) ** (2 / 3)


def _interval(found: Statistic, level: float) -> Estimate:
    from scipy.special import kolmogi

    estimate = wilson_of_ranking(found, level)
    if estimate.method and found.value < 2 * sqrt(found.variance.value) * kolmogi(1 - level):
        return estimate._replace(low=0.0)  # Kolmogorov's test cannot tell the classes apart
    return estimate


METRICS = (
    Metric(
        "ks",
        "KS",
        value=ks,
        influence=_influence,
        variance=_variance,
        interval=_interval,
        bias=_bias,
        bounds=(0, 1),
        ideal=1,
        usual=13,
    ),
)
