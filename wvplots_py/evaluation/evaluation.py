"""What every classifier plot, table and report starts from."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from wvplots_py.counts.names import Names
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.pairs import one_against_rest
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.gain import Gains
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics import comparisons
from wvplots_py.metrics.comparisons import Comparison
from wvplots_py.metrics.estimates import estimate
from wvplots_py.sweep.sweep import Sweep


@dataclass(frozen=True, eq=False)
class Result:
    """One score on one segment, or on all rows.

    The truth usually has two classes, and then there is a `sweep`. Density and histogram plots also
    take any other number of `classes`, and gain plots take amounts.
    """

    model: Hashable
    segment: Hashable  #: None for all rows
    names: Names
    direction: Direction
    n: int
    #: The scores of each class, in the truth column's own order.
    classes: Mapping[Hashable, Tally] = field(default_factory=dict)
    binary: Sweep | None = None
    gains: Gains | None = None  #: for amounts or costs
    #: False for a segment or fold that lacks a class, or any amount to find.
    has_curve: bool = False
    folds: tuple["Result", ...] = ()
    #: The score's threshold, as a number or a grade.
    threshold: Any = None
    _estimates: dict[str, Estimate] = field(default_factory=dict, init=False)

    @property
    def sweep(self) -> Sweep:
        if self.binary is None:
            raise ValueError(f"This needs two classes of {self.names.truth!r}.")
        return self.binary

    @property
    def averaged(self) -> list["Result"]:
        """What its curve is the mean of: the folds that have one, or else itself."""
        return [fold for fold in self.folds if fold.has_curve] or [self]

    @property
    def cutoff(self) -> Any:
        """Where the threshold lies on the score axis, or None."""
        if self.threshold is None:
            return None
        # Where an engine counted buckets, the point's threshold has moved to an edge of one.
        return self.names.value(self.threshold if self.point is None else self.point)

    @cached_property
    def point(self) -> OperatingPoint | None:
        """The counts at the threshold, if there is one."""
        if self.binary is None or self.threshold is None:
            return None
        return self.binary.at(self.threshold)

    @cached_property
    def class_aucs(self) -> dict[Hashable, float]:
        """Each class's AUC against the rest, when there are more than two."""
        present = {label: tally for label, tally in self.classes.items() if len(tally)}
        if self.binary is not None or len(present) < 2:
            return {}
        aucs = one_against_rest(list(present.values()))
        if self.direction == "lower":
            aucs = [1 - auc for auc in aucs]
        return dict(zip(present, aucs, strict=True))

    def estimate(self, metric: str, baseline: "Result | None" = None) -> Estimate:
        """Any metric of `metrics_table`, with its interval."""
        if baseline is not None:
            return estimate(self.sweep, metric, baseline=baseline.sweep)
        if metric not in self._estimates:
            self._estimates[metric] = estimate(self.sweep, metric, threshold=self.threshold)
        return self._estimates[metric]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The result of each score on each segment."""

    #: By (score, segment), where the segment None is all rows.
    results: Mapping[tuple[Hashable, Hashable], Result]
    n_missing: int
    #: Whether the caller gave a list or mapping of scores, even of one.
    is_list: bool
    #: Whether all scores judge the same rows against the same positive class.
    same_rows: bool = True
    #: Whether the scores are named for classes, each of which is set against the rest.
    one_vs_rest: bool = False
    #: The scores whose threshold was chosen on the rows that now judge it.
    chosen_here: frozenset[Hashable] = frozenset()

    @cached_property
    def models(self) -> list[Hashable]:
        """The names of the scores."""
        return list(dict.fromkeys(model for model, _ in self.results))

    @cached_property
    def segments(self) -> list[Hashable]:
        """The labels of the segments; none without ``by=``."""
        return list(dict.fromkeys(label for _, label in self.results if label is not None))

    @property
    def pooled(self) -> list[Result]:
        """Each score's result on all rows."""
        return [self.results[model, None] for model in self.models]

    @property
    def first(self) -> Result:
        """The first score's result on all rows."""
        return self.results[self.models[0], None]

    @property
    def class_labels(self) -> list[Hashable]:
        """The keys of every result's `classes`. Of two, the positive one is the second."""
        classes, sweep = self.first.classes, self.first.binary
        if sweep is None:
            return list(classes)
        return sorted(classes, key=lambda label: classes[label] is sweep.positive)

    @cached_property
    def shown(self) -> list[Result]:
        """What a figure or table shows: the segments' results, or else those of all rows."""
        keys = product(self.segments or [None], self.models)
        return [
            self.results[model, label] for label, model in keys if (model, label) in self.results
        ]

    def require_curve(self) -> None:
        """Raise unless something that is shown has a curve."""
        if not any(result.has_curve for result in self.shown):
            by = self.first.names.by
            raise ValueError(f"No segment of {by!r} has both classes, so there is no curve.")

    def compare(self, first: Result, second: Result, nrep: int | None = None) -> Comparison:
        """Test the difference of two AUCs: by DeLong's variance, or that of `nrep` resamples."""
        sweeps = first.sweep, second.sweep
        if nrep is not None:
            return comparisons.compare_resampled(*sweeps, nrep, paired=self.same_rows)
        test = comparisons.compare_paired if self.same_rows else comparisons.compare_unpaired
        return test(*sweeps)
