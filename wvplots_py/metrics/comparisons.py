"""Tests between two AUCs.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
Obuchowski (1997), Biometrics 53, 567-578.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan, sqrt

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel
from wvplots_py.counts.pairs import each_placement, unbiased
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters, usable_folds
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.intervals import welch_df
from wvplots_py.metrics.auc import auc
from wvplots_py.metrics.auc_variance import (
    AucVariance,
    auc_influence,
    auc_variance,
    clustered_variance,
    summed_variance,
)

#: A class worth fewer independent cases than this calls for Student's t.
_LARGE_CLASS = 40


@dataclass(frozen=True)
class Comparison:
    """The difference between two AUCs, with its interval and test. `compare_auc` returns one.

    Attributes
    ----------
    auc1, auc2
        The two AUCs; with folds, their means over the folds.
    difference
        ``auc1 - auc2``.
    low, high
        The confidence interval of the difference; NaN if the rows show no variance.
    z
        The difference over its standard error.
    p
        The two-sided p of no difference.
    p_greater
        The one-sided p, which is small when the first AUC is the greater.
    df
        The degrees of freedom of the reference distribution; infinite for a normal.
    method
        Where the variance came from: ``"DeLong"``, ``"Obuchowski"`` or ``"bootstrap"``.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"a": [6, 5, 4, 3, 2, 1], "b": [6, 2, 4, 1, 5, 3], "y": [1, 1, 0, 1, 0, 0]}
    >>> result = wv.compare_auc(frame, "a", "b", "y")
    >>> round(result.difference, 3), result.p > 0.05
    (0.556, True)
    """

    auc1: float
    auc2: float
    difference: float
    low: float
    high: float
    z: float
    p: float
    p_greater: float
    df: float
    method: str = "DeLong"


def swapped(test: Comparison) -> Comparison:
    """The same test with the scores in the other order."""
    return replace(
        test,
        auc1=test.auc2,
        auc2=test.auc1,
        difference=-test.difference,
        low=-test.high,
        high=-test.low,
        z=-test.z,
        p_greater=test.p / 2 if test.z < 0 else 1 - test.p / 2,
    )


def _compare(first: Sample, second: Sample, variance: float, df: float, method: str) -> Comparison:
    """Test a difference of AUCs whose `variance` is known."""
    from scipy.special import stdtr, stdtrit

    areas = auc(first), auc(second)
    difference = areas[0] - areas[1]
    z = margin = nan
    if variance > 1e-30:
        z, margin = difference / sqrt(variance), stdtrit(df, 0.5 + first.level / 2) * sqrt(variance)
    elif difference == 0 and variance >= 0:  # two scores that rank the rows alike do not differ
        z = 0.0
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    p, p_greater = float(2 * stdtr(df, -abs(z))), float(stdtr(df, -z))
    return Comparison(*areas, difference, low, high, z, p, p_greater, df, method)


def degrees_of_freedom(variances: Sequence[AucVariance], usual: float = np.inf) -> float:
    """Welch's degrees of freedom if any class is small, and otherwise the `usual` ones."""
    if min(variance.sizes.min() for variance in variances) >= _LARGE_CLASS:
        return usual
    return welch_df([v.terms for v in variances], [v.dfs for v in variances])


def compare_unpaired(first: Sample, second: Sample) -> Comparison:
    """The test for independent samples, with Welch's degrees of freedom."""
    variances = [auc_variance(as_sampled(sample)) for sample in (first, second)]
    totals = [variance.total for variance in variances]
    usual = welch_df(totals, [variance.sizes.sum() - 1 for variance in variances])
    method = "Obuchowski" if has_clusters(first) or has_clusters(second) else "DeLong"
    df = usual if first.interval == "wald" else degrees_of_freedom(variances, usual)
    return _compare(first, second, sum(totals), df, method)


def compare_paired(first: Sample, second: Sample) -> Comparison:
    """The test for two scores of the same rows, in either direction each.

    Without clusters the tallies, and those of any folds, must have kept their `rows`.
    """
    first, second = as_sampled(first), as_sampled(second)
    if not first.has_both_classes:
        return _compare(first, second, nan, nan, "DeLong")
    if has_clusters(first):
        parts = auc_influence(first) + [part.scaled(-1) for part in auc_influence(second)]
        variance = clustered_variance(first, parts)
    else:
        folds, twins = (usable_folds(sample) or [sample] for sample in (first, second))
        variance = summed_variance(folds, list(map(_paired_terms, folds, twins)))
    df = np.inf if first.interval == "wald" else degrees_of_freedom([variance])
    return _compare(first, second, variance.total, df, variance.method)


def _paired_terms(first: Sample, second: Sample) -> list[float]:
    """DeLong's term for each class, of the difference between a row's two placements."""
    length = max(int(_rows(tally).max()) for tally in (first.positive, first.negative)) + 1
    combine = np.subtract if first.direction == second.direction else np.add

    def term(tallies: tuple[Tally, Tally, Tally, Tally]) -> float:
        own, other, own2, other2 = tallies
        by_row = np.empty(length)
        by_row[_rows(own2)] = each_placement(own2, other2)
        gap = combine(each_placement(own, other), by_row.take(_rows(own)))
        gap -= dot(gap, own.masses()) / own.total
        return unbiased(dot(gap * gap, own.squared_shares()), own)

    of_positives = first.positive, first.negative, second.positive, second.negative
    of_negatives = first.negative, first.positive, second.negative, second.positive
    return in_parallel(term, [of_positives, of_negatives], rows=length)


def compare_resampled(first: Sample, second: Sample, nrep: int, *, paired: bool) -> Comparison:
    """The test with a seeded bootstrap variance. Each class is resampled on its own."""
    first, second = as_sampled(first), as_sampled(second)
    if any(sample.folds or has_clusters(sample) for sample in (first, second)):
        raise ValueError(
            "The bootstrap resamples single rows, so it cannot take cluster= or folds=. "
            "Leave out nrep to test with a formula that can."
        )
    random = np.random.default_rng(0)

    def draw(tally: Tally) -> Array:
        """Each entry's mass in a new sample of the same size."""
        if not tally.weighted:
            return random.multinomial(tally.cases, tally.masses() / tally.total)
        masses = tally.masses()
        cases = np.ones(len(tally)) if tally.counts is None else tally.counts
        return masses / cases * random.multinomial(tally.cases, cases / cases.sum())

    def auc_with(sample: Sample, masses: list[Array]) -> float:
        positive, negative = (
            Tally(tally.values, tally.cases, mass.cumsum())
            for tally, mass in zip((sample.positive, sample.negative), masses, strict=True)
        )
        return auc(replace(sample, positive=positive, negative=negative))

    classes = [(first.positive, second.positive), (first.negative, second.negative)]
    # For each entry of the second score, the entry of the first that came from the same row.
    twins = [_rows(one).argsort()[_rows(two).argsort().argsort()] for one, two in classes if paired]
    differences = []
    for _ in range(nrep):
        masses = [draw(one) for one, _ in classes]
        if paired:
            others = [mass[twin] for mass, twin in zip(masses, twins, strict=True)]
        else:
            others = [draw(two) for _, two in classes]
        differences.append(auc_with(first, masses) - auc_with(second, others))
    return _compare(first, second, float(np.var(differences, ddof=1)), np.inf, "bootstrap")


def _rows(tally: Tally) -> Array:
    assert tally.rows is not None
    return tally.rows
