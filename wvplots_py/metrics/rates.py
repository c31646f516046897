"""Intervals for the metrics of a table of confusion counts.

Mercaldo, Lau and Zhou (2007), Statistics in Medicine 26, 2170-2183.
Newcombe (1998), Statistics in Medicine 17, 873-890.
Simel, Samsa and Matchar (1991), Journal of Clinical Epidemiology 44, 763-770.
"""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint
from wvplots_py.counts.points import operating_point
from wvplots_py.counts.sample import Sample, has_fixed_prevalence
from wvplots_py.counts.tally import Side
from wvplots_py.inference.influence import Influence, independent_covariance, variance
from wvplots_py.inference.intervals import (
    Estimate,
    log_interval,
    logit_interval,
    normal_quantile,
    wilson_estimate,
)

#: The counts in the denominator of each metric that is a proportion.
_DENOMINATORS = {
    **dict.fromkeys(
        ("sensitivity", "recall", "true_positive_rate", "false_negative_rate"), ("tp", "fn")
    ),
    **dict.fromkeys(("specificity", "true_negative_rate", "false_positive_rate"), ("fp", "tn")),
    "precision": ("tp", "fp"),
    "npv": ("tn", "fn"),
    "accuracy": COUNTS,
    "fraction": COUNTS,
}
_LOG_METHODS = {
    "enrichment": "log",
    "lr_positive": "Simel",
    "lr_negative": "Simel",
    "diagnostic_odds_ratio": "Woolf",
}
_STEP = 1e-30


@dataclass(frozen=True)
class Calls:
    """The rule that calls one stretch of each class's entries positive: a tail, or a bin."""

    sample: Sample
    positive: tuple[int, int]  #: the start and stop of the stretch
    negative: tuple[int, int]

    @classmethod
    def at(cls, sample: Sample, threshold: Any, direction: str | None = None) -> "Calls":
        """The calls at a threshold that `operating_point` has returned."""
        higher = (direction or sample.direction) == "higher"
        side: Side = "left" if higher else "right"
        stretches = []
        for tally in (sample.positive, sample.negative):
            rank = int(tally.rank(sample.names.value(threshold), side))
            stretches.append((rank, len(tally)) if higher else (0, rank))
        return cls(sample, *stretches)

    @cached_property
    def shares(self) -> Array:
        """The four `COUNTS`, as shares of all the mass."""
        positive, negative = self.sample.positive, self.sample.negative
        tp = np.ptp(positive.before(np.array(self.positive)))
        fp = np.ptp(negative.before(np.array(self.negative)))
        counts = np.array([tp, fp, negative.total - fp, positive.total - tp])
        return counts / counts.sum()

    def value(self, metric: str) -> float:
        return getattr(OperatingPoint(None, *self.shares), metric)

    def gradient(self, metric: str) -> Array:
        """The metric's derivative by each of `shares`. An imaginary step finds it exactly."""
        stepped = OperatingPoint(None, *(self.shares[:, None] + _STEP * 1j * np.eye(4)))
        return getattr(stepped, metric).imag / _STEP

    def influence(self, gradient: Array) -> list[Influence]:
        """The influence on the function of `shares` that has this gradient."""
        sample, (tp, fp, tn, fn) = self.sample, gradient
        classes = [
            (sample.positive, self.positive, np.array([fn, tp, fn]) * sample.prevalence),
            (sample.negative, self.negative, np.array([tn, fp, tn]) * (1 - sample.prevalence)),
        ]
        return [
            Influence(tally, np.array([0, *stretch, len(tally)]), values)
            for tally, stretch, values in classes
        ]

    def variance(self, gradient: Array) -> float:
        return variance(self.sample, self.influence(gradient))

    def design_effect(self, metric: str) -> float:
        """How many times the clusters raise a metric's variance."""
        parts = self.influence(self.gradient(metric))
        return variance(self.sample, parts) / independent_covariance(parts).item()

    def size(self, counts: tuple[str, ...]) -> float:
        """Kish's effective size of some of the `COUNTS` together, with a cluster as one case."""
        chosen = np.isin(COUNTS, counts)
        parts = self.influence(chosen / self.shares[chosen].sum())
        return 1 / variance(self.sample, parts, centre=False)


