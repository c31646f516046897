"""Evaluating scores by the amounts that they find, or by what finding them costs."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sorting import split
from wvplots_py.engines.frames import values_of
from wvplots_py.evaluation.binary import binary_sweep, evaluate, evaluation_of
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.reading import ScoreRows, refuse_options, request_of
from wvplots_py.evaluation.scores import (
    Scores,
    directions_of,
    names_several,
    per_score,
    refuse_sweeps,
    scores_of,
    sweeps_in,
)
from wvplots_py.geometry.gain import Gains, amount_gains
from wvplots_py.inputs.labels import MAX_GROUPS, Labels
from wvplots_py.inputs.scored import read_rows
from wvplots_py.inputs.table import require
from wvplots_py.inputs.truth import are_amounts, as_binary, read_truth


def evaluate_gains(
    frame: Any,
    xvar: Any,
    truth_var: Hashable,
    truth_target: Any,
    shared: Mapping[str, Any],
    cost_var: Hashable = None,
) -> Evaluation:
    """Like `evaluate`, but the truth may be amounts, and each row may have a cost."""
    request = request_of(truth_var, truth_target, shared)
    numeric = truth_target is None and not sweeps_in(frame) and _holds_amounts(frame, truth_var)
    if not numeric and cost_var is None:
        return evaluate(frame, xvar, truth_var, truth_target, shared)
    refuse_sweeps(frame)
    refuse_options(shared, ("prevalence",), "needs a truth of two classes, and no costs.")
    scores, is_list = scores_of(xvar), names_several(xvar)
    directions = directions_of(shared["direction"], scores)
    columns = list(dict.fromkeys(scores.values()))
    rows = read_rows(frame, columns, request, cost_var=cost_var, numeric_truth=numeric)
    if not numeric:
        truth, positive = as_binary(rows.truth, truth_target)
        rows = replace(rows, outcome=truth.codes == positive)
    read = [ScoreRows(name, column, directions[name], rows) for name, column in scores.items()]

    if numeric:
        evaluation = Evaluation(_blank_results(read, scores, shared), rows.n_missing, is_list)
    else:
        sweeps = {score.name: binary_sweep(score, request) for score in read}
        evaluation = evaluation_of(sweeps, scores, shared, is_list=is_list)
    everything = None if rows.skip is None else np.flatnonzero(~rows.skip)
    parts = {None: everything, **_rows_of_each(rows.by, everything)}
    results = {
        (score.name, segment): _with_gains(evaluation.results[score.name, segment], score, chosen)
        for score in read
        for segment, chosen in parts.items()
    }
    if (whole := results[read[0].name, None]).gains is None:
        costs = "" if cost_var is None else ", and so must the costs"
        raise ValueError(
            f"Over its {whole.n:,} usable rows, column {truth_var!r} must sum to more "
            f"than 0{costs}."
        )
    return replace(evaluation, results=results)


def _holds_amounts(frame: Any, name: Hashable) -> bool:
    """Whether the truth is a numeric outcome rather than two classes."""
    column = values_of(frame, name, MAX_GROUPS)
    # Any first rows can show that there are many values, but only all rows that there are few.
    if column.iloc[: MAX_GROUPS * 100].nunique() > MAX_GROUPS:
        return True
    return are_amounts(read_truth(name, column, limit=len(column)).levels)


def _blank_results(
    read: list[ScoreRows], scores: Scores, shared: Mapping[str, Any]
) -> dict[tuple[Hashable, Hashable], Result]:
    """A result with just its names and threshold, for each score and segment."""
    refuse_options(shared, ("cluster", "level", "interval"), "is for intervals; amounts have none.")
    thresholds, results = per_score("threshold", shared["threshold"], scores), {}
    for score in read:
        names, threshold = score.names, thresholds[score.name]
        if callable(threshold):
            raise ValueError("threshold= as a function needs the sweep of a truth of two classes.")
        threshold = None if threshold is None else names.label(names.value(threshold))
        for segment in [None, *(score.rows.by.levels if score.rows.by else [])]:
            results[score.name, segment] = Result(
                score.name, segment, names, score.direction, n=0, threshold=threshold
            )
    return results


def _rows_of_each(labels: Labels | None, chosen: Array | None) -> dict[Hashable, Array]:
    """The `chosen` row numbers of each label that has any; None chooses every row."""
    if labels is None:
        return {}
    codes = labels.codes if chosen is None else labels.codes[chosen]
    found = zip(labels.levels, split(chosen, codes, len(labels.levels)), strict=True)
    return {label: rows for label, rows in found if len(rows)}


def _with_gains(result: Result, score: ScoreRows, chosen: Array | None) -> Result:
    folds = [
        replace(result, **_gains(score, rows), folds=(), binary=None)
        for rows in _rows_of_each(score.rows.folds, chosen).values()
    ]
    return replace(result, **_gains(score, chosen), folds=tuple(folds))


def _gains(score: ScoreRows, chosen: Array | None) -> dict[str, Any]:
    """The size and gains of some rows."""
    rows = score.rows
    columns: list[Any] = [
        rows.scores[score.column].values,
        rows.outcome,
        rows.cost,
        rows.weights,
        rows.counts,
    ]
    values, outcome, cost, weights, counts = (
        column if column is None or chosen is None else column[chosen] for column in columns
    )
    outcome = outcome.astype(np.float64, copy=False)
    require(rows.truth.name, outcome, np.isfinite(outcome), "finite amounts")
    factors = [factor for factor in (weights, counts) if factor is not None]
    totals = [reduce(np.multiply, factors, p).sum() for p in (outcome, cost) if p is not None]
    gains: Gains | None = None
    if min(totals) > 0:
        higher = score.direction == "higher"
        gains = amount_gains(values, outcome, cost, weights, counts, higher=higher)
    return {
        "n": len(values) if counts is None else int(counts.sum()),
        "gains": gains,
        "has_curve": gains is not None,
    }
