"""From rows to sweeps: each class of each segment and fold is sorted once, and the rest pooled."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from wvplots_py.arrays import Array, in_parallel
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.names import Names
from wvplots_py.counts.pooling import pool
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Rows
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep

S = TypeVar("S", Sweep, ClassSample, AmountSweep)


@dataclass(frozen=True)
class ScoreRows:
    """One score among the rows that were read."""

    name: Hashable
    column: Hashable
    direction: Direction
    rows: Rows

    @property
    def names(self) -> Names:
        return replace(names_of(self.name, self.rows), grades=self.rows.scores[self.column].grades)


def names_of(model: Hashable, rows: Rows) -> Names:
    """The names of a model and of the columns that it is judged by."""
    return Names(
        str(model),
        str(rows.truth.name),
        by=None if rows.by is None else str(rows.by.name),
        weights=None if rows.weights_name is None else str(rows.weights_name),
    )


@dataclass(frozen=True, eq=False)
class Tallies:
    """One score's sorted values in each class, and likewise within each segment and fold."""

    classes: Mapping[Hashable, Tally]
    names: Names
    direction: Direction
    #: These two are as in `Sweep`.
    buckets: Array | None
    repeats: int
    n_missing: int = 0
    segments: Mapping[Hashable, "Tallies"] = field(default_factory=dict)
    folds: Mapping[Hashable, "Tallies"] = field(default_factory=dict)

    @property
    def n(self) -> int:
        return sum(tally.cases for tally in self.classes.values())

    @property
    def present(self) -> list[Hashable]:
        """The classes that have any rows."""
        return [label for label, tally in self.classes.items() if len(tally)]

    def only(self, labels: Sequence[Hashable]) -> "Tallies":
        """Some of the classes."""
        classes = {label: self.classes[label] for label in labels}
        return replace(self, classes=classes, **_of_parts(self, lambda part: part.only(labels)))

    def sweep(self, positive: Hashable, rest: tuple[Hashable, ...] = ()) -> Sweep:
        """The sweep of two classes, of which the negative one may stand for the labels `rest`."""
        first, second = self.classes
        negative = second if positive == first else first
        names = replace(self.names, positive=positive, negative=negative, rest=rest)
        return Sweep(
            self.classes[positive],
            self.classes[negative],
            self.direction,
            replace(names, positive_first=positive == first),
            self.n_missing,
            buckets=self.buckets,
            repeats=self.repeats,
            **_of_parts(self, lambda part: part.sweep(positive, rest)),
        )


def tallies_of(
    score: ScoreRows, truth: Labels, *, paired: bool = False, costs: Array | None = None
) -> Tallies:
    """Sort a score within every class, segment and fold; `paired` keeps each value's row."""
    rows = score.rows
    by, folds = ([None] if part is None else part.levels for part in (rows.by, rows.folds))
    size = len(truth.levels) * len(by) * len(folds)
    codes, stride = truth.codes.astype(np.min_scalar_type(-size - 1), copy=False), len(truth.levels)
    for part in (rows.folds, rows.by):
        if part is not None:
            if not part.levels:
                raise ValueError(f"There are no usable rows: {part.name!r} is missing in all.")
            codes = codes + part.codes.astype(codes.dtype, copy=False) * stride
            stride *= len(part.levels)
    if rows.skip is not None:
        # True negated is -1, the code for no group. This is quicker than np.where.
        codes = codes | -rows.skip.view(np.int8)
    found = iter(
        tally_groups(
            rows.scores[score.column].values,
            codes,
            size,
            weights=rows.weights,
            counts=rows.counts,
            squares=rows.squares,
            fourths=rows.fourths,
            clusters=rows.cluster,
            costs=costs,
            keep_rows=paired,
        )
    )
    about = score.names, score.direction, rows.buckets, rows.repeats
    cells = {
        segment: {fold: Tallies({k: next(found) for k in truth.levels}, *about) for fold in folds}
        for segment in by
    }
    whole = _with_folds({fold: _pooled([own[fold] for own in cells.values()]) for fold in folds})
    segments = {label: _with_folds(own) for label, own in cells.items() if label is not None}
    return replace(whole, segments=_occupied(segments), n_missing=rows.n_missing)


def _with_folds(folds: Mapping[Hashable, Tallies]) -> Tallies:
    if None in folds:
        return folds[None]
    return replace(_pooled(list(folds.values())), folds=_occupied(folds))


def _pooled(parts: Sequence[Tallies]) -> Tallies:
    if len(parts) == 1:
        return parts[0]
    classes = {label: [part.classes[label] for part in parts] for label in parts[0].classes}
    size = sum(len(tally) for tallies in classes.values() for tally in tallies)
    pooled = in_parallel(pool, classes.values(), rows=size)
    return replace(parts[0], classes=dict(zip(classes, pooled, strict=True)))


def _occupied(parts: Mapping[Hashable, Tallies]) -> dict[Hashable, Tallies]:
    return {label: part for label, part in parts.items() if part.present}


def with_settings(sample: S, **settings: Any) -> S:
    """`sample` with other values of some fields, in its segments and folds too."""
    if not settings:
        return sample
    parts = _of_parts(sample, lambda part: with_settings(part, **settings))
    return replace(sample, **parts, **settings)


def _of_parts(sample: Any, function: Callable[[Any], Any]) -> dict[str, Any]:
    """The fields ``segments`` and ``folds``, with `function` applied to each of `sample`'s."""
    return {
        which: {label: function(part) for label, part in getattr(sample, which).items()}
        for which in ("segments", "folds")
    }
