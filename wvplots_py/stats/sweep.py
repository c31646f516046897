"""The threshold sweep: the one core under every classifier plot."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import nan
from typing import Any, Literal, TypeVar

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, dot, run_values
from wvplots_py.stats import cutoffs, inference, roc, significance, thinning
from wvplots_py.stats.metrics import METRICS, OperatingPoint, as_frame, select
from wvplots_py.stats.names import Names
from wvplots_py.stats.pairs import Block, Contest, contest, map_blocks
from wvplots_py.stats.tally import Tally

Direction = Literal["higher", "lower"]
R = TypeVar("R")


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """A score judged against a binary truth at every threshold. Make one with `threshold_sweep`.

    A row is called positive when ``score >= threshold``, or ``score <= threshold`` if `direction`
    is ``"lower"``. Tied scores form one step, so nothing depends on the order of the rows.
    """

    positive: Tally
    negative: Tally
    direction: Direction = "higher"
    names: Names = field(default_factory=Names)
    #: How many rows were left out for a missing value.
    n_missing: int = 0
    #: With ``by=``, a sweep for each segment.
    segments: Mapping[Hashable, "Sweep"] = field(default_factory=dict)
    #: The lowest and highest score of each bucket that holds several scores, as two sorted rows.
    buckets: Array | None = None

    @property
    def n_positive(self) -> int:
        """The number of positive cases."""
        return self.positive.cases

    @property
    def n_negative(self) -> int:
        """The number of negative cases."""
        return self.negative.cases

    @property
    def prevalence(self) -> float:
        """The positive class's share of the cases, or of the weight."""
        return self.positive.total / (self.positive.total + self.negative.total)

    @property
    def has_both_classes(self) -> bool:
        """False only for a segment in which one class never occurs; its AUC is NaN."""
        return bool(len(self.positive) and len(self.negative))

    @cached_property
    def auc(self) -> float:
        """Pr(a positive outranks a negative) + Pr(tie) / 2: the area under the ROC curve."""
        if not self.has_both_classes:
            return nan
        wins, losses, *_ = vars(self).get("_delong") or contest(*self.classes)
        if (len(self.positive) <= len(self.negative)) != (self.direction == "higher"):
            wins, losses = losses, wins
        return wins / (wins + losses)

    @cached_property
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
        return sum(self.variance_terms)

    def auc_interval(
        self, level: float = 0.95, *, method: Literal["auto", "wald", "logit"] = "auto"
    ) -> tuple[float, float]:
        """A confidence interval for the AUC from DeLong's variance; NaNs where that is degenerate.

        ``"wald"`` is AUC ± z standard errors. It covers too rarely with few cases or an extreme
        AUC, and there ``"auto"`` changes to ``"logit"``: the logit scale, with Welch's t and a
        variance that is steadied for very small classes.
        """
        terms = self.variance_terms  # first, since the same pass finds the AUC
        return inference.auc_interval(self.auc, terms, self.classes, level, method)

    def mann_whitney(self, nrep: int = 2000) -> significance.MannWhitney:
        """The rank-sum test of AUC = 1/2.

        It uses the normal approximation with tie and continuity corrections or, where few cases or
        heavy ties make that poor, `nrep` seeded permutations.
        """
        self.require_sample("The Mann-Whitney test")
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
        raw, standardized = roc.partial_auc(*self.roc_vertices(), fpr, tpr)
        return standardized if standardize else raw

    @property
    def average_precision(self) -> float:
        """The sum over thresholds of precision times the gain in recall, with no interpolation."""
        return self.precision_recall_summary[0]

    @property
    def ks(self) -> float:
        """The Kolmogorov-Smirnov statistic: the widest gap between the classes' distributions."""
        return abs(self.ks_point.youden) if self.has_both_classes else nan

    def table(self) -> pd.DataFrame:
        """A row per distinct score, strictest first: threshold, tp, fp, tn, fn and every metric."""
        return self.frame(self.points(), METRICS)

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
        value = self.names.value(threshold)
        if self.buckets is not None:
            value = cutoffs.out_of_bucket(self, value)
        point = self.points(np.asarray([value]))
        numbers = {
            name: column.item() for name, column in vars(point).items() if name != "threshold"
        }
        return OperatingPoint(self.names.label(value), **numbers)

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

    # What follows serves the plots.

    def points(
        self, thresholds: Array | None = None, *, cdf: bool = True, inclusive: bool = True
    ) -> OperatingPoint:
        """An array-valued point at `thresholds`, by default each distinct score, strictest first.

        Unless `inclusive`, scores equal to the threshold are called negative.
        """
        if thresholds is None:
            return select(self.points(self.distinct_scores(), cdf=cdf), self.strictest_first)
        side: Any = "left" if (self.direction == "higher") == inclusive else "right"
        tallies = self.positive, self.negative
        point = self._from_lower_masses(thresholds, *(t.below(thresholds, side) for t in tallies))
        if not cdf:
            return point
        through = sum(tally.below(thresholds, "right") for tally in tallies)
        return replace(point, cdf=through / sum(tally.total for tally in tallies))

    def distinct_scores(self) -> Array:
        """Every score that occurs, rising."""
        scores = np.concatenate([self.positive.values, self.negative.values])
        scores.sort(kind="stable")  # merges the two sorted runs
        return run_values(scores)

    @property
    def nobody(self) -> OperatingPoint:
        """The point beyond the strictest score, at which no row is called positive."""
        higher = self.direction == "higher"
        totals = self.negative.total, self.positive.total
        return OperatingPoint(np.inf if higher else -np.inf, 0, 0, *totals, cdf=float(higher))

    def outline(self, *, fine_ends: bool = False, cdf: bool = False) -> OperatingPoint:
        """`points` at just enough thresholds to draw any metric to within half a pixel."""
        marks = thinning.landmarks([self.positive, self.negative], fine_ends=fine_ends)
        return select(self.points(marks, cdf=cdf), self.strictest_first)

    @property
    def strictest_first(self) -> slice:
        """The slice that puts rising scores in the order of ever looser thresholds."""
        return slice(None, None, -1 if self.direction == "higher" else 1)

    def roc_vertices(self) -> tuple[Array, Array]:
        """False and true positive rates at every corner of the ROC curve, from (0, 0) to (1, 1)."""

        def corners(at: OperatingPoint, before: OperatingPoint) -> Array:
            rates = np.array([[p.false_positive_rate, p.sensitivity] for p in (before, at)])
            return rates.transpose(2, 0, 1)[self.strictest_first].reshape(-1, 2)

        inner = self._map_rises(corners)[self.strictest_first]
        x, y = np.concatenate([[[0.0, 0.0]], *inner, [[1.0, 1.0]]]).T
        return x, y

    @cached_property
    def precision_recall_summary(self) -> tuple[float, Any]:
        """Average precision, and the strictest threshold with the best F1."""
        if not self.has_both_classes:
            return nan, nan

        def sums(at: OperatingPoint, before: OperatingPoint) -> tuple[float, float, Any]:
            f1 = at.f1[self.strictest_first]
            best = f1.argmax()
            area = dot(at.tp - before.tp, at.precision)
            return area, f1[best], at.threshold[self.strictest_first][best]

        parts = self._map_rises(sums)[self.strictest_first]
        best = max(parts, key=lambda part: part[1])[2]
        return sum(part[0] for part in parts) / self.positive.total, self.names.label(best.item())

    @cached_property
    def ks_point(self) -> OperatingPoint:
        """The threshold at which the classes' distributions are farthest apart."""

        def widest(at: OperatingPoint, before: OperatingPoint) -> list[tuple[float, int, Any]]:
            ahead, behind = at.youden, -before.youden
            i, j = ahead.argmax(), behind.argmax()
            return [(ahead[i], 1, at.threshold[i]), (behind[j], 0, at.threshold[j])]

        _, inclusive, score = max(gap for part in self._map_rises(widest) for gap in part)
        if not inclusive:  # the gap is widest at the last negative before this positive
            higher = self.direction == "higher"
            rank = self.negative.rank(score, "right" if higher else "left")
            score = self.negative.values.take(rank - (not higher), mode="clip")
        return self.at(self.names.label(score.item()))

    def frame(self, points: OperatingPoint, metrics: Any) -> pd.DataFrame:
        """An array-valued point as a table, with grades shown by their labels."""
        table = as_frame(points, metrics)
        if self.names.grades:
            grades = list(self.names.grades)
            table["threshold"] = pd.Categorical.from_codes(points.threshold, grades, ordered=True)
        return table

    def require_sample(self, what: str) -> None:
        """Refuse `what` unless both classes hold observed cases."""
        if not (self.n_positive and self.n_negative):
            raise ValueError(f"{what} needs observed cases of both classes.")

    def _from_lower_masses(
        self, thresholds: Array, positive: Array, negative: Array
    ) -> OperatingPoint:
        """Counts from each class's mass on the low side of the cut."""
        high = self.positive.total - positive, self.negative.total - negative
        if self.direction == "higher":
            return OperatingPoint(thresholds, *high, tn=negative, fn=positive)
        return OperatingPoint(thresholds, positive, negative, tn=high[1], fn=high[0])

    def _map_rises(self, work: Callable[[OperatingPoint, OperatingPoint], R]) -> list[R]:
        """Apply `work`, in blocks of rising score, at and just before each positive's score.

        The ROC curve is level everywhere else, so these points settle areas and best thresholds.
        """

        def both_sides(block: Block) -> R:
            under = self._from_lower_masses(block.values, block.own[:-1], block.below)
            over = self._from_lower_masses(block.values, block.own[1:], block.through)
            return work(under, over) if self.direction == "higher" else work(over, under)

        return map_blocks(self.positive, self.negative, both_sides)

    @property
    def classes(self) -> list[Tally]:
        """The two tallies, the shorter first."""
        return sorted((self.positive, self.negative), key=len)

    @property
    def variance_terms(self) -> tuple[float, float]:
        """DeLong's term for each of `classes`."""
        return self._delong[2:]

    @cached_property
    def _delong(self) -> Contest:
        """The shorter class against the longer, with both terms of the variance."""
        if min(self.n_positive, self.n_negative) < 2:
            return contest(*self.classes) if self.has_both_classes else Contest(nan, nan)
        shorter, longer = self.classes
        found = contest(shorter, longer, variance=True)
        if shorter.weighted:
            return found._replace(other_term=contest(longer, shorter, variance=True).own_term)
        return found
