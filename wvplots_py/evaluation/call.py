"""A call's arguments, and the reading of its rows: from memory, or counted by an engine."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Number
from typing import Any, Self

import numpy as np

from wvplots_py.counts.design import INTERVALS
from wvplots_py.counts.prevalence import at_prevalence
from wvplots_py.counts.sample import Costs, Direction
from wvplots_py.engines.passes import count_rows
from wvplots_py.evaluation.scores import Scores, directions_of, names_several, scores_of
from wvplots_py.evaluation.sweeps import ScoreRows, with_settings
from wvplots_py.inputs import options
from wvplots_py.inputs.arguments import COSTS, column_options
from wvplots_py.inputs.columns import as_lazy
from wvplots_py.inputs.scored import Request, Rows, read_rows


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

    @classmethod
    def of(
        cls, frame: Any, xvar: Any, truth_var: Hashable, target: Any, shared: Mapping[str, Any]
    ) -> Self:
        """The call of a public function, from its first arguments and its `shared` options."""
        return cls(frame, xvar, Request(truth_var, target, **column_options(shared)), shared)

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

    @property
    def settings(self) -> dict[str, Any]:
        """The fields of a sample that the options set, where they are given."""
        shared, settings = self.shared, dict[str, Any]()
        if shared.get("level") is not None:
            settings["level"] = options.probability("level", shared["level"], 0.95)
        if shared.get("interval") is not None:
            settings["interval"] = options.one_of("interval", shared["interval"], INTERVALS)
        if any(shared.get(name) is not None for name in COSTS):
            settings["costs"] = _costs(shared)
        return settings

    def adjusted(self, sample: Any) -> Any:
        """A sample of any kind of truth, under the options that come after sorting."""
        sample, prevalence = with_settings(sample, **self.settings), self.shared.get("prevalence")
        return sample if prevalence is None else at_prevalence(sample, prevalence)

    def read_scores(self, **more: Any) -> list[ScoreRows]:
        """Each score, on the rows that have them all. `more` is as for `read_rows`."""
        scores = self.scores
        return self.read_columns(scores, directions_of(self.shared["direction"], scores), **more)

    def read_columns(
        self, scores: Scores, directions: Mapping[Hashable, Direction], **more: Any
    ) -> list[ScoreRows]:
        """Like `read_scores`, of any columns. An engine counts them, if counts will do."""
        lazy, columns = as_lazy(self.frame), list(dict.fromkeys(scores.values()))
        if lazy is None or more or self.keeps_rows:
            rows = self.read_rows(columns, **more)
            return [ScoreRows(name, scores[name], directions[name], rows) for name in scores]
        found: list[ScoreRows] = []
        for name, column in scores.items():
            others = [other for other in columns if other != column]
            rows = count_rows(
                lazy, column, self.request, directions[name], others, warn_of_gaps=not found
            )
            found.append(ScoreRows(name, column, directions[name], self._kept(rows)))
        return found

    def read_rows(self, columns: Sequence[Hashable], **more: Any) -> Rows:
        """The rows that have all these scores, from a frame in memory."""
        return self._kept(read_rows(self.frame, columns, self.request, **more))

    def refuse(self, names: Sequence[str], reason: str) -> None:
        """Raise if any of these options is given; `reason` follows its name."""
        for name in names:
            if self.shared.get(name) is not None:
                raise ValueError(f"{name}= {reason}")

    def _kept(self, rows: Rows) -> Rows:
        if rows.by is None or not self.without:
            return rows
        is_unwanted = np.array([*(label in self.without for label in rows.by.levels), False])
        skip = is_unwanted[rows.by.codes]
        return replace(rows, skip=skip if rows.skip is None else skip | rows.skip)


def _costs(shared: Mapping[str, Any]) -> Costs:
    """The costs of the two errors, each a number or the name of its column."""
    if any(shared.get(name) is None for name in COSTS):
        raise ValueError("Give cost_fp= and cost_fn= together. Either of them may be 0.")
    costs = [float(shared[n]) if isinstance(shared[n], Number) else str(shared[n]) for n in COSTS]
    for name, cost in zip(COSTS, costs, strict=True):
        if isinstance(cost, float) and not 0 <= cost < inf:
            raise ValueError(f"{name} is {cost:g}, but costs must be finite and not negative.")
    if costs == [0, 0]:
        raise ValueError("cost_fp and cost_fn cannot both be 0.")
    return Costs(*costs)
