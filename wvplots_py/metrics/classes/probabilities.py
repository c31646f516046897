"""How good the probabilities of several classes are.

Brier (1950), Monthly Weather Review 78, 1-3.
Guo, Pleiss, Sun and Weinberger (2017), Proceedings of Machine Learning Research 70, 1321-1330.
"""

from collections.abc import Callable
from math import inf
from typing import Any

from wvplots_py.arrays import Array
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.inference.influence import Influence
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Statistic, students_variance
from wvplots_py.metrics.penalties import surprise
from wvplots_py.metrics.skewed import skewed


def _squared_errors(sample: ClassSample) -> Array:
    """Summed over the classes; halved for two, so that it is the usual Brier score."""
    found = sample.probabilities("The Brier score")
    errors = (found.squares - 2 * found.true + 1).clip(0)
    return errors / 2 if len(sample.labels) == 2 else errors


def _surprises(sample: ClassSample) -> Array:
    return surprise(sample.probabilities("The log loss").true)


def _mean_penalty(
    name: str, words: str, penalties: Callable[[ClassSample], Array], **more: Any
) -> Metric:
    def influence(sample: ClassSample) -> list[Influence]:
        own = penalties(sample)
        return [Influence(sample.tally, None, own - sample.mean(own))]

    return Metric(
        name,
        words,
        value=lambda sample: sample.mean(penalties(sample)),
        influence=influence,
        variance=students_variance,
        interval=skewed,
        is_skewed=True,
        **_SHARED | more,
    )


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
    _mean_penalty("log_loss", "log loss", _surprises, bounds=(0, inf), usual=20),
    _mean_penalty(
        "brier", "Brier score", _squared_errors, abbreviation="Brier", bounds=(0, 2), usual=21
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
