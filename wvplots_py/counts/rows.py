"""A sample that keeps its rows, as the truths of several classes and of amounts need."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.design import Design, Interval
from wvplots_py.counts.names import Names
from wvplots_py.counts.sorting import split
from wvplots_py.counts.tally import Tally, row_tally
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Rows


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RowSample:
    """Some of the rows that were read: all that are usable, or those of a segment, fold or bin.

    It holds row numbers rather than copies of the columns, so that a segment costs little memory.
    """

    rows: Rows
    names: Names
    #: The row numbers, rising. None stands for every row.
    chosen: Array | None = None
    #: How many rows were left out for a missing value.
    n_missing: int = 0
    #: With ``by=``, a sample for each segment.
    segments: Mapping[Hashable, Self] = field(default_factory=dict)
    #: With ``folds=``, a sample for each fold. A segment has its own.
    folds: Mapping[Hashable, Self] = field(default_factory=dict)
    #: The confidence level of every interval.
    level: float = 0.95
    interval: Interval = "auto"
    _cache: dict[Any, Any] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.rows.truth.codes if self.chosen is None else self.chosen)

    def own(self, column: Array | None) -> Any:
        """This sample's part of a column that has a value for every row that was read."""
        return column if column is None or self.chosen is None else column[self.chosen]

    @cached_property
    def weights(self) -> Array | None:
        return self.own(self.rows.weights)

    @cached_property
    def counts(self) -> Array | None:
        return self.own(self.rows.counts)

    @cached_property
    def clusters(self) -> Array | None:
        return self.own(self.rows.cluster)

    @cached_property
    def mass(self) -> Array | None:
        """Each row's weight times its count; None if all are 1."""
        return product(self.weights, self.counts)

    @cached_property
    def n(self) -> int:
        """The number of cases."""
        return len(self) if self.counts is None else int(self.counts.sum())

    @cached_property
    def total(self) -> Any:
        """The sum of the masses."""
        return len(self) if self.mass is None else self.mass.sum().item()

    @cached_property
    def row_shares(self) -> Any:
        """Each row's share of the mass: one number, if all are alike."""
        return (1 if self.mass is None else self.mass) / self.total

    @cached_property
    def tally(self) -> Tally:
        """The rows as `inference` needs them, to carry an influence for each."""
        tally = row_tally(len(self), self.weights, self.counts, self.clusters)
        return tally if self.chosen is None else replace(tally, rows=self.chosen)

    @property
    def tallies(self) -> tuple[Tally]:
        return (self.tally,)

    @property
    def design(self) -> Design:
        """What its variances must allow for."""
        return Design(self.interval, len(self.folds), self.rows.repeats)

    def mean(self, values: Array) -> float:
        """The mean by mass of a value for each row."""
        if self.mass is None:
            return float(values.mean(dtype=np.float64))
        return dot(values, self.mass) / self.total

    def groups(self, labels: Labels | None) -> dict[Hashable, Self]:
        """A sample for each label that has rows here. `labels` covers every row that was read."""
        if labels is None:
            return {}
        parts = self.split(self.own(labels.codes), len(labels.levels))
        return {labels.levels[code]: part for code, part in parts.items()}

    def split(self, codes: Array, count: int) -> dict[int, Self]:
        """A sample for each of `count` codes that occurs, given one for each of its own rows."""
        return {
            code: replace(self, chosen=part, n_missing=0, segments={}, folds={})
            for code, part in enumerate(split(self.chosen, codes, count))
            if len(part)
        }

    def divided(self) -> Self:
        """The usable rows of all that were read, with their segments and folds."""
        rows = self.rows
        usable = replace(self, chosen=None if rows.skip is None else np.flatnonzero(~rows.skip))
        if not len(usable):
            names = self.names
            raise ValueError(f"There are no usable rows of {names.score!r} and {names.truth!r}.")
        segments = {
            label: replace(segment, folds=segment.groups(rows.folds))
            for label, segment in usable.groups(rows.by).items()
        }
        folds = usable.groups(rows.folds)
        return replace(usable, n_missing=rows.n_missing, segments=segments, folds=folds)


def product(first: Array | None, second: Array | None) -> Any:
    """The product of two columns, where None stands for a column of ones."""
    return first if second is None else second if first is None else first * second
