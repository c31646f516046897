"""The threshold of least cost, and the range that these rows cannot tell from it."""

from math import nan
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.counts.costs import priced, typical_errors
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import fine_points
from wvplots_py.counts.sample import Sample, cached, has_clusters
from wvplots_py.inference.intervals import quantile
from wvplots_py.inference.variance import design_effect
from wvplots_py.metrics.needs import require_needs
from wvplots_py.metrics.thresholds import cutoffs
from wvplots_py.metrics.thresholds.cost import COST


class LeastCost(NamedTuple):
    """The best threshold. Its range is in values of the score, and may reach an infinity."""

    point: OperatingPoint
    low: Any
    high: Any


@cached
def least_cost(sample: Sample) -> LeastCost:
    """The threshold of least cost on a sample that has costs."""
    require_needs(sample, COST)
    point = cutoffs.choose(sample, {}, None, None, None)
    if not (sample.n_positive and sample.n_negative):
        return LeastCost(point, nan, nan)
    points = fine_points(sample)
    money, best = priced(sample, points), priced(sample, point)
    excess = (money.fp + money.fn) - (best.fp + best.fn)
    # The variance of the excess, were the two thresholds truly alike: then the cost of either
    # class's rows between them estimates what the other's should be.
    positive, negative = typical_errors(sample)
    variances = np.abs(money.fn - best.fn) * negative + np.abs(money.fp - best.fp) * positive
    effect = max(design_effect(sample.design, tally) for tally in sample.tallies)
    if has_clusters(sample) and np.isnan(effect):
        return LeastCost(point, nan, nan)
    near = np.flatnonzero(excess <= quantile(sample.level) * np.sqrt(variances * effect))
    # Any threshold short of the next score calls the same rows as the last one that is near.
    ends = [sample.names.value(point)]
    if len(near):
        ends += points.threshold[[near[0], min(near[-1] + 1, len(excess) - 1)]].tolist()
    return LeastCost(point, min(ends), max(ends))
