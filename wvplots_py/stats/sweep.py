"""The threshold sweep: the one core under every classifier plot."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from wvplots_py.arrays import dot
from wvplots_py.stats import auc, cutoffs, points, roc, significance
from wvplots_py.stats.metrics import METRICS, OperatingPoint
from wvplots_py.stats.sample import Direction as Direction
from wvplots_py.stats.sample import Interval, Sample


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Sample):
    """A score judged against a binary truth at every threshold. Make one with `threshold_sweep`.

    A row is called positive when ``score >= threshold``, or ``score <= threshold`` if `direction`
    is ``"lower"``. Tied scores form one step, so nothing depends on the order of the rows.
    """

    @property
    def auc(self) -> float:
        """Pr(a positive outranks a negative) + Pr(tie) / 2: the area under the ROC curve."""
        return auc.auc(self)

    @property
    def auc_error_bound(self) -> float:
        """How far `auc` can be from the AUC of the rows; 0 unless an engine counted buckets."""
        if self.buckets is None or not self.has_both_classes:
            return 0.0
        low, high = self.buckets
        positive, negative = (
            (t.below(high, "right") - t.below(low)) / t.total
            for t in (self.positive, self.negative)
        )
        return dot(positive, negative) / 2

    @property
    def auc_variance(self) -> float:
        """DeLong's variance of the AUC; NaN if a class has a single case."""
        return sum(auc.variance_terms(self))

    def auc_interval(
        self, level: float | None = None, *, method: Interval | None = None
    ) -> tuple[float, float]:
        """A confidence interval for the AUC from DeLong's variance; NaNs where that is degenerate.

        ``"wald"`` is AUC ± z standard errors. It covers too rarely with few cases or an extreme
        AUC, and there ``"auto"`` changes to ``"logit"``: the logit scale, with Welch's t and a
        variance that is steadied for very small classes.
        """
        found = auc.auc_estimate(
            self, self.level if level is None else level, method or self.interval
        )
        return found.low, found.high

    def mann_whitney(self, nrep: int = 2000) -> significance.MannWhitney:
        """The rank-sum test of AUC = 1/2.

        It uses the normal approximation with tie and continuity corrections or, where few cases or
        heavy ties make that poor, `nrep` seeded permutations.
        """
        points.require_sample(self, "The Mann-Whitney test")
        return significance.mann_whitney(self, nrep)

    def partial_auc(
        self,
        fpr: tuple[float, float] | None = None,
        *,
        tpr: tuple[float, float] | None = None,
        standardize: bool = False,
    ) -> float:
        """The area under the ROC curve over a range of `fpr`, or beside it over a range of `tpr`.

        `standardize` applies McClish's rescaling, on which chance is 1/2 and perfection 1.
        """
        raw, standardized = roc.partial_auc(*points.roc_vertices(self), fpr, tpr)
        return standardized if standardize else raw

    @property
    def average_precision(self) -> float:
        """The sum over thresholds of precision times the gain in recall, with no interpolation."""
        return points.average_precision(self)

    @property
    def ks(self) -> float:
        """The Kolmogorov-Smirnov statistic: the widest gap between the classes' distributions."""
        return points.ks(self)

    def table(self) -> pd.DataFrame:
        """A row per distinct score, strictest first: threshold, tp, fp, tn, fn and every metric."""
        return points.as_table(self, points.points_at(self), METRICS)

    def deciles(self, groups: int = 10) -> pd.DataFrame:
        """The cases in `groups` bands of equal size, best first, with gain and lift.

        A tie is never split, so bands can be unequal and fewer than asked for.
        """
        return cutoffs.bands(self, groups)

    def at(self, threshold: Any) -> OperatingPoint:
        """The counts and metrics at a threshold: a number, a grade or another `OperatingPoint`.

        If an engine counted the rows and the threshold falls inside a bucket, it moves to the next
        bucket's edge, so that the counts are exact for the threshold that is returned.
        """
        return points.operating_point(self, threshold)

    def choose(
        self,
        *,
        min_specificity: float | None = None,
        min_sensitivity: float | None = None,
        min_precision: float | None = None,
        max_fraction: float | None = None,
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        maximize: str | None = None,
    ) -> OperatingPoint:
        """The best of the observed scores, as a threshold, among those that meet the constraints.

        Best means the greatest `maximize` metric or the least total cost. By default it means the
        greatest sensitivity, or specificity when `min_sensitivity` is given, or Youden's J when
        nothing is. If calling no row positive costs least, the threshold is infinite.

        Raises ValueError if no threshold meets the constraints.
        """
        limits = {
            "min_specificity": min_specificity,
            "min_sensitivity": min_sensitivity,
            "min_precision": min_precision,
            "max_fraction": max_fraction,
        }
        given = {name: limit for name, limit in limits.items() if limit is not None}
        return self.at(self.names.label(cutoffs.choose(self, given, cost_fp, cost_fn, maximize)))

    def __repr__(self) -> str:
        return (
            f"<Sweep of {self.names.score!r} for {self.names.truth} = {self.names.positive!r}: "
            f"AUC {self.auc:.4f}, {self.n_positive:,} positive, {self.n_negative:,} negative>"
        )
