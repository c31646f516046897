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
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.evaluation.sweeps import ScoreRows, Tallies, tallies_of, with_settings
from wvplots_py.evaluation.thresholds import at_thresholds
from wvplots_py.inputs.labels import Labels


@dataclass(frozen=True, eq=False)
class OneVsRest:
    """The scores of one model, which are sorted only when a curve is asked for."""

    model: Hashable
    #: Each is named for its class.
    scores: list[ScoreRows]
    #: The classes that have usable rows.
    present: list[Hashable]
    #: What ``threshold=`` asks for, for each class that has any.
    thresholds: Mapping[Hashable, Any]
    #: As in `Call`.
    settings: Mapping[str, Any]
    paired: bool

    @property
    def labels(self) -> list[Hashable]:
        """The classes that have a score."""
        return [score.name for score in self.scores]

    @cached_property
    def evaluation(self) -> Evaluation:
        """The results of two classes, with each class that has rows in the place of a model."""
        judged = [score for score in self.scores if score.name in self.present]
        wholes = in_parallel(self._against_rest, judged, rows=len(judged[0].rows.truth.codes))
        return at_thresholds(wholes, self.thresholds, is_list=True)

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
        parts = {
            label: replace(whole, segments={}) if segment is None else whole.segments[segment]
            for label, whole in self._by_true_class.items()
        }
        areas = [
            parts[own].only([own, other]).sweep(own).auc
            for own, other in permutations(parts, 2)
            if {own, other} <= {*parts[own].present}
        ]
        return fmean(areas) if areas else nan

    @cached_property
    def _by_true_class(self) -> dict[Hashable, Tallies]:
        return {score.name: tallies_of(score, score.rows.truth) for score in self.scores}

    def _against_rest(self, score: ScoreRows) -> Result:
        truth, label = score.rows.truth, score.name
        is_own = truth.codes == truth.levels.index(label)
        rest = [level for level in truth.levels if level != label]
        levels = [rest[0] if len(rest) == 1 else f"not {label}", label]
        two = Labels(truth.name, is_own.view(np.int8), levels)
        sweep = tallies_of(score, two, paired=self.paired).sweep(label)
        return BinaryResult(model=label, sample=with_settings(sweep, **self.settings))
