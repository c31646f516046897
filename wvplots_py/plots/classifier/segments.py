"""Metrics by group or over time."""

from collections.abc import Hashable, Sequence
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation import table
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.summary import with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.dates import dates_of
from wvplots_py.metrics.estimates import FOLD_MEANS
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.forest import forest_figure
from wvplots_py.plots.presenter.trend import trend_figure
from wvplots_py.public import public

_AT_THRESHOLD = ("fraction", "sensitivity", "specificity")
#: What a calibrated score gives, and the customary limits of a small and of a large shift.
_GUIDES: dict[str, list[float]] = {
    "slope": [1],
    "observed_expected": [1],
    "calibration_in_the_large": [0],
    "psi": [0.1, 0.25],
}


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
    scores, or the sweeps of a mapping. A segment with one class is named, and has only the metrics
    that need no more.

    Parameters
    ----------
    metrics
        Any of those of `metrics_table`. By default ``auc`` and, given a threshold, ``fraction``
        (the share called positive), ``sensitivity`` and ``specificity``.
    by
        A column of at most 1,000 segments, or a list of columns. Dates, periods and text such as
        ``"2025-03"``, ``"2025-03-31"`` or ``"2025Q1"`` go on a date axis.
    palette
        The colours of several scores: a palette's name, a list of colours or a mapping.

    Returns
    -------
    Plot
        Each segment's ``stats``, or without `by` each score's, has every metric, with ``_low`` and
        ``_high``. ``data`` is the frame that `metrics_table` returns: ``model``, ``segment``,
        ``metric``, ``estimate``, ``low``, ``high``, ``method``, ``n_positive`` and ``n_negative``.

    Examples
    --------
    >>> d = {"score": [9, 7, 6, 4, 3, 1], "sick": [1, 0, 1, 1, 0, 0], "ward": list("aaabbb")}
    >>> SegmentPlot(d, "score", "sick", by="ward").data[["segment", "metric", "estimate"]]
      segment metric  estimate
    0       a    auc       0.5
    1       b    auc       1.0
    """
    names = None if metrics is None else table.checked_metrics(metrics)
    evaluation = evaluate(
        frame, xvar, truth_var, truth_target, shared, max_segments=table.MAX_SEGMENTS
    )
    has_threshold = any(whole.threshold is not None for whole in evaluation.pooled)
    names = names or ["auc", *(_AT_THRESHOLD if has_threshold else ())]
    data = table.metrics_frame(evaluation, names, baseline)
    # The frame has a row for each result that is shown and each metric, in that order.
    numbers = data[["estimate", "low", "high"]].to_numpy(np.float64).reshape(-1, len(names), 3)
    estimates = dict(zip(evaluation.shown, numbers, strict=True))

    dates = dates_of(evaluation.segments) if len(evaluation.segments) > 1 else None
    if dates is None:
        figure = forest_figure(evaluation, shared, names, estimates)
    else:
        figure = trend_figure(evaluation, shared, names, estimates, dates)
    figure.data = data
    figure.has_auc_interval = figure.is_lone or "auc" in names or "relative_gini" in names
    for result, own in estimates.items():
        for name, found in zip(names, own.tolist(), strict=True):
            figure.result_stats[result].update(with_limits(name, Estimate(*found)))
    for panel, name in zip(figure.canvas.axes, names, strict=False):
        figure.canvas.head(panel, _heading(evaluation, name, baseline))
        _draw_guides(panel, name, upright=dates is None)
    figure.notes += _notes(evaluation, names)
    by = evaluation.first.names.by
    what = captions.metric_name(names[0]) if len(names) == 1 else "Performance"
    return figure.finish(title, f"{what} by {by}" if evaluation.segments else what)


def _heading(evaluation: Evaluation, metric: str, baseline: Any) -> str:
    if metric != "psi":
        return captions.metric_name(metric)
    labels: list[Hashable] = evaluation.segments or evaluation.models
    return f"PSI against {table.baseline_label(labels, baseline)}"


def _draw_guides(panel: Axes, metric: str, *, upright: bool) -> None:
    """A limit of the PSI is drawn only if the estimates come near it, or it is the first."""
    reach = panel.dataLim.x1 if upright else panel.dataLim.y1
    for index, value in enumerate(_GUIDES.get(metric, [])):
        if index == 0 or reach > 0.6 * value:
            draw = panel.axvline if upright else panel.axhline
            draw(value, color=theme.ink(0.55), gid="reference", **lines.GUIDE)


def _notes(evaluation: Evaluation, metrics: list[str]) -> list[str]:
    notes = []
    rules = [_rule(whole) for whole in evaluation.pooled if whole.point is not None]
    if rules:
        notes.append(f"Called positive: {', '.join(rules)}")
    lacking = dict.fromkeys(str(r.segment) for r in evaluation.shown if not r.has_curve)
    if lacking:
        notes.append(f"One class, so no AUC: {listing(list(lacking), 6)}")
    if "psi" in metrics:
        notes.append("PSI: by custom, over 0.1 is a shift and over 0.25 a large one")
    if evaluation.first.folds and not set(metrics) <= set(FOLD_MEANS):
        notes.append("Rates, KS, calibration and PSI pool the folds")
    return notes


def _rule(whole: Result) -> str:
    assert whole.point is not None
    rule = captions.rule(whole.sweep, whole.point.threshold)
    return (
        rule if whole.sweep.segments else f"{rule} ({captions.counts(whole.point, ('tp', 'fp'))})"
    )
