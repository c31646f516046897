"""The interval of a mean over the classes, in which a case of a small class counts for much."""

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.sample import cached
from wvplots_py.inference.intervals import Estimate, wilson_estimate
from wvplots_py.metrics.metric import Statistic, wilson


def mean_over_classes(found: Statistic, level: float) -> Estimate:
    """Wilson's interval, allowing for one more error in the smallest class. This is our own rule.

    A few cases that are all right show no variance. Wilson's interval allows for that only as if
    every case counted the same, so the variance gains what more a case of the smallest class does.
    """
    sample: ClassSample = found.subject
    sizes = _independent_sizes(sample)
    plain, value = wilson(found, level), found.value
    if found.design.is_wald or sizes.min() == sizes.max() or not plain.method:
        return plain
    usual_step, largest_step = 1 / sizes.sum(), 1 / (len(sizes) * sizes.min())
    variance = found.variance.value + largest_step**2 - usual_step**2
    size = value * (1 - value) / variance if 0 < value < 1 else 1 / largest_step
    own = wilson_estimate(value, size, level, found.variance.df)
    ends = min(own.low, plain.low), max(own.high, plain.high)
    return Estimate.of(value, *ends, f"{plain.method}, small class")


@cached
def _independent_sizes(sample: ClassSample) -> Array:
    """The number of cases, or else of clusters, in each class that has any."""
    sizes: Array = sample.sizes / sample.rows.repeats
    count = len(sample.labels)
    if sample.clusters is not None:
        sizes = np.bincount(
            pd.unique(sample.clusters.astype(np.intp) * count + sample.truth) % count
        )
    return sizes[sizes > 0]
