"""The small print of a figure: whatever about the rows changes how it is read."""

from collections import defaultdict

from wvplots_py.canvas.facts import MAIN, USUAL, Fact
from wvplots_py.counts.sample import as_sampled
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inputs.columns import listing
from wvplots_py.plots.presenter import captions

#: An AUC below this is pointed out, however wide its interval. It is our own tuning.
_CLEARLY_REVERSED = 0.3


def small_print(evaluation: Evaluation, *, shows_classes: bool = False) -> list[Fact]:
    """Each note once. One that holds for only some of the scores names them.

    A figure that `shows_classes` along the score needs no note on which of them scores higher.
    The notes that `Plot.methods` also covers give way if the line is full.
    """
    holders = defaultdict(list)
    for whole in evaluation.wholes:
        main = [*_of_rows(whole), "" if shows_classes else _reversal(whole)]
        for notes, priority in ((main, MAIN), (_of_averages(whole), USUAL)):
            for note in filter(None, notes):
                holders[note, priority].append(str(whole.model))
    facts = []
    for (note, priority), names in holders.items():
        which = f" ({', '.join(names)})" if len(names) < len(evaluation.models) else ""
        facts.append(Fact(note + which, priority=priority))
    chosen = [Fact("Threshold chosen on these rows", priority=USUAL)]
    return facts + chosen if evaluation.chosen_here else facts


def _of_rows(whole: Result) -> list[str]:
    """Which rows and classes a score is judged on, and how it is read."""
    notes = [captions.left_out(whole.n_missing)]
    if isinstance(whole, ClassesResult):
        notes += [f"No score for {listing(whole.unscored, 6)}"] if whole.unscored else []
        notes += [f"No rows of {listing(whole.absent, 6)}"] if whole.absent else []
    if whole.direction == "lower":
        notes.append(f"Lower scores {'come first' if whole.kind == 'amounts' else 'mean positive'}")
    if whole.kind == "binary" and whole.names.rest:
        notes.append(f"Counted as negative: {listing(whole.names.rest, 6)}")
    if whole.kind == "binary" and (share := whole.sweep.population_prevalence):
        notes.append(f"Reweighted to a prevalence of {captions.percent(share)}")
    return notes


def _reversal(whole: Result) -> str:
    """Why an AUC is clearly under 1/2."""
    if whole.kind != "binary" or not whole.n:
        return ""
    auc = whole.estimate("auc")
    if not (auc.value < _CLEARLY_REVERSED or auc.high < 0.5):
        return ""
    side = "lower" if whole.direction == "higher" else "higher"
    return f'{captions.target(whole.sweep)} tends to score {side}, as for direction="{side}"'


def _of_averages(whole: Result) -> list[str]:
    """Whether a score's numbers are weighted, and whether they are means over folds."""
    first = next(iter(whole.curves), whole)
    is_weighted = first.kind == "binary" and first.n and as_sampled(first.sweep).positive.weighted
    notes = ["Weighted"] if is_weighted else []
    if not first.folds:
        return notes
    if first.averaged == [first]:
        return [*notes, "Folds pooled, being too small for a mean"]
    lacking = len(first.folds) - len(first.averaged)
    left_out = f", leaving out {lacking} with one class" if lacking else ""
    area = "AUC" if first.kind == "binary" else "Gini"
    return [*notes, f"{area}: mean of {captions.plural(len(first.averaged), 'fold')}{left_out}"]
