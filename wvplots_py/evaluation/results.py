"""The results of one score: against two classes, against amounts, or shown in several classes."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import nan
from typing import Any, Self

from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.pairs import one_against_rest
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.gain import Gains, amount_gains
from wvplots_py.inference.probabilities import holds_probabilities
from wvplots_py.metrics.metric import Metric, Need
from wvplots_py.metrics.thresholds.chosen import was_chosen_on
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep


@dataclass(frozen=True, eq=False, kw_only=True)
class BinaryResult(Result):
    """A score against two classes."""

    kind = "binary"

    sample: Sweep
    tallies: Mapping[Hashable, Tally]

    @classmethod
    def of(cls, result: Result, **more: Any) -> Self:
        """A result of two classes as one of a subclass, which may have `more` fields."""
        own = {field.name: getattr(result, field.name) for field in fields(result) if field.init}
        return cls(**own | more)

    @property
    def has_curve(self) -> bool:
        return self.sample.has_both_classes

    @property
    def sweep(self) -> Sweep:
        return self.sample

    @property
    def classes(self) -> Mapping[Hashable, Tally]:
        return self.tallies

    @cached_property
    def points(self) -> tuple[OperatingPoint, ...]:
        return tuple(map(self._point, self.thresholds))

    def _point(self, threshold: Any) -> OperatingPoint:
        """On the rows that it was chosen on, a point keeps its rule."""
        point = self.sample.at(threshold)
        is_chosen = was_chosen_on(self.sample, threshold)
        return replace(point, rule=threshold.rule) if is_chosen else point

    def _has(self, need: Need) -> bool:
        if need == "probabilities":
            return holds_probabilities(self.sample)
        if need == "costs":
            return self.sample.costs is not None
        return need == "scores" or bool(self.thresholds)


@dataclass(frozen=True, eq=False, kw_only=True)
class BinaryLabelsResult(BinaryResult):
    """Predicted labels against two classes: a score of two grades, cut between them."""

    def can_have(self, metric: Metric) -> bool:
        return "threshold" in metric.needs and super().can_have(metric)

    def refuse(self, metric: Metric) -> None:
        if "costs" not in metric.needs:
            raise ValueError(needs_scores(metric, self.model))
        super().refuse(metric)


def needs_scores(metric: Metric, model: Hashable) -> str:
    """The message for a metric that predicted labels cannot have."""
    return (
        f"The metric {metric.name!r} needs scores, but {model!r} holds predicted labels. Pass "
        "what predict_proba gives instead."
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class BinaryGainResult(BinaryResult):
    """A score against two classes, with its gains against what each row costs to take."""

    #: The same rows, with an amount of 1 for each positive.
    amounts: AmountSweep

    @property
    def has_curve(self) -> bool:
        return self.amounts.has_gains

    @cached_property
    def gains(self) -> Gains | None:
        return amount_gains(self.amounts) if self.has_curve else None


@dataclass(frozen=True, eq=False, kw_only=True)
class AmountsResult(Result):
    """A score against amounts."""

    kind = "amounts"

    sample: AmountSweep

    def _has(self, need: Need) -> bool:
        return need != "predictions" or self.sample.holds_predictions

    @property
    def has_curve(self) -> bool:
        return self.sample.has_gains

    @cached_property
    def gains(self) -> Gains | None:
        return amount_gains(self.sample) if self.has_curve else None


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupsResult(Result):
    """One score within each of any number of classes but two, as a density plot shows it."""

    kind = "groups"

    sample: Mapping[Hashable, Tally]

    @property
    def level(self) -> float:
        """It has no intervals."""
        return nan

    @property
    def classes(self) -> Mapping[Hashable, Tally]:
        return self.sample

    @cached_property
    def class_aucs(self) -> dict[Hashable, float]:
        present = {label: tally for label, tally in self.sample.items() if len(tally)}
        if len(present) < 2:
            return {}
        aucs = one_against_rest(list(present.values()))
        if self.direction == "lower":
            aucs = [1 - auc for auc in aucs]
        return dict(zip(present, aucs, strict=True))
