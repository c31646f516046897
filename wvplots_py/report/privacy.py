"""What a saved report withholds, so that it singles out no row."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from math import isfinite
from typing import Any

import numpy as np

from wvplots_py.counts.pooling import pool_segments
from wvplots_py.counts.prevalence import at_prevalence
from wvplots_py.counts.sample import as_sampled
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.pages.privacy import (
    FEWEST_ROWS,
    SMALLEST_SEGMENT,
    rows_between,
    safe_stops,
    side_of,
)
from wvplots_py.sweep.sweep import Sweep

_NOT_SHOWN = f"Segments of fewer than {SMALLEST_SEGMENT} rows are not shown"


def for_pages(
    evaluation: Evaluation, without: Callable[[Collection[Hashable]], Evaluation]
) -> tuple[Evaluation, str]:
    """The evaluation with no segment that is too small to name, and a sentence that says so.

    All rows minus the named segments tells the outcomes of the rest. So unless the rest are as many
    as a segment needs, the call is evaluated again `without` them.
    """
    small = {one.segment for one in evaluation.shown if one.n < SMALLEST_SEGMENT} - {None}
    if not small:
        return evaluation, ""
    unnamed = [
        sum(one.n for one in evaluation.shown if one.segment in small and one.model == model)
        for model in evaluation.models
    ]
    if not any(0 < rows < SMALLEST_SEGMENT for rows in unnamed):
        results = {key: one for key, one in evaluation.results.items() if one.segment not in small}
        return replace(evaluation, results=results), f"{_NOT_SHOWN}, but their rows count overall."
    judged = {one.model for one in evaluation.shown if one.segment not in small and _stands(one)}
    if len(judged) < len(evaluation.models):
        results = {
            (whole.model, None): replace(whole, sample=replace(whole.sample, segments={}))
            for whole in evaluation.wholes
        }
        return replace(evaluation, results=results), "The segments are too small to show."
    rest = replace(without(small), chosen_here=evaluation.chosen_here)
    return rest, f"{_NOT_SHOWN}, and their rows are left out of every number."


def _stands(result: Result) -> bool:
    """Whether a segment could be evaluated with no other rows beside it."""
    return result.has_curve or result.kind == "classes"


def without_segments(sweep: Sweep, labels: Collection[Hashable]) -> Sweep:
    """A sweep that was made beforehand, as if these segments had had no rows."""
    kept = {
        label: as_sampled(part) for label, part in sweep.segments.items() if label not in labels
    }
    rest = replace(pool_segments([*kept.values()]), segments=kept, n_missing=sweep.n_missing)
    prevalence = sweep.population_prevalence
    return rest if prevalence is None else at_prevalence(rest, prevalence)


def may_show_money(whole: Result) -> bool:
    """False if costs come by row, and the thresholds leave very few such rows in a step.

    Rows are counted whatever they weigh. The steps between two thresholds count too, since their
    costs can be had by subtraction.
    """
    cutoffs, side = sorted(whole.cutoffs), side_of(whole.sweep)
    steps = [rows_between(t, cutoffs, side) for t in whole.sweep.tallies if t.costs is not None]
    return not any(0 < rows < FEWEST_ROWS for own in steps for rows in own)


def in_coarse_steps(whole: Result, stops: Sequence[Any]) -> Result:
    """A result whose cost curve has no step that is one row's cost. It is exact at its thresholds.

    Where costs come by row, each score moves to the strictest of some `stops` that calls it.
    """
    sweep = whole.sweep
    priced = [tally for tally in sweep.tallies if tally.costs is not None]
    if not priced:
        return whole
    # The cheapest threshold is the first choice of stop, but it too must single out no row.
    cheapest = sweep.names.value(least_cost(sweep).point)
    wanted = [*dict.fromkeys(filter(isfinite, [cheapest, *stops]))]
    classes = [Sweep(tally, Tally(tally.values[:0], 0), sweep.direction) for tally in priced]
    stops = safe_stops(wanted, classes, filter(isfinite, whole.cutoffs))
    ends = np.concatenate([tally.values[[0, -1]] for tally in sweep.tallies]).tolist() + stops
    levels = [min(ends), *stops] if sweep.direction == "higher" else [*stops, max(ends)]

    def moved(tally: Tally) -> Tally:
        edges = np.r_[0, tally.rank(stops, side_of(sweep)), len(tally)].astype(int)
        return replace(tally, values=np.repeat(levels, np.diff(edges)))

    positive, negative = map(moved, sweep.tallies)
    coarse = replace(
        sweep, positive=positive, negative=negative, segments={}, folds={}, _adjustment=None
    )
    return replace(whole, sample=coarse)
