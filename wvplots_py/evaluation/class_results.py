"""The results of a model of several classes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import nan
from statistics import fmean
from typing import Any

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.kinds.binary import binary_result
from wvplots_py.evaluation.kinds.one_vs_rest import OneVsRest
from wvplots_py.evaluation.results import needs_scores
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric, Need
from wvplots_py.sweep.classes import call_sweep, confidence_sweep

NEEDS_ROWS = (
    "Calling the best of several classes needs the rows themselves, and a lazy frame is never "
    "loaded whole. Collect the scores and the truth, and pass those instead."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassesResult(Result):
    """A class called for each row, against several classes. Its `sample` is a `ClassSample`.

    This is all that predicted labels give: they have no `curves`.
    """

    kind = "classes"

    #: The classes that have a score, or are called, but have no rows.
    absent: list[Hashable]
    #: The classes that have rows but no score, where others have one.
    unscored: list[Hashable]
    #: Whether it will be compared with another model, row by row.
    paired: bool = False
    _calls: dict[Hashable, Result] = field(default_factory=dict, init=False)

    @property
    def curves(self) -> tuple[Result, ...]:
        return ()

    def can_have(self, metric: Metric) -> bool:
        """Whether it has what a metric needs. One of two classes sets each against the rest."""
        if metric.truth == "classes":
            return super().can_have(metric)
        if metric.needs == ("threshold",):
            return True
        return any(curve.can_have(metric) for curve in self.curves)

    def refuse(self, metric: Metric) -> None:
        if not self.sample.scores:
            raise ValueError(needs_scores(metric, self.model))
        Result.refuse(self if metric.truth == "classes" else self.curves[0], metric)

    def _has(self, need: Need) -> bool:
        sample = self.sample
        return sample.holds_probabilities if need == "probabilities" else bool(sample.scores)

    @cached_property
    def called(self) -> Result:
        """The called class's probability, as a score of whether the call is right."""
        sweep = confidence_sweep(self._rows(), keep_rows=self.paired)
        return binary_result(self.model, self.segment, sweep)

    def calls_of(self, label: Hashable) -> Result:
        """The calls of one class against the rest, for its recall, precision and other rates."""
        if label not in self._calls:
            sweep = call_sweep(self._rows(), label, keep_rows=self.paired)
            result = binary_result(self.model, self.segment, sweep).with_thresholds(1)
            self._calls[label] = replace(result, label=label)
        return self._calls[label]

    def _rows(self) -> Any:
        """The sample without its segments, each of which has a result of its own."""
        return replace(self.sample, segments={}) if self.sample.segments else self.sample


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassScoresResult(ClassesResult):
    """A score for each class, against several classes."""

    one_vs_rest: OneVsRest

    @property
    def has_curve(self) -> bool:
        return any(curve.has_curve for curve in self.curves)

    @cached_property
    def curves(self) -> tuple[Result, ...]:
        return self.one_vs_rest.curves(self.segment)

    @property
    def has_thresholds(self) -> bool:
        return bool(self.one_vs_rest.thresholds)

    def mean_auc(self, *, weighted: bool = False) -> float:
        """The mean of the AUCs of the `curves`: plain, or `weighted` by the classes' sizes."""
        sweeps = [curve.sweep for curve in self.curves if curve.has_curve]
        sizes = [sweep.positive.total for sweep in sweeps] if weighted else None
        return fmean([sweep.auc for sweep in sweeps], sizes) if sweeps else nan


@dataclass(frozen=True, eq=False, kw_only=True)
class CountedResult(ClassScoresResult):
    """A score for each class, counted by an engine one at a time. It has no `sample`."""

    @property
    def level(self) -> float:
        return self.curves[0].level

    def can_have(self, metric: Metric) -> bool:
        if metric.truth == "classes":
            return metric.name in self._means
        return any(curve.can_have(metric) for curve in self.curves)

    def refuse(self, metric: Metric) -> None:
        Result.refuse(self if metric.truth == "classes" else self.curves[0], metric)

    def _rows(self) -> Any:
        raise TypeError(NEEDS_ROWS)

    @property
    def _means(self) -> dict[str, Callable[[], float]]:
        """The means of AUCs need only counts, though their intervals would need the rows."""
        return {
            "macro_auc": self.mean_auc,
            "weighted_auc": partial(self.mean_auc, weighted=True),
            "hand_till_auc": partial(self.one_vs_rest.hand_till, self.segment),
        }

    def _estimate(self, metric: str, at: int, baseline: Result | None) -> Estimate:
        if metric not in self._means:
            raise TypeError(NEEDS_ROWS)
        return Estimate(self._means[metric]())