def threshold_estimate(sample: Sample, metric: str, threshold: Any, level: float) -> Estimate:
    """A metric of the `OperatingPoint` at `threshold`, with its interval."""
    point = operating_point(sample, threshold)
    value = getattr(point, metric)
    if not sample.n_positive + sample.n_negative:
        return Estimate(value)
    if metric == "cdf":
        found = rate_estimate(Calls.at(sample, point, "lower"), "fraction", level)
    else:
        found = rate_estimate(Calls.at(sample, point), metric, level)
    # The shares round differently from the counts.
    return Estimate(value, min(found.low, value), max(found.high, value), found.method)


def rate_estimate(calls: Calls, metric: str, level: float) -> Estimate:
    """A metric of some calls, with its interval."""
    value = calls.value(metric)
    if not np.isfinite(value):
        return Estimate(value)
    if metric in ("precision", "npv") and has_fixed_prevalence(calls.sample):
        return _mercaldo(calls, metric, level)
    if metric in _DENOMINATORS:
        return _proportion(calls, value, calls.gradient(metric), _DENOMINATORS[metric], level)
    if metric == "f1":  # a rising function of the proportion TP / (TP + FP + FN)
        gradient = calls.gradient(metric) * 2 / (2 - value) ** 2
        jaccard = _proportion(calls, value / (2 - value), gradient, ("tp", "fp", "fn"), level)
        return jaccard.mapped(lambda share: 2 * share / (1 + share))
    if metric in ("youden", "balanced_accuracy"):
        youden = _youden(calls, level)
        return youden if metric == "youden" else youden.mapped(lambda j: (1 + j) / 2)
    margin = _margin(calls, metric, level)
    if metric == "mcc":
        return logit_interval((1 + value) / 2, margin / 2, "Fisher's z").mapped(lambda p: 2 * p - 1)
    return log_interval(value, margin, _LOG_METHODS[metric])


def _margin(calls: Calls, metric: str, level: float) -> float:
    """Half the width of the delta method's interval."""
    return normal_quantile(level) * sqrt(calls.variance(calls.gradient(metric)))


def _proportion(
    calls: Calls, value: float, gradient: Array, denominator: tuple[str, ...], level: float
) -> Estimate:
    """Wilson's interval, at the number of plain cases that would give the same variance."""
    spread = calls.variance(gradient) if 0 < value < 1 else 0
    size = value * (1 - value) / spread if spread > 1e-30 * value**2 else calls.size(denominator)
    return wilson_estimate(value, size, level)


def _youden(calls: Calls, level: float) -> Estimate:
    """Newcombe's interval: the margins of the two rates add in quadrature."""
    names = "sensitivity", "specificity"
    first, second = (rate_estimate(calls, name, level) for name in names)
    # Clusters that hold both classes correlate the rates.
    apart = sum(calls.variance(calls.gradient(name)) for name in names)
    stretch = sqrt(calls.variance(calls.gradient("youden")) / apart) if apart > 1e-30 else 1
    value = first.value + second.value - 1
    down = stretch * hypot(first.value - first.low, second.value - second.low)
    up = stretch * hypot(first.high - first.value, second.high - second.value)
    return Estimate.of(value, max(value - down, -1.0), min(value + up, 1.0), "Newcombe")


def _mercaldo(calls: Calls, metric: str, level: float) -> Estimate:
    """The interval of a predictive value at a known prevalence."""
    value = calls.value(metric)
    if 0 < value < 1:
        margin = _margin(calls, metric, level)
        if margin > 1e-15 * value:
            return logit_interval(value, margin, "Mercaldo")
    # With an empty cell there is no logit, but the value rises with both rates.
    rates = [rate_estimate(calls, name, level) for name in ("sensitivity", "specificity")]
    tpr, tnr = (np.array([rate.low, rate.high]) for rate in rates)
    share = calls.sample.prevalence
    ends = OperatingPoint(
        None, share * tpr, (1 - share) * (1 - tnr), (1 - share) * tnr, share * (1 - tpr)
    )
    low, high = getattr(ends, metric)
    return Estimate.of(value, low, high, "Wilson")
