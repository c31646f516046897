"""The public functions that return numbers rather than a figure."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from wvplots_py.evaluation.evaluate import EVERY_KIND, evaluate
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.options import Column, ComparisonOptions, EvaluationOptions, SweepOptions
from wvplots_py.evaluation.output.methods import table_methods
from wvplots_py.evaluation.output.paper import wide_frame
from wvplots_py.evaluation.output.table import MAX_SEGMENTS, differences_frame, frame_of, measure
from wvplots_py.evaluation.scores import pair_of, sweeps_in
from wvplots_py.metrics.ranking.comparisons import Comparison
from wvplots_py.public import public
from wvplots_py.sweep.sweep import Sweep


@public
def threshold_sweep(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    **shared: Unpack[SweepOptions],
) -> Sweep:
    """Judge one score against a truth at every threshold. Any classifier plot can draw the result.

    Parameters
    ----------
    xvar
        The score: a column's name, or an array or Series.

    Returns
    -------
    Sweep
        With `by` or `folds`, it has a sweep for each in ``segments`` or ``folds``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> sweep = threshold_sweep(frame, "score", "sick")
    >>> round(sweep.auc, 3), sweep.at(0.5)
    (0.778, OperatingPoint(threshold=0.5, tp=2, fp=1, tn=2, fn=1))
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, max_segments=MAX_SEGMENTS)
    if len(evaluation.models) > 1:
        raise TypeError(
            "A sweep is of one score. Make one for each, as in "
            "{name: threshold_sweep(frame, name, truth) for name in names}."
        )
    return evaluation.first.sweep


@public
def compare_auc(
    frame: Any = None,
    xvar1: Column = None,
    xvar2: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    **shared: Unpack[ComparisonOptions],
) -> Comparison:
    """DeLong's test of the first score's AUC minus the second's.

    Two scores of one frame get the paired test, on the rows that have both. Two sweeps, as in
    ``compare_auc(sweep1, sweep2)``, get the unpaired one, so their rows must differ.

    Parameters
    ----------
    interval
        ``"wald"`` gives pROC's test. Otherwise it allows for small samples, by Student's t if
        paired, and if not, by combining the two AUCs' own intervals.

    Returns
    -------
    Comparison
        Both AUCs, and their difference with its interval and p.

    Examples
    --------
    >>> d = {"a": [9, 7, 6, 4, 3, 1], "b": [2, 9, 4, 1, 8, 3], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(compare_auc(d, "a", "b", "sick").difference, 3)
    0.667
    """
    if isinstance(frame, Sweep) and isinstance(xvar1, Sweep):
        frame, xvar1 = {"first": frame, "second": xvar1}, None
    if not (sweeps := sweeps_in(frame)):
        scores = pair_of(xvar1, xvar2)
    elif len(sweeps) == 2 and xvar1 is None:
        scores = xvar2
    else:
        raise TypeError("Give two sweeps, as in compare_auc(sweep1, sweep2), or none.")
    evaluation = evaluate(frame, scores, truth_var, truth_target, shared, paired=True)
    first, second = evaluation.wholes
    return evaluation.compare(first, second)


@public
def metrics_table(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    *,
    metrics: str | Sequence[str] | None = None,
    baseline: Any = None,
    wide: bool = False,
    **shared: Unpack[EvaluationOptions],
) -> pd.DataFrame:
    """Metrics with their intervals, for each model in each segment.

    The truth may be two classes, several classes or amounts. Among several classes, a metric of
    two is given for each class against the rest. Its calls are those of the best score, or else
    those of its own score at any `threshold`.

    Parameters
    ----------
    wide
        Give a table for a paper: a column for each metric, with cells such as
        ``"0.844 (0.829–0.859)"``. Write it with ``to_latex``, ``to_markdown`` or ``to_excel``,
        and ``index=False``. Names with LaTeX's special signs need ``escape=True`` too.

    Returns
    -------
    pandas.DataFrame
        A row per model, segment and metric, with the columns ``model``, ``segment`` (None without
        `by`), ``metric``, ``estimate``, ``low``, ``high``, ``method``, ``n_positive`` and
        ``n_negative``. Where there is no sound interval, its limits are NaN. A list of thresholds,
        or costs, adds ``threshold``, with a row for each. Several classes add ``class``, which is
        None for the whole model, and ``n``. Amounts have ``n`` in place of the classes' sizes.
        ``attrs["methods"]`` is a paragraph on the intervals, with their sources.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> table = metrics_table(frame, "score", "sick", metrics=["auc", "precision"], threshold=0.5)
    >>> table["estimate"].round(3).tolist()
    [0.778, 0.667]
    """
    evaluation = _evaluate_any(frame, xvar, truth_var, truth_target, shared, paired=False)
    table = frame_of(evaluation, measure(evaluation, metrics, baseline))
    return _finished(evaluation, table, wide)


@public
def compare_metrics(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    *,
    metrics: str | Sequence[str] | None = None,
    baseline: Any = None,
    wide: bool = False,
    **shared: Unpack[EvaluationOptions],
) -> pd.DataFrame:
    """Differences in any metric, between models or between segments, with intervals and tests.

    With several models it gives each later one minus the first, in each segment, paired on the
    rows that have them all. With one model and `by`, it gives each segment minus `baseline`.
    Sweeps in a mapping are taken to be of different rows.

    Parameters
    ----------
    baseline
        For one model, the segment that is subtracted from each other one; by default the first.
    wide
        Give a table for a paper, as `metrics_table` does, with Holm's p in each cell.

    Returns
    -------
    pandas.DataFrame
        The columns are ``model``, ``segment``, ``versus`` (the model or segment subtracted),
        ``metric``, ``difference``, ``low``, ``high``, ``p``, ``p_holm`` and ``method``, with
        ``class`` and ``threshold`` as in `metrics_table`. ``p`` is two-sided, and ``p_holm``
        allows for every test in the table. Where there is no sound test, they are NaN, as for the
        total ``cost`` or ``saving`` of segments of different sizes.
        ``attrs["methods"]`` is a paragraph on the tests, with their sources.

    Examples
    --------
    >>> d = {"a": [2, 9, 4, 1, 8, 3], "b": [9, 7, 6, 4, 3, 1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> table = compare_metrics(d, ["a", "b"], "sick", metrics="auc")
    >>> table[["model", "versus", "metric", "difference"]].round(3)
      model versus metric  difference
    0     b      a    auc       0.667
    """
    evaluation = _evaluate_any(frame, xvar, truth_var, truth_target, shared, paired=True)
    return _finished(evaluation, differences_frame(evaluation, metrics, baseline), wide)


def _evaluate_any(
    frame: Any, xvar: Any, truth_var: Any, target: Any, shared: Mapping[str, Any], *, paired: bool
) -> Evaluation:
    arguments = frame, xvar, truth_var, target, shared
    evaluation = evaluate(*arguments, kinds=EVERY_KIND, paired=paired, max_segments=MAX_SEGMENTS)
    if evaluation.kind == "amounts" and shared["threshold"] is not None:
        raise ValueError("threshold= has no use here: no metric of amounts depends on one.")
    return evaluation


def _finished(evaluation: Evaluation, table: pd.DataFrame, wide: bool) -> pd.DataFrame:
    methods = table_methods(evaluation, table)
    table = wide_frame(evaluation, table) if wide else table
    table.attrs["methods"] = methods
    return table
