"""A call's arguments, and the reading of its rows: from memory, or counted by an engine."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Number
from typing import Any

import numpy as np

from wvplots_py.counts.design import INTERVALS
from wvplots_py.counts.sample import Costs, Direction
from wvplots_py.engines.passes import count_rows
from wvplots_py.evaluation.reading import ScoreRows
from wvplots_py.evaluation.scores import Scores, directions_of, names_several, scores_of
from wvplots_py.inputs import options
from wvplots_py.inputs.arguments import COSTS
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.inputs.scored import Request, Rows, read_rows

#: The shared options that name columns.
COLUMN_OPTIONS = ("by", "folds", "weights", "counts", "cluster")


@dataclass(frozen=True)
class Call:
    """What is to be evaluated."""

    frame: Any
    xvar: Any
    request: Request
    shared: Mapping[str, Any]
    #: Whether the models will be compared row by row.
    paired: bool = False
    #: The segments whose rows are left out of everything.
    without: Collection[Hashable] = ()

    @property
    def scores(self) -> Scores:
        return scores_of(self.xvar)

    @property
    def is_list(self) -> bool:
        return names_several(self.xvar)

    @property
    def is_lazy(self) -> bool:
        return as_lazy(self.frame) is not None

    @property
    def keeps_rows(self) -> bool:
        """Whether each sorted score must remember its row, to be compared with another's."""
        return self.paired and len(self.scores) > 1

    def read_rows(self, columns: Sequence[Hashable], **more: Any) -> Rows:
        """The rows that have all these scores, from a frame in memory."""
        columns = list(dict.fromkeys(columns))
        return self._kept(read_rows(self.frame, columns, self.request, **more))

    def read_scores(self, **more: Any) -> list[ScoreRows]:
        """Each score on the rows that have them all. An engine counts them, if counts will do."""
        scores = self.scores
        return self.read_columns(scores, directions_of(self.shared["direction"], scores), **more)

    def read_columns(
        self,
        scores: Scores,
        directions: Mapping[Hashable, Direction],
        others: Sequence[Hashable] = (),
        **more: Any,
    ) -> list[ScoreRows]:
        """Like `read_scores`, on the rows that have the `others` too."""
        lazy, columns = as_lazy(self.frame), list(dict.fromkeys([*others, *scores.values()]))
        if lazy is None or more or self.keeps_rows:
            rows = self.read_rows(columns, **more)
            return [ScoreRows(name, scores[name], directions[name], rows) for name in scores]
        found: list[ScoreRows] = []
        for name, column in scores.items():
            rest = [other for other in columns if other != column]
            own = replace(self.request, direction=directions[name])
            rows = count_rows(
                lazy, column, own, rest, warn_of_gaps=column == columns[0] and not found
            )
            found.append(ScoreRows(name, column, directions[name], self._kept(rows)))
        return found

    def refuse(self, names: Sequence[str], reason: str) -> None:
        """Raise if any of these options is given; `reason` follows its name."""
        for name in names:
            if self.shared.get(name) is not None:
                raise ValueError(f"{name}= {reason}")

    def _kept(self, rows: Rows) -> Rows:
        rows = replace(rows, weights_name=self.request.weights)
        if rows.by is None or not self.without:
            return rows
        is_unwanted = np.array([*(label in self.without for label in rows.by.levels), False])
        skip = is_unwanted[rows.by.codes]
        return replace(rows, skip=skip if rows.skip is None else skip | rows.skip)


def request_of(truth_var: Hashable, truth_target: Any, shared: Mapping[str, Any]) -> Request:
    """How the truth and the columns of the shared options are to be read."""
    columns: dict[str, Any] = {name: shared.get(name) for name in COLUMN_OPTIONS}
    costs = {name: shared.get(name) for name in COSTS}
    columns |= {name: cost for name, cost in costs.items() if not isinstance(cost, Number)}
    return Request(truth_var, truth_target, **columns)


def costs_of(shared: Mapping[str, Any]) -> Costs | None:
    """The costs of the two errors, each a number or the name of its column, if they are given."""
    given = {name: shared[name] for name in COSTS if shared.get(name) is not None}
    if not given:
        return None
    if len(given) == 1:
        raise ValueError("Give cost_fp= and cost_fn= together. Either of them may be 0.")
    for name, cost in given.items():
        if isinstance(cost, Number) and not 0 <= float(given[name]) < inf:
            raise ValueError(f"{name} is {cost}, but costs must be finite and not negative.")
    fp, fn = (float(given[n]) if isinstance(given[n], Number) else str(given[n]) for n in COSTS)
    if fp == fn == 0:
        raise ValueError("cost_fp and cost_fn cannot both be 0.")
    return Costs(fp, fn)


def interval_settings(shared: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a sample that `level=` and `interval=` set, where they are given."""
    settings = {}
    if shared.get("level") is not None:
        settings["level"] = options.probability("level", shared["level"], 0.95)
    if shared.get("interval") is not None:
        settings["interval"] = options.one_of("interval", shared["interval"], INTERVALS)
    return settings
