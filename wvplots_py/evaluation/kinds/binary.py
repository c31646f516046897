"""Evaluating scores against a truth of two classes."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.prevalence import at_prevalence
from wvplots_py.evaluation.call import COLUMN_OPTIONS, Call, costs_of, interval_settings
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.reading import ScoreRows, require_classes
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.evaluation.scores import Scores, per_score
from wvplots_py.evaluation.sweeps import tallies_of, with_settings
from wvplots_py.evaluation.thresholds import is_several, thresholds_on
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import check_limit
from wvplots_py.inputs.scored import Request, Rows
from wvplots_py.inputs.truth import as_binary
from wvplots_py.sweep.sweep import Sweep


def of_two_classes(call: Call, read: list[ScoreRows] | None = None) -> Evaluation:
    """Each score against the target and all other labels. Its rows may have been `read` already."""
    sweeps = {
        score.name: binary_sweep(score, call.request, paired=call.keeps_rows)
        for score in read or call.read_scores()
    }
    return evaluation_of(sweeps, call.scores, call.shared, is_list=call.is_list)


def of_sweeps(call: Call, sweeps: Mapping[Hashable, Sweep]) -> Evaluation:
    """Sweeps that were made apart, and so may differ in their rows, labels and settings."""
    request, shared = call.request, call.shared
    given = [call.xvar, request.truth_var, request.truth_target, request.cost_fp, request.cost_fn]
    given += [shared.get(name) for name in (*COLUMN_OPTIONS, "outcome", "classes")]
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
    is_list = not isinstance(call.frame, Sweep)
    found = evaluation_of(sweeps, {name: name for name in sweeps}, shared, is_list=is_list)
    results = {key: replace(one, data_set=one.model) for key, one in found.results.items()}
    if len({(sweep.names.negative, sweep.names.positive) for sweep in sweeps.values()}) > 1:
        results = {key: _by_role(one) for key, one in results.items()}
    return replace(found, results=results)


def _by_role(result: Any) -> BinaryResult:
    """One legend serves sweeps of different labels, so their classes go by their roles."""
    sweep = result.sweep
    return replace(result, tallies={"negative": sweep.negative, "positive": sweep.positive})


def binary_sweep(score: ScoreRows, request: Request, *, paired: bool = False) -> Sweep:
    """The sweep of the target against all other labels."""
    truth, positive = as_binary(score.rows.truth, request.truth_target)
    costs = _row_costs(score.rows, truth.codes, positive)
    tallies = tallies_of(score.rows, score.column, truth, paired=paired, costs=costs)
    require_classes(tallies, truth, request)
    return score.sweep(tallies, truth.levels[positive], truth.rest)


def _row_costs(rows: Rows, classes: Array, positive: int) -> Array | None:
    """What an error on each row costs, if either cost is a column."""
    if rows.cost_fn is None or rows.cost_fp is None:
        return rows.cost_fp if rows.cost_fn is None else rows.cost_fn
    return np.where(classes == positive, rows.cost_fn, rows.cost_fp)


def evaluation_of(
    sweeps: Mapping[Hashable, Sweep], scores: Scores, shared: Mapping[str, Any], *, is_list: bool
) -> Evaluation:
    """Apply the options that come after sorting, and find each score's threshold."""
    wanted = per_score("threshold", shared.get("threshold"), scores)
    results, chosen_here, settings = {}, set(), interval_settings(shared)
    if (costs := costs_of(shared)) is not None:
        settings["costs"] = costs
    names_thresholds = any(map(is_several, wanted.values()))
    for name, sweep in sweeps.items():
        sweep = with_settings(sweep, **settings)
        if shared.get("prevalence") is not None:
            sweep = at_prevalence(sweep, shared["prevalence"])
        thresholds, is_chosen = thresholds_on(sweep, wanted[name])
        names_thresholds |= len(thresholds) > 1 or sweep.costs is not None
        if is_chosen:
            chosen_here.add(name)
        for segment, part in {None: sweep, **sweep.segments}.items():
            results[name, segment] = binary_result(name, segment, part).with_thresholds(*thresholds)
    return Evaluation(
        results, is_list, chosen_here=frozenset(chosen_here), names_thresholds=names_thresholds
    )


def binary_result(model: Hashable, segment: Hashable, sweep: Sweep) -> BinaryResult:
    """The result of a sweep, at no threshold."""
    names = sweep.names
    classes = [(names.negative, sweep.negative), (names.positive, sweep.positive)]
    return BinaryResult(
        model=model,
        segment=segment,
        names=names,
        direction=sweep.direction,
        n=sweep.n,
        n_missing=sweep.n_missing,
        folds=tuple(binary_result(model, segment, fold) for fold in sweep.folds.values()),
        sample=sweep,
        tallies=dict(reversed(classes) if names.positive_first else classes),
    )
