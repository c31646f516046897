"""What every classifier plot, table and report starts from."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Literal, Self

from wvplots_py.counts.names import Names
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.gain import Gains
from wvplots_py.inference.differences import Difference
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.stand_in import StandIn
from wvplots_py.metrics import registry
from wvplots_py.metrics.estimates import Relation, difference, estimate
from wvplots_py.metrics.metric import Metric
from wvplots_py.metrics.ranking import comparisons
from wvplots_py.metrics.ranking.comparisons import Comparison
from wvplots_py.sweep.sweep import Sweep

#: Two classes; several, with a score for each or a predicted label; amounts; or one score that is
#: only shown within each of any number of classes.
Kind = Literal["binary", "classes", "amounts", "groups"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """One model on one segment, or on all rows.

    Each kind of truth has its own subclass, in `results` or `class_results`.
    """

    kind: ClassVar[Kind]
    #: The metric that sums it up.
    headline: ClassVar[str]

    model: Hashable
    #: What its metrics are computed from, with a sample of its own for each segment and fold.
    sample: Any
    segment: Hashable = None  #: None for all rows
    #: The class that it sets against the rest, if it is one of a model's `curves`.
    label: Hashable = None
    #: Which rows it judges. Sweeps that were made apart each have their own name here.
    data_set: Hashable = None
    #: Each is a number, a grade, or an `OperatingPoint` that remembers how it was chosen.
    thresholds: tuple[Any, ...] = ()
    _estimates: dict[Any, Estimate] = field(default_factory=dict, init=False)

    @property
    def names(self) -> Names:
        return self.sample.names

    @property
    def direction(self) -> Direction:
        return self.sample.direction

    @property
    def n(self) -> int:
        return self.sample.n

    @property
    def n_missing(self) -> int:
        """The rows that were left out for a missing value. A segment has none of its own."""
        return self.sample.n_missing

    @property
    def level(self) -> float:
        """The confidence level of its intervals."""
        return self.sample.level

    @property
    def has_curve(self) -> bool:
        """False for a segment or fold that lacks a class, or any amount to find."""
        return False

    @property
    def curves(self) -> tuple["Result", ...]:
        """What is drawn as a curve each: itself, or each of several classes against the rest."""
        return (self,)

    @property
    def sweep(self) -> Sweep:
        """The sweep of a truth of two classes."""
        raise ValueError(f"This needs two classes of {self.names.truth!r}.")

    @property
    def classes(self) -> Mapping[Hashable, Tally]:
        """The score's values within each class, in the truth column's own order."""
        return {}

    @property
    def class_aucs(self) -> dict[Hashable, float]:
        """Each class's AUC against the rest, when one score is shown in more than two."""
        return {}

    @property
    def gains(self) -> Gains | None:
        """The gain curves of amounts or against costs, which no sweep holds."""
        return None

    @property
    def points(self) -> tuple[OperatingPoint, ...]:
        """The counts of two classes at each of the `thresholds`."""
        return ()

    @property
    def has_thresholds(self) -> bool:
        """Whether any threshold was set for it, or for any of its `curves`."""
        return bool(self.thresholds)

    @property
    def cutoffs(self) -> tuple[Any, ...]:
        """Where each of the `thresholds` lies on the score axis."""
        # Where an engine counted buckets, a point's threshold has moved to an edge of one.
        return tuple(map(self.names.value, self.points or self.thresholds))

    def with_thresholds(self, *thresholds: Any) -> Self:
        """The same result at other thresholds, or at none."""
        return replace(self, thresholds=thresholds)

    def parts(self, which: Literal["segments", "folds"]) -> dict[Hashable, Self]:
        """The same result on the rows of each segment, or of each fold."""
        samples = getattr(self.sample, which)
        return {label: replace(self, sample=part) for label, part in samples.items()}

    @cached_property
    def folds(self) -> tuple[Self, ...]:
        return tuple(self.parts("folds").values())

    @property
    def averaged(self) -> list[Self]:
        """What its ROC or gain curve is the mean of."""
        return self.averaged_for("relative_gini")

    def averaged_for(self, metric: str) -> list[Self]:
        """The folds that a metric is the mean over, or else itself, where it pools them."""
        usable = registry.metric(metric, self.sample.kind).folds(self.sample) if self.folds else []
        return [fold for fold in self.folds if fold.sample in usable and fold.has_curve] or [self]

    def can_have(self, metric: Metric) -> bool:
        """Whether it has what a metric needs, other than a baseline."""
        return False

    def source(self, metric: Metric, label: Hashable) -> "Result | None":
        """The result that has a metric of one class, or with no `label` of the whole model."""
        return self

    def estimate(self, metric: str, baseline: "Result | None" = None, *, at: int = 0) -> Estimate:
        """Any metric with its interval; `at` is the position of a threshold, if it needs one."""
        key = metric, at, baseline
        if key not in self._estimates:
            other = None if baseline is None else baseline.sample
            found = estimate(self.sample, metric, threshold=self._threshold(at), baseline=other)
            self._estimates[key] = found
        return self._estimates[key]

    def _threshold(self, at: int) -> Any:
        return self.thresholds[at] if self.thresholds else None


