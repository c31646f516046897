"""Variances from influence functions, for any weights, counts, clusters and folds.

To first order, a statistic's error is a sum over the cases of the case's share of its class times
its *influence*. Here the influence is constant over runs of a class's sorted scores, so that the
cost follows the number of runs rather than the number of rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array, in_parallel, run_edges
from wvplots_py.counts.sample import (
    Sample,
    cached,
    has_clusters,
    has_fixed_prevalence,
    present_tallies,
)
from wvplots_py.counts.tally import Tally

#: With fewer clusters than this, a variance is too uncertain for the normal quantile.
MANY_CLUSTERS = 50


class Influence(NamedTuple):
    """The influence of one class's cases on one or more statistics."""

    tally: Tally
    edges: Array  #: where each run of entries starts, followed by the tally's length
    values: Array  #: one for each run, or a row of them for each statistic

    def scaled(self, factor: float) -> "Influence":
        return self._replace(values=self.values * factor)

    def trimmed(self) -> "Influence":
        """Without the runs of no influence at either end, so that many bins cost one pass."""
        if self.values[..., 0].any() and self.values[..., -1].any():
            return self
        used = np.flatnonzero(np.atleast_2d(self.values).any(axis=0))
        first, last = (used[0], used[-1] + 1) if len(used) else (0, 0)
        return Influence(self.tally, self.edges[first : last + 1], self.values[..., first:last])

    def centred(self) -> "Influence":
        """The influence when the class's total is fixed rather than sampled."""
        shares = np.diff(self.tally.before(self.edges)) / self.tally.total
        return self._replace(values=self.values - (self.values * shares).sum(-1, keepdims=True))


def covariance(sample: Sample, parts: Sequence[Influence]) -> Array:
    """The covariance matrix of some statistics of `sample`, from every class's influence.

    It is NaN if all the rows are in one cluster.
    """
    parts = _as_designed(sample, parts)
    return _clustered(sample, parts) if has_clusters(sample) else independent_covariance(parts)


def variance(sample: Sample, parts: Sequence[Influence], *, centre: bool = True) -> float:
    """The variance of one statistic, which clusters may raise but never lower.

    Without `centre`, the classes' totals count as sampled even where the prevalence was given.
    """
    parts = _as_designed(sample, parts, centre)
    independent = independent_covariance(parts)
    if not has_clusters(sample):
        return independent.item()
    return np.maximum(independent, _clustered(sample, parts)).item()


def _as_designed(
    sample: Sample, parts: Sequence[Influence], centre: bool = True
) -> list[Influence]:
    present = [part for part in parts if len(part.tally)]
    if centre and has_fixed_prevalence(sample):
        return [part.centred() for part in present]
    return present


def independent_covariance(parts: Sequence[Influence]) -> Array:
    """The covariance matrix, were the cases independent."""
    matrices = []
    for tally, edges, values in map(Influence.trimmed, parts):
        rows = np.atleast_2d(values)
        matrices.append((rows * tally.summed_squared_shares(edges)) @ rows.T)
    return np.sum(matrices, axis=0)


def _clustered(sample: Sample, parts: Sequence[Influence]) -> Array:
    totals = np.atleast_2d(sum(cluster_totals(parts)))
    return totals @ totals.T * bessel(n_clusters(sample))


def cluster_totals(parts: Sequence[Influence]) -> list[Array]:
    """For each part, the sum of share times influence in each cluster, in one order for all."""
    codes, size = _compact_codes([part.tally for part in parts])

    def totals_of(index: int) -> Array:
        tally, edges, values = parts[index].trimmed()
        piece, lengths = slice(edges[0], edges[-1]), np.diff(edges)
        masses = None if tally.running is None else tally.masses(piece)
        totals = np.empty((len(np.atleast_2d(values)), size))
        for row, total in zip(np.atleast_2d(values), totals, strict=True):
            terms = row.repeat(lengths)
            if masses is not None:
                terms *= masses
            np.divide(np.bincount(codes[index][piece], terms, size), tally.total, out=total)
        return totals if values.ndim > 1 else totals[0]

    return in_parallel(totals_of, range(len(parts)), rows=sum(map(len, codes)))


def _compact_codes(tallies: Sequence[Tally]) -> tuple[list[Array], int]:
    """The tallies' clusters as codes below a size, renumbered if they are a small segment's."""
    codes = [tally.clusters for tally in tallies if tally.clusters is not None]
    size = 1 + max(tally.last_cluster for tally in tallies)
    lengths = [len(tally) for tally in tallies]
    if size <= 20 * sum(lengths):
        return codes, size
    labels, renumbered = np.unique(np.concatenate(codes), return_inverse=True)
    return np.split(renumbered, np.cumsum(lengths)[:-1]), len(labels)


@cached
def cluster_shares(sample: Sample) -> Array:
    """A row for each class that occurs: the share of it in each cluster."""
    tallies = present_tallies(sample)
    codes, size = _compact_codes(tallies)

    def shares_of(index: int) -> Array:
        tally = tallies[index]
        masses = None if tally.running is None else tally.masses()
        return np.bincount(codes[index], masses, size) / tally.total

    return np.array(in_parallel(shares_of, range(len(tallies)), rows=sum(map(len, codes))))


@cached
def n_clusters(sample: Sample) -> int:
    """How many clusters the sample has rows of."""
    return int(np.count_nonzero(cluster_shares(sample).any(axis=0)))


def bessel(size: float) -> float:
    """The correction of a variance for its lost degree of freedom; NaN for a single case."""
    return size / (size - 1) if size > 1 else np.nan


def widened_level(sample: Sample, level: float) -> float:
    """The level at which the normal quantile is Student's for `level`, if clusters are few."""
    if not has_clusters(sample) or not 1 < n_clusters(sample) < MANY_CLUSTERS:
        return level
    from scipy.special import ndtr, stdtrit

    t = stdtrit(n_clusters(sample) - 1, 0.5 + level / 2)
    return min(float(2 * ndtr(t) - 1), 1 - 1e-15)


class Runs(NamedTuple):
    """Runs of one class's entries, each placed among the other class."""

    tally: Tally
    edges: Array
    below: Array  #: the share of the other class below the run
    through: Array  #: the share at or below it


def interleave(own: Tally, other: Tally) -> tuple[Runs, Runs]:
    """The distinct values of `own`, and `other` in runs between them and on them in turn."""
    own_edges = run_edges(own.values)
    values = own.values if len(own_edges) > len(own) else own.values.take(own_edges[:-1])
    left = other.values.searchsorted(values)
    edges = np.empty(2 * len(values) + 2, np.intp)
    edges[0], edges[1:-1:2], edges[2:-1:2], edges[-1] = 0, left, left, len(other)
    tied = np.flatnonzero(other.values.take(left, mode="clip") == values)
    edges[2 * tied + 2] = other.values.searchsorted(values[tied], "right")
    own_shares = (own.before(own_edges) / own.total).repeat(2)
    shares = other.before(edges) / other.total
    return (
        Runs(own, own_edges, shares[1:-1:2], shares[2:-1:2]),
        Runs(other, edges, own_shares[:-1], own_shares[1:]),
    )


def class_runs(sample: Sample) -> tuple[Runs, Runs]:
    """The positive and the negative class in as few runs as will place each among the other."""
    if len(sample.positive) <= len(sample.negative):
        return interleave(sample.positive, sample.negative)
    return interleave(sample.negative, sample.positive)[::-1]
