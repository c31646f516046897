"""Evaluating scores against a truth of two classes."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.prevalence import at_prevalence
from wvplots_py.counts.sample import as_sampled
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.reading import (
    COLUMN_OPTIONS,
    ScoreRows,
    interval_settings,
    read_scores,
    request_of,
    require_classes,
)
from wvplots_py.evaluation.scores import Scores, names_several, per_score, scores_of, sweeps_in
from wvplots_py.evaluation.sweeps import tallies_of, with_settings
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
    results = found.results
    if len({(sweep.names.negative, sweep.names.positive) for sweep in sweeps.values()}) > 1:
        # One legend serves them all, so the classes go by their roles.
        results = {
            key: replace(
                one, classes={"negative": one.sweep.negative, "positive": one.sweep.positive}
            )
            for key, one in results.items()
        }
    n_missing = sum(sweep.n_missing for sweep in sweeps.values())
    return replace(found, results=results, same_rows=len(sweeps) == 1, n_missing=n_missing)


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
        threshold = wanted[name](sweep) if callable(wanted[name]) else wanted[name]
        if callable(wanted[name]) or _was_chosen_on(sweep, threshold):
            chosen_here.add(name)
        if threshold is not None:
            threshold = sweep.names.label(sweep.names.value(threshold))
        for segment, part in {None: sweep, **sweep.segments}.items():
            results[name, segment] = _result(name, segment, part, threshold)
    return Evaluation(results, sweep.n_missing, is_list, chosen_here=frozenset(chosen_here))


def _was_chosen_on(sweep: Sweep, threshold: Any) -> bool:
    if not isinstance(threshold, OperatingPoint) or not threshold.chosen:
        return False
    return threshold in (sweep.at(threshold), as_sampled(sweep).at(threshold))


def _result(model: Hashable, segment: Hashable, sweep: Sweep, threshold: Any) -> Result:
    names = sweep.names
    classes = [(names.negative, sweep.negative), (names.positive, sweep.positive)]
    return Result(
        model,
        segment,
        names,
        sweep.direction,
        n=sweep.n_positive + sweep.n_negative,
        classes=dict(reversed(classes) if names.positive_first else classes),
        binary=sweep,
        has_curve=sweep.has_both_classes,
        folds=tuple(_result(model, segment, fold, threshold) for fold in sweep.folds.values()),
        threshold=threshold,
    )
