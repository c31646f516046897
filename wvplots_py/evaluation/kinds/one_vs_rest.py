"""Each class's own score, judged by that class against the rest."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from math import nan
from statistics import fmean
from typing import Any

import numpy as np

from wvplots_py.arrays import in_parallel
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.kinds.binary import evaluation_of
from wvplots_py.evaluation.reading import ScoreRows
from wvplots_py.evaluation.sweeps import Tallies, sweep_of, tallies_of
from wvplots_py.inputs.labels import Labels
from wvplots_py.sweep.sweep import Sweep


@dataclass(frozen=True, eq=False)
class OneVsRest:
    """The scores of one model, which are sorted only when a curve is asked for."""

    model: Hashable
    #: Each is named for its class, which has rows.
    scores: list[ScoreRows]
    #: What ``threshold=`` asks for, for each class that has any.
    thresholds: Mapping[Hashable, Any]
    #: The options ``level`` and ``interval``.
    settings: Mapping[str, Any]
    paired: bool = False

    @cached_property
    def evaluation(self) -> Evaluation:
        """The results of two classes, with each class in the place of a model."""
        size = len(self.scores[0].rows.truth.codes)
        sweeps = in_parallel(self._sweep, self.scores, rows=size)
        columns = {score.name: score.column for score in self.scores}
        by_class = dict(zip(columns, sweeps, strict=True))
        shared = {**self.settings, "threshold": self.thresholds}
        return evaluation_of(by_class, columns, shared, is_list=True)

    def curves(self, segment: Hashable) -> tuple[Result, ...]:
        """The result of each class in a segment."""
        return tuple(
            replace(self.evaluation.results[label, segment], model=self.model, label=label)
            for label in self.evaluation.models
        )

    def hand_till(self, segment: Hashable) -> float:
        """Hand and Till's mean AUC over ordered pairs of classes, from counts alone.

        Machine Learning 45 (2001), 171-186.
        """
        areas = []
        for own, other in permutations(self.scores, 2):
            whole, pair = self._by_true_class[own.name], (own.name, other.name)
            part = whole if segment is None else whole.segments[segment]
            if set(pair) <= set(part.present):
                names = replace(own.names, positive=own.name)
                areas.append(sweep_of(part.only(pair), names, direction=own.direction).auc)
        return fmean(areas) if areas else nan

    @cached_property
    def _by_true_class(self) -> dict[Hashable, Tallies]:
        return {one.name: tallies_of(one.rows, one.column, one.rows.truth) for one in self.scores}

    def _sweep(self, score: ScoreRows) -> Sweep:
        truth, label = score.rows.truth, score.name
        is_own = truth.codes == truth.levels.index(label)
        rest = [level for level in truth.levels if level != label]
        levels = [rest[0] if len(rest) == 1 else f"not {label}", label]
        two = Labels(truth.name, is_own.view(np.int8), levels)
        return score.sweep(tallies_of(score.rows, score.column, two, paired=self.paired), label)
