"""The calls that a confusion matrix counts: at a threshold, or by the best of several scores."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.names import Names
from wvplots_py.engines.frames import values_of
from wvplots_py.evaluation.classes import OneVsRest
from wvplots_py.evaluation.reading import ScoreRows
from wvplots_py.evaluation.scores import names_several, sweeps_in
from wvplots_py.evaluation.sweeps import Tallies, sweep_of, tallies_of
from wvplots_py.evaluation.thresholds import with_usual_threshold as with_usual_threshold
from wvplots_py.inference.influence import widened_level
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.arguments import NumberedColumns
from wvplots_py.inputs.columns import as_lazy, listing
from wvplots_py.inputs.labels import MAX_LABELS
from wvplots_py.inputs.numbers import Numbers
from wvplots_py.inputs.scored import Rows
from wvplots_py.inputs.truth import find_class, read_truth, usual_positive
from wvplots_py.metrics.estimates import estimate
from wvplots_py.metrics.rates import Calls, rate_estimate


def scores_classes(frame: Any, xvar: Any, truth_var: Hashable, truth_target: Any) -> bool:
    """Whether `xvar` holds a score for each class, rather than scores of one positive class."""
    if isinstance(xvar, NumberedColumns):
        if truth_target is not None:
            raise TypeError("With truth_target=, pass only that class's column, as in proba[:, 1].")
        return True
    if truth_target is not None or not names_several(xvar) or sweeps_in(frame):
        return False
    truth = read_truth(truth_var, values_of(frame, truth_var, MAX_LABELS))
    if len(truth.levels) < 2 or usual_positive(truth.levels) is not None:
        return False
    if sum(find_class(truth, name) is not None for name in xvar) < 2:
        raise ValueError(
            f"Column {truth_var!r} has the classes {listing(truth.levels)}. Give each its score, "
            f"as in xvar={{{truth.levels[0]!r}: 'column', ...}}, or set one against the rest "
            "with truth_target=."
        )
    if as_lazy(frame) is not None:
        raise TypeError(
            "Calling the best of several classes needs the rows themselves, and a lazy frame is "
            "never loaded whole. Collect the scores and the truth, and pass those instead."
        )
    return True


@dataclass(frozen=True)
class Confusion:
    """The calls among several classes, on one set of rows."""

    labels: list[Hashable]
    counts: Array  #: a row for each true class, and a column for each class called
    recall: dict[Hashable, Estimate]
    precision: dict[Hashable, Estimate]
    accuracy: Estimate


def confusions(found: OneVsRest) -> dict[Hashable, Confusion]:
    """Each segment's matrix, and under None that of all rows. A tie goes to the first score."""
    scores, level = found.scores, found.evaluation.first.sweep.level
    rows = scores[0].rows
    places = {score.name: find_class(rows.truth, score.name) for score in scores}
    # A class that has a score but never occurs can still be called.
    labels = [*rows.truth.levels, *(name for name, place in places.items() if place is None)]
    codes = [labels.index(name) if place is None else place for name, place in places.items()]
    called = np.array(codes, np.int16)[_best(scores)]
    calls, hits = _tallies(rows, called), _tallies(rows, (called == rows.truth.codes).view(np.int8))
    hits_by_segment = {None: hits, **hits.segments}
    return {
        segment: _confusion(labels, own, hits_by_segment[segment], level)
        for segment, own in {None: calls, **calls.segments}.items()
    }


def _best(scores: list[ScoreRows]) -> Array:
    """The position of each row's best score."""
    if len({score.direction for score in scores}) > 1:
        raise ValueError("The best of several scores is called, so they need one direction=.")
    if len({score.names.grades for score in scores}) > 1:
        raise ValueError("The best of several scores is called, so their grades need one scale.")
    beats = np.greater if scores[0].direction == "higher" else np.less
    best, *others = (score.rows.scores[score.column].values for score in scores)
    position = np.zeros(len(best), np.int8)
    for index, values in enumerate(others, 1):
        better = beats(values, best)
        position[better], best = index, np.where(better, values, best)
    return position


def _tallies(rows: Rows, values: Array) -> Tallies:
    """`values` as a score, so that weights, counts and clusters apply to them as to any other."""
    rows = replace(rows, scores={None: Numbers(values, None, ())}, folds=None)
    return tallies_of(rows, None, rows.truth)


def _confusion(labels: list[Hashable], calls: Tallies, hits: Tallies, level: float) -> Confusion:
    classes: Mapping[Hashable, Any] = calls.classes
    codes = np.arange(len(labels) + 1)
    counts = [np.diff(tally.before(tally.rank(codes))) for tally in classes.values()]
    recall, precision = {}, {}
    for code, label in enumerate(classes):
        sweep = sweep_of(Tallies(classes), Names(positive=label))
        own, others = (t.rank(codes[code : code + 2]) for t in (sweep.positive, sweep.negative))
        rule = Calls(sweep, tuple(own), tuple(others))
        recall[label] = rate_estimate(rule, "recall", widened_level(sweep, level))
        precision[label] = rate_estimate(rule, "precision", widened_level(sweep, level))
    right = sweep_of(Tallies(hits.classes), Names(positive=labels[0]))
    accuracy = estimate(right, "fraction", threshold=1, level=level)
    matrix = np.pad(counts, [(0, len(labels) - len(classes)), (0, 0)])
    return Confusion(labels, matrix, recall, precision, accuracy)
