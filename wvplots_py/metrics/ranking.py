"""Intervals for average precision, the partial AUC, KS and lift.

With folds each is their mean, but for KS: the widest gap of a small fold is far too wide.

Boyd, Eng and Page (2013), Machine Learning and Knowledge Discovery in Databases, 451-466.
"""

from collections.abc import Callable
from dataclasses import replace
from math import nan, sqrt

import numpy as np

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts import points
from wvplots_py.counts.sample import (
    Sample,
    as_sampled,
    cached,
    is_plain,
    mean_over_folds,
    usable_folds,
)
from wvplots_py.counts.tally import pooled_quantiles
from wvplots_py.inference.influence import (
    Influence,
    Runs,
    class_runs,
    interleave,
    variance,
    widened_level,
)
from wvplots_py.inference.intervals import (
    Estimate,
    logit_interval,
    normal_quantile,
    wilson_estimate,
)
from wvplots_py.metrics import roc
from wvplots_py.metrics.rates import Calls
from wvplots_py.metrics.roc import Range

#: KS, being a maximum, is too high by up to about this times its standard error to the power 4/3.
_KS_BIAS = 1.8
#: A fold with fewer positives than this has too high an average precision, by more than chance.
_FEW_POSITIVES = 30


def average_precision_estimate(sample: Sample, level: float) -> Estimate:
    """Average precision with Boyd's logit interval, widened if the design calls for it."""
    found = _boyd(sample, level)
    if any(fold.positive.effective_size < _FEW_POSITIVES for fold in usable_folds(sample)):
        pooled = _boyd(replace(sample, folds={}), level)
        return found._replace(low=min(found.low, pooled.low))
    return found


def _boyd(sample: Sample, level: float) -> Estimate:
    value = mean_over_folds(points.average_precision, sample)
    if not _has_spread(sample):
        return Estimate(value)
    if value > 1 - 1e-12:
        return wilson_estimate(value, _smaller_size(sample), level)
    spread = value * (1 - value) / sample.positive.effective_size
    simple = is_plain(sample) and not sample.folds
    if not simple:
        spread = float(np.maximum(spread, _average_precision_variance(sample)))
    margin = normal_quantile(level) * sqrt(spread)
    return logit_interval(value, margin, "Boyd" if simple else "logit")


@cached
def _average_precision_variance(sample: Sample) -> float:
    folds = usable_folds(sample) or [sample]
    influences, unseen = zip(*map(_average_precision_influence, folds), strict=True)
    spread = variance(sample, [part for parts in influences for part in parts])
    return (spread + dot(unseen, unseen)) / len(folds) ** 2


def _average_precision_influence(sample: Sample) -> tuple[list[Influence], float]:
    """The classes' influence, and what one more negative at the very top would cost.

    Where negatives weigh much that cost is large, and a sample often happens to hold no such case.
    """
    positive, negative = interleave(sample.positive, sample.negative)
    order, share = points.strictest_first(sample), sample.prevalence
    gain = np.diff(sample.positive.before(positive.edges))[order] / sample.positive.total
    tp, fp = share * gain.cumsum(), (1 - share) * _roc_span(sample, positive)[1][order]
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


def partial_auc(sample: Sample, fpr: Range, tpr: Range, *, standardize: bool = False) -> float:
    """The area under the ROC curve over a range of `fpr`, or beside it over a range of `tpr`."""
    roc.partial_range(fpr, tpr)
    if not sample.has_both_classes:
        return nan
    area = mean_over_folds(lambda s: roc.partial_area(*points.roc_vertices(s), fpr, tpr), sample)
    return roc.standardized(area, fpr, tpr) if standardize else area


def partial_auc_estimate(sample: Sample, fpr: Range = None, *, tpr: Range = None) -> Estimate:
    """The partial AUC, with Wilson's interval for the share of its range that it fills."""
    sample = as_sampled(sample)
    area = partial_auc(sample, fpr, tpr)
    if not _has_spread(sample):
        return Estimate(area)
    low, high = roc.partial_range(fpr, tpr)
    width = high - low
    spread = partial_auc_variance(sample, fpr, tpr) / width**2
    filled = _bounded(sample, min(area / width, 1), spread, widened_level(sample, sample.level))
    return filled.mapped(lambda share: share * width)._replace(value=area)


def partial_auc_variance(sample: Sample, fpr: Range, tpr: Range) -> float:
    """DeLong's variance, with each placement held within the part of the curve that counts."""
    limits = roc.partial_range(fpr, tpr)

    def influence(fold: Sample) -> list[Influence]:
        x, y = points.roc_vertices(fold)
        if tpr is None:
            x, y = roc.section(x, y, *limits)
        else:
            y, x = roc.section(y, x, *limits)
        positive, negative = class_runs(fold)
        return [
            Influence(
                runs.tally, runs.edges, sign * _clipped_mean(*_roc_span(fold, runs), *ends[[0, -1]])
            ).centred()
            for runs, ends, sign in ((positive, x, -1), (negative, y, 1))
        ]

    return _variance_of_mean(sample, influence)


