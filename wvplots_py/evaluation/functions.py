"""The public functions that return numbers rather than a figure."""

from collections.abc import Sequence
from typing import Any, Unpack

import pandas as pd

from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.options import Column, ComparisonOptions, EvaluationOptions, SweepOptions
from wvplots_py.evaluation.scores import pair_of, sweeps_in
from wvplots_py.evaluation.table import MAX_SEGMENTS, metrics_frame
from wvplots_py.metrics.comparisons import Comparison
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
        ``"wald"`` gives pROC's test. Otherwise a class of under 40 cases gets Welch's t.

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
    first, second = evaluation.pooled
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
    **shared: Unpack[EvaluationOptions],
) -> pd.DataFrame:
    """Metrics with their intervals, for each score in each segment.

    Returns
    -------
    pandas.DataFrame
        A row per score, segment and metric, with the columns ``model``, ``segment`` (None without
        `by`), ``metric``, ``estimate``, ``low``, ``high``, ``method``, ``n_positive`` and
        ``n_negative``. Where there is no sound interval, its limits are NaN.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> table = metrics_table(frame, "score", "sick", metrics=["auc", "precision"], threshold=0.5)
    >>> table["estimate"].round(3).tolist()
    [0.778, 0.667]
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, max_segments=MAX_SEGMENTS)
    return metrics_frame(evaluation, metrics, baseline)
