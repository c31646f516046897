"""The area of one part of the ROC curve. It needs a range, so it has no name in the registry."""

from math import nan

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.points import roc_vertices
from wvplots_py.counts.sample import Sample, as_sampled, has_spread, mean_over_folds
from wvplots_py.inference.influence import Influence, class_runs
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric, Statistic, students_variance, wilson
from wvplots_py.metrics.ranking import roc
from wvplots_py.metrics.ranking.roc import Range


def partial_auc(sample: Sample, fpr: Range, tpr: Range, *, standardize: bool = False) -> float:
    """The area under the ROC curve over a range of `fpr`, or beside it over a range of `tpr`."""
    roc.partial_range(fpr, tpr)
    if not sample.has_both_classes:
        return nan
    area = mean_over_folds(lambda fold: roc.partial_area(*roc_vertices(fold), fpr, tpr), sample)
    return roc.standardized(area, fpr, tpr) if standardize else area


def partial_auc_estimate(sample: Sample, fpr: Range = None, *, tpr: Range = None) -> Estimate:
    """The partial AUC, with Wilson's interval for the share of its range that it fills."""
    low, high = roc.partial_range(fpr, tpr)
    if not has_spread(sample):
        return Estimate(partial_auc(sample, fpr, tpr))
    found = filled_share(sample, fpr, tpr).estimate(sample.level)
    return found.mapped(lambda share: share * (high - low))


def filled_share(sample: Sample, fpr: Range, tpr: Range) -> Statistic:
    """The partial AUC over the width of its range."""
    low, high = roc.partial_range(fpr, tpr)

    def influence(fold: Sample) -> list[Influence]:
        """DeLong's, with each placement held within the part of the curve that counts."""
        x, y = roc_vertices(fold)
        if tpr is None:
            x, y = roc.section(x, y, low, high)
        else:
            y, x = roc.section(y, x, low, high)
        parts = []
        for runs, ends, sign in zip(class_runs(fold), (x, y), (-1, 1), strict=True):
            placed = _clipped_mean(*runs.called(fold.direction), ends[0], ends[-1])
            parts.append(Influence(runs.tally, runs.edges, sign * placed / (high - low)).centred())
        return parts

    metric = Metric(
        "partial_auc",
        "partial AUC",
        value=lambda fold: min(partial_auc(fold, fpr, tpr) / (high - low), 1),
        influence=influence,
        variance=students_variance,
        interval=wilson,
        bounds=(0, 1),
        fewest_per_fold=2,
    )
    return Statistic(metric, as_sampled(sample), sample.design)


def _clipped_mean(start: Array, stop: Array, low: float, high: float) -> Array:
    """The mean of clip(x, low, high) as x runs evenly from each `start` to its `stop`."""
    means = start.clip(low, high)
    tied = np.flatnonzero(stop > start)
    start, stop = start[tied], stop[tied]
    first, last = np.clip(low, start, stop), np.clip(high, start, stop)
    area = low * (first - start) + (last - first) * (last + first) / 2 + high * (stop - last)
    means[tied] = area / (stop - start)
    return means
