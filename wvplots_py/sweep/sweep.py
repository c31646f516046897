"""The threshold sweep: the one core under every classifier plot."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from wvplots_py.arrays import dot
from wvplots_py.counts import points
from wvplots_py.counts.design import INTERVALS, Interval
from wvplots_py.counts.operating_point import METRICS, OperatingPoint
from wvplots_py.counts.sample import Sample, as_sampled, mean_over_folds
from wvplots_py.inputs import options
from wvplots_py.inputs.stand_in import StandIn
from wvplots_py.metrics import bands
from wvplots_py.metrics.estimates import estimate, statistic
from wvplots_py.metrics.ranking import auc, significance
from wvplots_py.metrics.ranking.auc_variance import published_variance
from wvplots_py.metrics.ranking.partial_auc import partial_auc
from wvplots_py.metrics.thresholds import cutoffs


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Sample, StandIn):
    """A score judged against a binary truth at every threshold. Make one with `threshold_sweep`.

    A row is called positive when ``score >= threshold``, or ``score <= threshold`` if `direction`
    is ``"lower"``. Tied scores form one step, so nothing depends on the order of the rows.

    With ``folds=``, the AUC, partial AUC and average precision are means over the folds that
    hold both classes, unless the folds are too small for that. Everything else is of all the rows
    together.

    Attributes
    ----------
    direction
        ``"higher"`` or ``"lower"``: which scores are called positive.
    segments
        With ``by=``, a sweep for each segment, by its label.
    folds
        With ``folds=``, a sweep for each fold, by its label. A segment has its own.
    level
        The confidence level of every interval.
    interval
        Which family of intervals it has, as in `auc_interval`.
    n_missing
        How many rows were left out for a missing value.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> sweep = wv.threshold_sweep(frame, "score", "sick")
    >>> [round(value, 3) for value in (sweep.auc, sweep.average_precision, sweep.ks)]
    [0.778, 0.806, 0.667]
    """

    @property
    def auc(self) -> float:
        """Pr(a positive outranks a negative) + Pr(tie) / 2: the area under the ROC curve."""
        return auc.auc(self)

    @property
    def auc_error_bound(self) -> float:
        """How far `auc` can be from the AUC of the rows; 0 unless an engine counted buckets."""
        return mean_over_folds(_bucket_error, self)

    @property
    def auc_variance(self) -> float:
        """The published large-sample variance of `auc`; NaN if a class has a single case.

        It is DeLong's, Obuchowski's with ``cluster=``, and LeDell's with ``folds=``.
        """
        return published_variance(as_sampled(self))[0]

    def auc_interval(
        self, level: float | None = None, *, method: Interval | None = None
    ) -> tuple[float, float]:
        """A confidence interval for the AUC.

        Parameters
        ----------
        level
            The confidence level. By default it is the sweep's own, which is usually 0.95.
        method
            ``"wald"`` is the AUC ± z standard errors from `auc_variance`, as in pROC. It covers
            too rarely with few cases or an extreme AUC, and there ``"auto"`` changes to
            ``"logit"``, which is our own small-sample method. Those two also use the jackknife
            over clusters, allow for the folds' models being refitted, and give Newcombe's score
            interval at an AUC of 0 or 1. By default it is the sweep's `interval`.

        Returns
        -------
        tuple of float
            The two limits; NaNs if a class has a single case, or the score is constant.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
        >>> sweep = wv.threshold_sweep(frame, "score", "sick")
        >>> [round(limit, 2) for limit in sweep.auc_interval(0.9, method="wald")]
        [0.62, 0.88]
        """
        if method is not None:
            options.one_of("method", method, INTERVALS)
        found = estimate(self, "auc", level=level, interval=method)
        return found.low, found.high

    def mann_whitney(self, nrep: int = 2000) -> significance.MannWhitney:
        """The rank-sum test of AUC = 1/2.

        It uses the normal approximation with tie and continuity corrections or, where few cases or
        heavy ties make that poor, seeded permutations. Weights, clusters and folds always take the
        approximation, with a variance that allows for them.

        Parameters
        ----------
        nrep
            The number of permutations, if they are needed.

        Returns
        -------
        MannWhitney
            U, the two-sided ``p``, the one-sided ``p_greater`` and the method.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
        >>> round(wv.threshold_sweep(frame, "score", "sick").mann_whitney().p, 3)
        0.007
        """
        points.require_sample(self, "The Mann-Whitney test")
        return significance.mann_whitney(self, options.resamples(nrep))

    def partial_auc(
        self,
        fpr: tuple[float, float] | None = None,
        *,
        tpr: tuple[float, float] | None = None,
        standardize: bool = False,
    ) -> float:
        """The area of one part of the ROC curve. Give either `fpr` or `tpr`.

        Parameters
        ----------
        fpr
            A (low, high) range of false positive rates, for the area under the curve.
        tpr
            A (low, high) range of true positive rates, for the area to the curve's right.
        standardize
            Apply McClish's rescaling, on which chance is 1/2 and perfection 1.

        Returns
        -------
        float
            Unless it is standardised, at most the width of the range.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> round(wv.threshold_sweep(frame, "score", "sick").partial_auc(fpr=(0, 0.3)), 3)
        0.1
        """
        return partial_auc(self, fpr, tpr, standardize=standardize)

    @property
    def average_precision(self) -> float:
        """The sum over thresholds of precision times the gain in recall, with no interpolation."""
        return statistic(self, "average_precision").value

    @property
    def ks(self) -> float:
        """The Kolmogorov-Smirnov statistic: the widest gap between the classes' distributions."""
        return statistic(self, "ks").value

    def table(self) -> pd.DataFrame:
        """The counts and metrics at every threshold.

        Returns
        -------
        pandas.DataFrame
            A row for each distinct score, strictest first. The columns are ``threshold``, ``tp``,
            ``fp``, ``tn``, ``fn`` and the metrics of an `OperatingPoint`, other than ``kappa``,
            the likelihood ratios and the odds ratio.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [3, 2, 2, 1], "sick": [1, 1, 0, 0]}
        >>> sweep = wv.threshold_sweep(frame, "score", "sick")
        >>> sweep.table()[["threshold", "tp", "fp", "sensitivity"]]
           threshold  tp  fp  sensitivity
        0          3   1   0          0.5
        1          2   2   1          1.0
        2          1   2   2          1.0
        """
        return points.as_table(self, points.points_at(self), METRICS)

    def deciles(self, groups: int | Iterable[Any] = 10) -> pd.DataFrame:
        """The cases in bands of the score, best first, with each band's rate, gain and lift.

        Parameters
        ----------
        groups
            The number of bands of equal size. A tie is never split, so bands can be unequal and
            fewer than asked for. Or the edges between bands, as scores or grades: each is a
            threshold, so a score on an edge is in the better band. Empty bands are left out.

        Returns
        -------
        pandas.DataFrame
            For each ``band``, numbered from 1: the ``threshold`` that ends it; its cases ``n``,
            their ``share`` of all, and its ``positives``; their ``rate``, with the interval
            ``rate_low`` to ``rate_high``, and its ``lift``; ``score_min``, ``score_max`` and
            ``mean_score``. Of all the bands so far: the ``fraction`` of the cases, the ``gain``,
            the ``cumulative_lift``, and ``ks``, the gap between the two classes' shares.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
        >>> sweep = wv.threshold_sweep(frame, "score", "sick")
        >>> sweep.deciles([12, 32])[["threshold", "n", "rate", "gain"]]
           threshold   n  rate  gain
        0         32   8  0.75  0.30
        1         12  20  0.55  0.85
        2          0  12  0.25  1.00
        """
        return bands.deciles(self, groups)

    def at(self, threshold: Any) -> OperatingPoint:
        """The counts and metrics at a threshold.

        Parameters
        ----------
        threshold
            A number, a grade or another `OperatingPoint`. If an engine counted the rows and it
            falls inside a bucket, it moves to the next bucket's edge, so that the counts are exact
            for the threshold that is returned.

        Returns
        -------
        OperatingPoint

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> wv.threshold_sweep(frame, "score", "sick").at(0.5)
        OperatingPoint(threshold=0.5, tp=2, fp=1, tn=2, fn=1)
        """
        return points.operating_point(self, threshold)

    def choose(
        self,
        *,
        min_specificity: float | None = None,
        min_sensitivity: float | None = None,
        min_precision: float | None = None,
        max_fraction: float | None = None,
        top: int | None = None,
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        maximize: str | None = None,
    ) -> OperatingPoint:
        """The best of the observed scores, as a threshold, among those that meet the constraints.

        By default, best means the greatest sensitivity, or specificity when `min_sensitivity` is
        given. With no constraint it is the least cost if the sweep has costs, and otherwise the
        greatest Youden's J. The point remembers its rule: passed as ``threshold=`` on the same
        rows, it gets intervals that allow for the choice.

        Parameters
        ----------
        min_specificity
            The least that the specificity may be, from 0 to 1.
        min_sensitivity
            The least that the sensitivity may be.
        min_precision
            The least that the precision may be.
        max_fraction
            The largest share of the cases that may be called positive.
        top
            Call exactly the best so many rows, or fewer if a tie crosses the cut.
        cost_fp
            The cost of a false positive. With `cost_fn`, best is the cheapest.
        cost_fn
            The cost of a false negative.
        maximize
            The name of the metric at a threshold that is to be greatest, such as ``"f1"``.

        Returns
        -------
        OperatingPoint
            Its threshold is infinite if calling no row positive is better than any score.

        Raises
        ------
        ValueError
            If no observed score meets the constraints.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> wv.threshold_sweep(frame, "score", "sick").choose(min_specificity=0.6)
        OperatingPoint(threshold=0.4, tp=3, fp=1, tn=2, fn=0)
        """
        limits = {
            "min_specificity": min_specificity,
            "min_sensitivity": min_sensitivity,
            "min_precision": min_precision,
            "max_fraction": max_fraction,
            "top": top,
        }
        given = {name: limit for name, limit in limits.items() if limit is not None}
        return cutoffs.choose(self, given, cost_fp, cost_fn, maximize)

    def __repr__(self) -> str:
        return (
            f"<Sweep of {self.names.score!r} for {self.names.truth} = {self.names.positive!r}: "
            f"AUC {self.auc:.4f}, {self.n_positive:,} positive, {self.n_negative:,} negative>"
        )


def _bucket_error(sample: Sample) -> float:
    if sample.buckets is None or not sample.has_both_classes:
        return 0.0
    low, high = sample.buckets
    positive, negative = ((t.below(high, "right") - t.below(low)) / t.total for t in sample.tallies)
    return dot(positive, negative) / 2
