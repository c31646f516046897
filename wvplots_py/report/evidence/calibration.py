"""Do a model's predictions come true: on average, in their spread, and all along their range?"""

from collections.abc import Sequence
from itertools import compress
from math import exp, inf, isnan, log, nan
from typing import Any, Literal, NamedTuple

import numpy as np

from wvplots_py.arrays import dot
from wvplots_py.counts.sample import cached, has_clusters, present_tallies
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.probabilities import cells_of
from wvplots_py.metrics.estimates import difference, p_value, statistic
from wvplots_py.metrics.probabilities.calibration import reliability
from wvplots_py.metrics.probabilities.recalibration import diagonal_p
from wvplots_py.report.evidence.families import (
    FEWEST_CASES,
    MAIN,
    SIDE,
    clear,
    is_constant,
    is_sizeable,
)
from wvplots_py.report.study import Study, predictions

Aspect = Literal["level", "slope", "bend"]


class Fault(NamedTuple):
    """A clear fault of one model, on all rows or in one segment."""

    aspect: Aspect
    #: The log of the factor by which it is off, which is positive where the truth is the greater.
    size: float


class Judgement(NamedTuple):
    """What the tests found in one result."""

    result: Result
    faults: list[Fault]  #: the largest first
    is_tested: bool  #: in every aspect that it has


@cached
def judgements(study: Study) -> dict[Result, Judgement]:
    """Each model that predicts the truth, on all rows and in each segment."""
    wholes = [whole for whole in study.ranked if whole in study.calibrated]
    parts = [part for whole in wholes for part in study.segments_of(whole.model)]
    if len(study.evaluation.segments) < 2:
        return _judged(wholes, study.error_rate)
    return _judged(wholes, MAIN * study.error_rate) | _judged(parts, SIDE * study.error_rate)


def _judged(results: Sequence[Result], error_rate: float) -> dict[Result, Judgement]:
    tests = {
        result: _p_values(predictions(result))
        for result in results
        if result.segment is None or is_sizeable(result)
    }
    p_values = {(result, aspect): p for result, own in tests.items() for aspect, p in own.items()}
    # A segment may have been tested only because it drew many positives, so all of them count.
    n_tests = len(tests) * max(map(len, tests.values()), default=0)
    rejected = set(compress(p_values, clear([*p_values.values()], error_rate, n_tests)))
    found = {}
    for result in results:
        own = tests.get(result, {"level": nan})
        failed = [aspect for aspect in own if (result, aspect) in rejected]
        faults = [Fault(aspect, _size(predictions(result), aspect)) for aspect in failed]
        faults.sort(key=lambda fault: -abs(fault.size))
        found[result] = Judgement(result, faults, is_tested=not any(map(isnan, own.values())))
    return found


def _p_values(result: Result) -> dict[Aspect, float]:
    """The p of each aspect being right, which is NaN where there is no test."""
    if result.kind == "amounts":
        return _p_values_of_amounts(result)
    sweep, (predicted, observed) = result.sweep, means(result)
    expected = result.n * min(predicted, 1 - predicted)
    if max(expected, min(sweep.n_positive, sweep.n_negative)) < FEWEST_CASES:
        return {"level": nan}
    if not result.has_curve:
        # No regression can be fitted. This bounds the chance that a class would be absent.
        (tally,) = present_tallies(sweep)
        absent = 2 * exp(-tally.effective_size * abs(observed - predicted))
        return {"level": nan if has_clusters(sweep) else min(absent, 1)}
    level = p_value(sweep, "calibration_in_the_large", 0)
    if is_constant(result):
        return {"level": level}
    return {"level": level, "slope": p_value(sweep, "slope", 1), "bend": diagonal_p(sweep)}


def _p_values_of_amounts(result: Result) -> dict[Aspect, float]:
    """Observed / expected against 1, and between the two halves. It needs totals above 0."""
    level = p_value(result.sample, "observed_expected", 1) if result.has_curve else nan
    if len(parts := _halves(result)) < 2:
        return {"level": level}
    if not all(part.has_gains for part in parts):
        return {"level": level, "slope": nan}
    lower, upper = parts
    return {"level": level, "slope": difference(lower, upper, "observed_expected", "segments").p}


def means(result: Result) -> tuple[float, float]:
    """The mean prediction and the mean outcome."""
    sample = result.sample
    if result.kind == "amounts":
        return sample.mean(sample.score), sample.mean(sample.outcome)
    cells = cells_of(sample)
    return dot(cells.share, cells.risk), sample.prevalence


def _halves(result: Result) -> list[Any]:
    """The samples of the lower and of the higher predicted amounts; one if all are equal."""
    score = result.sample.score
    middle = np.quantile(score, 0.5, method="lower")
    is_higher = score > middle if middle < score.max() else score >= middle
    return list(result.sample.split(is_higher.view(np.int8), 2).values())


def ratios_of_halves(result: Result) -> list[float]:
    """Observed over expected in the lower and in the upper half of the predicted amounts."""
    return [statistic(half, "observed_expected").value for half in _halves(result)]


def certain_and_wrong(result: Result) -> tuple[int, int]:
    """The positives whose chance was put at exactly 0, and the negatives at exactly 1."""
    positive, negative = result.sweep.tallies
    at_0, at_1 = (positive, negative) if result.direction == "higher" else (negative, positive)
    counts = (
        at_0.cases_outside(at_0.rank(0, "right"), len(at_0)),
        at_1.cases_outside(0, at_1.rank(1)),
    )
    return counts if result.direction == "higher" else counts[::-1]


def worst_bin(result: Result) -> tuple[float, float]:
    """The mean prediction and the observed rate of the tenth that is most surely off."""
    bins = reliability(result.sweep, min(10, max(result.n // (5 * FEWEST_CASES), 1)))
    predicted, observed, sizes = (bins[name].to_numpy() for name in ("predicted", "observed", "n"))
    # On the arcsine scale, a rate's variance depends on its rows alone.
    gaps = np.abs(np.arcsin(np.sqrt(observed)) - np.arcsin(np.sqrt(predicted))) * np.sqrt(sizes)
    return predicted[gaps.argmax()], observed[gaps.argmax()]


def _log_ratio(over: float, under: float) -> float:
    if over > 0 and under > 0:
        return log(over) - log(under)
    return inf if over > under else -inf


def _size(result: Result, aspect: Aspect) -> float:
    """The size of a `Fault`. A level of probabilities is as far off whichever class is positive."""
    if aspect == "slope" and result.kind == "amounts":
        return _log_ratio(*reversed(ratios_of_halves(result)))
    if aspect == "slope":
        return _log_ratio(result.estimate("slope").value, 1)
    predicted, observed = means(result)
    if aspect == "bend":  # the mean error beside the share of the rarer class
        return log(1 + result.estimate("ici").value / min(observed, 1 - observed))
    if result.kind == "amounts":
        return _log_ratio(observed, predicted)
    return _log_ratio(observed * (1 - predicted), predicted * (1 - observed))
