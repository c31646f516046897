"""The errors of a statistic whose rows come in clusters, such as the patients of a hospital."""

from collections.abc import Sequence
from math import nan, sqrt

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import Influence


class Clusters:
    """The clusters of some tallies, under one numbering."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        tallies = list(dict.fromkeys(tallies))
        codes = [tally.clusters for tally in tallies if tally.clusters is not None]
        self._size = 1 + max(tally.last_cluster for tally in tallies)
        self._rows = sum(map(len, tallies))
        if self._size > 20 * self._rows:  # a small segment must not cost as much as the whole
            labels, renumbered = np.unique(np.concatenate(codes), return_inverse=True)
            codes = np.split(renumbered, np.cumsum([len(own) for own in codes])[:-1])
            self._size = len(labels)
        self._codes = dict(zip(tallies, codes, strict=True))
        #: For each tally, the share of it in each cluster.
        self.shares = dict(
            zip(tallies, in_parallel(self._shares_of, tallies, rows=self._rows), strict=True)
        )
        masses = sum(shares * tally.total for tally, shares in self.shares.items())
        #: The share of all the mass in each cluster.
        self.sizes: Array = masses / np.sum(masses)
        self.count = int(np.count_nonzero(self.sizes))

    def _shares_of(self, tally: Tally) -> Array:
        masses = None if tally.running is None else tally.masses()
        return np.bincount(self._codes[tally], masses, self._size) / (tally.total or 1)

    def totals(self, part: Influence) -> Array:
        """The sum of share times influence in each cluster, with a row for each statistic."""
        piece, values = part.terms()
        codes = self._codes[part.tally][piece]
        return np.array([np.bincount(codes, row, self._size) for row in np.atleast_2d(values)])

    def linearised(self, parts: Sequence[Influence]) -> Array:
        """Errors, one for each cluster, whose squares sum to the survey sampler's variance."""
        totals = np.sum(in_parallel(self.totals, parts, rows=self._rows), axis=0)
        return totals * sqrt(self.count / (self.count - 1) if self.count > 1 else nan)

    def jackknife(self, parts: Sequence[Influence]) -> Array:
        """Errors, one for each cluster, whose squares sum to the jackknife's variance.

        Leaving out a cluster moves a mean by the cluster's total influence over the share that is
        left. That holds within each class, and for the classes' shares of the whole.
        """
        if self.count < 2:
            return self.linearised(parts)

        def moves(part: Influence) -> Array:
            shares = self.shares[part.tally]
            between = np.atleast_2d(part.mean) * shares
            within = self.totals(part) - between
            held = int(np.count_nonzero(shares))
            if held > 1:
                within *= _leverage(shares, held)
            elif np.ptp(part.values[..., part.shares > 0], axis=-1).any():
                within *= nan  # a class within one cluster shows nothing of how clusters vary
            return within + between * overall

        overall = _leverage(self.sizes, self.count)
        return np.sum(in_parallel(moves, parts, rows=self._rows), axis=0)

    def degrees_of_freedom(self, parts: Sequence[Influence]) -> float:
        """One less than the number of equal clusters that the parts' rows are worth, by Kish.

        Each class's clusters count by how much of the variance that class is likely to give.
        """
        likely = np.zeros(self._size)
        for part in parts:
            shares = self.shares[part.tally]
            likely += shares * dot(part.values**2, part.shares) * dot(shares, shares)
        total = likely.sum()
        return max(total**2 / dot(likely, likely) - 1, 1) if total > 1e-150 else self.count - 1


def clusters_of(tallies: Sequence[Tally]) -> Clusters:
    """The `Clusters` of these tallies, which are kept for the next statistic."""
    cache, key = tallies[0].cache, tuple(tallies[1:])
    if key not in cache:
        cache[key] = Clusters(tallies)
    return cache[key]


def _leverage(shares: Array, count: int) -> Array:
    """What turns each cluster's total influence into its error by the jackknife."""
    return sqrt(1 - 1 / count) / np.maximum(1 - shares, 1e-9)
