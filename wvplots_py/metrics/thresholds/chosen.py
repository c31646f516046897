"""Metrics at a threshold that was chosen on the same rows, with intervals that allow for it."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.design import Design
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint, Rule, select
from wvplots_py.counts.points import fine_points, operating_point
from wvplots_py.counts.sample import Sample, as_sampled
from wvplots_py.inference.differences import combined_margin
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate, quantile
from wvplots_py.inference.variance import correlation_of, variance
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Statistic
from wvplots_py.metrics.thresholds.calls import Calls
from wvplots_py.metrics.thresholds.rates import plain_size

#: The best of many thresholds has a few more cases of each class on the right side than it
#: deserves. Their number grows as the cube root of the cases near it (Kim and Pollard 1990, Annals
#: of Statistics 18, 191-219), and this multiple of that root is our own tuning.
_LUCKY_CASES = 1.25
#: For each limit: the rate that it is on, that rate's denominator, and its other names.
_LIMITED = {
    "min_specificity": ("specificity", ("fp", "tn"), ("true_negative_rate", "false_positive_rate")),
    "min_sensitivity": (
        "sensitivity",
        ("tp", "fn"),
        ("recall", "true_positive_rate", "false_negative_rate"),
    ),
    "min_precision": ("precision", ("tp", "fp"), ()),
    "max_fraction": ("fraction", COUNTS, ("cdf",)),
    "top": ("fraction", COUNTS, ("cdf",)),
}


def at_threshold(sample: Sample, metric: Metric, threshold: Any, design: Design) -> Statistic:
    """A metric at any threshold. One that was chosen on other rows is as good as fixed."""
    calls = Calls.at(sample, threshold)
    if not was_chosen_on(sample, threshold) or metric.influence is None:
        return Statistic(metric, calls, design)
    rule = threshold.rule
    if rule.binding is None:
        return _AtOptimum(metric, calls, design)
    rate, _, synonyms = _LIMITED[rule.binding]
    if metric.name in (rate, *synonyms):
        return Statistic(metric, calls, design)
    return _AtLimit(metric, calls, design, rule)


def was_chosen_on(sample: Sample, threshold: Any) -> bool:
    """Whether `Sweep.choose` picked `threshold` on these very rows, as its counts tell."""
    if not isinstance(threshold, OperatingPoint) or threshold.rule is None:
        return False
    points = (
        threshold,
        operating_point(sample, threshold),
        operating_point(as_sampled(sample), threshold),
    )
    given, *own = ([getattr(point, name) for name in COUNTS] for point in points)
    # Weights that are summed in another order, as with by=, round differently.
    return any(np.allclose(counts, given, rtol=0, atol=1e-9 * sum(given)) for counts in own)


class _AtOptimum(Statistic):
    """A metric at the best threshold, which these rows flatter. Its interval covers the truth."""

    @cached_property
    def bias(self) -> float:
        calls = self.subject
        sample, point = calls.sample, calls.table
        sizes = [tally.effective_size / self.design.repeats for tally in sample.tallies]
        rates = point.sensitivity, point.specificity
        # The inverse variance of the log odds ratio measures how many cases are near the threshold.
        near = 1 / sum(1 / (n * r * (1 - r) + 1) for n, r in zip(sizes, rates, strict=True))
        lucky = _LUCKY_CASES * near ** (1 / 3) * self.design.repeats
        if self.metric.per_error is not None:
            return -lucky * float(self.metric.per_error(sample).sum())
        positive, negative = (lucky * t.total / t.effective_size for t in sample.tallies)
        lost, gained = min(positive, point.tp), min(negative, point.tn)
        fair = replace(
            point,
            tp=point.tp - lost,
            fn=point.fn + lost,
            fp=point.fp + gained,
            tn=point.tn - gained,
        )
        assert self.metric.along is not None
        return float(np.nan_to_num(self.value - self.metric.along(sample, fair)))


@dataclass(frozen=True, eq=False)
class _AtLimit(Statistic):
    """A metric at a threshold that a limit set, such as a specificity of 99%.

    Its interval is for the population's value where the population just meets the limit. That
    threshold lies among those at which these rows neither clearly meet the limit nor clearly miss
    it. How far the metric moves over them is a second margin, beside its own.
    """

    rule: Rule

    @cached_property
    def _limited(self) -> Statistic:
        """The rate that the limit is on."""
        assert self.rule.binding is not None
        return Statistic(registry.metric(_LIMITED[self.rule.binding][0]), self.subject, self.design)

    @cached_property
    def _path(self) -> tuple[Array, Array, Array]:
        """From the threshold that is surest to meet the limit: the metric, the rate, and its z."""
        binding, calls, along = self.rule.binding, self.subject, self.metric.along
        assert binding is not None
        assert along is not None
        rate, denominator, _ = _LIMITED[binding]
        limit = self._limited.value if binding == "top" else dict(self.rule.limits)[binding]
        points = fine_points(calls.sample)
        if binding == "min_sensitivity":
            points = select(points, slice(None, None, -1))
        held, chosen = (sum(getattr(at, n) for n in denominator) for at in (points, calls.table))
        sizes = held * (plain_size(self._limited, denominator) / chosen)
        rates = getattr(points, rate)
        room = rates - limit if binding.startswith("min") else limit - rates
        z = room * np.sqrt(sizes / max(limit * (1 - limit), 1e-300))
        return along(calls.sample, points), rates, np.nan_to_num(z)

    def _ends(self, level: float) -> list[int]:
        """Where the thresholds cease to meet the limit clearly, and the last that may meet it."""
        z, critical = self._path[2], quantile(level, self._limited.variance.df)
        peak = int(z.argmax())  # the precision of the first few rows is never clear
        unclear = np.append(z[peak:] <= critical, True)
        clear = peak + int(unclear.argmax()) - 1 if z[peak] > critical else 0
        return [clear, int(np.flatnonzero(z >= -critical).max(initial=0))]

    @cached_property
    def _slope(self) -> float:
        """How fast the metric moves with the limited rate."""
        values, rates, _ = self._path
        ends = self._ends(0.95)
        with np.errstate(all="ignore"):
            slope = np.diff(values[ends]) / np.diff(rates[ends])
        return float(np.nan_to_num(slope[0], posinf=0, neginf=0))

    @cached_property
    def influence(self) -> list[Influence]:
        """The influence at a fixed threshold, less the part that moving to the limit undoes."""
        parts = []
        for own, rate in zip(self._fixed.influence, self._limited.influence, strict=True):
            values = (rate.expanded() if own.edges is None else rate).values
            parts.append(own._replace(values=own.values - self._slope * values))
        return parts

    @cached_property
    def _fixed(self) -> Statistic:
        return Statistic(self.metric, self.subject, self.design)

    @cached_property
    def _correlation(self) -> float:
        """The correlation of the metric's own error with the error of setting the threshold."""
        own = variance(self.design, self._fixed.influence).value
        moved = self._slope**2 * self._limited.variance.value
        found = correlation_of(own, moved, variance(self.design, self.influence).value)
        if not found < 0:
            return found
        # The lopsided margins of a few cases do not cancel as their errors do: our own tuning.
        rate = self._limited.value
        cases = (rate * (1 - rate)) ** 2 / self._limited.variance.value
        return found * (1 - 2 / sqrt(max(cases, 4)))

    @property
    def unseen_variance(self) -> float:
        _, low, high, _ = self.estimate(0.95)
        implied = ((high - low) / 2 / quantile(0.95, self.variance.df)) ** 2
        return float(np.maximum(implied - self.variance.value, 0))

    def estimate(self, level: float) -> Estimate:
        value, low, high, method = self._fixed.estimate(level)
        if not method or not np.isfinite(self._limited.value):
            return Estimate(value)
        moves = np.nan_to_num(self._path[0][self._ends(level)] - value, posinf=np.inf)
        down = combined_margin(value - low, max(-moves.min(), 0), self._correlation)
        up = combined_margin(high - value, max(moves.max(), 0), self._correlation)
        least, most = self.metric.bounds
        low, high = max(value - down, least), min(value + up, most)
        return Estimate.of(value, low, high, f"{method}, estimated cutoff")
