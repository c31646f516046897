"""The Brier score and the log loss: the mean penalty of the predictions."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.probabilities import cells_of
from wvplots_py.metrics.metric import Metric, on_log_scale, on_logit_scale, students_variance

#: As in scikit-learn, the log loss takes a prediction of 0 to be the least step of a float.
_LEAST_CHANCE = float(np.finfo(np.float64).eps)
#: A penalty is a function of the chance that was given to what then happened.
Penalty = Callable[[Array], Array]


def _squared_error(chance: Array) -> Array:
    return (1 - chance) ** 2


def surprise(chance: Array) -> Array:
    """The log loss of a chance."""
    return -np.log(chance.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE))


def _mean(sample: Sample, penalty: Penalty) -> float:
    total = 0.0
    for tally, direction in zip(sample.tallies, ("higher", "lower"), strict=True):
        if len(tally) and sample.direction == direction:  # the scores are this class's chances
            total += tally.total * tally.mean_of(lambda p: penalty(p.clip(0, 1)))
        elif len(tally):
            total += tally.total * tally.mean_of(lambda p: penalty(1 - p.clip(0, 1)))
    return total / sample.total


@cached
def brier(sample: Sample) -> float:
    """The mean squared error of the predictions."""
    return _mean(sample, _squared_error)


def _influence(sample: Sample, penalty: Penalty) -> list[Influence]:
    cells = cells_of(sample)
    penalties = penalty(np.where(cells.outcome, cells.risk, 1 - cells.risk))
    return cells.influence(sample, penalties - np.average(penalties, weights=cells.mass))


_SHARED: dict[str, Any] = {"needs": ("probabilities",), "ideal": 0, "is_skewed": True}
METRICS = (
    Metric(
        "brier",
        "Brier score",
        abbreviation="Brier",
        value=brier,
        influence=partial(_influence, penalty=_squared_error),
        interval=on_logit_scale,
        bounds=(0, 1),
        usual=20,
        **_SHARED,
    ),
    Metric(
        "log_loss",
        "log loss",
        value=partial(_mean, penalty=surprise),
        influence=partial(_influence, penalty=surprise),
        variance=students_variance,
        interval=on_log_scale,
        bounds=(0, inf),
        **_SHARED,
    ),
)
