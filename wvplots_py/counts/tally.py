"""One class's scores in sorted order, from which every count is a binary search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from wvplots_py.arrays import Array, chunks, dot, run_edges, run_values

Side = Literal["left", "right"]


@dataclass(frozen=True, eq=False)
class Tally:
    """Sorted values, each carrying a *mass*: 1, a count of cases, or a sampling weight.

    An entry may be a row, or stand for a whole bucket of rows.
    """

    values: Array
    cases: int
    #: Mass up to and including each entry: int64 counts, float64 weights, or None for 1 each.
    running: Array | None = None
    #: Where an entry holds several weighted cases: how many, and the sum of their squared weights.
    counts: Array | None = None
    squares: Array | None = None
    #: The row that each entry came from, kept only for paired comparisons.
    rows: Array | None = None
    #: Where an entry's cases differ in weight, the sum of their weights to the fourth power.
    fourths: Array | None = None
    #: The cluster of each entry, as a code from 0, if rows come in clusters.
    clusters: Array | None = None
    #: What an error on each entry's cases costs, if costs are given row by row.
    costs: Array | None = None

    def __len__(self) -> int:
        return len(self.values)

    @property
    def weighted(self) -> bool:
        return self.running is not None and self.running.dtype.kind == "f"

    @property
    def has_unequal_weights(self) -> bool:
        return self.effective_size < self.cases * (1 - 1e-9)

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """For what is costly to derive from this tally, and needed by several statistics."""
        return {}

    @cached_property
    def total(self) -> Any:
        return self.before(np.asarray(len(self))).item()

    def before(self, index: Array) -> Array:
        """The mass of the entries that precede each index."""
        if self.running is None or not len(self):
            return index
        return np.where(index > 0, self.running.take(index - 1), 0)

    def masses(self, piece: slice = slice(None)) -> Array:
        """The mass of each entry."""
        start, stop, _ = piece.indices(len(self))
        if self.running is None:
            return np.ones(stop - start, np.int64)
        return np.diff(self.running[piece], prepend=self.running[start - 1] if start else 0)

    def summed_masses(self, edges: Array | None) -> Array:
        """The mass between each two edges, or without edges of each entry."""
        return self.masses() if edges is None else np.diff(self.before(edges))

    def squared_shares(self, piece: slice = slice(None)) -> Array:
        """For each entry, the sum over its cases of (the case's share of the total) squared."""
        if self.squares is not None:
            return self.squares[piece] / self.total / self.total
        shares = self.masses(piece) / self.total
        return shares * shares if self.weighted else shares / self.total

    def fourth_shares(self, piece: slice = slice(None)) -> Array:
        """Like `squared_shares`, to the fourth power, of weighted cases."""
        if self.fourths is not None:
            return self.fourths[piece] / self.total**2 / self.total**2
        fourths = self.squared_shares(piece) ** 2
        return fourths if self.counts is None else fourths / self.counts[piece]

    def summed_cases(self, edges: Array | None) -> Array:
        """Like `summed_masses`, of the number of cases."""
        if not self.weighted:
            return self.summed_masses(edges)
        if self.counts is not None:
            return _run_sums(self.counts, edges)
        return np.ones(len(self)) if edges is None else np.diff(edges)

    def summed_squared_shares(self, edges: Array | None) -> Array:
        """Like `summed_masses`, of each case's squared share of the total."""
        if self.running is None and edges is None:
            return np.broadcast_to(1 / max(len(self), 1) ** 2, len(self))
        if not self.weighted:
            return self.summed_cases(edges) / self.total / self.total
        return _run_sums(self._squared_shares, edges)

    def summed_fourth_shares(self, edges: Array | None) -> Array:
        """Like `summed_masses`, of each case's share of the total to the fourth power."""
        if self.running is None and edges is None:
            return np.broadcast_to(1 / max(len(self), 1) ** 4, len(self))
        if not self.weighted:
            return self.summed_squared_shares(edges) / float(self.total) ** 2
        return _run_sums(self.fourth_shares(), edges)

    @cached_property
    def _squared_shares(self) -> Array:
        return self.squared_shares()

    @property
    def kept_rows(self) -> Array:
        """`rows`, of a tally that was made to be compared with another."""
        assert self.rows is not None
        return self.rows

    @cached_property
    def last_cluster(self) -> int:
        """The highest code among `clusters`."""
        assert self.clusters is not None
        return int(self.clusters.max(initial=0))

    @cached_property
    def spans_clusters(self) -> bool:
        """False if all its entries are in one cluster."""
        return self.clusters is None or bool((self.clusters != self.clusters[:1]).any())

    def scaled(self, factor: float) -> "Tally":
        """The same cases, each weighing `factor` times as much."""
        counts, squares = self.counts, self.squares
        if self.running is not None and not self.weighted:
            counts = squares = self.masses()
        running = np.arange(1.0, len(self) + 1) if self.running is None else self.running
        return replace(
            self,
            running=running * factor,
            counts=counts,
            squares=None if squares is None else squares * factor**2,
            fourths=None if self.fourths is None else self.fourths * factor**4,
        )

    def sums(self, edges: Array) -> Array:
        """The sum of mass times value over the entries between each two edges."""
        if self.running is None:
            return _run_sums(self.values, edges)
        return _run_sums(np.multiply(self.values, self.masses(), dtype=np.float64), edges)

    @cached_property
    def effective_size(self) -> float:
        """Kish's effective sample size: the number of cases when all weigh the same."""
        if not self.weighted or self.cases < 2:
            return self.cases
        return 1 / sum(float(self.squared_shares(piece).sum()) for piece in chunks(len(self)))

    @property
    def bessel(self) -> float:
        """Bessel's correction of a variance, n / (n - 1); NaN for a single case."""
        size = self.effective_size
        return size / (size - 1) if size > 1 else np.nan

    @cached_property
    def degrees_of_freedom(self) -> float:
        """The degrees of freedom of a variance: cases - 1, and fewer if a few weights dominate."""
        if not self.weighted or self.cases < 2:
            return self.cases - 1
        fourths = sum(float(self.fourth_shares(piece).sum()) for piece in chunks(len(self)))
        return 1 / self.effective_size**2 / fourths - 1

    def rank(self, limits: Any, side: Side = "left") -> Array:
        """How many entries are below (``"left"``) or at most (``"right"``) each limit.

        Limits are brought to the scores' own dtype, never the scores to theirs.
        """
        limits, dtype = np.asarray(limits), self.values.dtype
        if limits.dtype == dtype or dtype.kind == "f":
            with np.errstate(over="ignore"):
                return self.values.searchsorted(limits.astype(dtype, copy=False), side)
        if limits.dtype.kind == "f":
            limits = np.ceil(limits) if side == "left" else np.floor(limits)
        over, under = limits >= np.iinfo(dtype).max + 1, limits < np.iinfo(dtype).min
        ranks = self.values.searchsorted(np.where(over | under, 0, limits).astype(dtype), side)
        return np.where(over, len(self), np.where(under, 0, ranks))

    def below(self, limits: Any, side: Side = "left") -> Array:
        """The mass below (``"left"``) or at most (``"right"``) each limit."""
        return self.before(self.rank(limits, side))

    def cases_outside(self, start: Any, stop: Any) -> int:
        """How many cases are not among the entries from `start` up to `stop`."""
        if self.counts is not None:
            return self.cases - int(self.counts[start:stop].sum())
        if self.weighted:
            return int(len(self) - (stop - start)) if self.cases else 0
        return int(self.total - (self.before(stop) - self.before(start)))

    def index_at(self, mass: Array) -> Array:
        """The entry in which the running total passes each `mass`."""
        if self.running is None:
            index = mass.astype(np.int64)
        else:
            index = self.running.searchsorted(mass.astype(self.running.dtype), "right")
        return index.clip(0, len(self) - 1)

    def quantile(self, shares: Any) -> Array:
        """Linearly interpolated quantiles; NumPy's default when all cases weigh the same."""
        step = self.total / self.cases
        position = np.asarray(shares) * (self.cases - 1)
        whole = np.floor(position)
        low, high = (
            self.values[self.index_at((whole + offset) * step)].astype(np.float64)
            for offset in (0.5, 1.5)
        )
        return low + (position - whole) * (high - low)

    def mean_of(self, function: Callable[[Array], Array]) -> float:
        """The mass-weighted mean of ``function(values)``."""

        def partial_sum(piece: slice) -> float:
            terms = function(self.values[piece].astype(np.float64, copy=False))
            return float(terms.sum()) if self.running is None else dot(terms, self.masses(piece))

        return sum(map(partial_sum, chunks(len(self)))) / self.total

    @cached_property
    def moments(self) -> tuple[float, float]:
        """The mean, and the standard deviation with divisor n."""
        # In units of a power of two, which is exact, squares neither overflow nor vanish.
        unit = 2.0 ** (int(np.frexp(np.abs(self.values[[0, -1]].astype(float)).max())[1]) - 1)
        mean = self.mean_of(lambda values: values / unit)
        variance = self.mean_of(lambda values: (values / unit - mean) ** 2)
        return mean * unit, variance**0.5 * unit

    @property
    def sd(self) -> float:
        """The standard deviation with divisor n - 1; 0 for a single case."""
        return self.moments[1] * self.bessel**0.5 if self.effective_size > 1 else 0.0

    @cached_property
    def finite(self) -> "Tally":
        """This tally without its infinite values."""
        if not len(self) or np.isfinite(self.values[[0, -1]]).all():
            return self
        return self.between(-np.inf, np.inf)

    def between(self, low: Any, high: Any) -> "Tally":
        """The entries strictly between two values."""
        piece = slice(int(self.rank(low, "right")), int(self.rank(high)))
        values = self.values[piece]
        if self.running is None:
            return Tally(values, cases=len(values))
        masses = self.masses(piece)
        cases = self.cases - self.cases_outside(piece.start, piece.stop)
        sums = self.counts, self.squares, self.fourths
        counts, squares, fourths = (None if a is None else a[piece] for a in sums)
        return Tally(values, cases, masses.cumsum(), counts, squares, fourths=fourths)

    def bulk(self) -> tuple[float, float]:
        """The extremes, leaving out values over 100 interquartile ranges beyond the quartiles."""
        low, high = self.quantile([0.25, 0.75])
        margin = 100 * (high - low) or np.inf
        first, last = self.rank(low - margin), self.rank(high + margin, "right") - 1
        return float(self.values[first]), float(self.values[last])

    def distinct(self, limit: int) -> Array | None:
        """The distinct values, or None if there are more than `limit`."""
        if len(self) <= 100 * limit:
            values = run_values(self.values)
            return values if len(values) <= limit else None
        starts: list[int] = []
        index = 0
        while index < len(self):
            if len(starts) == limit:
                return None
            starts.append(index)
            index = int(self.values.searchsorted(self.values[index], "right"))
        return self.values[starts]

    def condense(self, cell_of: Callable[[Array], Array]) -> tuple[Array, Array]:
        """The mean value and the mass of each occupied cell; `cell_of` must be monotone."""

        def cells(piece: slice) -> tuple[Array, Array]:
            values = self.values[piece].astype(np.float64, copy=False)
            first, last = cell_of(values[[0, -1]])
            edges = np.array([0, len(values)]) if first == last else run_edges(cell_of(values))
            mass = self.summed_masses(edges + piece.start)
            terms = values if self.running is None else values * self.masses(piece)
            held = mass > 0
            return np.add.reduceat(terms, edges[:-1])[held] / mass[held], mass[held]

        # Threads slow this down: each step is too brief to repay handing over the GIL.
        means, masses = zip(*map(cells, chunks(len(self))), strict=True)
        return np.concatenate(means), np.concatenate(masses)


def _run_sums(terms: Array, edges: Array | None) -> Array:
    if edges is None:
        return terms
    sums, held = np.zeros(len(edges) - 1), np.flatnonzero(np.diff(edges))
    sums[held] = np.add.reduceat(terms[: edges[-1]], edges[held], dtype=np.float64)
    return sums


def tally_of(values: Array) -> Tally:
    """The tally of one unweighted column."""
    return Tally(np.sort(values), cases=len(values))


def row_tally(
    length: int, weights: Array | None, counts: Array | None, clusters: Array | None
) -> Tally:
    """Rows in their own order and with no score, to carry an influence that is found row by row."""
    cases = length if counts is None else int(counts.sum())
    tally = Tally(np.broadcast_to(0.0, length), cases, rows=np.arange(length), clusters=clusters)
    if weights is None:
        return tally if counts is None else replace(tally, running=counts.cumsum(dtype=np.int64))
    if counts is None:
        return replace(tally, running=weights.cumsum(dtype=np.float64))
    masses = np.multiply(weights, counts, dtype=np.float64)
    return replace(tally, running=masses.cumsum(), counts=counts, squares=masses * weights)


def pooled_quantiles(tallies: Sequence[Tally], shares: Array, *, from_top: bool) -> Array:
    """For each share, the first value at which that share of all the mass has been passed.

    Counting starts from the lowest value, or the highest, and includes the value itself.
    """
    total = sum(tally.total for tally in tallies)
    wanted = shares * total * (1 - 1e-12)

    def reaches(limits: Array) -> Array:
        if from_top:
            return total - sum(tally.below(limits) for tally in tallies) >= wanted
        return sum(tally.below(limits, "right") for tally in tallies) >= wanted

    ends = np.concatenate([tally.values[[0, -1]] for tally in tallies if len(tally)])
    best = np.full(len(shares), ends.min() if from_top else ends.max())
    for values in (tally.values for tally in tallies if len(tally)):
        walk = values[::-1] if from_top else values
        low, high = np.zeros(len(shares), int), np.full(len(shares), len(walk) - 1)
        for _ in range(len(walk).bit_length()):
            middle = (low + high) // 2
            enough = reaches(walk[middle])
            low = np.where(enough, low, (middle + 1).clip(max=high))
            high = np.where(enough, middle, high)
        nearer = (np.maximum if from_top else np.minimum)(best, walk[high])
        best = np.where(reaches(walk[high]), nearer, best)
    return best
