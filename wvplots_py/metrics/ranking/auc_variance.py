"""The AUC's influence, and its published variances for independent rows, clusters and folds.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
LeDell, Petersen and van der Laan (2015), Electronic Journal of Statistics 9, 1583-1607.
Obuchowski (1997), Biometrics 53, 567-578.
"""

from collections.abc import Sequence
from math import nan

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel
from wvplots_py.counts.pairs import PairCounts, count_pairs
from wvplots_py.counts.sample import Sample, as_sampled, cached, has_clusters, peek, usable_folds
from wvplots_py.inference.clusters import Clusters
from wvplots_py.inference.influence import Influence, class_runs


def pooled_auc(sample: Sample) -> float:
    """The AUC of all the rows together, whatever their folds."""
    return _pooled_auc(as_sampled(sample))


@cached
def _pooled_auc(sample: Sample) -> float:
    if not sample.has_both_classes:
        return nan
    pairs = peek(_pairs_with_variance, sample) or count_pairs(sample.positive, sample.negative)
    return (pairs if sample.direction == "higher" else pairs.swapped()).share_won


@cached
def _pairs_with_variance(sample: Sample) -> PairCounts:
    return count_pairs(sample.positive, sample.negative, variance=True)


def auc_influence(sample: Sample) -> list[Influence]:
    """Each case's placement among the other class, less the AUC."""
    sample = as_sampled(sample)
    higher = sample.direction == "higher"
    above, scale = (pooled_auc(sample), 0.5) if higher else (1 - pooled_auc(sample), -0.5)
    return [
        Influence(runs.tally, runs.edges, (runs.below + runs.through - 2 * mean) * (sign * scale))
        for runs, mean, sign in zip(class_runs(sample), (above, 1 - above), (1, -1), strict=True)
    ]


def delong(sample: Sample) -> Array:
    """Each class's term of DeLong's variance of the AUC, or of its mean over the folds.

    The pass that finds them finds the AUC too.
    """
    folds = usable_folds(sample) or [sample]
    rows = len(sample.positive) + len(sample.negative) if len(folds) > 1 else 0
    counted = in_parallel(_pairs_with_variance, folds, rows=rows)
    return np.sum([[pairs.own_term, pairs.other_term] for pairs in counted], 0) / len(folds) ** 2


@cached
def published_variance(sample: Sample) -> tuple[float, str]:
    """The large-sample variance and its author. It is NaN if a class has a single case."""
    if min(sample.n_positive, sample.n_negative) < 2:
        return nan, ""
    folds = usable_folds(sample)
    if folds and not sample.positive.weighted:  # LeDell's formula does not provide for weights
        return _ledell(folds) * sample.repeats, "LeDell"
    if has_clusters(sample):
        folds = folds or [sample]
        parts = [part.scaled(1 / len(folds)) for fold in folds for part in auc_influence(fold)]
        return obuchowski(parts), "Obuchowski"
    return float(delong(sample).sum()) * sample.repeats, "DeLong"


def obuchowski(parts: Sequence[Influence]) -> float:
    """Obuchowski's variance from `parts`, which are of the positive and negative class in turn.

    With weights it is the survey sampler's linearised variance, which differs only in counting
    every cluster in each class's correction for its degrees of freedom.
    """
    clusters = Clusters([part.tally for part in parts])
    classes = parts[::2], parts[1::2]
    totals = [sum(map(clusters.totals, own)) for own in classes]
    counts = [int(np.count_nonzero(sum(clusters.shares[p.tally] for p in c))) for c in classes]
    if min(counts) < 2:
        return nan
    if parts[0].tally.weighted:
        counts = [clusters.count] * 2
    squares = sum(dot(total, total) * n / (n - 1) for total, n in zip(totals, counts, strict=True))
    return max(float(squares + 2 * dot(*totals) * clusters.count / (clusters.count - 1)), 0.0)


def _ledell(folds: Sequence[Sample]) -> float:
    """The mean over folds of the mean squared influence of a row or cluster, over their number."""
    counts = np.array([[fold.n_positive, fold.n_negative] for fold in folds], float)
    shares = counts / counts.sum(axis=0)
    units, squares = [], []
    for fold, sizes, pair in zip(folds, counts, shares, strict=True):
        if has_clusters(fold):
            clusters = Clusters(fold.tallies)
            positive, negative = map(clusters.totals, auc_influence(fold))
            totals = pair[0] * positive + pair[1] * negative
            units.append(clusters.count)
            squares.append(dot(totals, totals))
        else:
            units.append(sizes.sum())
            squares.append(dot(delong(fold) * (sizes - 1) / sizes, pair**2))
    return float(np.mean(np.divide(squares, units)) * sum(units))