@dataclass(frozen=True, eq=False)
class Evaluation(StandIn):
    """The result of each model on each segment. All are of one kind."""

    #: By (model, segment), where the segment None is all rows.
    results: Mapping[tuple[Hashable, Hashable], Result]
    #: Whether the caller gave a list or mapping of models, even of one.
    is_list: bool
    #: The scores with a threshold that was chosen on the rows that now judge it.
    chosen_here: frozenset[Hashable] = frozenset()
    #: Whether a table must say each row's threshold: they were listed, or the costs chose them.
    names_thresholds: bool = False

    @classmethod
    def of(cls, wholes: Iterable[Result], is_list: bool) -> Self:
        """From each model's result on all rows, to which it adds those of the segments."""
        results: dict[tuple[Hashable, Hashable], Result] = {}
        for whole in wholes:
            results[whole.model, None] = whole
            for segment, part in whole.parts("segments").items():
                results[whole.model, segment] = replace(part, segment=segment)
        return cls(results, is_list)

    @property
    def kind(self) -> Kind:
        return self.first.kind

    @cached_property
    def same_rows(self) -> bool:
        """Whether all models judge the same rows, as sweeps that were made apart may not."""
        return len({whole.data_set for whole in self.wholes}) == 1

    @property
    def n_missing(self) -> int:
        """The rows that were left out for a missing value, over all data sets."""
        return sum({whole.data_set: whole.n_missing for whole in self.wholes}.values())

    @cached_property
    def models(self) -> list[Hashable]:
        """The names of the scores."""
        return list(dict.fromkeys(model for model, _ in self.results))

    @cached_property
    def segments(self) -> list[Hashable]:
        """The labels of the segments; none without ``by=``."""
        return list(dict.fromkeys(label for _, label in self.results if label is not None))

    @property
    def wholes(self) -> list[Result]:
        """Each score's result on all rows."""
        return [self.results[model, None] for model in self.models]

    @property
    def first(self) -> Result:
        """The first score's result on all rows."""
        return self.results[self.models[0], None]

    @property
    def class_labels(self) -> list[Hashable]:
        """The keys of every result's `classes`. Of two, the positive one is the second."""
        classes = self.first.classes
        if self.kind != "binary":
            return list(classes)
        return sorted(classes, key=lambda label: classes[label] is self.first.sweep.positive)

    @cached_property
    def shown(self) -> list[Result]:
        """What a figure or table shows: the segments' results, or else those of all rows."""
        keys = product(self.segments or [None], self.models)
        return [
            self.results[model, label] for label, model in keys if (model, label) in self.results
        ]

    def whole_of(self, result: Result) -> Result:
        """The same model's result on all rows, and for the same class if `result` has one."""
        whole = self.results[result.model, None]
        if result.label is None:
            return whole
        return next(curve for curve in whole.curves if curve.label == result.label)

    def require_curve(self) -> None:
        """Raise unless something that is shown has a curve."""
        if not any(result.has_curve for result in self.shown):
            by = self.first.names.by
            raise ValueError(f"No segment of {by!r} has both classes, so there is no curve.")

    def difference(self, first: Result, second: Result, metric: str, at: int = 0) -> Difference:
        """A metric of `first` less that of `second`: two models in a segment, or two segments.

        Total costs over unequal numbers of rows differ for that alone, and so get no test.
        """
        relation: Relation = "paired" if first.segment == second.segment else "segments"
        if first.data_set != second.data_set:
            relation = "apart"
        thresholds = first._threshold(at), second._threshold(at)
        found = difference(first.sample, second.sample, metric, relation, thresholds=thresholds)
        if "costs" in registry.metric(metric, first.sample.kind).needs:
            sizes = [sum(tally.total for tally in r.sample.tallies) for r in (first, second)]
            if not math.isclose(*sizes):
                return Difference(found.value)
        return found

    def compare(self, first: Result, second: Result, nrep: int | None = None) -> Comparison:
        """The `difference` of two AUCs as a `Comparison`, or its test by `nrep` resamples."""
        sweeps = first.sweep, second.sweep
        if nrep is not None:
            return comparisons.compare_resampled(*sweeps, nrep, paired=self.same_rows)
        return comparisons.comparison(*sweeps, self.difference(first, second, "auc"))
