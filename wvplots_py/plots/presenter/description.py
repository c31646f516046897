"""Where a classifier figure states each number: in its subtitle, a heading, a label or a table."""

from collections.abc import Sequence

from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output import methods
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.columns import listing
from wvplots_py.plots.presenter import captions, words
from wvplots_py.plots.presenter.numbers import Number, StatedMetrics
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.styles import named_classes
from wvplots_py.plots.presenter.threshold_labels import label_thresholds

_AUC = "The AUC is the share of positive-negative pairs in the right order, with ties as one half."


class Description:
    """Names the series of each panel, and puts their numbers as near to them as there is room."""

    def __init__(self, evaluation: Evaluation, annotation: StatedMetrics) -> None:
        self._evaluation, self._annotation = evaluation, annotation
        #: The confidence level, such as "95%".
        self.level = captions.level(evaluation.first)
        #: Every number that has been put into words.
        self.numbers: list[Number] = []
        #: What `describe` leaves for the subtitle, and for the small print.
        self.subtitle: list[Fact] = []
        self.notes: list[str] = []
        #: The series whose numbers at a threshold stand by its mark.
        self._labelled: set[Series] = set()

    def stated(self, numbers: Sequence[Number | Fact]) -> list[Fact]:
        """The numbers in words."""
        self.numbers += [number for number in numbers if isinstance(number, Number)]
        return [one.fact(f"{self.level} CI") if isinstance(one, Number) else one for one in numbers]

    def row_of(self, series: Series, *, with_rates: bool = True) -> list[Fact]:
        """All that is stated beside a series' name, perhaps with its numbers at its thresholds."""
        result, evaluation = series.result, self._evaluation
        rates = self._rate_columns(result) if with_rates else []
        numbers = [*self._annotation.numbers(result), *rates, *series.numbers]
        if len(words.score_names(evaluation)) > 1 and result.names.score != str(result.model):
            numbers.append(Fact(result.names.score, "score"))
        sizes_differ = evaluation.segments or not evaluation.same_rows or result.label is not None
        if sizes_differ and result.n and self._annotation.asked is None:
            size = result.n if result.label is None else result.sweep.n_positive
            numbers.append(Number("n", Estimate(size), "count", ASIDE))
        return self.stated(numbers)

    def label_thresholds(self, canvas: Canvas, group: Sequence[Series]) -> None:
        """Label the marks of one panel; with the numbers there, if it has only one series."""

        def facts_at(series: Series, at: int) -> list[Fact]:
            result = series.result
            self._labelled.add(series)
            facts = self.stated(self._annotation.at_threshold(result, at))
            if len(result.points) == 1 and self._annotation.asked is None:
                facts.append(Fact(captions.counts(result.points[0], ("tp", "fp")), priority=ASIDE))
            return facts

        label_thresholds(canvas, self._evaluation, group, facts_at if len(group) == 1 else None)

    def describe(self, canvas: Canvas, groups: Sequence[Sequence[Series]]) -> None:
        """Give each panel its heading and its table. A lone panel's heading is the subtitle."""
        evaluation = self._evaluation
        undrawn = [one.result for group in groups for one in group if one.handle is None]
        lacking = {one.segment: None for one in undrawn if not one.has_curve and one.label is None}
        if lacking and any(len(group) > 1 for group in groups):
            self.notes.append(f"One class, so no curve: {listing(list(lacking), 6)}")
        for group in groups:
            first, results = group[0], [series.result for series in group]
            facts = []
            if first.result.label is not None:
                results = [evaluation.results[first.result.model, first.result.segment]]
                facts = self.stated(self._annotation.numbers(results[0]))
            elif len(group) == 1:
                facts = self.row_of(first, with_rates=first not in self._labelled)
            if len(groups) > 1:
                name = words.name_of_group(results, evaluation.shown)
                canvas.head(first.panel, name, *facts, keep=True)
            else:
                self.subtitle += facts
            if len(group) > 1 or first.result.label is not None:
                self._add_rows(canvas, group, in_own_panel=len(groups) > 1)
            elif len(groups) == 1 and first.handle is not None:
                canvas.key(first.handle, str(first.result.model), facts, is_lone=True)

    def methods(self, own: Sequence[str]) -> list[str]:
        """The sentences of `Plot.methods`, around the plot's `own`."""
        evaluation = self._evaluation
        metrics = list(dict.fromkeys(one.metric for one in self.numbers if one.metric))
        used = [(one.name or "the difference", one.estimate.method) for one in self.numbers]
        return [
            *methods.of_rows(evaluation),
            *methods.of_lacking_classes(evaluation),
            *own,
            _AUC if any(metric.name == "auc" for metric in metrics) else "",
            *methods.of_folds(evaluation, metrics),
            *methods.of_thresholds(evaluation),
            *methods.of_intervals(used, f"{self.level} interval for"),
        ]

    def _add_rows(self, canvas: Canvas, group: Sequence[Series], *, in_own_panel: bool) -> None:
        results, named = [series.result for series in group], named_classes(self._evaluation)
        others = len(self._evaluation.first.curves) - len(named)
        if results[0].label is not None and others > 0:
            self.notes.append(f"Named: the lowest AUCs. Grey: {others} other classes")
        for series in group:
            result, name = series.result, words.name_among(series.result, results)
            if series.handle is not None and result.label in (None, *named):
                panel = series.panel if in_own_panel else None
                canvas.key(series.handle, name, self.row_of(series), panel=panel)

    def _rate_columns(self, result: Result) -> list[Number]:
        """The metrics at one threshold, or those that the user asked for at each of several."""
        annotation, count = self._annotation, len(result.thresholds)
        if annotation.asked is None:
            usual = annotation.at_threshold(result, 0) if count == 1 else []
            return [number.without_interval() for number in usual]
        columns = []
        for at in range(count):
            rule = captions.rule_at(self._evaluation.whole_of(result), at, named=False)
            columns += [
                number._replace(name=f"{number.short} {rule}", short="") if count > 1 else number
                for number in annotation.at_threshold(result, at)
            ]
        return columns
