"""Evaluating one score within each of any number of classes, as density plots show it."""

from dataclasses import replace

from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.binary import of_two_classes, require_classes, under_options
from wvplots_py.evaluation.results import BinaryResult, GroupsResult
from wvplots_py.evaluation.sweeps import tallies_of
from wvplots_py.inputs.arguments import COSTS
from wvplots_py.inputs.labels import MAX_GROUPS, check_limit
from wvplots_py.inputs.truth import usual_positive


def of_groups(call: Call) -> Evaluation:
    """Two classes, or a target and the rest, give a sweep; any other number only their scores."""
    read, request = call.read_scores(), call.request
    truth = read[0].rows.truth
    if request.truth_target is not None and len(truth.levels) > 1:
        return of_two_classes(call, read)

    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    tallies = {score.name: tallies_of(score, score.rows.truth) for score in read}
    first = tallies[read[0].name]
    if not (present := first.present):
        raise ValueError(f"There are no usable rows of {call.xvar!r} and {truth.name!r} to draw.")
    if request.weights is not None and len(truth.levels) == 2:
        require_classes(first, request)
    tallies = {name: own.only(present) for name, own in tallies.items()}
    if len(present) != 2:
        call.refuse(
            ("threshold", "folds", "cluster", "prevalence", "level", "interval", *COSTS),
            "needs two classes. Set one against the rest with truth_target=.",
        )
        groups = [GroupsResult(model=name, sample=own) for name, own in tallies.items()]
        return Evaluation.of(groups, call.is_list)

    position = usual_positive(present)
    if position is None:  # then the class that scores higher is positive
        position = 0 if tallies[read[0].name].sweep(present[1]).auc < 0.5 else 1
    positive = present[position]
    if request.cost_fp is not None or request.cost_fn is not None:
        # Which cost a row has depends on which class is positive, so the rows are sorted again.
        return of_two_classes(replace(call, request=replace(request, truth_target=positive)), read)
    wholes = [BinaryResult(model=name, sample=own.sweep(positive)) for name, own in tallies.items()]
    return under_options(call, wholes)
