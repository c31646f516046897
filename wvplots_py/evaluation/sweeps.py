"""From rows to sweeps: each class of each segment and fold is sorted once, and the rest pooled."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from wvplots_py.arrays import Array, in_parallel
from wvplots_py.counts.classes import ClassSample
from wvplots_py.counts.names import Names
from wvplots_py.counts.pooling import pool
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Rows
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep

S = TypeVar("S", Sweep, ClassSample, AmountSweep)


@dataclass(frozen=True)
class Tallies:
    """One score's sorted values in each class, and likewise within each segment and fold."""

    classes: Mapping[Hashable, Tally]
    segments: Mapping[Hashable, "Tallies"] = field(default_factory=dict)
    folds: Mapping[Hashable, "Tallies"] = field(default_factory=dict)

    @property
    def present(self) -> list[Hashable]:
        """The classes that have any rows."""
        return [label for label, tally in self.classes.items() if len(tally)]

    def only(self, labels: Sequence[Hashable]) -> "Tallies":
        """Some of the classes, with their folds."""
        folds = {fold: part.only(labels) for fold, part in self.folds.items()}
        return Tallies({label: self.classes[label] for label in labels}, folds=folds)


def tallies_of(
    rows: Rows, column: Hashable, truth: Labels, *, paired: bool = False, costs: Array | None = None
) -> Tallies:
    """Sort a score within every class, segment and fold; `paired` keeps each value's row."""
    by, folds = ([None] if part is None else part.levels for part in (rows.by, rows.folds))
    size = len(truth.levels) * len(by) * len(folds)
    codes, stride = truth.codes.astype(np.min_scalar_type(-size - 1), copy=False), len(truth.levels)
    for part in (rows.folds, rows.by):
        if part is not None:
            codes = codes + part.codes.astype(codes.dtype, copy=False) * stride
            stride *= len(part.levels)
    if rows.skip is not None:
        # True negated is -1, the code for no group. This is quicker than np.where.
        codes = codes | -rows.skip.view(np.int8)
    found = iter(
        tally_groups(
            rows.scores[column].values,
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
    cells = {
        segment: {fold: Tallies({label: next(found) for label in truth.levels}) for fold in folds}
        for segment in by
    }
    segments = {segment: _with_folds(own) for segment, own in cells.items()}
    if rows.by is None:
        return segments[None]
    whole = _with_folds({fold: _pooled([own[fold] for own in cells.values()]) for fold in folds})
    return replace(whole, segments=_occupied(segments))


def _with_folds(folds: Mapping[Hashable, Tallies]) -> Tallies:
    if None in folds:
        return folds[None]
    return replace(_pooled(list(folds.values())), folds=_occupied(folds))


def _pooled(parts: Sequence[Tallies]) -> Tallies:
    classes = {label: [part.classes[label] for part in parts] for label in parts[0].classes}
    size = sum(len(tally) for tallies in classes.values() for tally in tallies)
    return Tallies(dict(zip(classes, in_parallel(pool, classes.values(), rows=size), strict=True)))


def _occupied(parts: Mapping[Hashable, Tallies]) -> dict[Hashable, Tallies]:
    return {label: part for label, part in parts.items() if part.present}


def sweep_of(tallies: Tallies, names: Names, n_missing: int = 0, **settings: Any) -> Sweep:
    """The class ``names.positive`` against all others. `settings` are further fields of `Sweep`."""
    others = [tally for label, tally in tallies.classes.items() if label != names.positive]
    segments, folds = (
        {label: sweep_of(part, names, **settings) for label, part in parts.items()}
        for parts in (tallies.segments, tallies.folds)
    )
    return Sweep(
        tallies.classes[names.positive],
        pool(others),
        names=names,
        n_missing=n_missing,
        segments=segments,
        folds=folds,
        **settings,
    )


def with_settings(sweep: S, **settings: Any) -> S:
    """`sweep` with other values of some fields, in its segments and folds too."""
    if not settings:
        return sweep
    segments, folds = (
        {label: with_settings(part, **settings) for label, part in parts.items()}
        for parts in (sweep.segments, sweep.folds)
    )
    return replace(sweep, segments=segments, folds=folds, **settings)
