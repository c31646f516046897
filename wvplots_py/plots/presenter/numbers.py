"""The numbers that a figure states, kept as estimates until they are drawn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wvplots_py import formats
from wvplots_py.canvas.facts import ASIDE, MAIN, USUAL, Fact
from wvplots_py.counts.operating_point import COUNTS, METRICS, RATIOS
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.formats import Unit
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.plots.presenter import captions

__all__ = ["ASIDE", "MAIN", "USUAL", "Annotation", "Number", "number_of", "p_fact"]

Find = Callable[[Result], Estimate]


class Number(NamedTuple):
    """An estimate with its name, and how long it stays when room runs out."""

    name: str
    estimate: Estimate
    unit: Unit = "number"
    priority: int = USUAL
    #: Its name where there is little room.
    short: str = ""

    def fact(self, level: str = "") -> Fact:
        """The number in words. `level` is that of its interval, such as "95% CI"."""
        if math.isnan(self.estimate.value):
            return Fact("–", self.name, "", self.priority, self.short)
        value, interval = formats.parts(self.estimate, self.unit)
        return Fact(value, self.name, interval, self.priority, self.short, level)

    def without_interval(self) -> "Number":
        return self._replace(estimate=Estimate(self.estimate.value))


def number_of(metric: str, estimate: Estimate, priority: int = USUAL) -> Number:
    """An estimate under its metric's name, and in its unit."""
    unit: Unit = "number"
    if metric in ("slope", "observed_expected", "top_decile_lift", "enrichment", *RATIOS):
        unit = "ratio"
    elif metric in COUNTS:
        unit = "count"
    elif metric in METRICS and metric not in ("f1", "mcc", "youden"):
        unit = "share"
    name, short = captions.metric_words(metric), captions.abbreviation(metric)
    return Number(name, estimate, unit, priority, short)


def p_fact(p: float, name: str = "p") -> Fact:
    """A p value, for a subtitle or a column."""
    return Fact(formats.p_value(p), name, short="p")


@dataclass
class Annotation:
    """Which metrics a figure states: those that the user asked for, or else the plot's own."""

    #: What ``annotate=`` lists, if it was given.
    asked: list[str] | None
    #: The plot's own metrics at a threshold.
    rates: Sequence[str]
    #: False if the plot itself shows all about its thresholds.
    labels_marks: bool
    #: Its own metrics that come before the AUC, and after it, each with the way to estimate it.
    leading: dict[str, Find] = field(default_factory=dict)
    trailing: dict[str, Find] = field(default_factory=dict)

    @classmethod
    def of(cls, annotate: Any, evaluation: Evaluation, rates: Sequence[str] | None) -> "Annotation":
        """Check the option `annotate` against what the `evaluation` can give."""
        names = [annotate] if isinstance(annotate, str) else annotate
        if names is not None and len(names):
            names = options.several("annotate", names)
        return cls(names, rates or (), rates is not None)

    def numbers(self, result: Result) -> list[Number]:
        """The metrics of a result that need no threshold."""
        own = self.leading | self.trailing
        if result.kind == "classes":
            return [Number("mean AUC", Estimate(result.mean_auc()), priority=MAIN)]  # type: ignore[attr-defined]
        if self.asked is not None:
            wanted = {name: MAIN for name in self.asked if name not in METRICS}
        else:
            usual = ["auc"] if result.kind == "binary" else []
            wanted = dict.fromkeys(self.leading, USUAL) | dict.fromkeys(
                [*self.leading][:1] + usual, MAIN
            )
            wanted |= {name: USUAL for name in self.trailing if name not in wanted}
        return [
            number_of(name, own[name](result) if name in own else result.estimate(name), priority)
            for name, priority in wanted.items()
        ]

    def at_threshold(self, result: Result, at: int) -> list[Number]:
        """The metrics of a result at one of its thresholds, by its position."""
        if self.asked is not None:
            asked = [name for name in self.asked if name in METRICS]
            return [number_of(name, result.estimate(name, at=at), MAIN) for name in asked]
        if result.points:
            return [number_of(name, result.estimate(name, at=at)) for name in self.rates]
        if result.gains is None or not self.rates:
            return []
        taken, found = result.gains.point_at(result.cutoffs[at])
        return [
            Number("taken", Estimate(taken), "share"),
            Number("found", Estimate(found), "share"),
        ]
