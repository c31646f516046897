"""The number of positives over the number that the predictions expect."""

from math import inf

import numpy as np

from wvplots_py.arrays import dot, ratio
from wvplots_py.counts.sample import Sample
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.probabilities import cells_of
from wvplots_py.metrics.metric import Metric, on_log_scale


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


METRICS = (
    Metric(
        "observed_expected",
        "observed / expected",
        abbreviation="O/E",
        value=observed_expected,
        influence=_influence,
        interval=on_log_scale,
        needs=("probabilities",),
        unit="ratio",
        bounds=(0, inf),
        ideal=1,
        usual=23,
    ),
)
