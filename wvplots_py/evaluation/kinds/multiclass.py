"""Evaluating models of several classes: a score for each class, or predicted labels."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from wvplots_py.counts.sample import Direction
from wvplots_py.engines.frames import some_values_of
from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.class_results import ClassesResult, ClassScoresResult, CountedResult
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.binary import binary_sweep
from wvplots_py.evaluation.kinds.matching import in_order, match_columns, match_labels, read_classes
from wvplots_py.evaluation.kinds.one_vs_rest import OneVsRest
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.evaluation.scores import directions_of, per_score, scores_of
from wvplots_py.evaluation.sweeps import ScoreRows, names_of
from wvplots_py.inputs.arguments import COSTS, ClassColumns
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, check_limit, occurring
from wvplots_py.inputs.numbers import Numbers
from wvplots_py.inputs.scored import Rows
from wvplots_py.inputs.truth import find_positive, usual_positive
from wvplots_py.sweep.classes import class_sample, label_sample

#: The name of a model whose columns were given with no name for them all.
LONE_MODEL = "score"


def of_class_scores(call: Call) -> Evaluation:
    """Each model's score for each class."""
    advice = "is for one positive class. Give that class's own score, with truth_target=."
    call.refuse(("prevalence", *COSTS), advice)
    truth, classes = call.request.truth, read_classes(call.shared.get("classes"))
    assert truth is not None
    if not truth.levels:
        raise ValueError(f"Column {truth.name!r} has no labels, since there are no usable rows.")
    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    given = _models_of(call.xvar)
    models = {model: match_columns(own, classes, truth) for model, own in given.items()}
    # All the models' columns are read at once, to be judged on the rows that have them all.
    scores, directions = dict[Hashable, Hashable](), dict[Hashable, Direction]()
    for model, columns in models.items():
        own = directions_of(_for_model(call, "direction", model) or "higher", columns)
        for label, column in columns.items():
            scores[model, label], directions[model, label] = column, own[label]
    read, paired = iter(call.read_columns(scores, directions)), call.paired and len(models) > 1
    wholes = [
        _of_model(call, model, [replace(next(read), name=label) for label in columns], paired)
        for model, columns in models.items()
    ]
    cut = {whole.model: whole.one_vs_rest.evaluation for whole in wholes if whole.has_thresholds}
    return replace(
        Evaluation.of(wholes, is_list=given is call.xvar),
        chosen_here=frozenset(model for model, own in cut.items() if own.chosen_here),
        names_thresholds=any(own.names_thresholds for own in cut.values()),
    )


def _of_model(
    call: Call, model: Hashable, scores: list[ScoreRows], paired: bool
) -> ClassScoresResult:
    """One model's result on all rows, from its `scores`, which are named for their classes."""
    rows, columns = scores[0].rows, {score.name: score.column for score in scores}
    present = _present(rows, list(columns))
    wanted = per_score("threshold", _for_model(call, "threshold", model), columns)
    thresholds = {k: own for k, own in wanted.items() if k in present and own is not None}
    each = OneVsRest(model, scores, present, thresholds, call.settings, paired)
    if call.is_lazy:
        return CountedResult(model=model, sample=each.evaluation.first.sample, one_vs_rest=each)
    order = in_order(rows.truth, columns, some_values_of(call.frame, rows.truth.name))
    directions = {score.name: score.direction for score in scores}
    names = replace(scores[0].names, score=str(model))
    sample = call.adjusted(class_sample(rows, order, columns, directions, names))
    return ClassScoresResult(model=model, sample=sample, paired=paired, one_vs_rest=each)


def of_labels(call: Call) -> Evaluation:
    """Each model's predicted labels. With a positive class, they are calls between two."""
    call.refuse(("threshold",), "needs scores, and these are predicted labels.")
    if call.shared["direction"] != "higher":
        raise ValueError("direction= needs scores, and these are predicted labels.")
    rows = call.read_rows([], called=list(dict.fromkeys(call.scores.values())))
    truth = rows.truth
    called = {name: match_labels(rows.called[one], truth) for name, one in call.scores.items()}
    every = [label for labels in called.values() for label in labels.levels]
    classes = read_classes(call.shared.get("classes")) or []
    is_usual = usual_positive(truth.levels) is not None and {*every, *classes} <= {*truth.levels}
    if call.request.truth_target is not None or is_usual:
        return _of_two_labels(call, rows, called)

    call.refuse(("prevalence", *COSTS), "is for one positive class. Name it with truth_target=.")
    order = in_order(truth, every, some_values_of(call.frame, truth.name), classes)
    rows = replace(rows, truth=replace(truth, ordered=truth.ordered or len(classes) == len(order)))
    wholes = []
    for model, labels in called.items():
        sample = call.adjusted(label_sample(rows, order, labels, names_of(model, rows)))
        wholes.append(ClassesResult(model=model, sample=sample, paired=call.keeps_rows))
    return Evaluation.of(wholes, call.is_list)


def _of_two_labels(call: Call, rows: Rows, called: Mapping[Hashable, Labels]) -> Evaluation:
    """The labels as a score of two grades, of which the positive class is the higher."""
    truth = rows.truth
    positive = truth.levels[find_positive(truth, call.request.truth_target)]
    wholes, grades = [], (f"not {positive}", positive)
    for model, labels in called.items():
        is_called = labels.recode([int(one == positive) for one in labels.levels], list(grades))
        own = replace(rows, scores={model: Numbers(is_called.codes, None, grades)})
        score = ScoreRows(model, model, "higher", own)
        sweep = call.adjusted(binary_sweep(score, call.request, paired=call.keeps_rows))
        wholes.append(BinaryLabelsResult(model=model, sample=sweep, thresholds=(positive,)))
    return Evaluation.of(wholes, call.is_list)


def _models_of(xvar: Any) -> dict[Hashable, Mapping[Hashable, Hashable]]:
    """Each model's columns, under the names that they were given."""
    if isinstance(xvar, list):
        return {LONE_MODEL: ClassColumns(scores_of(xvar))}
    plain = [name for name, model in scores_of(xvar).items() if not isinstance(model, ClassColumns)]
    if not plain:
        return xvar
    if len(plain) < len(xvar):
        raise ValueError(
            f"Some models have a score for each class, but {listing(plain)} has one column. "
            "Give every model a column for each class, or judge them in separate calls."
        )
    return {LONE_MODEL: xvar}


def _for_model(call: Call, option: str, model: Hashable) -> Any:
    """An option's value for one model. A mapping goes by model, or else by class."""
    value = call.shared.get(option)
    if isinstance(value, Mapping) and value.keys() <= _models_of(call.xvar).keys():
        return value.get(model)
    return value


def _present(rows: Rows, scored: list[Hashable]) -> list[Hashable]:
    """The classes that have usable rows. There must be two, and a score for one."""
    truth = rows.truth
    codes = truth.codes if rows.skip is None else truth.codes | -rows.skip.view(np.int8)
    present = [truth.levels[code] for code in occurring(codes, len(truth.levels))]
    if len(present) < 2 or not set(present) & set(scored):
        found = f"usable rows of the classes {listing(present)}" if present else "no usable rows"
        raise ValueError(
            f"Column {truth.name!r} has {found}, but two or more are needed, with a score for "
            f"each. The scores are for {listing(scored)}."
        )
    return present
