"""A score against amounts, and the share of them that is found by taking rows in its order."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from operator import call
from typing import Any, ClassVar, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, chunks, dot, in_parallel, ratio, run_edges
from wvplots_py.counts.design import Design
from wvplots_py.counts.rows import RowSample, product
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.sorting import sort_rows


class GainCurve(NamedTuple):
    """A curve from (0, 0) to (1, 1), on which each run of tied rows is one straight step."""

    keys: Array  #: what each step's rows are ranked by, best first
    x: Array  #: the share of the rows, or of their cost, that is taken before each step, and 1
    y: Array  #: the share of the amounts that is found by then
    gini: float  #: the area between the curve and the diagonal, not doubled
    order: Array  #: the rows, best first
    edges: Array | None  #: where each step starts in `order`, and its length; None without ties
    outcome: Array  #: in `order`
    cost: Array | None  #: in `order`
    #: If given, `order` numbers only these rows, and after them all the others as one.
    is_apart: Array | None = None

    def by_row(self, value_of: Callable[[Array, Array, slice], Array]) -> Array:
        """A value for each row, in the rows' own order.

        `value_of` gets the x and y of the middles of some rows' steps, and their piece of `order`.
        """
        spread = np.empty(len(self.order))
        for piece in chunks(len(spread)):
            first, stop, sizes = piece.start, piece.stop, None
            if self.edges is not None:
                first, stop = self.edges.searchsorted([first, stop - 1], "right") - [1, 0]
                sizes = np.diff(self.edges[first : stop + 1].clip(piece.start, piece.stop))
            x, y = ((v[first:stop] + v[first + 1 : stop + 1]) / 2 for v in (self.x, self.y))
            if sizes is not None:
                x, y = x.repeat(sizes), y.repeat(sizes)
            spread[self.order[piece]] = value_of(x, y, piece)
        if self.is_apart is None:
            return spread
        everywhere = np.full(len(self.is_apart), spread[-1])
        everywhere[np.flatnonzero(self.is_apart)] = spread[:-1]
        return everywhere


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AmountSample(RowSample):
    """A score and an amount for each row. With weights, both are per unit of weight."""

    kind: ClassVar = "amounts"

    column: Hashable  #: the score's key in ``rows.scores``
    direction: Direction = "higher"

    @property
    def design(self) -> Design:
        return super().design._replace(exposure=True)

    @cached_property
    def score(self) -> Array:
        return self.own(self.rows.scores[self.column].values)

    @cached_property
    def predicted(self) -> Array:
        """The score as a predicted amount. It is an error if the score only ranks the rows."""
        self.require_predictions("This")
        return self.score.astype(np.float64, copy=False)

    def require_predictions(self, what: str) -> None:
        """Refuse `what` for a score that only ranks the rows."""
        if not self.holds_predictions:
            raise ValueError(
                f"{what} needs predicted amounts of {self.names.truth!r}, but {self.names.score!r} "
                "holds grades or infinite values, or has direction='lower'."
            )

    @cached_property
    def holds_predictions(self) -> bool:
        """Whether the scores could be amounts: finite numbers, of which higher means more."""
        is_rank = self.direction == "lower" or self.rows.scores[self.column].grades
        return not is_rank and bool(np.isfinite([self.score.min(), self.score.max()]).all())

    @cached_property
    def outcome(self) -> Array:
        return self.own(self.rows.outcome).astype(np.float64, copy=False)

    @cached_property
    def n_amounts(self) -> int:
        """The number of cases whose amount is not 0."""
        if self.counts is None:
            return int(np.count_nonzero(self.outcome))
        return int(self.counts[self.outcome != 0].sum())

    @cached_property
    def cost(self) -> Array | None:
        """What it costs to take each case, if not the same for all."""
        return self.own(self.rows.cost)

    @cached_property
    def has_gains(self) -> bool:
        """Whether the amounts, and any costs, sum to more than 0, so that they have shares."""
        return self.mean(self.outcome) > 0 and (self.cost is None or self.mean(self.cost) > 0)

    @cached_property
    def curves(self) -> tuple[GainCurve, GainCurve]:
        """The gain curve of the score, and the best possible: that of the outcome per cost."""
        outcome, cost, mass = self.outcome, self.cost, self.mass

        def by_score() -> GainCurve:
            return _curve(self.score, self.direction, outcome, cost, mass)

        def by_outcome() -> GainCurve:
            if cost is not None:
                worth = np.where(outcome == 0, 0, ratio(outcome, cost))
                return _curve(worth, "higher", outcome, cost, mass)
            is_apart = outcome != 0
            if 2 * np.count_nonzero(is_apart) > len(self):
                return _curve(outcome, "higher", outcome, None, mass)
            # Most rows have no amount. They are tied, and so are ranked as one.
            rows = np.flatnonzero(is_apart)
            amounts = np.append(outcome[rows], 0)
            if mass is None:
                masses = np.append(np.ones(len(rows)), len(self) - len(rows))
            else:
                masses = np.append(mass[rows], dot(mass, ~is_apart))
            return _curve(amounts, "higher", amounts, None, masses)._replace(is_apart=is_apart)

        model, best = in_parallel(call, [by_score, by_outcome], rows=len(self))
        return model, best


def _curve(
    scores: Array, direction: Direction, outcome: Array, cost: Array | None, mass: Array | None
) -> GainCurve:
    """The curve of taking the rows by their `scores`."""
    rows, step = np.arange(len(scores)), -1 if direction == "higher" else 1
    keys = sort_rows(scores, rows)[::step]

    def ranked(column: Array | None) -> Any:
        return None if column is None else keys if column is scores else column.take(rows)[::step]

    outcome, cost, mass = ranked(outcome), ranked(cost), ranked(mass)
    y, spent = _running_shares(product(outcome, mass)), product(cost, mass)
    x = np.linspace(0, 1, len(y)) if spent is None else _running_shares(spent)
    edges = None
    if (keys[1:] == keys[:-1]).any():
        edges = run_edges(keys)
        keys, x, y = keys[edges[:-1]], x.take(edges), y.take(edges)
    pieces = [slice(piece.start, piece.stop + 1) for piece in chunks(len(x) - 1)]
    area = sum(dot(np.diff(x[piece]), y[piece][1:] + y[piece][:-1]) for piece in pieces) / 2
    return GainCurve(keys, x, y, area - 0.5, rows[::step], edges, outcome, cost)


def _running_shares(amounts: Array) -> Array:
    """The share of `amounts` that is reached before each, and 1."""
    running = np.zeros(len(amounts) + 1)
    np.cumsum(amounts, dtype=np.float64, out=running[1:])
    running /= running[-1]
    return running
