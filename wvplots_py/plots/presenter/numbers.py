"""The numbers that a figure states, kept as estimates until they are drawn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wvplots_py import formats
from wvplots_py.canvas.facts import MAIN, USUAL, Fact
from wvplots_py.evaluation.class_results import ClassScoresResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.entries import known_metrics
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Unit

#: What every figure states, unless ``annotate=`` says otherwise.
_USUAL_METRIC = {"binary": "auc", "classes": "macro_auc", "amounts": "relative_gini"}
Find = Callable[[Result], Estimate]


class Number(NamedTuple):
    """An estimate with its name, and how long it stays when room runs out."""

    name: str
    estimate: Estimate
    unit: Unit = "number"
    priority: int = USUAL
    #: Its name where there is little room.
    short: str = ""
    #: The metric that it is an estimate of, if it is one of the registry's.
    metric: Metric | None = None

    def fact(self, level: str = "") -> Fact:
        """The number in words. `level` is that of its interval, such as "95% CI"."""
        if math.isnan(self.estimate.value):
            return Fact("–", self.name, "", self.priority, self.short)
        value, interval = formats.parts(self.estimate, self.unit)
        return Fact(value, self.name, interval, self.priority, self.short, level)

    def without_interval(self) -> "Number":
        return self._replace(estimate=Estimate(self.estimate.value))


def number_of(metric: Metric, estimate: Estimate, priority: int = USUAL) -> Number:
    """An estimate under its metric's name, and in its unit."""
    return Number(metric.words, estimate, metric.unit, priority, metric.short, metric)


def p_fact(p: float, name: str = "p") -> Fact:
    """A p value, for a subtitle or a column."""
    return Fact(formats.p_value(p), name, short="p")


@dataclass
class StatedMetrics:
    """Which metrics a figure states: those that the user asked for, or else the plot's own."""

    #: What ``annotate=`` lists, if it was given.
    asked: list[Metric] | None
    #: The plot's own metrics at a threshold.
    rates: Sequence[str]
    #: Its own metrics that come before the AUC, and after it, each with the way to estimate it.
    leading: dict[str, Find] = field(default_factory=dict)
    trailing: dict[str, Find] = field(default_factory=dict)

    @classmethod
    def of(
        cls, annotate: Any, evaluation: Evaluation, rates: Sequence[str] | None
    ) -> "StatedMetrics":
        """Check the option `annotate` against what the `evaluation` can give."""
        if annotate is None or (isinstance(annotate, list | tuple) and not annotate):
            return cls(None if annotate is None else [], rates or ())
        if evaluation.kind == "groups":
            raise ValueError("annotate= needs two classes. Set one apart with truth_target=.")
        known, names = known_metrics(evaluation), options.several("annotate", annotate)
        asked = [known[options.one_of("annotate", name, tuple(known))] for name in names]
        has_threshold = any(one.thresholds for whole in evaluation.pooled for one in whole.curves)
        for metric in asked:
            if "baseline" in metric.needs:
                raise ValueError(
                    f"annotate= cannot state {metric.name!r}, which compares a segment with a "
                    "baseline. Give it to SegmentPlot or metrics_table as metrics=."
                )
            if "threshold" in metric.needs and not has_threshold:
                raise ValueError(f"annotate= names {metric.name!r}, which needs threshold=.")
        return cls(asked, rates or ())

    def numbers(self, result: Result) -> list[Number]:
        """The metrics of a result that need no threshold."""
        wanted = self._wanted(result).items()
        return [number_of(one, self._estimate(result, one.name), rank) for one, rank in wanted]

    def at_threshold(self, result: Result, at: int) -> list[Number]:
        """The metrics of a result at one of its thresholds, by its position."""
        if self.asked is not None:
            asked = [metric for metric in self.asked if "threshold" in metric.needs]
            return [number_of(one, result.estimate(one.name, at=at), MAIN) for one in asked]
        if result.points:
            costs = ["cost"] if result.sweep.costs is not None and self.rates else []
            names = dict.fromkeys([*self.rates, *costs])
            return [number_of(registry.metric(n), result.estimate(n, at=at)) for n in names]
        if result.gains is None or not self.rates:
            return []
        shares = zip(("taken", "found"), result.gains.point_at(result.cutoffs[at]), strict=True)
        return [Number(name, Estimate(share), "share") for name, share in shares]

    def _estimate(self, result: Result, name: str) -> Estimate:
        if name == "macro_auc" and self.asked is None and isinstance(result, ClassScoresResult):
            return Estimate(result.mean_auc())  # its interval would double the plot's time
        find = self.leading.get(name) or self.trailing.get(name)
        return find(result) if find else result.estimate(name)

    def _wanted(self, result: Result) -> dict[Metric, int]:
        """Each metric to state for this kind of result, with its priority."""
        if result.kind == "groups":
            return {}
        if self.asked is not None:
            mine = [metric for metric in self.asked if metric.truth == result.kind]
            return {metric: MAIN for metric in mine if "threshold" not in metric.needs}
        known, usual = registry.metrics(result.kind), _USUAL_METRIC[result.kind]
        if not result.can_have(known[usual]):  # predicted labels
            usual = "accuracy"
        if result.kind == "amounts":  # a lift plot has its own estimate of their lift
            known = registry.metrics() | known
        names = [name for name in (*self.leading, usual, *self.trailing) if name in known]
        return {known[name]: MAIN if name in (names[0], usual) else USUAL for name in names}
