"""The interval of a mean over the classes, in which a case of a small class counts for much."""

from wvplots_py.counts.classes import ClassSample
from wvplots_py.inference.intervals import Estimate, wilson_estimate
from wvplots_py.metrics.metric import Statistic, wilson


def mean_over_classes(found: Statistic, level: float) -> Estimate:
    """Wilson's interval, allowing for one more error in the smallest class. This is our own rule.

    A few cases that are all right show no variance. Wilson's interval allows for that only as if
    every case counted the same, so the variance gains what more a case of the smallest class does.
    """
    sample: ClassSample = found.subject
    sizes = sample.sizes[sample.sizes > 0] / found.design.repeats
    plain, value = wilson(found, level), found.value
    if found.design.is_wald or sizes.min() == sizes.max() or not plain.method:
        return plain
    usual_step, largest_step = 1 / sizes.sum(), 1 / (len(sizes) * sizes.min())
    variance = found.variance.value + largest_step**2 - usual_step**2
    size = value * (1 - value) / variance if 0 < value < 1 else 1 / largest_step
    own = wilson_estimate(value, size, level, found.variance.df)
    ends = min(own.low, plain.low), max(own.high, plain.high)
    return Estimate.of(value, *ends, f"{plain.method}, small class")
