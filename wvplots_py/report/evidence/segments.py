"""Does a model do worse in some segments than in others, or worse as time passes?"""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress
from math import comb, isnan
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import cached
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.intervals import quantile
from wvplots_py.inference.trend import Trend, linear_trend
from wvplots_py.inputs.dates import dates_of, time_order
from wvplots_py.metrics.estimates import estimate
from wvplots_py.report.evidence.families import MAIN, SIDE, clear, is_sizeable, is_testable
from wvplots_py.report.study import Study

#: Labels that are numbered, such as 7 or "week 7", are times if they or their column say so.
_UNIT_OF_TIME = re.compile(r"(?<![a-z])(year|quarter|month|week|day|date|period|yyyymm)(?![a-z])")
_NUMBERED = re.compile(r"[^\W\d]*[ _-]?(\d+)(\.0)?")
#: A period sets no trend if it has under this share of the median period's size: our own tuning.
_SMALL_PERIOD = 0.2
#: The usual rule of thumb for a population stability index that is worth a look.
_SHIFTED = 0.1


class Change(NamedTuple):
    """The trend of one model's headline metric."""

    periods: Sequence[Result]  #: those that it rests on, earliest first
    trend: Trend
    is_clear: bool


class Gap(NamedTuple):
    """Two segments of one model, and the metrics in which they clearly differ."""

    first: Result
    second: Result
    metrics: list[str]


@cached
def times(study: Study) -> dict[Hashable, float]:
    """Where each segment lies in time; empty unless most segments are periods."""
    labels = study.evaluation.segments
    dated = [labels[place] for place in time_order(labels)] or labels
    if dated and (dates := dates_of(dated)) is not None:
        return dict(zip(dated, (dates - dates.min()).astype(float), strict=True))
    if time_order(labels):  # such as months with no year
        return {label: place for place, label in enumerate(dated)}
    numbers = [_NUMBERED.fullmatch(str(label)) for label in labels]
    words = f"{study.evaluation.first.names.by} {labels[:1]}".casefold()
    if not (all(numbers) and _UNIT_OF_TIME.search(words)):
        return {}
    # By their order alone, since 202401 follows 202312.
    rising = sorted(zip((int(n[1]) for n in numbers if n), range(len(labels)), strict=True))
    return {labels[index]: place for place, (_, index) in enumerate(rising)}


@cached
def changes(study: Study) -> dict[Hashable, Change]:
    """The trend of each model that has two or more periods to go by."""
    when, found = times(study), {}
    for model in study.evaluation.models:
        periods = [one for one in study.segments_of(model) if one.segment in when]
        periods = [one for one in periods if not isnan(one.estimate(study.headline).low)]
        least = _SMALL_PERIOD * np.median([_size(one) for one in periods] or [0])
        periods = [one for one in periods if _size(one) >= least]
        periods.sort(key=lambda one: when[one.segment])
        if len({when[one.segment] for one in periods}) > 1:
            values, lows, highs = _estimates(periods, study.headline)
            variances = ((highs - lows) / (2 * quantile(study.level))) ** 2
            starts, sizes = np.array([(when[one.segment], _size(one)) for one in periods]).T
            found[model] = periods, linear_trend(starts, values, variances, sizes, study.level)
    passed = clear([trend.p for _, trend in found.values()], MAIN * study.error_rate)
    return {m: Change(*found[m], is_clear) for m, is_clear in zip(found, passed, strict=True)}


def _size(result: Result) -> float:
    """What a metric's variance is about inversely proportional to."""
    if result.kind != "binary":
        return result.n
    return result.sweep.n_positive * result.sweep.n_negative / result.n


def _estimates(results: Sequence[Result], metric: str) -> Array:
    """A row each of the values, the lower limits and the upper limits."""
    return np.array([result.estimate(metric)[:3] for result in results]).T


