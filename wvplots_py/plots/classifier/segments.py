"""Metrics by group or over time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Unpack

import pandas as pd

from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.evaluate import EVERY_KIND, evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output import table
from wvplots_py.evaluation.output.summary import with_limits
from wvplots_py.evaluation.output.table import Measured
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.dates import dates_of
from wvplots_py.metrics.metric import Metric
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.layers.forest import forest_figure
from wvplots_py.plots.layers.measures import PSI_LIMITS, Measure, measures_of
from wvplots_py.plots.layers.trend import trend_figure
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.numbers import Numbers
from wvplots_py.plots.presenter.tables import as_lists
from wvplots_py.public import public


@public
def SegmentPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    metrics: str | Sequence[str] | None = None,
    baseline: Any = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Metrics with their intervals in each group, or over time, with a panel for each metric.

    Groups give a forest plot, and dates a trend. Without `by`, the rows of the forest plot are the
    models, the sweeps of a mapping, or the classes if every metric is of one class. A segment with
    one class is named, and has only the metrics that need no more.

    Parameters
    ----------
    metrics
        Any of those of `metrics_table`. For two classes the default is ``auc``; one threshold adds
        ``fraction`` (the share called positive), ``sensitivity`` and ``specificity``, and several
        add the last two at each. For several classes it is ``macro_auc`` and ``accuracy``, and for
        amounts ``relative_gini`` and ``observed_expected``.
    by
        A column of at most 1,000 segments, or a list of columns. Dates, periods and text such as
        ``"2025-03"``, ``"Mar 2025"`` or ``"2025Q1"`` go on a date axis.
    annotate
        The metrics to state for each model; with `by`, their medians over the segments. By default,
        the AUC or the Gini.
    palette
        The colours of several models: a palette's name, a list of colours or a mapping.

    Returns
    -------
    Plot
        Each segment's ``stats``, or without `by` each model's, has every metric, with ``_low`` and
        ``_high``; one that is found for several classes or thresholds is a list. ``data`` is the
        frame that comes from `metrics_table`.

    Examples
    --------
    >>> d = {"score": [9, 7, 6, 4, 3, 1], "sick": [1, 0, 1, 1, 0, 0], "ward": list("aaabbb")}
    >>> SegmentPlot(d, "score", "sick", by="ward").data[["segment", "metric", "estimate"]]
      segment metric  estimate
    0       a    auc       0.5
    1       b    auc       1.0
    """
    arguments = frame, xvar, truth_var, truth_target, shared
    evaluation = evaluate(*arguments, kinds=EVERY_KIND, max_segments=table.MAX_SEGMENTS)
    if evaluation.kind == "amounts" and shared["threshold"] is not None:
        raise ValueError("No metric of amounts depends on threshold=. ScoreBandPlot can mark one.")
    metrics = _usual_metrics(evaluation) if metrics is None else metrics
    measured = table.measure(evaluation, metrics, baseline)
    measures = measures_of(evaluation, measured, baseline)
    dates = dates_of(evaluation.segments) if len(evaluation.segments) > 1 else None
    if dates is None:
        figure = forest_figure(evaluation, shared, measures)
    else:
        figure = trend_figure(evaluation, shared, measures, dates)
    figure.data = table.frame_of(evaluation, measured)
    _add_stats(figure, measured)
    _describe_models(figure, measures)
    figure.notes += _notes(evaluation, measures)
    return figure.finish(title, figure.about(measures[0].name if len(measures) == 1 else "Metrics"))


