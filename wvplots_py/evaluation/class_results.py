"""The results of a model of several classes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import nan
from statistics import fmean
from typing import ClassVar

from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import Direction
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.kinds.one_vs_rest import OneVsRest
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric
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

    kind, headline = "classes", "accuracy"
    #: Only its curves are averaged over folds.
    folds: ClassVar = ()

    #: Whether it will be compared with another model, row by row.
    paired: bool = False
    _calls: dict[Hashable, Result] = field(default_factory=dict, init=False)

    @property
    def absent(self) -> list[Hashable]:
        """The classes that have a score, or are called, but have no rows."""
        return self.sample.absent

    @property
    def unscored(self) -> list[Hashable]:
        """The classes that have rows but no score, where others have one."""
        return self.sample.unscored

    @property
    def curves(self) -> tuple[Result, ...]:
        return ()

    def can_have(self, metric: Metric) -> bool:
        """Whether it has what a metric needs. One of two classes sets each against the rest."""
        if metric.truth == "binary":
            is_rate = metric.needs == ("threshold",)
            return is_rate or any(curve.can_have(metric) for curve in self.curves)
        if "probabilities" in metric.needs:
            return self.sample.holds_probabilities
        return "scores" not in metric.needs or bool(self.sample.scores)

    def source(self, metric: Metric, label: Hashable) -> Result | None:
        """A class's rates are those of its calls, unless its own score was given a threshold."""
        if label is None:
            return self
        if metric.needs == ("threshold",) and not self.has_thresholds:
            return self.calls_of(label)
        return next((curve for curve in self.curves if curve.label == label), None)

    @cached_property
    def called(self) -> Result:
        """The called class's probability, as a score of whether the call is right."""
        sweep = confidence_sweep(self.sample, keep_rows=self.paired)
        return BinaryResult(model=self.model, sample=sweep, segment=self.segment)

    def calls_of(self, label: Hashable) -> Result:
        """The calls of one class against the rest, for its recall, precision and other rates."""
        if label not in self._calls:
            sweep = call_sweep(self.sample, label, keep_rows=self.paired)
            self._calls[label] = BinaryResult(
                model=self.model, sample=sweep, segment=self.segment, label=label, thresholds=(1,)
            )
        return self._calls[label]


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassScoresResult(ClassesResult):
    """A score for each class, against several classes."""

    headline = "macro_auc"

    one_vs_rest: OneVsRest

    @property
    def direction(self) -> Direction:
        """That of the first class's score."""
        return self.one_vs_rest.scores[0].direction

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


class CountedResult(ClassScoresResult):
    """A score for each class, counted by an engine one at a time.

    Its `sample` is only the first class's sweep, so it has nothing that needs the rows.
    """

    @property
    def names(self) -> Names:
        return replace(self.one_vs_rest.scores[0].names, score=str(self.model))

    @property
    def absent(self) -> list[Hashable]:
        scored, present = self.one_vs_rest.labels, self.one_vs_rest.present
        return [label for label in scored if label not in present]

    @property
    def unscored(self) -> list[Hashable]:
        scored, present = self.one_vs_rest.labels, self.one_vs_rest.present
        return [label for label in present if label not in scored]

    def can_have(self, metric: Metric) -> bool:
        return metric.name in self._means

    def estimate(self, metric: str, baseline: Result | None = None, *, at: int = 0) -> Estimate:
        if metric not in self._means:
            raise TypeError(NEEDS_ROWS)
        return Estimate(self._means[metric]())

    @property
    def called(self) -> Result:
        raise TypeError(NEEDS_ROWS)

    @property
    def _means(self) -> dict[str, Callable[[], float]]:
        """The means of AUCs need only counts, though their intervals would need the rows."""
        return {
            "macro_auc": self.mean_auc,
            "weighted_auc": partial(self.mean_auc, weighted=True),
            "hand_till_auc": partial(self.one_vs_rest.hand_till, self.segment),
        }
