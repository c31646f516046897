"""The variance of an AUC, for independent rows, clusters and folds.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
LeDell, Petersen and van der Laan (2015), Electronic Journal of Statistics 9, 1583-1607.
Obuchowski (1997), Biometrics 53, 567-578.
"""

from collections.abc import Sequence
from math import nan
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel, ratio
from wvplots_py.counts.pairs import PairCounts, count_pairs
from wvplots_py.counts.sample import Sample, cached, has_clusters, peek, usable_folds
from wvplots_py.inference.influence import (
    Influence,
    bessel,
    class_runs,
    cluster_shares,
    cluster_totals,
    independent_covariance,
    n_clusters,
)

#: LeDell's variance assumes large folds that are alike. It gives way to the folds' own variances
#: when it is less than this share of them.
_LEDELL_AT_LEAST = 0.9


class AucVariance(NamedTuple):
    """A variance, and what a small sample's interval needs. Arrays are (positive, negative)."""

    total: float
    terms: Array  #: each class's part
    dfs: Array  #: the degrees of freedom of each part
    sizes: Array  #: how many independent cases each class is worth, at least
    method: str


@cached
def pooled_auc(sample: Sample) -> float:
    """The AUC of all the rows together, whatever their folds."""
    if not sample.has_both_classes:
        return nan
    pairs = peek(_delong, sample) or count_pairs(sample.positive, sample.negative)
    return (pairs if sample.direction == "higher" else pairs.swapped()).share_won


@cached
def _delong(sample: Sample) -> PairCounts:
    variance = min(sample.n_positive, sample.n_negative) > 1
    return count_pairs(sample.positive, sample.negative, variance=variance)


@cached
def auc_variance(sample: Sample) -> AucVariance:
    """The variance of the AUC, or of its mean over the folds; NaN if a class has a single case."""
    if min(sample.n_positive, sample.n_negative) < 2:
        unknown = np.full(2, nan)
        return AucVariance(nan, unknown, unknown, unknown, "")
    folds = usable_folds(sample)
    if has_clusters(sample):
        found = clustered_variance(sample, auc_influence(sample))
    else:
        parts = folds or [sample]
        size = len(sample.positive) + len(sample.negative) if folds else 0
        counted = in_parallel(_delong, parts, rows=size)
        found = summed_variance(parts, [[pairs.own_term, pairs.other_term] for pairs in counted])
    if not folds:
        return found
    ledell = _ledell(folds)
    if ledell >= _LEDELL_AT_LEAST * found.total:
        return found._replace(total=ledell, method="LeDell")
    return found._replace(method=f"{found.method} over folds")


def summed_variance(folds: Sequence[Sample], terms: Sequence[Sequence[float]]) -> AucVariance:
    """The variance of a mean over `folds`, or of one sample, from each one's two DeLong terms.

    A fold with a single case of a class has no terms, and borrows the other folds' spread.
    """
    tallies = [(fold.positive, fold.negative) for fold in folds]
    sizes = np.array([[tally.effective_size for tally in pair] for pair in tallies], float)
    dfs = np.array([[tally.degrees_of_freedom for tally in pair] for pair in tallies], float)
    known = np.array(terms)
    weights = np.where(np.isnan(known), 0, sizes - 1)
    spread = ratio(np.nansum(known * sizes * weights, axis=0), weights.sum(axis=0))
    summed = np.where(np.isnan(known), spread / sizes, known).sum(axis=0) / len(folds) ** 2
    worth = len(folds) ** 2 / (1 / sizes).sum(axis=0)
    return AucVariance(float(summed.sum()), summed, dfs.sum(axis=0), worth, "DeLong")


def auc_influence(sample: Sample) -> list[Influence]:
    """Each case's placement less the AUC: the positive and the negative class of each fold."""
    folds = usable_folds(sample) or [sample]
    scale = (0.5 if sample.direction == "higher" else -0.5) / len(folds)
    parts = []
    for fold in folds:
        above = pooled_auc(fold) if sample.direction == "higher" else 1 - pooled_auc(fold)
        for runs, mean, sign in zip(class_runs(fold), (above, 1 - above), (1, -1), strict=True):
            values = (runs.below + runs.through - 2 * mean) * (sign * scale)
            parts.append(Influence(runs.tally, runs.edges, values))
    return parts


def design_effect(sample: Sample) -> float:
    """How many times the clusters raise the AUC's variance."""
    return auc_variance(sample).total / independent_covariance(auc_influence(sample)).item()


def clustered_variance(sample: Sample, parts: Sequence[Influence]) -> AucVariance:
    """Obuchowski's variance from `parts`, which are of the positive and negative class in turn.

    With weights it is the survey sampler's linearised variance, which differs only in counting
    every cluster in each class's correction for its degrees of freedom.
    """
    totals: list[Any] = [0.0, 0.0]
    for index, part in enumerate(cluster_totals(parts)):
        totals[index % 2] += part
    shares, correction = cluster_shares(sample), bessel(n_clusters(sample))
    counts = np.count_nonzero(shares, axis=1)
    terms = np.array([dot(total, total) for total in totals])
    if sample.positive.weighted and counts.min() > 1:
        terms *= correction
    else:
        terms *= [bessel(count) for count in counts]
    total = float(np.maximum(terms.sum() + 2 * correction * dot(*totals), 0))
    if terms.sum() > 0:
        terms *= total / terms.sum()
    squares = shares**2
    dfs = squares.sum(axis=1) ** 2 / (squares**2).sum(axis=1) - 1
    return AucVariance(total, terms, dfs, 1 / squares.sum(axis=1), "Obuchowski")


def _ledell(folds: Sequence[Sample]) -> float:
    """The mean over folds of the mean squared influence of a row or cluster, over their number.

    NaN with weights, which the formula does not provide for.
    """
    if folds[0].positive.weighted:
        return nan
    counts = np.array([[fold.n_positive, fold.n_negative] for fold in folds], float)
    shares = counts / counts.sum(axis=0)
    if has_clusters(folds[0]):
        units = np.array([n_clusters(fold) for fold in folds])
        squares = []
        for fold, pair in zip(folds, shares, strict=True):
            positive, negative = cluster_totals(auc_influence(fold))
            totals = pair[0] * positive + pair[1] * negative
            squares.append(dot(totals, totals))
    else:
        units = counts.sum(axis=1)
        terms = np.nan_to_num([[_delong(f).own_term, _delong(f).other_term] for f in folds])
        squares = (terms * (counts - 1) / counts * shares**2).sum(axis=1)
    return float(np.mean(squares / units) * units.sum())