def _usual_metrics(evaluation: Evaluation) -> list[str]:
    wholes = evaluation.wholes
    if isinstance(evaluation.first, BinaryLabelsResult):
        return ["accuracy", "sensitivity", "specificity"]
    if evaluation.kind == "classes" and evaluation.first.has_thresholds:
        return ["sensitivity", "specificity"]
    if evaluation.kind == "classes":
        return ["macro_auc", "accuracy"] if evaluation.first.curves else ["accuracy"]
    if evaluation.kind == "amounts":
        predicts = any(whole.sample.holds_predictions for whole in wholes)
        return ["relative_gini", "observed_expected"] if predicts else ["relative_gini"]
    thresholds = max(len(whole.thresholds) for whole in wholes)
    rates = ["sensitivity", "specificity"] if thresholds else []
    return ["auc", *(["fraction"] if thresholds == 1 else []), *rates]


def _add_stats(figure: ClassifierFigure, measured: Sequence[Measured]) -> None:
    """Put each number in `stats`, and its interval's method in `methods`."""
    found = defaultdict(list)
    for result, entry, estimate in measured:
        found[result, entry.metric].append(with_limits(entry.metric.name, estimate))
    for (result, _), parts in found.items():
        figure.result_stats[result] |= as_lists(parts, unless_one=True)
    cited = {(entry.metric, estimate.method): estimate for _, entry, estimate in measured}
    for (metric, _), estimate in cited.items():
        figure.numbers.state(metric, estimate)


def _describe_models(figure: ClassifierFigure, measures: Sequence[Measure]) -> None:
    """Name the models with their numbers, unless the rows and their panels do so already."""
    evaluation, drawn = figure.evaluation, [measure.metric.words for measure in measures]
    for series in (series for series in figure.series if series.handle is not None):
        model = series.result.model
        if evaluation.segments:
            facts = _medians(figure.numbers, series.result)
        else:
            facts = figure.numbers.row(series.result, [])
        if len(evaluation.models) == 1:
            figure.subtitle += facts
            continue
        facts = [fact for fact in facts if fact.name not in drawn and fact.priority != ASIDE]
        if facts or len(measures[0].estimates[model]) > 1:
            figure.canvas.key(series.handle, str(model), facts)
    if evaluation.segments or len(evaluation.models) > 1:
        figure.subtitle.append(f"{figure.numbers.level} intervals")


def _medians(numbers: Numbers, whole: Result) -> list[Fact]:
    """The median of each of a model's numbers, over the segments that have it.

    Their highest and lowest are mostly noise, and a pooled AUC would compare rows across them.
    """
    segments = [result for result in numbers.evaluation.shown if result.model == whole.model]

    def median(metric: Metric, priority: int, at: int = 0, rule: str = "") -> Fact:
        values = pd.Series([numbers.estimate(one, metric, at).value for one in segments])
        name, short = (f"median {words}{rule}" for words in (metric.words, metric.short))
        fact = numbers.fact(name, Estimate(values.dropna().median()), metric.unit, priority)
        return fact._replace(short=short)

    facts = [median(*wanted) for wanted in numbers.metrics(whole).items()]
    for at in range(len(whole.points)):
        rule = f" at {captions.rule_at(whole, at, named=False)}" if whole.points[1:] else ""
        facts += [median(*wanted, at, rule) for wanted in numbers.rates(whole).items()]
    return facts


def _notes(evaluation: Evaluation, measures: Sequence[Measure]) -> list[str]:
    notes = []
    if evaluation.kind == "binary" and not isinstance(evaluation.first, BinaryLabelsResult):
        wholes = [whole for whole in evaluation.wholes if whole.thresholds]
        if wholes and all(len(whole.thresholds) == 1 for whole in wholes):
            notes.append(f"Called positive: {', '.join(captions.rule_at(w, 0) for w in wholes)}")
            if len(evaluation.shown) == 1:
                notes.append(captions.counts(wholes[0].points[0]))
        lacking = dict.fromkeys(str(one.segment) for one in evaluation.shown if not one.has_curve)
        if lacking:
            notes.append(f"One class, so no AUC: {listing(list(lacking), 4)}")
    if any(measure.metric.name == "psi" for measure in measures):
        small, large = PSI_LIMITS
        notes.append(f"By custom, a PSI over {small} is a shift and over {large} a large one")
    return notes
