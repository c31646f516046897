"""The results of one score: against two classes, against amounts, or shown in several classes."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan
from typing import Any, Literal, Self

from wvplots_py.counts.names import Names
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.pairs import one_against_rest
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.gain import Gains, amount_gains
from wvplots_py.inference.probabilities import holds_probabilities
from wvplots_py.metrics.metric import Metric
from wvplots_py.metrics.thresholds.chosen import was_chosen_on
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep


@dataclass(frozen=True, eq=False, kw_only=True)
class BinaryResult(Result):
    """A score against two classes."""

    kind, headline = "binary", "auc"

    sample: Sweep
    #: Whether its `classes` go by their roles, since the models' labels for them differ.
    by_role: bool = False

    @property
    def has_curve(self) -> bool:
        return self.sample.has_both_classes

    @property
    def sweep(self) -> Sweep:
        return self.sample

    @property
    def classes(self) -> Mapping[Hashable, Tally]:
        names = Names() if self.by_role else self.names
        classes = [(names.negative, self.sample.negative), (names.positive, self.sample.positive)]
        return dict(reversed(classes) if names.positive_first else classes)

    @cached_property
    def points(self) -> tuple[OperatingPoint, ...]:
        return tuple(map(self._point, self.thresholds))

    def _point(self, threshold: Any) -> OperatingPoint:
        """On the rows that it was chosen on, a point keeps its rule."""
        point = self.sample.at(threshold)
        is_chosen = was_chosen_on(self.sample, threshold)
        return replace(point, rule=threshold.rule) if is_chosen else point

    def can_have(self, metric: Metric) -> bool:
        return (
            ("threshold" not in metric.needs or self.has_thresholds)
            and ("costs" not in metric.needs or self.sample.costs is not None)
            and ("probabilities" not in metric.needs or holds_probabilities(self.sample))
        )


class BinaryLabelsResult(BinaryResult):
    """Predicted labels against two classes: a score of two grades, cut between them."""

    headline = "accuracy"

    def can_have(self, metric: Metric) -> bool:
        return "threshold" in metric.needs and super().can_have(metric)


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

    def parts(self, which: Literal["segments", "folds"]) -> dict[Hashable, Self]:
        amounts, parts = getattr(self.amounts, which), super().parts(which)
        return {label: replace(part, amounts=amounts[label]) for label, part in parts.items()}


class AmountsResult(Result):
    """A score against amounts. Its `sample` is an `AmountSweep`."""

    kind, headline = "amounts", "relative_gini"

    def can_have(self, metric: Metric) -> bool:
        return "predictions" not in metric.needs or self.sample.holds_predictions

    @property
    def has_curve(self) -> bool:
        return self.sample.has_gains

    @cached_property
    def gains(self) -> Gains | None:
        return amount_gains(self.sample) if self.has_curve else None


class GroupsResult(Result):
    """One score within each of any number of classes but two. Its `sample` is a `Tallies`."""

    kind = "groups"

    @property
    def level(self) -> float:
        """It has no intervals."""
        return nan

    @property
    def classes(self) -> Mapping[Hashable, Tally]:
        return self.sample.classes

    @cached_property
    def class_aucs(self) -> dict[Hashable, float]:
        present = {label: self.classes[label] for label in self.sample.present}
        if len(present) < 2:
            return {}
        aucs = one_against_rest(list(present.values()))
        if self.direction == "lower":
            aucs = [1 - auc for auc in aucs]
        return dict(zip(present, aucs, strict=True))