@cached
def gaps(study: Study) -> dict[Hashable, list[Gap]]:
    """For each model, the best established gap between two segments in each metric, if clear."""
    tested = {model: comparable(study, model) for model in study.evaluation.models}
    n_tests = sum(comb(len(own), 2) for metrics in tested.values() for own in metrics.values())
    p_values = {
        (pair, metric): _gap_p(study, pair, metric)
        for metrics in tested.values()
        for pair in _furthest_pairs(metrics)
        for metric, results in metrics.items()
        if all(one in results for one in pair)
    }
    error_rate = (SIDE if changes(study) else MAIN) * study.error_rate
    found: dict[Hashable, list[Gap]] = {model: [] for model in tested}
    for pair, metric in compress(p_values, clear([*p_values.values()], error_rate, n_tests)):
        own = found[pair[0].model]
        if not any(metric in gap.metrics for gap in own):
            if not own or own[-1][:2] != pair:
                own.append(Gap(*pair, []))
            own[-1].metrics.append(metric)
    return found


def _gap_p(study: Study, pair: tuple[Result, Result], metric: str) -> float:
    """The p of `compare_metrics`. Amounts must also differ by their intervals' longer arms.

    Where one huge amount makes a gap, the arms that face each other are the short ones. In the far
    tail that a family of tests reaches, that gave twice the false findings: the guard is our own.
    """
    p = study.evaluation.difference(*pair, metric).p
    if study.evaluation.kind != "amounts":
        return p
    values, lows, highs = _estimates(pair, metric)
    error = np.hypot(*np.maximum(values - lows, highs - values)) / quantile(study.level)
    return max(p, 2 * NormalDist().cdf(-np.ptp(values) / error))


def comparable(study: Study, model: Hashable) -> dict[str, list[Result]]:
    """For each metric that two or more segments can be compared in, those segments."""
    whole, metrics = study.evaluation.results[model, None], [study.headline]
    if whole.points:
        metrics += ["false_positive_rate", "sensitivity", "fraction"]
    elif whole.kind == "amounts" and whole.has_curve and whole in study.calibrated:
        metrics.append("observed_expected")
    found = {
        metric: [result for result in study.segments_of(model) if is_comparable(result, metric)]
        for metric in metrics
    }
    return {metric: results for metric, results in found.items() if len(results) > 1}


def is_comparable(result: Result, metric: str) -> bool:
    """Whether a segment's metric can be tested against another segment's."""
    return is_testable(result, metric) and not isnan(result.estimate(metric).low)


def _furthest_pairs(by_metric: dict[str, list[Result]]) -> list[tuple[Result, Result]]:
    """Each metric's two segments whose gap is widest beside its margin; the widest such first.

    The highest and the lowest would not do, since these are often the smallest segments.
    """
    found = []
    for metric, results in by_metric.items():
        values, lows, highs = _estimates(results, metric)
        # Newcombe's margin for a difference, from the limits that face each other.
        margins = np.hypot((values - lows)[:, None], highs - values).clip(1e-300)
        widths = (values[:, None] - values) / margins
        np.fill_diagonal(widths, -np.inf)
        high, low = np.unravel_index(widths.argmax(), widths.shape)
        found.append((widths[high, low], results[high], results[low]))
    pairs: list[tuple[Result, Result]] = []
    for _, first, second in sorted(found, key=lambda one: -one[0]):
        if not {(first, second), (second, first)}.intersection(pairs):
            pairs.append((first, second))
    return pairs


def psi_pairs(study: Study) -> Iterator[tuple[Result, Result]]:
    """Each segment of a score of two classes, with its baseline: the first sizeable one."""
    for model in study.evaluation.models if study.evaluation.kind == "binary" else ():
        results = study.segments_of(model)
        if baseline := next(filter(is_sizeable, results), None):
            yield from ((result, baseline) for result in results if result is not baseline)


@cached
def shifts(study: Study) -> list[tuple[Result, Result]]:
    """The `psi_pairs` whose PSI is clearly over 0.1, from the highest PSI down."""
    pairs = [pair for pair in psi_pairs(study) if is_sizeable(pair[0])]
    # By Bonferroni's intervals. They are passed only by a shift far beyond none, so they take
    # nothing from the subject's error rate that could be measured.
    level = 1 - SIDE * study.error_rate / max(len(pairs), 1)
    found = [
        (result, baseline)
        for result, baseline in pairs
        if result.estimate("psi", baseline).low > _SHIFTED  # the table has this one already
        and estimate(result.sweep, "psi", baseline=baseline.sweep, level=level).low > _SHIFTED
    ]
    return sorted(found, key=lambda pair: -pair[0].estimate("psi", pair[1]).value)
