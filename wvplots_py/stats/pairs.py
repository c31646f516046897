"""Where one class's scores fall among another's: the AUC and the parts of DeLong's variance."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel, run_edges, whole_run_chunks
from wvplots_py.stats.tally import Tally

R = TypeVar("R")


class Block(NamedTuple):
    """A stretch of one tally's distinct values, located in a second tally."""

    piece: slice  #: the entries covered
    edges: Array  #: where each distinct value starts within them, and where the last ends
    values: Array
    own: Array  #: own mass before each edge
    below: Array  #: the other tally's mass below each value
    through: Array  #: the other tally's mass at or below each value


def map_blocks(own: Tally, other: Tally, work: Callable[[Block], R]) -> list[R]:
    """Apply `work` to the blocks of `own`, from low values to high, in little memory."""

    def locate(piece: slice) -> R:
        values = own.values[piece]
        edges = np.array([0, len(values)]) if values[0] == values[-1] else run_edges(values)
        if len(edges) <= len(values):
            values = values.take(edges[:-1])
        start = other.values.searchsorted(values[0])
        window = other.values[start : other.values.searchsorted(values[-1], "right")]
        left = window.searchsorted(values)
        below = through = other.before(left + start)
        tied = np.flatnonzero(window.take(left, mode="clip") == values) if len(window) else []
        if len(tied):
            through = below.copy()
            through[tied] = other.before(window.searchsorted(values[tied], "right") + start)
        return work(Block(piece, edges, values, own.before(edges + piece.start), below, through))

    return in_parallel(locate, whole_run_chunks(own.values), rows=len(own))


class Placements(NamedTuple):
    """A summary of one class's *placements*: the share of the other class that each case beats."""

    wins: float  #: the mass of ordered pairs won, ties counting half, in any fixed unit
    losses: float
    variance: float  #: this class's term in DeLong's variance of the AUC

    @property
    def mean(self) -> float:
        return self.wins / (self.wins + self.losses)


def summarise_placements(own: Tally, other: Tally) -> Placements:
    """Place every case of `own` among `other`."""
    # Placements are doubled and left as counts, so that without weights the sums are exact.
    top = 2 if own.weighted else 2 * other.total

    def sums(block: Block) -> tuple[float, ...]:
        mass = np.diff(block.own).astype(np.float64)
        doubled = np.add(block.below, block.through, dtype=np.float64)
        if own.weighted:
            squares = np.add.reduceat(own.squared_shares(block.piece), block.edges[:-1])
            mass, doubled = mass / own.total, doubled / other.total
        else:
            squares = mass
        wins, losses = dot(mass, doubled), dot(mass, top - doubled)
        # Deviations from the block's first value keep their digits when the AUC is nearly 1.
        anchor = doubled[0]
        doubled -= anchor
        moment = squares * doubled
        return wins, losses, anchor, squares.sum(), moment.sum(), dot(moment, doubled)

    wins, losses, anchor, zeroth, first, second = np.array(map_blocks(own, other, sums)).T
    shift = anchor - top * (wins.sum() / (wins.sum() + losses.sum()))
    spread = max((second + 2 * shift * first + shift**2 * zeroth).sum(), 0) / top**2
    if not own.weighted:
        spread /= float(own.total) ** 2
    return Placements(float(wins.sum()), float(losses.sum()), unbiased(float(spread), own))


def unbiased(spread: float, tally: Tally) -> float:
    """Correct a variance of the mean for its lost degree of freedom; NaN for a single case."""
    size = tally.effective_size
    return spread * size / (size - 1) if size > 1 else np.nan


def each_placement(own: Tally, other: Tally) -> Array:
    """The placement of every entry of `own`, in sorted order."""

    def spread_out(block: Block) -> Array:
        return ((block.below + block.through) / (2 * other.total)).repeat(np.diff(block.edges))

    return np.concatenate(map_blocks(own, other, spread_out))


def one_against_rest(tallies: list[Tally]) -> list[float]:
    """The AUC of each tally against all the others together."""
    values = np.concatenate([tally.values for tally in tallies])
    if tallies[0].running is None:
        values.sort()
        pooled = Tally(values, len(values))
    else:
        order = values.argsort(kind="stable")
        masses = np.concatenate([tally.masses() for tally in tallies])
        pooled = Tally(values[order], len(values), masses[order].cumsum())
    # Against the pool, a class also meets itself, and wins exactly half of those pairs.
    shares = [tally.total / pooled.total for tally in tallies]
    return [
        float(np.clip((summarise_placements(tally, pooled).mean - share / 2) / (1 - share), 0, 1))
        for tally, share in zip(tallies, shares, strict=True)
    ]
