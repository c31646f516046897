"""Evaluating scores against a truth of two classes."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.evaluation.scores import per_score
from wvplots_py.evaluation.sweeps import ScoreRows, Tallies, tallies_of
from wvplots_py.evaluation.thresholds import at_thresholds
from wvplots_py.inputs.arguments import column_options
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import check_limit
from wvplots_py.inputs.scored import Request, Rows
from wvplots_py.inputs.truth import as_binary
from wvplots_py.sweep.sweep import Sweep


def of_two_classes(call: Call, read: list[ScoreRows] | None = None) -> Evaluation:
    """Each score against the target and all other labels. Its rows may have been `read` already."""
    wholes = [
        BinaryResult(model=one.name, sample=binary_sweep(one, call.request, paired=call.keeps_rows))
        for one in read or call.read_scores()
    ]
    return under_options(call, wholes)


def of_sweeps(call: Call, sweeps: Mapping[Hashable, Sweep]) -> Evaluation:
    """Sweeps that were made apart, and so may differ in their rows, labels and settings."""
    request, shared = call.request, call.shared
    given = [call.xvar, request.truth_var, request.truth_target, *column_options(shared)]
    given += [shared.get("outcome"), shared.get("classes")]
    if any(item is not None for item in given) or shared["direction"] != "higher":
        raise TypeError(
            "A sweep already has its columns, target, weights, direction and segments. Give "
            "those to threshold_sweep, and give the title as title=."
        )
    for sweep in sweeps.values():
        check_limit(sweep.names.by, len(sweep.segments), request.max_segments, "segments")
    if len({bool(sweep.segments) for sweep in sweeps.values()}) > 1:
        raise ValueError("Make all of these sweeps with by=, or none of them.")
    levels = sorted({sweep.level for sweep in sweeps.values()})
    if len(levels) > 1 and shared["level"] is None:
        raise ValueError(
            f"These sweeps have the levels {listing(levels)}. Give one for all, as in "
            f"level={levels[-1]}."
        )
    labels = {(sweep.names.negative, sweep.names.positive) for sweep in sweeps.values()}
    wholes = [
        BinaryResult(model=name, sample=sweep, data_set=name, by_role=len(labels) > 1)
        for name, sweep in sweeps.items()
    ]
    xvar = wholes[0].model if isinstance(call.frame, Sweep) else list(sweeps)
    return under_options(replace(call, xvar=xvar), wholes)


def under_options(call: Call, wholes: Iterable[Result]) -> Evaluation:
    """The evaluation of each model's sweep, under the options that come after sorting."""
    wanted = per_score("threshold", call.shared.get("threshold"), call.scores)
    wholes = [replace(whole, sample=call.adjusted(whole.sample)) for whole in wholes]
    return at_thresholds(wholes, wanted, call.is_list)


def binary_sweep(score: ScoreRows, request: Request, *, paired: bool = False) -> Sweep:
    """The sweep of the target against all other labels."""
    truth, positive = as_binary(score.rows.truth, request.truth_target)
    costs = _row_costs(score.rows, truth.codes, positive)
    tallies = tallies_of(score, truth, paired=paired, costs=costs)
    require_classes(tallies, request)
    return tallies.sweep(truth.levels[positive], truth.rest)


def require_classes(tallies: Tallies, request: Request) -> None:
    """Refuse a truth in which a class has no usable row."""
    labels = list(tallies.classes)
    for label in (label for label in labels if label not in tallies.present):
        amounts = [name for name in (request.weights, request.counts) if name is not None]
        reason = f", or its {listing(amounts)} sum to 0" if amounts else ""
        raise ValueError(
            f"Column {request.truth_var!r} has the labels {listing(labels)}, but two classes are "
            f"needed and every row of {label!r} has a missing value{reason}."
        )


def _row_costs(rows: Rows, classes: Array, positive: int) -> Array | None:
    """What an error on each row costs, if either cost is a column."""
    if rows.cost_fn is None or rows.cost_fp is None:
        return rows.cost_fp if rows.cost_fn is None else rows.cost_fn
    return np.where(classes == positive, rows.cost_fn, rows.cost_fp)
