"""Evaluating one score within each of any number of classes, as density plots show it."""

from dataclasses import replace

from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.binary import evaluation_of, of_two_classes
from wvplots_py.evaluation.reading import require_classes
from wvplots_py.evaluation.results import GroupsResult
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
    sorted_scores = [(one, tallies_of(one.rows, one.column, one.rows.truth)) for one in read]
    first, tallies = sorted_scores[0]
    present = tallies.present
    if not present:
        raise ValueError(f"There are no usable rows of {call.xvar!r} and {truth.name!r} to draw.")
    if request.weights is not None and len(truth.levels) == 2:
        require_classes(tallies, truth, request)
    if len(present) == 2:
        usual = usual_positive(present)
        positive = present[1 if usual is None else usual]
        if usual is None and first.sweep(tallies, positive).auc < 0.5:
            positive = present[0]
        if request.cost_fp is not None or request.cost_fn is not None:
            # Which cost a row has depends on which class is positive.
            request = replace(request, truth_target=positive)
            return of_two_classes(replace(call, request=request), read)
        sweeps = {score.name: score.sweep(own, positive) for score, own in sorted_scores}
        return evaluation_of(sweeps, call.scores, call.shared, is_list=call.is_list)

    call.refuse(
        ("threshold", "folds", "cluster", "prevalence", "level", "interval", *COSTS),
        "needs two classes. Set one against the rest with truth_target=.",
    )
    results = {}
    for score, own in sorted_scores:
        for segment, part in {None: own, **own.segments}.items():
            classes = {label: part.classes[label] for label in present}
            results[score.name, segment] = GroupsResult(
                model=score.name,
                segment=segment,
                names=score.names,
                direction=score.direction,
                n=sum(tally.cases for tally in classes.values()),
                n_missing=score.rows.n_missing if segment is None else 0,
                sample=classes,
            )
    return Evaluation(results, call.is_list)
