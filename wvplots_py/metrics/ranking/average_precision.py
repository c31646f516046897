"""Average precision, and the best F1, which the same pass finds.

Boyd, Eng and Page (2013), Machine Learning and Knowledge Discovery in Databases, 451-466.
"""

from math import hypot, nan, sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, distinct, dot, ratio
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import fine_scores, map_rises, operating_point, strictest_first
from wvplots_py.counts.sample import Sample, cached, has_spread, is_plain
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import Influence, Runs, interleave
from wvplots_py.inference.intervals import Estimate, logit_interval, quantile
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.metric import Metric, Statistic, on_logit_scale, students_variance, wilson

#: A fold's average precision runs high, by about log(rows) / positives of itself for a score with
#: no skill. Folds are pooled unless each has this many cases of each class: our own tuning.
_FEWEST_PER_FOLD = 30


def pooled_average_precision(sample: Sample) -> float:
    """The sum over thresholds of precision times the gain in recall, whatever the folds."""
    return _summary(sample)[0] if sample.has_both_classes else nan


def best_f1_point(sample: Sample) -> OperatingPoint:
    """The strictest threshold with the best F1. The sample must have both classes."""
    return operating_point(sample, sample.names.label(_summary(sample)[1]))


@cached
def _summary(sample: Sample) -> tuple[float, Any]:
    order = strictest_first(sample)

    def sums(at: OperatingPoint, before: OperatingPoint) -> tuple[float, float, Any]:
        f1 = at.f1[order]
        best = f1.argmax()
        return dot(at.tp - before.tp, at.precision), f1[best], at.threshold[order][best]

    areas, f1s, thresholds = zip(*map_rises(sample, sums)[order], strict=True)
    return min(sum(areas) / sample.positive.total, 1.0), thresholds[np.argmax(f1s)].item()


def _runs(sample: Sample) -> tuple[Runs, Runs]:
    """The classes in runs. Many positives go in narrow ones, each as if tied at its loosest."""
    tally = sample.positive
    marks = fine_scores(tally)
    if len(marks) == len(tally):
        return interleave(tally, sample.negative)
    edges = distinct(np.r_[0, tally.rank(marks), tally.rank(marks, "right"), len(tally)])
    loosest = tally.values[edges[:-1] if sample.direction == "higher" else edges[1:] - 1]
    coarse = Tally(loosest, tally.cases, tally.before(edges[1:]))
    positive, negative = interleave(coarse, sample.negative)
    return positive._replace(tally=tally, edges=edges), negative


def _influence(sample: Sample) -> tuple[list[Influence], float]:
    """The classes' influence, and what one more negative at the very top would cost."""
    positive, negative = _runs(sample)
    order, share = strictest_first(sample), sample.prevalence
    gain = sample.positive.summed_masses(positive.edges)[order] / sample.positive.total
    tp, fp = share * gain.cumsum(), (1 - share) * positive.called(sample.direction)[1][order]
    precision, pull = np.nan_to_num(ratio([tp, gain], tp + fp))
    area = dot(gain, precision)

    def from_here_on(terms: Array) -> Array:
        return terms[::-1].cumsum()[::-1]

    # A positive adds its own precision, and any case moves that of every looser threshold.
    own = precision - area + share * from_here_on(pull * (1 - precision))
    # A negative tied with a positive, or just ahead of it, lowers the same precisions.
    other = np.append(-(1 - share) * from_here_on(pull * precision).repeat(2), 0)
    parts = [
        Influence(sample.positive, positive.edges, own[order]),
        Influence(sample.negative, negative.edges, other[order]),
    ]
    return parts, area - dot(gain, tp / (tp + fp + (1 - share) / sample.negative.effective_size))


def _unseen_variance(found: Statistic) -> float:
    """The variance that one more negative at the very top adds, if it outweighs a positive."""
    positive, negative = (tally.total / tally.effective_size for tally in found.subject.tallies)
    if positive >= negative:
        return 0.0
    losses = [_influence(fold)[1] / len(found.subjects) for fold in found.subjects]
    return dot(losses, losses) * (1 - positive / negative) ** 2


def _interval(found: Statistic, level: float) -> Estimate:
    sample, value = found.subject, found.value
    if not has_spread(sample):
        return Estimate(value)
    if found.design.is_wald and is_plain(sample) and not sample.folds:
        binomial = Variance(value * (1 - value) / sample.n_positive)
        return logit_interval(value, binomial.margin(level), "Boyd")
    usual = on_logit_scale(found, level) if value < 1 - 1e-12 else wilson(found, level)
    # A sample often lacks the positive that would matter most too. The size is our own tuning.
    gain = 3 * sqrt(value) * (1 - value) / sample.positive.effective_size
    down = hypot(value - usual.low, quantile(level) * sqrt(found.unseen_variance))
    up = hypot(usual.high - value, quantile(level) * gain)
    return Estimate.of(value, value - down, value + up, f"{usual.method}, unseen case")


AVERAGE_PRECISION = Metric(
    "average_precision",
    "average precision",
    abbreviation="AP",
    value=pooled_average_precision,
    influence=lambda sample: _influence(sample)[0],
    variance=students_variance,
    unseen_variance=_unseen_variance,
    interval=_interval,
    bounds=(0, 1),
    ideal=1,
    fewest_per_fold=_FEWEST_PER_FOLD,
    usual=12,
    usual_by_class=2,
)
METRICS = (AVERAGE_PRECISION,)
