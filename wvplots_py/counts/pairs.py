"""Where one class's scores fall among another's: the AUC and the parts of DeLong's variance."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel, run_edges, whole_run_chunks
from wvplots_py.counts.pooling import pool
from wvplots_py.counts.tally import Tally

R = TypeVar("R")


class Block(NamedTuple):
    """A stretch of one tally's distinct values, located in a second tally."""

    piece: slice  #: the entries covered
    edges: Array  #: where each distinct value starts within them, and where the last ends
    values: Array
    own: Array  #: own mass before each edge
    left: Array  #: how many of the other tally's entries are below each value
    right: Array  #: how many are at or below it
    below: Array  #: the mass of the `left` entries
    through: Array  #: the mass of the `right` entries


def map_blocks(own: Tally, other: Tally, work: Callable[[Block], R]) -> list[R]:
    """Apply `work` to the blocks of `own`, from low values to high, in little memory."""

    def locate(piece: slice) -> R:
        values = own.values[piece]
        edges = np.array([0, len(values)]) if values[0] == values[-1] else run_edges(values)
        if len(edges) <= len(values):
            values = values.take(edges[:-1])
        start = other.values.searchsorted(values[0])
        window = other.values[start : other.values.searchsorted(values[-1], "right")]
        left = right = window.searchsorted(values)
        tied = np.flatnonzero(window.take(left, mode="clip") == values if len(window) else [])
        left += start
        below = through = other.before(left)
        if len(tied):
            right = left.copy()
            right[tied] = window.searchsorted(values[tied], "right") + start
            through = other.before(right)
        masses = own.before(edges + piece.start)
        return work(Block(piece, edges, values, masses, left, right, below, through))

    return in_parallel(locate, whole_run_chunks(own.values), rows=len(own))


class PairCounts(NamedTuple):
    """One class against another, pair by pair, with ties counting half.

    A case's *placement* is the share of the other class that it beats. DeLong's variance of the
    AUC has a term for each class: the variance of its mean placement.
    """

    wins: float  #: in any fixed unit
    losses: float
    own_term: float = np.nan
    other_term: float = np.nan

    @property
    def share_won(self) -> float:
        return self.wins / (self.wins + self.losses)

    def swapped(self) -> "PairCounts":
        """The same pairs, seen from the other class."""
        return PairCounts(self.losses, self.wins, self.other_term, self.own_term)


def count_pairs(own: Tally, other: Tally, *, variance: bool = False) -> PairCounts:
    """Compare every case of `own` with every case of `other`."""
    if len(own) > len(other):
        return count_pairs(other, own, variance=variance).swapped()
    found = _place(own, other, variance)
    if variance and own.weighted:
        return found._replace(other_term=_place(other, own, variance).own_term)
    return found


def _place(own: Tally, other: Tally, variance: bool) -> PairCounts:
    """Search `other` for each value of `own`. With weights it finds `own_term` alone."""
    # Placements are doubled and left as counts, so that without weights the sums are exact.
    top = 2 if own.weighted else 2 * other.total

    def sums(block: Block) -> list[float]:
        mass = np.diff(block.own).astype(np.float64)
        doubled = np.add(block.below, block.through, dtype=np.float64)
        if own.weighted:
            mass, doubled = mass / own.total, doubled / other.total
        found = [dot(mass, doubled), dot(mass, top - doubled)]
        if variance and own.weighted:
            found += _moments(
                np.add.reduceat(own.squared_shares(block.piece), block.edges[:-1]), doubled
            )
        elif variance:
            # The other class's cases lie between these values or on them, so they need no search.
            between = block.below[1:] - block.through[:-1], 2.0 * block.own[1:-1]
            tied = np.flatnonzero(block.through != block.below)
            on = (
                block.through[tied] - block.below[tied],
                1.0 * block.own[tied] + block.own[tied + 1],
            )
            found += [*_moments(mass, doubled), *_moments(*between), *_moments(*on)]
            found += [block.below[0], block.through[-1], block.own[0]]
        return found

    parts = np.array(map_blocks(own, other, sums), np.float64).T
    result = PairCounts(float(parts[0].sum()), float(parts[1].sum()))
    if not variance:
        return result
    own_moments, between_moments, on_moments, ends = np.split(parts[2:], [4, 8, 12])
    squares = _sum_of_squares(own_moments, top * result.share_won) / top**2
    if own.weighted:
        return result._replace(own_term=squares * own.bessel)
    first, last, placed = ends
    outside = np.append(first, other.total) - np.append(0, last)  # between the blocks, and beyond
    mean = 2 * own.total * result.losses / (result.wins + result.losses)
    rest = _sum_of_squares(between_moments, mean) + _sum_of_squares(on_moments, mean)
    rest += dot(outside, (2 * np.append(placed, own.total) - mean) ** 2)
    pairs = float(own.total) * other.total
    own_term = squares / float(own.total) ** 2 * own.bessel
    other_term = rest / (2 * pairs) ** 2 * other.bessel
    return result._replace(own_term=own_term, other_term=other_term)


def _moments(weights: Array, values: Array) -> list[float]:
    """Sums about the first value, which keep their digits even when the AUC is nearly 1."""
    anchor = values[0] if len(values) else 0
    deviations = values - anchor
    terms = weights * deviations
    return [anchor, weights.sum(), terms.sum(), dot(terms, deviations)]


def _sum_of_squares(moments: Array, mean: float) -> float:
    """The weighted sum of squares about `mean`, from each block's `_moments`."""
    anchor, zeroth, first, second = moments
    shift = anchor - mean
    return max(float((second + 2 * shift * first + shift**2 * zeroth).sum()), 0)


def one_against_rest(tallies: list[Tally]) -> list[float]:
    """The AUC of each tally against all the others together."""
    pooled = pool(tallies)

    def against_rest(own: Tally) -> float:
        rest = [tally for tally in tallies if tally is not own]
        # The subtraction below rounds, and a separated class must get exactly 0 or 1.
        if all(own.values[0] > tally.values[-1] for tally in rest):
            return 1.0
        if all(own.values[-1] < tally.values[0] for tally in rest):
            return 0.0
        # Against the pool, a class also meets itself, and wins exactly half of those pairs.
        share = own.total / pooled.total
        return float(np.clip((count_pairs(own, pooled).share_won - share / 2) / (1 - share), 0, 1))

    return [against_rest(tally) for tally in tallies]
