"""Evaluating scores against a truth of two classes."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

from wvplots_py.counts.prevalence import at_prevalence
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.reading import (
    COLUMN_OPTIONS,
    ScoreRows,
    interval_settings,
    read_scores,
    request_of,
    require_classes,
)
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.evaluation.scores import Scores, names_several, per_score, scores_of, sweeps_in
from wvplots_py.evaluation.sweeps import tallies_of, with_settings
from wvplots_py.evaluation.thresholds import thresholds_on
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_GROUPS, check_limit
from wvplots_py.inputs.scored import Request
from wvplots_py.inputs.truth import as_binary
from wvplots_py.sweep.sweep import Sweep


def evaluate(
    frame: Any,
    xvar: Any,
    truth_var: Hashable,
    truth_target: Any,
    shared: Mapping[str, Any],
    *,
    paired: bool = False,
    max_segments: int = MAX_GROUPS,
) -> Evaluation:
    """Evaluate a classifier plot's first arguments under its `shared` options.

    `paired` readies the scores for `Evaluation.compare`, which needs their rows in memory. A
    `frame` that is already an evaluation is kept as it is, so that many plots can share one.
    """
    if isinstance(frame, Evaluation):
        return frame
    if sweeps := sweeps_in(frame):
        given = [xvar, truth_var, truth_target, *(shared.get(name) for name in COLUMN_OPTIONS)]
        if any(item is not None for item in given) or shared["direction"] != "higher":
            raise TypeError(
                "A sweep already has its columns, target, weights, direction and segments. Give "
                "those to threshold_sweep, and give the title as title=."
            )
        for sweep in sweeps.values():
            check_limit(sweep.names.by, len(sweep.segments), max_segments, "segments")
        return _evaluate_sweeps(sweeps, shared, is_list=not isinstance(frame, Sweep))
    scores = scores_of(xvar)
    request = replace(request_of(truth_var, truth_target, shared), max_segments=max_segments)
    paired = paired and len(scores) > 1
    sweeps = {
        score.name: binary_sweep(score, request, paired=paired)
        for score in read_scores(frame, scores, request, shared["direction"], in_memory=paired)
    }
    return evaluation_of(sweeps, scores, shared, is_list=names_several(xvar))


def _evaluate_sweeps(
    sweeps: Mapping[Hashable, Sweep], shared: Mapping[str, Any], *, is_list: bool
) -> Evaluation:
    """Sweeps that were made apart, and so may differ in their rows, labels and settings."""
    if len({bool(sweep.segments) for sweep in sweeps.values()}) > 1:
        raise ValueError("Make all of these sweeps with by=, or none of them.")
    levels = sorted({sweep.level for sweep in sweeps.values()})
    if len(levels) > 1 and shared["level"] is None:
        raise ValueError(
            f"These sweeps have the levels {listing(levels)}. Give one for all, as in "
            f"level={levels[-1]}."
        )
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
    tallies = tallies_of(score.rows, score.column, truth, paired=paired)
    require_classes(tallies, truth, request)
    return score.sweep(tallies, truth.levels[positive], truth.pooled)


def evaluation_of(
    sweeps: Mapping[Hashable, Sweep], scores: Scores, shared: Mapping[str, Any], *, is_list: bool
) -> Evaluation:
    """Apply the options that come after sorting, and find each score's threshold."""
    wanted = per_score("threshold", shared.get("threshold"), scores)
    results, chosen_here = {}, set()
    for name, sweep in sweeps.items():
        sweep = with_settings(sweep, **interval_settings(shared))
        if shared.get("prevalence") is not None:
            sweep = at_prevalence(sweep, shared["prevalence"])
        thresholds, is_chosen = thresholds_on(sweep, wanted[name])
        if is_chosen:
            chosen_here.add(name)
        for segment, part in {None: sweep, **sweep.segments}.items():
            results[name, segment] = binary_result(name, segment, part).with_thresholds(*thresholds)
    return Evaluation(results, is_list, chosen_here=frozenset(chosen_here))


def binary_result(model: Hashable, segment: Hashable, sweep: Sweep) -> BinaryResult:
    """The result of a sweep, at no threshold."""
    names = sweep.names
    classes = [(names.negative, sweep.negative), (names.positive, sweep.positive)]
    return BinaryResult(
        model=model,
        segment=segment,
        names=names,
        direction=sweep.direction,
        n=sweep.n_positive + sweep.n_negative,
        n_missing=sweep.n_missing,
        folds=tuple(binary_result(model, segment, fold) for fold in sweep.folds.values()),
        sample=sweep,
        tallies=dict(reversed(classes) if names.positive_first else classes),
    )
