"""Any metric by name, with its interval and tests: the one source of the printed numbers."""

from math import inf, nan, sqrt
from typing import Any, Literal

import numpy as np

from wvplots_py.counts.design import INTERVALS
from wvplots_py.counts.sample import Sample, has_clusters
from wvplots_py.inference.differences import Difference, inverted, recovered, t_test
from wvplots_py.inference.influence import paired
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.variance import Variance, correlation_of, variance
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Statistic
from wvplots_py.metrics.needs import require_needs
from wvplots_py.metrics.ranking.auc_variance import obuchowski
from wvplots_py.metrics.thresholds.chosen import at_threshold

#: How two samples are related: the same rows, other rows of the same frame, or made apart.
Relation = Literal["paired", "segments", "apart"]
#: From this many degrees of freedom a paired test is the published one, on the normal distribution.
#: It is our own tuning.
_MANY_DF = 100


def statistic(
    sample: Any,
    name: str,
    *,
    threshold: Any = None,
    interval: str | None = None,
    baseline: Sample | None = None,
) -> Statistic:
    """A metric of the registry, applied to a sample of any kind of truth."""
    metric = require_needs(sample, registry.metric(name, sample.kind))
    design = sample.design
    if interval is not None:
        design = design._replace(interval=options.one_of("interval", interval, INTERVALS))
    if "threshold" in metric.needs:
        if threshold is None:
            raise ValueError(f"The metric {name!r} needs a threshold, such as threshold=0.5.")
        return at_threshold(sample, metric, threshold, design)
    if "baseline" in metric.needs:
        if baseline is None:
            raise ValueError(f"The metric {name!r} needs a baseline to compare with.")
        return Statistic(metric, (sample, baseline), design)
    return Statistic(metric, sample, design)


def estimate(sample: Any, name: str, *, level: float | None = None, **given: Any) -> Estimate:
    """A metric with its interval. It is NaN if it needs a class that is absent.

    `level` defaults to the sample's own, and `given` is as for `statistic`.
    """
    level = options.probability("level", sample.level if level is None else level, 0.95)
    if not any(map(len, sample.tallies)):
        return Estimate(nan)
    found = statistic(sample, name, **given)
    return found.estimate(level) if sample.n else Estimate(found.value)


def p_value(sample: Any, name: str, null: float, **given: Any) -> float:
    """The two-sided p of a metric being `null`, by the level at which its interval reaches it."""
    if not sample.n:
        return nan
    return inverted(statistic(sample, name, **given).estimate, null)[1]


def difference(
    first: Any,
    second: Any,
    name: str,
    relation: Relation,
    *,
    thresholds: tuple[Any, Any] = (None, None),
) -> Difference:
    """A metric of the `first` sample less that of the `second`, with its interval and test.

    Paired samples without clusters must have kept their `rows`.
    """
    if not all(any(map(len, sample.tallies)) for sample in (first, second)):
        return Difference(nan)
    one = statistic(first, name, threshold=thresholds[0])
    other = statistic(second, name, threshold=thresholds[1])
    value = one.value - other.value
    if one.metric.influence is None or not (first.n and second.n and abs(value) < inf):
        return Difference(value)
    if one.metric.is_skewed and not all(s.estimate(first.level).method for s in (one, other)):
        return Difference(value)  # a tail too heavy for an interval is too heavy for a test
    clustered = has_clusters(first)
    if relation == "paired":
        found = _paired(one, other, first.level, clustered=clustered)
    else:
        found = _unpaired(one, other, first.level, linked=clustered and relation == "segments")
    least, most = one.metric.bounds
    low, high = np.clip([found.low, found.high], least - most, most - least).tolist()
    return found._replace(low=low, high=high)


def _is_auc(found: Statistic) -> bool:
    """Whether its test without clusters is the one known as DeLong's."""
    return found.metric.name in ("auc", "relative_gini") and found.metric.truth == "binary"


def _paired(one: Statistic, other: Statistic, level: float, *, clustered: bool) -> Difference:
    """A t test on the difference of each row's, or each cluster's, two influences."""
    design = one.design
    method = "DeLong" if _is_auc(one) else "paired t"
    if not clustered:
        known = variance(design, paired(one.influence, other.influence), student=True)
        known = known._replace(df=known.df if known.df < _MANY_DF else inf)
    else:
        parts = [*one.influence, *(part.scaled(-1) for part in other.influence)]
        if design.is_wald and method == "DeLong":
            known, method = Variance(obuchowski(parts)), "Obuchowski"
        else:
            known, method = variance(design, parts), "paired t"
    known = known._replace(value=known.value + one.unseen_variance + other.unseen_variance)
    return t_test(one.value - other.value, known, level, method, one.bias - other.bias)


def _unpaired(one: Statistic, other: Statistic, level: float, *, linked: bool) -> Difference:
    """Welch's test where both intervals are symmetric, and otherwise the two intervals combined.

    Samples are `linked` if a cluster may have rows in both.
    """
    own = [found.estimate(level) for found in (one, other)]
    correlation = _correlation(one, other) if linked else 0.0
    if one.metric.is_skewed and not one.design.is_wald:
        known = _with_pooled_floor(one, other, correlation)
        return t_test(one.value - other.value, known, level, "Welch's t, pooled floor")
    if not linked and all(_is_symmetric(found) or one.design.is_wald for found in own):
        known = one.variance.plus(other.variance)
        name = "DeLong" if _is_auc(one) and one.subject.tallies[0].clusters is None else "Welch's t"
        return t_test(one.value - other.value, known, level, name, one.bias - other.bias)

    def interval(level: float) -> Estimate:
        return recovered(one.estimate(level), other.estimate(level), correlation)

    value, low, high, method = interval(level)
    if not method:
        return Difference(value)
    z, p = inverted(interval, 0)
    allowances = dict.fromkeys(name for found in own for name in found.method.split(", ")[1:])
    return Difference(value, low, high, p, ", ".join([method, *allowances]), z)


def _with_pooled_floor(one: Statistic, other: Statistic, correlation: float) -> Variance:
    """The variance of a difference, where no sample's cases vary less than both samples' do."""
    sizes = [sum(tally.effective_size for tally in s.subject.tallies) for s in (one, other)]
    squares = one.variance.value * sizes[0] ** 2 + other.variance.value * sizes[1] ** 2
    pooled = squares / sum(sizes)
    first, second = (
        found.variance._replace(value=max(found.variance.value, pooled / size))
        for found, size in zip((one, other), sizes, strict=True)
    )
    known, shared = first.plus(second), sqrt(one.variance.value * other.variance.value)
    df = min(first.df, second.df) if correlation else known.df
    return known._replace(value=known.value - 2 * correlation * shared, df=df)


def _is_symmetric(found: Estimate) -> bool:
    return abs(found.low + found.high - 2 * found.value) < 1e-9 * (found.high - found.low)


def _correlation(one: Statistic, other: Statistic) -> float:
    first, second = (variance(one.design, found.influence).value for found in (one, other))
    return correlation_of(
        first, second, variance(one.design, [*one.influence, *other.influence]).value
    )
