"""The influence of each case on a statistic, from which all its intervals and tests follow.

To first order, a statistic's error is a sum over the cases of the case's share of its class times
its *influence*. The influence is often constant over runs of a class's sorted scores, and then the
cost follows the number of runs rather than the number of rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array, in_parallel
from wvplots_py.counts.pairs import Block, map_blocks
from wvplots_py.counts.sample import Sample
from wvplots_py.counts.tally import Tally


class Influence(NamedTuple):
    """The influence of one class's cases on one or more statistics."""

    tally: Tally
    #: Where each run of entries starts, followed by the tally's length; None for runs of one.
    edges: Array | None
    values: Array  #: one for each run, or a row of them for each statistic

    def scaled(self, factor: float) -> "Influence":
        return self._replace(values=self.values * factor)

    @property
    def shares(self) -> Array:
        """Each run's share of the class."""
        return self.tally.summed_masses(self.edges) / self.tally.total

    @property
    def mean(self) -> Array:
        """The class's mean influence, which is 0 unless the statistic depends on the prevalence."""
        return (self.values * self.shares).sum(-1, keepdims=True)

    def centred(self) -> "Influence":
        """The influence when the class's total is fixed rather than sampled."""
        return self._replace(values=self.values - self.mean)

    def expanded(self) -> "Influence":
        """The same influence, in runs of one entry."""
        if self.edges is None:
            return self
        return Influence(self.tally, None, self.values.repeat(np.diff(self.edges), -1))

    def by_entry(self) -> tuple[slice, Array]:
        """The entries from the first to the last that has any influence, and each one's."""
        if self.edges is None:
            return slice(None), self.values
        used = np.flatnonzero(np.atleast_2d(self.values).any(axis=0))
        first, last = (used[0], used[-1] + 1) if len(used) else (0, 0)
        edges = self.edges[first : last + 1]
        return slice(edges[0], edges[-1]), self.values[..., first:last].repeat(np.diff(edges), -1)

    def terms(self) -> tuple[slice, Array]:
        """Like `by_entry`, times each entry's share of the class: its part in the error."""
        piece, values = self.scaled(1 / self.tally.total).by_entry()
        return piece, values if self.tally.running is None else values * self.tally.masses(piece)


def paired(first: Sequence[Influence], second: Sequence[Influence]) -> list[Influence]:
    """Each row's influence on one statistic, less that on a second statistic of the same rows.

    The two may order the rows differently, so every tally must have kept its `rows`.
    """
    size = 1 + max(int(part.tally.kept_rows.max(initial=0)) for part in (*first, *second))
    per_mass = np.zeros(size)

    def scatter(part: Influence) -> None:
        piece, values = part.scaled(1 / (part.tally.total or 1)).by_entry()
        per_mass[part.tally.kept_rows[piece]] = values

    def subtracted(part: Influence) -> Influence:
        values = per_mass.take(part.tally.kept_rows)
        values *= -part.tally.total
        piece, own = part.by_entry()
        values[piece] += own
        return Influence(part.tally, None, values)

    in_parallel(scatter, second, rows=size)
    return in_parallel(subtracted, first, rows=size)


class Runs(NamedTuple):
    """Runs of one class's entries, each placed among the other class."""

    tally: Tally
    edges: Array
    below: Array  #: the share of the other class below the run
    through: Array  #: the share at or below it

    def called(self, direction: str) -> tuple[Array, Array]:
        """The share of the other class called positive just before each run, and along with it."""
        if direction == "higher":
            return 1 - self.through, 1 - self.below
        return self.below, self.through


def interleave(own: Tally, other: Tally) -> tuple[Runs, Runs]:
    """The distinct values of `own`, and `other` in runs between them and on them in turn."""

    def located(block: Block) -> tuple[Array, Array]:
        return block.edges[1:] + block.piece.start, np.ravel([block.left, block.right], "F")

    ends, places = zip(*map_blocks(own, other, located), strict=True)
    own_edges, edges = np.concatenate([[0], *ends]), np.concatenate([[0], *places, [len(other)]])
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
