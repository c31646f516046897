"""The number of positives over the number that the predictions expect.

Debray and others (2017), BMJ 356, i6460.
"""

from math import inf

import numpy as np

from wvplots_py.arrays import dot, ratio
from wvplots_py.counts.sample import Sample, is_plain
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate, log_interval
from wvplots_py.inference.probabilities import cells_of
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.metric import Metric, Statistic, on_log_scale


def observed_expected(sample: Sample) -> float:
    """Observed over expected positives, which is under 1 when the predictions are too high."""
    cells = cells_of(sample)
    with np.errstate(over="ignore"):
        return ratio(sample.prevalence, dot(cells.share, cells.risk))


def _influence(sample: Sample) -> list[Influence]:
    cells, value = cells_of(sample), observed_expected(sample)
    relative = cells.outcome / (sample.prevalence or 1) - cells.risk / dot(cells.share, cells.risk)
    # The square of a ratio beyond this would overflow, so it goes without an interval.
    return cells.influence(sample, relative * (value if value < 1e100 else np.nan))


def _interval(found: Statistic, level: float) -> Estimate:
    sample, value = found.subject, found.value
    if found.design.is_wald and is_plain(sample) and sample.has_both_classes:
        of_log = Variance((1 - sample.prevalence) / sample.n_positive * sample.repeats)
        return log_interval(value, of_log.margin(level) * value, "Debray")
    return on_log_scale(found, level)


METRICS = (
    Metric(
        "observed_expected",
        "observed / expected",
        abbreviation="O/E",
        value=observed_expected,
        influence=_influence,
        interval=_interval,
        needs=("probabilities",),
        unit="ratio",
        bounds=(0, inf),
        ideal=1,
        usual=23,
    ),
)