def _roc_span(sample: Sample, runs: Runs) -> tuple[Array, Array]:
    """The share of the other class called positive just before each run, and along with it."""
    if sample.direction == "higher":
        return 1 - runs.through, 1 - runs.below
    return runs.below, runs.through


def _clipped_mean(start: Array, stop: Array, low: float, high: float) -> Array:
    """The mean of clip(x, low, high) as x runs evenly from each `start` to its `stop`."""
    means = start.clip(low, high)
    tied = np.flatnonzero(stop > start)
    start, stop = start[tied], stop[tied]
    first, last = np.clip(low, start, stop), np.clip(high, start, stop)
    area = low * (first - start) + (last - first) * (last + first) / 2 + high * (stop - last)
    means[tied] = area / (stop - start)
    return means


def ks_estimate(sample: Sample, level: float) -> Estimate:
    """KS with Wilson's interval, whose lower limit allows for the gap being the widest of many."""
    from scipy.special import kolmogi

    sample = as_sampled(sample)
    value = points.ks(sample)
    if not _has_spread(sample):
        return Estimate(value)
    point = points.ks_point(sample)
    calls = Calls.at(sample, point)
    # The widest gap favours a cut that misses no case of a small class, which shows no variance.
    spread = calls.variance(calls.gradient("youden")) + 1 / _smaller_size(sample) ** 2
    found = _bounded(sample, value, spread, level)
    error = sqrt(spread)
    low = max(found.low - _KS_BIAS * error ** (4 / 3), 0.0)
    if value < 2 * error * kolmogi(1 - level):  # Kolmogorov's test cannot tell the classes apart
        low = 0.0
    return Estimate.of(value, low, found.high, "widened Wilson")


def lift_estimate(sample: Sample, fraction: float) -> Estimate:
    """The lift of the top `fraction` of the rows, with Wilson's interval for the gain there.

    It allows for the cut being a quantile of these same rows, which ties may straddle.
    """

    def influence(fold: Sample) -> list[Influence]:
        tallies, higher = [fold.positive, fold.negative], fold.direction == "higher"
        (cut,) = pooled_quantiles(tallies, np.array([fraction]), from_top=higher)
        edges = [np.array([0, t.rank(cut), t.rank(cut, "right"), len(t)]) for t in tallies]
        masses = np.sum([np.diff(t.before(e)) for t, e in zip(tallies, edges, strict=True)], 0)
        below, tied, above = masses / masses.sum()
        part = (fraction - (above if higher else below)) / tied
        taken = np.array([0, part, 1] if higher else [1, part, 0])
        # A case that enters the top pushes out one at the cut, which is worth the curve's slope.
        before, gain, after = (points.gain_at(fold, k * fraction) for k in (0.5, 1, 1.5))
        slope = (after - before) / fraction
        pushed, share = slope * (taken - fraction), fold.prevalence
        return [
            Influence(fold.positive, edges[0], taken - gain - share * pushed),
            Influence(fold.negative, edges[1], -(1 - share) * pushed),
        ]

    gain = mean_over_folds(lambda fold: points.gain_at(fold, fraction), sample)
    found = Estimate(gain)
    if _has_spread(sample):
        spread = _variance_of_mean(sample, influence)
        found = _bounded(sample, gain, spread, widened_level(sample, sample.level))
    return found.mapped(lambda share: share / fraction)


def _has_spread(sample: Sample) -> bool:
    """Whether each class has two cases, and the score two values."""
    if min(sample.n_positive, sample.n_negative) < 2:
        return False
    ends = np.append(sample.positive.values[[0, -1]], sample.negative.values[[0, -1]])
    return bool(ends.min() < ends.max())


def _variance_of_mean(sample: Sample, influence: Callable[[Sample], list[Influence]]) -> float:
    folds = usable_folds(sample) or [sample]
    return variance(sample, [p.scaled(1 / len(folds)) for fold in folds for p in influence(fold)])


def _smaller_size(sample: Sample) -> float:
    """How many independent cases the smaller class is worth, with a cluster as one."""
    calls = Calls(sample, (0, 0), (0, 0))
    return min(calls.size(("tp", "fn")), calls.size(("fp", "tn")))


def _bounded(sample: Sample, value: float, spread: float, level: float) -> Estimate:
    """Wilson's interval for a share, at the number of cases that would give it this variance."""
    if spread > 1e-24 and 1e-12 < value < 1 - 1e-12:
        return wilson_estimate(value, value * (1 - value) / spread, level)
    return wilson_estimate(value, _smaller_size(sample), level)
