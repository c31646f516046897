"""A truth of several classes, against a score for each class or against predicted labels."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks, in_parallel
from wvplots_py.counts.rows import RowSample, product
from wvplots_py.counts.sample import ROUNDING_ERROR, Direction
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import Tally

#: So many numbers of a matrix fit in a processor's cache.
_BLOCK = 1 << 16
#: A row's sum may miss 1 by the error of rounding each probability to two decimals, up to a limit.
#: Both are our own tuning.
_ROUNDING, _MOST_ROUNDING = 0.005, 0.1


class ClassScore(NamedTuple):
    """One class's score."""

    column: Hashable  #: its key in ``rows.scores``
    direction: Direction


class RowProbabilities(NamedTuple):
    """For each row, what the metrics need of its probabilities."""

    true: Array  #: that of the true class; 0 if the class has no score
    called: Array  #: that of the called class, which is the highest
    squares: Array  #: the sum of the squares of all


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClassSample(RowSample):
    """A true class for each row, with a score for each class or with a predicted label.

    A class is known by its position in `labels`.
    """

    kind: ClassVar = "classes"

    #: Every class that is true, scored or called, in the order of the confusion matrix.
    labels: tuple[Hashable, ...]
    #: The true class of every row that was read.
    true_codes: Array
    #: The score of each class that has one. Of equal scores, the first here is called.
    scores: Mapping[int, ClassScore] = field(default_factory=dict)
    #: Without scores, the predicted class of every row that was read.
    called_codes: Array | None = None

    @cached_property
    def truth(self) -> Array:
        """Each row's true class."""
        return self.own(self.true_codes)

    @cached_property
    def called(self) -> Array:
        """Each row's predicted class, or the class with its best score."""
        if self.called_codes is not None:
            return self.own(self.called_codes)
        best = np.argmax if self.direction == "higher" else np.argmin
        classes = np.array(list(self.scores), self.true_codes.dtype)
        return self._by_block(lambda block, _: classes.take(best(block, axis=0)))

    @property
    def direction(self) -> Direction:
        """Which scores are likelier. It is an error if the classes' scores cannot be compared."""
        subject = "The scores of different classes are compared, so"
        if len({self.rows.scores[score.column].grades for score in self.scores.values()}) > 1:
            raise ValueError(f"{subject} their grades need one scale.")
        directions = {score.direction for score in self.scores.values()}
        if len(directions) > 1:
            raise ValueError(f"{subject} they need one direction=.")
        return directions.pop() if directions else "higher"

    @property
    def is_ordinal(self) -> bool:
        """Whether the classes have an order: they are numbers, or an ordered categorical."""
        numbers = pd.to_numeric(pd.Series(self.labels, dtype=object), errors="coerce")
        return self.rows.truth.ordered or bool(numbers.notna().all())

    @cached_property
    def sizes(self) -> Array:
        """The number of cases in each true class."""
        return np.bincount(self.truth, self.counts, len(self.labels)).astype(np.int64)

    @cached_property
    def shares(self) -> Array:
        """Each true class's share of the cases, or of the weight."""
        return np.bincount(self.truth, self.mass, len(self.labels)) / self.total

    @property
    def absent(self) -> list[Hashable]:
        """The classes that have no rows."""
        return [label for label, size in zip(self.labels, self.sizes, strict=True) if not size]

    @property
    def unscored(self) -> list[Hashable]:
        """The classes that have rows but no score, where others have one."""
        present = np.flatnonzero(self.sizes).tolist()
        return [self.labels[code] for code in present if self.scores and code not in self.scores]

    @cached_property
    def cells(self) -> Array:
        """Each row's place in the flattened confusion matrix."""
        return self.truth.astype(np.intp) * len(self.labels) + self.called

    def cell_sums(self, values: Array | None) -> Array:
        """The sum of a value for each row in each cell of the confusion matrix, or its rows."""
        size = len(self.labels)
        sums = np.bincount(self.cells, values, size * size).reshape(size, size)
        return sums if values is None else sums.astype(values.dtype)

    @cached_property
    def confusion(self) -> Array:
        """Cases, or their weight: a row for each true class and a column for each class called."""
        return self.cell_sums(self.mass)

    def score(self, code: int) -> Array:
        """Each row's score for one class, in contiguous memory."""
        return np.ascontiguousarray(self.own(self.rows.scores[self.scores[code].column].values))

    def sorted(self, score: Array, sides: Array, **options: Any) -> tuple[Tally, Tally]:
        """A score for each row, sorted within a positive and a negative class.

        `sides` is 1 or true for a positive, 0 or false for a negative, and -1 for neither.
        `options` are those of `tally_groups`, and take the place of the sample's own.
        """
        own = {"weights": self.weights, "counts": self.counts, "clusters": self.clusters}
        options = own | options
        negative, positive = tally_groups(score, sides.view(np.int8), 2, **options)
        return positive, negative

    def renumbered(self, tallies: tuple[Tally, Tally]) -> tuple[Tally, Tally]:
        """`sorted` tallies with any rows numbered among all that were read, as pairing needs."""
        if self.chosen is None or tallies[0].rows is None:
            return tallies
        positive, negative = (replace(own, rows=self.chosen[own.kept_rows]) for own in tallies)
        return positive, negative

    def call_tallies(self, code: int, *, keep_rows: bool = False) -> tuple[Tally, Tally]:
        """Whether a class is called, as a score of 0 or 1, within that class and the rest."""
        if keep_rows or self.clusters is not None:
            is_called = (self.called == code).view(np.int8)
            return self.sorted(is_called, self.truth == code, keep_rows=keep_rows)
        # A cell of the confusion matrix stands for all of its rows.
        (true, called), sums = self._occupied_cells
        return self.sorted((called == code).view(np.int8), true == code, **sums)

    @cached_property
    def _occupied_cells(self) -> tuple[tuple[Array, ...], dict[str, Array]]:
        """The true and called class of each cell with rows, and its sums for `tally_groups`."""
        cases = self.confusion if self.weights is None else self.cell_sums(self.counts)
        held = np.nonzero(cases)
        sums = {"counts": cases[held]}
        if self.weights is not None:
            sums["weights"] = self.confusion[held] / cases[held]
            sums["squares"] = self.cell_sums(product(self.weights**2, self.counts))[held]
            sums["fourths"] = self.cell_sums(product(self.weights**4, self.counts))[held]
        return held, sums

    @property
    def holds_probabilities(self) -> bool:
        """Whether each row's scores lie from 0 to 1 and sum to 1, give or take rounding."""
        return not isinstance(self._probabilities, str)

    def probabilities(self, what: str) -> RowProbabilities:
        """The rows' probabilities, or an error that says why `what` cannot be had."""
        if isinstance(self._probabilities, str):
            raise ValueError(
                f"{what} needs a probability for each class, with each row summing to 1, but "
                f"{self.names.score!r} {self._probabilities}."
            )
        return self._probabilities

    @cached_property
    def _probabilities(self) -> RowProbabilities | str:
        """The rows' probabilities, or why the scores are none."""
        if not self.scores:
            return "holds predicted labels. Pass predict_proba's matrix instead"
        if any(
            score.direction == "lower" or self.rows.scores[score.column].grades
            for score in self.scores.values()
        ):
            return "holds grades, or scores of which lower is likelier"
        faults = {}
        tolerance = min(_ROUNDING * len(self.scores), _MOST_ROUNDING) + ROUNDING_ERROR

        def summarise(block: Array, piece: slice) -> Array:
            block = block.astype(np.float64, copy=False)
            highest = block.max(axis=0)
            if block.min() < -ROUNDING_ERROR or highest.max() > 1 + ROUNDING_ERROR:
                stray = block.flat[np.abs(block - 0.5).argmax()]
                faults[piece.start] = f"holds {stray:.4g}. From logits, take their softmax"
                return np.zeros((len(highest), 3))
            sums = block.sum(axis=0)
            if abs((stray := sums[np.abs(sums - 1).argmax()]) - 1) > tolerance:
                faults[piece.start] = (
                    f"has a row that sums to {stray:.4g}. Give every class its column, or divide "
                    "each row by its sum"
                )
            true = self._true_in(block, piece).clip(0, 1)
            return np.array([true, highest.clip(0, 1), np.einsum("kn,kn->n", block, block)]).T

        found = self._by_block(summarise)
        return faults[min(faults)] if faults else RowProbabilities(*found.T)

    def true_scores(self) -> Array:
        """Each row's score for its true class; 0 if that class has no score."""
        return self._by_block(self._true_in)

    def _true_in(self, block: Array, piece: slice) -> Array:
        places = np.full(len(self.labels), -1)
        places[list(self.scores)] = range(len(self.scores))
        own = places.take(self.truth[piece])
        return np.where(own < 0, 0, block[own, np.arange(len(own))])

    def _by_block(self, work: Callable[[Array, slice], Array]) -> Array:
        """The joined results of `work` on the scores of a few rows at a time, a class to a line.

        The columns of a matrix are interleaved in memory, so reading them one by one is slow.
        """
        columns = [self.rows.scores[score.column].values for score in self.scores.values()]

        def on_block(piece: slice) -> Array:
            rows = piece if self.chosen is None else self.chosen[piece]
            return work(np.array([column[rows] for column in columns]), piece)

        pieces = chunks(len(self), max(_BLOCK // len(columns), 2048))
        return np.concatenate(in_parallel(on_block, pieces, rows=len(self)))
