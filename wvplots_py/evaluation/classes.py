"""Evaluating scores against a truth of any number of classes."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from math import nan
from statistics import fmean
from typing import Any, NamedTuple

from wvplots_py.evaluation.binary import evaluation_of
from wvplots_py.evaluation.call import Call, request_of
from wvplots_py.evaluation.evaluate import evaluate_groups
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.reading import ScoreRows, refuse_options
from wvplots_py.evaluation.scores import refuse_sweeps, scores_of
from wvplots_py.evaluation.sweeps import Tallies, sweep_of, tallies_of
from wvplots_py.inputs.arguments import NumberedColumns
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, check_limit
from wvplots_py.inputs.truth import find_class


def evaluate_classes(*arguments: Any) -> Evaluation:
    """For callers that have yet to move to `evaluate_groups`."""
    return evaluate_groups(*arguments)


class OneVsRest(NamedTuple):
    """A score for each class. The evaluation's scores are named for their classes."""

    evaluation: Evaluation
    #: For each of those classes, its score's values within every class.
    tallies: dict[Hashable, Tallies]
    unscored: list[Hashable]  #: classes that have rows but no score
    absent: list[Hashable]  #: classes that have a score but no rows
    scores: list[ScoreRows]

    def hand_till(self, segment: Hashable = None) -> float:
        """Hand and Till's mean AUC over ordered pairs of classes, which ignores their sizes.

        Machine Learning 45 (2001), 171-186.
        """
        areas = []
        for whole in self.evaluation.pooled:
            own = self.tallies[whole.names.positive]
            part = own if segment is None else own.segments[segment]
            for other in self.tallies:
                pair = whole.names.positive, other
                if other != pair[0] and set(pair) <= set(part.present):
                    areas.append(
                        sweep_of(part.only(pair), whole.names, direction=whole.direction).auc
                    )
        return fmean(areas) if areas else nan

    def mean_aucs(self, segment: Hashable = None) -> tuple[float, float]:
        """The plain mean of the AUCs against the rest, and the mean by class size."""
        results = [self.evaluation.results[model, segment] for model in self.evaluation.models]
        sweeps = [result.sweep for result in results if result.has_curve]
        if not sweeps:
            return nan, nan
        areas = [sweep.auc for sweep in sweeps]
        return fmean(areas), fmean(areas, [sweep.positive.total for sweep in sweeps])


def evaluate_one_vs_rest(
    frame: Any, xvars: Any, truth_var: Hashable, shared: Mapping[str, Any]
) -> OneVsRest:
    """Judge each class's own score by that class against the rest."""
    refuse_options(shared, ("prevalence",), "is the share of one positive class, not of several.")
    scores = scores_of(xvars)
    refuse_sweeps(frame)
    read = Call(frame, xvars, request_of(truth_var, None, shared), shared).read_scores()
    if isinstance(xvars, NumberedColumns):
        _require_numbered(read[0].rows.truth, len(xvars))
    sweeps, by_class, absent = {}, {}, []
    for score in read:
        tallies, truth = _tallies(score), score.rows.truth
        position = find_class(truth, score.name)
        if position is None or truth.levels[position] not in tallies.present:
            absent.append(score.name)
        elif len(tallies.present) > 1:
            sweeps[score.name] = score.sweep(tallies, truth.levels[position])
            by_class[truth.levels[position]] = tallies
    if not sweeps:
        found = f"the classes {listing(tallies.present)}" if tallies.present else "no usable rows"
        raise ValueError(
            f"Column {truth_var!r} has {found}, but two or more are needed, with a score for each "
            f"in xvars, as in {{'class': 'column'}}. It names {listing(list(scores))}."
        )
    evaluation = replace(evaluation_of(sweeps, scores, shared, is_list=True), one_vs_rest=True)
    unscored = [label for label in tallies.present if label not in by_class]
    return OneVsRest(evaluation, by_class, unscored, absent, read)


def _require_numbered(truth: Labels, columns: int) -> None:
    """Only the classes 0, 1, 2... leave no doubt about which column of a matrix is whose."""
    places = [find_class(truth, number) for number in range(columns)]
    if None in places or len(truth.levels) != columns:
        raise ValueError(
            f"The scores are {columns} columns with no names, and the classes of {truth.name!r} "
            f"are {listing(truth.levels)}. Say which column is whose, as in "
            "dict(zip(model.classes_, proba.T))."
        )


def _tallies(score: ScoreRows) -> Tallies:
    truth = score.rows.truth
    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    return tallies_of(score.rows, score.column, truth)
