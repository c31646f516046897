"""Tests between two AUCs.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan, sqrt

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel
from wvplots_py.stats.auc import auc, variance_terms
from wvplots_py.stats.intervals import normal_quantile, welch_df
from wvplots_py.stats.pairs import each_placement, unbiased
from wvplots_py.stats.sample import Sample
from wvplots_py.stats.tally import Tally

_LARGE_CLASS = 30


def _small_sample_df(terms: Sequence[float], classes: Sequence[Tally], usual: float) -> float:
    """Welch's degrees of freedom if any class is small, and otherwise the `usual` ones."""
    if min(tally.effective_size for tally in classes) >= _LARGE_CLASS:
        return usual
    return welch_df(terms, [tally.degrees_of_freedom for tally in classes])


@dataclass(frozen=True)
class Comparison:
    """The difference between two AUCs, with its interval and test."""

    auc1: float
    auc2: float
    difference: float  #: ``auc1 - auc2``
    low: float
    high: float
    z: float  #: the difference over its standard error
    p: float  #: two-sided
    p_greater: float  #: one-sided, small when the first AUC is the greater
    df: float  #: degrees of freedom of the reference distribution; infinite for a normal


def compare(
    first: Sample, second: Sample, variance: float, df: float = np.inf, level: float = 0.95
) -> Comparison:
    """Test a difference of AUCs whose `variance` is known."""
    from scipy.special import stdtr, stdtrit

    normal_quantile(level)
    difference = auc(first) - auc(second)
    if variance > 1e-30:
        z, margin = (
            difference / sqrt(variance),
            float(stdtrit(df, 0.5 + level / 2)) * sqrt(variance),
        )
    else:  # two scores that rank the rows alike do not differ; anything else cannot be tested
        z, margin = (0.0 if difference == 0 and variance >= 0 else nan), nan
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    p, p_greater = float(2 * stdtr(df, -abs(z))), float(stdtr(df, -z))
    return Comparison(auc(first), auc(second), difference, low, high, z, p, p_greater, df)


def compare_unpaired(first: Sample, second: Sample, level: float = 0.95) -> Comparison:
    """DeLong's test for independent samples, with Welch's degrees of freedom."""
    variances = [sum(variance_terms(sample)) for sample in (first, second)]
    classes = [first.positive, first.negative, second.positive, second.negative]
    sizes = [s.positive.effective_size + s.negative.effective_size for s in (first, second)]
    terms = [*variance_terms(first), *variance_terms(second)]
    df = _small_sample_df(terms, classes, welch_df(variances, np.subtract(sizes, 1)))
    return compare(first, second, sum(variances), df, level)


def compare_paired(first: Sample, second: Sample, level: float = 0.95) -> Comparison:
    """DeLong's test for two scores of the same rows; the tallies must have kept their `rows`."""
    length = max(int(_rows(tally).max()) for tally in (first.positive, first.negative)) + 1

    def term(pair: tuple[tuple[Tally, Tally], tuple[Tally, Tally]]) -> float:
        (own, other), (own2, other2) = pair
        by_row = np.empty(length)
        by_row[_rows(own2)] = each_placement(own2, other2)
        gap = each_placement(own, other) - by_row.take(_rows(own))
        gap -= dot(gap, own.masses()) / own.total
        return unbiased(dot(gap * gap, own.squared_shares()), own)

    classes = (first.positive, first.negative), (second.positive, second.negative)
    flipped = classes[0][::-1], classes[1][::-1]
    terms = in_parallel(term, [classes, flipped], rows=length)
    df = _small_sample_df(terms, classes[0], np.inf)
    return compare(first, second, sum(terms), df, level)


def compare_resampled(first: Sample, second: Sample, nrep: int, *, paired: bool) -> Comparison:
    """The test with a seeded bootstrap variance. Each class is resampled on its own."""
    random = np.random.default_rng(0)

    def draw(tally: Tally) -> Array:
        """Each entry's mass in a new sample of the same size."""
        if not tally.weighted:
            return random.multinomial(tally.cases, tally.masses() / tally.total)
        masses = tally.masses()
        cases = np.ones(len(tally)) if tally.counts is None else tally.counts
        return masses / cases * random.multinomial(tally.cases, cases / cases.sum())

    def auc_with(sweep: Sample, masses: list[Array]) -> float:
        positive, negative = (
            Tally(tally.values, tally.cases, mass.cumsum())
            for tally, mass in zip((sweep.positive, sweep.negative), masses, strict=True)
        )
        return auc(replace(sweep, positive=positive, negative=negative))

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
    return compare(first, second, float(np.var(differences, ddof=1)))


def _rows(tally: Tally) -> Array:
    assert tally.rows is not None
    return tally.rows
