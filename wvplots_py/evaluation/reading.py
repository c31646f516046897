"""One score among the rows that were read, and its sweep."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import Direction
from wvplots_py.evaluation.sweeps import Tallies, sweep_of
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Request, Rows
from wvplots_py.sweep.sweep import Sweep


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

    def sweep(self, tallies: Tallies, positive: Hashable, rest: tuple[Any, ...] = ()) -> Sweep:
        """The class `positive` against the `rest`, which may be several labels."""
        others = [label for label in tallies.present if label != positive]
        names = replace(
            self.names,
            positive=positive,
            rest=rest,
            negative=others[0] if len(others) == 1 else f"not {positive}",
            positive_first=len(others) == 1 and tallies.present[0] == positive,
        )
        rows = self.rows
        settings = {"direction": self.direction, "buckets": rows.buckets, "repeats": rows.repeats}
        return sweep_of(tallies, names, rows.n_missing, **settings)


def names_of(model: Hashable, rows: Rows) -> Names:
    """The names of a model and of the columns that it is judged by."""
    return Names(
        str(model),
        str(rows.truth.name),
        by=None if rows.by is None else str(rows.by.name),
        weights=None if rows.weights_name is None else str(rows.weights_name),
    )


def require_classes(tallies: Tallies, truth: Labels, request: Request) -> None:
    """Refuse a truth in which a class has no usable row."""
    for label in (label for label in truth.levels if label not in tallies.present):
        amounts = [name for name in (request.weights, request.counts) if name is not None]
        reason = f", or its {listing(amounts)} sum to 0" if amounts else ""
        raise ValueError(
            f"Column {truth.name!r} has the labels {listing(truth.levels)}, but two classes are "
            f"needed and every row of {label!r} has a missing value{reason}."
        )
