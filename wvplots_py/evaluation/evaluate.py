"""From the first arguments of a plot, table or report to its `Evaluation`."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from typing import Any

from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.amounts import of_amounts, with_gains_by_cost
from wvplots_py.evaluation.kinds.binary import of_sweeps, of_two_classes
from wvplots_py.evaluation.kinds.groups import of_groups
from wvplots_py.evaluation.kinds.multiclass import of_class_scores, of_labels
from wvplots_py.evaluation.kinds.rule import FewNumbers, Input, read_kind
from wvplots_py.evaluation.scores import sweeps_in
from wvplots_py.evaluation.thresholds import with_usual_threshold
from wvplots_py.inputs.labels import MAX_GROUPS

#: What a table or a report takes.
EVERY_KIND: tuple[Input, ...] = ("binary", "classes", "labels", "amounts")

_EVALUATORS: dict[Input, Callable[[Call], Evaluation]] = {
    "binary": of_two_classes,
    "classes": of_class_scores,
    "labels": of_labels,
    "amounts": of_amounts,
    "groups": of_groups,
}


def evaluate(
    frame: Any,
    xvar: Any,
    truth_var: Hashable,
    truth_target: Any,
    shared: Mapping[str, Any],
    *,
    kinds: tuple[Input, ...] = ("binary",),
    few_numbers: FewNumbers = "error",
    paired: bool = False,
    max_segments: int = MAX_GROUPS,
    without: Collection[Hashable] = (),
) -> Evaluation:
    """Evaluate a call under its `shared` options. A truth not among `kinds` is refused.

    `paired` readies the models to be compared, which needs their rows in memory. The rows of the
    segments `without` are left out of everything. A `frame` that is already an evaluation is kept
    as it is, so that many plots can share one.
    """
    if isinstance(frame, Evaluation):
        return frame
    call = Call.of(frame, xvar, truth_var, truth_target, shared)
    request = replace(call.request, max_segments=max_segments)
    call = replace(call, request=request, paired=paired, without=without)
    if "binary" in kinds and (sweeps := sweeps_in(frame)):
        return of_sweeps(call, sweeps)
    kind, call = read_kind(call, kinds, few_numbers)
    return _EVALUATORS[kind](call)


def evaluate_gains(
    frame: Any,
    xvar: Any,
    truth_var: Hashable,
    truth_target: Any,
    shared: Mapping[str, Any],
    cost_var: Hashable = None,
) -> Evaluation:
    """For gain curves: any numbers but 0 and 1 are amounts, and each row may cost `cost_var`."""
    kinds: tuple[Input, ...] = ("binary", "amounts")
    arguments = frame, xvar, truth_var, truth_target, shared
    if cost_var is None:
        evaluation = evaluate(*arguments, kinds=kinds, few_numbers="amounts")
    else:
        kind, call = read_kind(Call.of(*arguments), kinds, "amounts")
        evaluation = (of_amounts if kind == "amounts" else with_gains_by_cost)(call, cost_var)
    if not (whole := evaluation.first).has_curve:
        costs = "" if cost_var is None else ", and so must the costs"
        raise ValueError(
            f"Over its {whole.n:,} usable rows, column {whole.names.truth!r} must sum to more "
            f"than 0{costs}."
        )
    return evaluation


def evaluate_groups(
    frame: Any, xvar: Any, truth_var: Hashable, truth_target: Any, shared: Mapping[str, Any]
) -> Evaluation:
    """For a score's distribution in each class: any number will do, and two need no target."""
    return evaluate(frame, xvar, truth_var, truth_target, shared, kinds=("binary", "groups"))


def evaluate_calls(
    frame: Any, xvar: Any, truth_var: Hashable, truth_target: Any, shared: Mapping[str, Any]
) -> Evaluation:
    """For a confusion matrix: whole numbers are labels, and a probability is cut at 0.5."""
    kinds: tuple[Input, ...] = ("binary", "classes", "labels")
    arguments = frame, xvar, truth_var, truth_target, shared
    evaluation = evaluate(*arguments, kinds=kinds, few_numbers="labels")
    if evaluation.kind == "binary":
        return with_usual_threshold(evaluation)
    if shared["threshold"] is not None:
        raise ValueError(
            "threshold= has no use among several classes, where the best score makes the call."
        )
    return evaluation
