"""Evaluating scores by the amounts that they find, or by what finding them costs."""

from collections.abc import Hashable, Mapping
from dataclasses import fields, replace
from functools import reduce
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sorting import split
from wvplots_py.engines.frames import values_of
from wvplots_py.evaluation.binary import binary_sweep, evaluate, evaluation_of
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.reading import ScoreRows, refuse_options, request_of
from wvplots_py.evaluation.results import AmountsResult, BinaryGainResult
from wvplots_py.evaluation.scores import (
    directions_of,
    names_several,
    per_score,
    refuse_sweeps,
    scores_of,
    sweeps_in,
)
from wvplots_py.evaluation.thresholds import listed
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

    everything = None if rows.skip is None else np.flatnonzero(~rows.skip)
    parts = {None: everything, **_rows_of_each(rows.by, everything)}
    results: dict[tuple[Hashable, Hashable], Result] = {}
    if numeric:
        reason = "is for intervals; amounts have none."
        refuse_options(shared, ("cluster", "level", "interval"), reason)
        evaluation = Evaluation({}, is_list)
        wanted = per_score("threshold", shared["threshold"], scores)
    else:
        sweeps = {score.name: binary_sweep(score, request) for score in read}
        evaluation = evaluation_of(sweeps, scores, shared, is_list=is_list)
    for score in read:
        for segment, chosen in parts.items():
            folds = tuple(
                _amounts_result(score, segment, own)
                for own in _rows_of_each(rows.folds, chosen).values()
            )
            result: Result = replace(_amounts_result(score, segment, chosen), folds=folds)
            if numeric:
                result = result.with_thresholds(*_thresholds(score, wanted[score.name]))
            else:
                plain = evaluation.results[score.name, segment]
                own: Any = {f.name: getattr(plain, f.name) for f in fields(plain) if f.init}
                result = BinaryGainResult(**own | {"folds": folds}, found=result.gains)
            results[score.name, segment] = result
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


def _thresholds(score: ScoreRows, wanted: Any) -> list[Any]:
    given = listed(wanted, score.names)
    if any(map(callable, given)):
        raise ValueError("threshold= as a function needs the sweep of a truth of two classes.")
    return [score.names.label(score.names.value(threshold)) for threshold in given]


def _rows_of_each(labels: Labels | None, chosen: Array | None) -> dict[Hashable, Array]:
    """The `chosen` row numbers of each label that has any; None chooses every row."""
    if labels is None:
        return {}
    codes = labels.codes if chosen is None else labels.codes[chosen]
    found = zip(labels.levels, split(chosen, codes, len(labels.levels)), strict=True)
    return {label: rows for label, rows in found if len(rows)}


def _amounts_result(score: ScoreRows, segment: Hashable, chosen: Array | None) -> AmountsResult:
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
    return AmountsResult(
        model=score.name,
        segment=segment,
        names=score.names,
        direction=score.direction,
        n=len(values) if counts is None else int(counts.sum()),
        n_missing=rows.n_missing if segment is None else 0,
        found=gains,
    )
