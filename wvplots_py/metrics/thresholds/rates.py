"""The metrics of a table of confusion counts, and their intervals.

Mercaldo, Lau and Zhou (2007), Statistics in Medicine 26, 2170-2183.
Newcombe (1998), Statistics in Medicine 17, 873-890.
Simel, Samsa and Matchar (1991), Journal of Clinical Epidemiology 44, 763-770.
"""

from dataclasses import replace
from functools import partial
from math import hypot, inf, sqrt
from typing import Any

import numpy as np

from wvplots_py.counts.operating_point import COUNTS, OperatingPoint
from wvplots_py.inference.intervals import Estimate, wilson_estimate
from wvplots_py.inference.variance import design_effect
from wvplots_py.metrics.metric import Metric, Statistic, on_log_scale, on_logit_scale
from wvplots_py.metrics.thresholds.calls import Calls

_POSITIVES, _NEGATIVES = ("tp", "fn"), ("fp", "tn")


def rate_estimate(calls: Calls, name: str) -> Estimate:
    """One of these metrics for any calls, with its interval."""
    return Statistic(_BY_NAME[name], calls, calls.sample.design).estimate(calls.sample.level)


def plain_size(found: Statistic, denominator: tuple[str, ...]) -> float:
    """The number of plain cases whose proportion would vary as much as this one.

    At 0 or 1 the rows show no variance, and it is what the counts of the `denominator` are worth.
    """
    value, known = found.value, found.variance.value
    if 0 < value < 1 and not known <= 1e-30 * value**2:
        return value * (1 - value) / known
    calls, chosen = found.subject, np.isin(COUNTS, denominator)
    squares = 0.0
    for tally, edges, values in calls.influence(chosen / calls.shares[chosen].sum()):
        if len(tally) and (own := float(values**2 @ tally.summed_squared_shares(edges))):
            squares += own * design_effect(found.design, tally)
    return 1 / squares


def _proportion(found: Statistic, level: float, denominator: tuple[str, ...]) -> Estimate:
    size = plain_size(found, denominator)
    return wilson_estimate(found.value, size, level, found.variance.df, found.method("Wilson"))


def _predictive_value(found: Statistic, level: float, denominator: tuple[str, ...]) -> Estimate:
    """A proportion, or at a known prevalence a function of the classes' two rates."""
    if not found.design.fixed_prevalence:
        return _proportion(found, level, denominator)
    if (estimate := on_logit_scale(found, level, "Mercaldo")).method:
        return estimate
    # With an empty cell there is no logit, but the value rises with both rates.
    rates = [rate.estimate(level) for rate in _class_rates(found)]
    tpr, tnr = (np.array([rate.low, rate.high]) for rate in rates)
    share = found.subject.sample.prevalence
    ends = OperatingPoint(
        None, share * tpr, (1 - share) * (1 - tnr), (1 - share) * tnr, share * (1 - tpr)
    )
    low, high = getattr(ends, found.metric.name)
    return Estimate.of(found.value, low, high, rates[0].method)


def _class_rates(found: Statistic) -> list[Statistic]:
    names = "sensitivity", "specificity"
    return [Statistic(_BY_NAME[name], found.subject, found.design) for name in names]


def _f1(found: Statistic, level: float) -> Estimate:
    """F1 is a rising function of the proportion TP / (TP + FP + FN)."""
    value = found.value
    jaccard = replace(
        found.metric,
        value=lambda calls: value / (2 - value),
        influence=lambda calls: [part.scaled(2 / (2 - value) ** 2) for part in found.influence],
    )
    share = _proportion(Statistic(jaccard, found.subject, found.design), level, ("tp", "fp", "fn"))
    return share.mapped(lambda p: 2 * p / (1 + p))


def _youden(found: Statistic, level: float) -> Estimate:
    """Newcombe's interval: the margins of the two rates add in quadrature."""
    rates = _class_rates(found)
    first, second = (rate.estimate(level) for rate in rates)
    # Clusters that hold both classes correlate the rates.
    apart = sum(rate.variance.value for rate in rates)
    stretch = sqrt(found.variance.value / apart) if apart > 1e-30 else 1
    down = stretch * hypot(first.value - first.low, second.value - second.low)
    up = stretch * hypot(first.high - first.value, second.high - second.value)
    return Estimate.of(found.value, found.value - down, found.value + up, found.method("Newcombe"))


