"""The small print of a figure: whatever about the rows changes how it is read."""

from collections import defaultdict
from collections.abc import Callable

from wvplots_py.canvas.facts import USUAL, Fact, as_facts
from wvplots_py.counts.sample import as_sampled
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inputs.columns import listing
from wvplots_py.plots.presenter import captions

#: An AUC below this is pointed out, however wide its interval. It is our own tuning.
_CLEARLY_REVERSED = 0.3


def notes_of(evaluation: Evaluation) -> list[str]:
    """Every note that applies, each once."""
    return [note.value for note in small_print(evaluation)]


def small_print(evaluation: Evaluation, *, shows_classes: bool = False) -> list[Fact]:
    """The notes. Those that `Plot.methods` also covers give way if the line is full.

    A figure that `shows_classes` along the score needs no note on which of them scores higher.
    """
    main = [*_left_out(evaluation), *_odd_classes(evaluation), _directions(evaluation)]
    for describe in (_pooled_labels, _prevalence, *([] if shows_classes else [_reversal])):
        main += _of_scores(evaluation, describe)
    usual = [*_of_scores(evaluation, _weights), *_of_scores(evaluation, _folds)]
    usual += ["Threshold chosen on these rows"] if evaluation.chosen_here else []
    return as_facts([*main, *(Fact(note, priority=USUAL) for note in usual)])


def _left_out(evaluation: Evaluation) -> list[str]:
    if evaluation.same_rows:
        return [captions.left_out(evaluation.n_missing)]
    counts = {whole.model: whole.n_missing for whole in evaluation.pooled}
    return [f"{name}: {captions.left_out(count)}" for name, count in counts.items() if count]


def _odd_classes(evaluation: Evaluation) -> list[str]:
    notes = []
    for whole in evaluation.pooled:
        if isinstance(whole, ClassesResult):
            notes += [f"No score for {listing(whole.unscored, 6)}"] if whole.unscored else []
            notes += [f"No rows of {listing(whole.absent, 6)}"] if whole.absent else []
    return notes


def _directions(evaluation: Evaluation) -> str:
    lower = [str(whole.model) for whole in evaluation.pooled if whole.direction == "lower"]
    which = "" if len(lower) == len(evaluation.models) else f" of {', '.join(lower)}"
    meaning = "come first" if evaluation.kind == "amounts" else "mean positive"
    return f"Lower scores{which} {meaning}" if lower else ""


def _of_scores(evaluation: Evaluation, describe: Callable[[Result], str]) -> list[str]:
    """The note on each score, once. One that holds for only some of the scores names them."""
    holders = defaultdict(list)
    for whole in evaluation.pooled:
        holders[describe(whole)].append(str(whole.model))
    return [
        note if len(names) == len(evaluation.models) else f"{note} ({', '.join(names)})"
        for note, names in holders.items()
        if note
    ]


def _pooled_labels(whole: Result) -> str:
    pooled = whole.names.rest if whole.kind == "binary" else ()
    return f"Counted as negative: {listing(pooled, 6)}" if pooled else ""


def _prevalence(whole: Result) -> str:
    share = whole.sweep.population_prevalence if whole.kind == "binary" else None
    return "" if share is None else f"Reweighted to a prevalence of {captions.percent(share)}"


def _weights(whole: Result) -> str:
    first = next(iter(whole.curves), whole)
    is_weighted = first.kind == "binary" and first.n and as_sampled(first.sweep).positive.weighted
    return "Weighted" if is_weighted else ""


def _reversal(whole: Result) -> str:
    """Why an AUC is clearly under 1/2."""
    if whole.kind != "binary" or not whole.n:
        return ""
    auc = whole.estimate("auc")
    if not (auc.value < _CLEARLY_REVERSED or auc.high < 0.5):
        return ""
    side = "lower" if whole.direction == "higher" else "higher"
    return f'{captions.target(whole.sweep)} tends to score {side}, as for direction="{side}"'


def _folds(whole: Result) -> str:
    first = next(iter(whole.curves), whole)
    if not first.folds:
        return ""
    if first.averaged == [first]:
        return "Folds pooled, being too small for a mean"
    lacking = len(first.folds) - len(first.averaged)
    left_out = f", leaving out {lacking} with one class" if lacking else ""
    area = "AUC" if first.kind == "binary" else "Gini"
    return f"{area}: mean of {captions.plural(len(first.averaged), 'fold')}{left_out}"
