"""How good the probabilities of several classes are.

Brier (1950), Monthly Weather Review 78, 1-3.
Guo, Pleiss, Sun and Weinberger (2017), Proceedings of Machine Learning Research 70, 1321-1330.
"""

from math import inf
from typing import Any

from wvplots_py.arrays import Array
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Statistic
from wvplots_py.metrics.probabilities.penalties import surprise
from wvplots_py.metrics.skewed import mean_of_rows


def _squared_errors(sample: ClassSample) -> Array:
    """Summed over the classes; halved for two, so that it is the usual Brier score."""
    found = sample.probabilities("The Brier score")
    errors = (found.squares - 2 * found.true + 1).clip(0)
    return errors / 2 if len(sample.labels) == 2 else errors


def _surprises(sample: ClassSample) -> Array:
    return surprise(sample.probabilities("The log loss").true)


@cached
def _ece(sample: ClassSample) -> Statistic:
    """The two-class error of the called class's probability, against whether the call is right."""
    called = sample.probabilities("The expected calibration error").called
    tallies = sample.renumbered(
        sample.sorted(called, sample.called == sample.truth, keep_rows=True)
    )
    return Statistic(
        registry.metric("ece"), Sample(*tallies, repeats=sample.rows.repeats), sample.design
    )


_SHARED: dict[str, Any] = {"truth": "classes", "needs": ("scores", "probabilities"), "ideal": 0}
METRICS = (
    mean_of_rows("log_loss", "log loss", _surprises, bounds=(0, inf), usual=20, **_SHARED),
    mean_of_rows(
        "brier",
        "Brier score",
        _squared_errors,
        abbreviation="Brier",
        bounds=(0, 2),
        usual=21,
        **_SHARED,
    ),
    Metric(
        "ece",
        "expected calibration error",
        abbreviation="ECE",
        value=lambda sample: _ece(sample).value,
        influence=lambda sample: _ece(sample).influence,
        bias=lambda sample: _ece(sample).bias,
        bounds=(0, 1),
        usual=22,
        **_SHARED,
    ),
)