def _metric(name: str, words: str, **more: Any) -> Metric:
    """The record of an `OperatingPoint`'s metric."""
    more.setdefault("influence", lambda calls: calls.influence_on(name))
    return Metric(
        name,
        words,
        value=lambda calls: getattr(calls.table, name),
        along=lambda sample, points: getattr(points, name),
        needs=("threshold",),
        **more,
    )


def _share(name: str, words: str, denominator: tuple[str, ...], **more: Any) -> Metric:
    shape = _predictive_value if name in ("precision", "npv") else _proportion
    more = {"ideal": 1, "unit": "share", "bounds": (0, 1), **more}
    return _metric(name, words, interval=partial(shape, denominator=denominator), **more)


def _ratio(name: str, words: str, method: str, **more: Any) -> Metric:
    interval = partial(on_log_scale, name=method)
    return _metric(name, words, interval=interval, unit="ratio", bounds=(0, inf), **more)


def _agreement(name: str, words: str, **more: Any) -> Metric:
    more.setdefault("interval", partial(on_logit_scale, name="Fisher's z"))
    return _metric(name, words, bounds=(-1, 1), ideal=1, **more)


def _cdf(found: Statistic, level: float) -> Estimate:
    return Statistic(_BY_NAME["fraction"], _at_most(found.subject), found.design).estimate(level)


def _at_most(calls: Calls) -> Calls:
    return Calls.at(calls.sample, calls.point, "lower")


_YOUDEN = _agreement("youden", "Youden's J", abbreviation="J", interval=_youden)
METRICS = (
    _share(
        "fraction", "share called positive", COUNTS, abbreviation="Called", ideal=None, usual=30
    ),
    _share("sensitivity", "sensitivity", _POSITIVES, abbreviation="Sens.", usual=31),
    _share("specificity", "specificity", _NEGATIVES, abbreviation="Spec.", usual=32),
    _share(
        "precision", "precision", ("tp", "fp"), abbreviation="Prec.", usual=33, usual_by_class=4
    ),
    _share("npv", "NPV", ("tn", "fn"), usual=34),
    _share("recall", "recall", _POSITIVES, usual_by_class=3),
    _share("accuracy", "accuracy", COUNTS, abbreviation="Acc."),
    _share("true_positive_rate", "true positive rate", _POSITIVES, abbreviation="TPR"),
    _share("true_negative_rate", "true negative rate", _NEGATIVES, abbreviation="TNR"),
    _share("false_positive_rate", "false positive rate", _NEGATIVES, abbreviation="FPR", ideal=0),
    _share("false_negative_rate", "false negative rate", _POSITIVES, abbreviation="FNR", ideal=0),
    _metric("f1", "F1", interval=_f1, bounds=(0, 1), ideal=1, usual_by_class=5),
    _metric(
        "cdf",
        "CDF",
        influence=lambda calls: _at_most(calls).influence_on("fraction"),
        interval=_cdf,
        unit="share",
        bounds=(0, 1),
    ),
    _YOUDEN,
    _YOUDEN.rescaled(
        "balanced_accuracy", "balanced accuracy", 0.5, 0.5, abbreviation="Bal. acc.", unit="share"
    ),
    _agreement("mcc", "MCC"),
    _agreement("kappa", "kappa"),
    _ratio("enrichment", "enrichment", "log", ideal=inf),
    _ratio("lr_positive", "positive likelihood ratio", "Simel", abbreviation="LR+", ideal=inf),
    _ratio("lr_negative", "negative likelihood ratio", "Simel", abbreviation="LR−", ideal=0),
    _ratio(
        "diagnostic_odds_ratio", "diagnostic odds ratio", "Woolf", abbreviation="DOR", ideal=inf
    ),
    *(
        _metric(name, name.upper(), influence=None, unit="count", bounds=(0, inf))
        for name in COUNTS
    ),
)
_BY_NAME = {metric.name: metric for metric in METRICS}
