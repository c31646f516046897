"""The numbers that a figure states, and the paragraph on how they were made."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from wvplots_py import formats
from wvplots_py.canvas.facts import ASIDE, MAIN, USUAL, Fact
from wvplots_py.evaluation.class_results import ClassScoresResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output import methods
from wvplots_py.evaluation.output.entries import known_metrics
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Unit
from wvplots_py.plots.presenter import captions, words

_AUC = "The AUC is the share of positive-negative pairs in the right order, with ties as one half."


def p_fact(p: float, name: str = "p") -> Fact:
    """A p value, for a subtitle or a column."""
    return Fact(formats.p_value(p), name, short="p")


class Numbers:
    """Chooses a figure's metrics, puts estimates into words, and remembers their methods.

    The metrics are those that ``annotate=`` lists. By default they are the plot's `own`, a result's
    `headline`, and at a threshold the `rates`.
    """

    def __init__(self, evaluation: Evaluation, annotate: Any, rates: Sequence[str]) -> None:
        self.evaluation, self._rates = evaluation, rates
        self.asked = None if annotate is None else _checked(annotate, evaluation)
        #: The confidence level, such as "95%".
        self.level = captions.level(evaluation.first)
        #: The metrics that the plot is about, each with the way to estimate it.
        self.own: dict[str, Callable[[Result], Estimate]] = {}
        # These two are sets that keep their order.
        self._stated: dict[Metric, None] = {}
        self._cited: dict[tuple[str, str], None] = {}

    def fact(
        self, name: str, found: Estimate, unit: Unit = "number", priority: int = USUAL
    ) -> Fact:
        """Any estimate in words."""
        self.cite(name, found.method)
        value, interval = ("–", "") if math.isnan(found.value) else formats.parts(found, unit)
        return Fact(value, name, interval, priority, level=f"{self.level} CI")

    def state(self, metric: Metric, found: Estimate, priority: int = USUAL) -> Fact:
        """An estimate of a metric in words."""
        self._stated[metric] = None
        return self.fact(metric.words, found, metric.unit, priority)._replace(short=metric.short)

    def cite(self, what: str, method: str) -> None:
        """Say in `methods` where the intervals of something come from."""
        self._cited[what, method] = None

    def metrics(self, result: Result) -> dict[Metric, int]:
        """The metrics to state of a result that need no threshold, each with its priority."""
        if result.kind == "groups":
            return {}
        if self.asked is not None:
            mine = [metric for metric in self.asked if metric.truth == result.kind]
            return {metric: MAIN for metric in mine if "threshold" not in metric.needs}
        known, usual = registry.metrics(result.kind), result.headline
        if result.kind == "amounts":  # a lift plot has its own estimate of their lift
            known = registry.metrics() | known
        names = [name for name in (*self.own, usual) if name in known]
        return {known[name]: MAIN if name in (names[0], usual) else USUAL for name in names}

    def rates(self, result: Result) -> dict[Metric, int]:
        """The metrics to state of a result at each threshold, each with its priority."""
        if self.asked is not None:
            return {metric: MAIN for metric in self.asked if "threshold" in metric.needs}
        costs = ["cost"] if self._rates and result.sweep.costs is not None else []
        return {registry.metric(name): USUAL for name in (*self._rates, *costs)}

    def estimate(self, result: Result, metric: Metric, at: int = 0) -> Estimate:
        """A metric of a result, at the threshold in position `at` if it needs one."""
        name = metric.name
        if name == "macro_auc" and self.asked is None and isinstance(result, ClassScoresResult):
            return Estimate(result.mean_auc())  # its interval would double the plot's time
        return self.own[name](result) if name in self.own else result.estimate(name, at=at)

    def overall(self, result: Result) -> list[Fact]:
        """A result's `metrics` in words."""
        wanted = self.metrics(result).items()
        return [self.state(one, self.estimate(result, one), rank) for one, rank in wanted]

    def at_threshold(self, result: Result, at: int, *, intervals: bool = True) -> list[Fact]:
        """A result's `rates` in words, or for amounts the shares that a threshold reaches."""
        if result.points:
            wanted = self.rates(result)
            found = {metric: result.estimate(metric.name, at=at) for metric in wanted}
            return [
                self.state(metric, one if intervals else Estimate(one.value), wanted[metric])
                for metric, one in found.items()
            ]
        if result.gains is None or not self._rates or self.asked is not None:
            return []
        shares = zip(("taken", "found"), result.gains.point_at(result.cutoffs[at]), strict=True)
        return [self.fact(name, Estimate(share), "share") for name, share in shares]

    def row(self, result: Result, more: Sequence[Fact], *, with_rates: bool = True) -> list[Fact]:
        """All that is stated beside a series' name, with `more` after the metrics."""
        evaluation = self.evaluation
        facts = [*self.overall(result), *(self._rate_columns(result) if with_rates else []), *more]
        if len(words.score_names(evaluation)) > 1 and result.names.score != str(result.model):
            facts.append(Fact(result.names.score, "score"))
        sizes_differ = evaluation.segments or not evaluation.same_rows or result.label is not None
        if sizes_differ and result.n and self.asked is None:
            size = result.n if result.label is None else result.sweep.n_positive
            facts.append(Fact(f"{size:,}", "n", priority=ASIDE))
        return facts

    def _rate_columns(self, result: Result) -> list[Fact]:
        """The rates at one threshold, or those that the user asked for at each of several."""
        if len(result.thresholds) == 1:
            return self.at_threshold(result, 0, intervals=self.asked is not None)
        columns = []
        for at in range(len(result.thresholds) if self.asked else 0):
            rule = captions.rule_at(self.evaluation.whole_of(result), at, named=False)
            facts = self.at_threshold(result, at)
            columns += [fact._replace(name=f"{fact.short} {rule}", short="") for fact in facts]
        return columns

    def methods(self, own: Sequence[str]) -> list[str]:
        """The sentences of `Plot.methods`, around the plot's `own`."""
        evaluation = self.evaluation
        return [
            *methods.of_rows(evaluation),
            *methods.of_lacking_classes(evaluation),
            *own,
            _AUC if any(metric.name == "auc" for metric in self._stated) else "",
            *methods.of_folds(evaluation, list(self._stated)),
            *methods.of_thresholds(evaluation),
            *methods.of_intervals(self._cited, f"{self.level} interval for"),
        ]


def _checked(annotate: Any, evaluation: Evaluation) -> list[Metric]:
    """The metrics that `annotate` names, if the evaluation can give them."""
    if isinstance(annotate, list | tuple) and not annotate:
        return []
    if evaluation.kind == "groups":
        raise ValueError("annotate= needs two classes. Set one apart with truth_target=.")
    known, names = known_metrics(evaluation), options.several("annotate", annotate)
    asked = [known[options.one_of("annotate", name, tuple(known))] for name in names]
    for metric in asked:
        if "baseline" in metric.needs:
            raise ValueError(
                f"annotate= cannot state {metric.name!r}, which compares a segment with a "
                "baseline. Give it to SegmentPlot or metrics_table as metrics=."
            )
        if "threshold" in metric.needs and not any(w.has_thresholds for w in evaluation.wholes):
            raise ValueError(f"annotate= names {metric.name!r}, which needs threshold=.")
    return asked
