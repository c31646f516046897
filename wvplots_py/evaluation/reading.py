"""A call's columns as rows: read from memory, or counted by an engine."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import INTERVALS, Direction
from wvplots_py.engines.passes import count_rows
from wvplots_py.evaluation.scores import Scores, directions_of, refuse_sweeps
from wvplots_py.evaluation.sweeps import Tallies, sweep_of
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import as_lazy, listing
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.scored import Request, Rows, read_rows
from wvplots_py.sweep.sweep import Sweep

#: The shared options that name columns.
COLUMN_OPTIONS = ("by", "folds", "weights", "counts", "cluster")


@dataclass(frozen=True)
class ScoreRows:
    """One score among the rows that were read."""

    name: Hashable
    column: Hashable
    direction: Direction
    rows: Rows

    @property
    def names(self) -> Names:
        by = None if self.rows.by is None else self.rows.by.name
        return Names(
            str(self.name),
            str(self.rows.truth.name),
            by=None if by is None else str(by),
            grades=self.rows.scores[self.column].grades,
        )

    def sweep(self, tallies: Tallies, positive: Hashable, pooled: tuple[Any, ...] = ()) -> Sweep:
        """The class `positive` against the rest, which may be several `pooled` labels."""
        others = [label for label in tallies.present if label != positive]
        names = replace(
            self.names,
            positive=positive,
            pooled=pooled,
            negative=others[0] if len(others) == 1 else f"not {positive}",
            positive_first=len(others) == 1 and tallies.present[0] == positive,
        )
        rows = self.rows
        return sweep_of(
            tallies, names, rows.n_missing, direction=self.direction, buckets=rows.buckets
        )


def request_of(truth_var: Hashable, truth_target: Any, shared: Mapping[str, Any]) -> Request:
    """How the truth and the columns of the shared options are to be read."""
    columns: dict[str, Any] = {name: shared.get(name) for name in COLUMN_OPTIONS}
    return Request(truth_var, truth_target, **columns)


def read_scores(
    frame: Any, scores: Scores, request: Request, direction: Any, *, in_memory: bool = False
) -> list[ScoreRows]:
    """Each score on the rows that have them all. A lazy frame is refused if needed `in_memory`."""
    refuse_sweeps(frame)
    directions, columns = directions_of(direction, scores), list(dict.fromkeys(scores.values()))
    lazy = as_lazy(frame)
    if lazy is None or in_memory:
        rows = read_rows(frame, columns, request)
        return [ScoreRows(name, scores[name], directions[name], rows) for name in scores]
    found: list[ScoreRows] = []
    for name, column in scores.items():
        others = [other for other in columns if other != column]
        own = replace(request, direction=directions[name])
        rows = count_rows(lazy, column, own, others, warn_of_gaps=not found)
        found.append(ScoreRows(name, column, directions[name], rows))
    return found


def require_classes(tallies: Tallies, truth: Labels, request: Request) -> None:
    """Refuse a truth in which a class has no usable row."""
    for label in (label for label in truth.levels if label not in tallies.present):
        amounts = [name for name in (request.weights, request.counts) if name is not None]
        reason = f", or its {listing(amounts)} sum to 0" if amounts else ""
        raise ValueError(
            f"Column {truth.name!r} has the labels {listing(truth.levels)}, but two classes are "
            f"needed and every row of {label!r} has a missing value{reason}."
        )


def refuse_options(shared: Mapping[str, Any], names: tuple[str, ...], reason: str) -> None:
    """Raise if any of these options is given; `reason` follows its name."""
    for name in names:
        if shared.get(name) is not None:
            raise ValueError(f"{name}= {reason}")


def interval_settings(shared: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a sweep that `level=` and `interval=` set, where they are given."""
    settings = {}
    if shared.get("level") is not None:
        settings["level"] = options.probability("level", shared["level"], 0.95)
    if shared.get("interval") is not None:
        settings["interval"] = options.one_of("interval", shared["interval"], INTERVALS)
    return settings
