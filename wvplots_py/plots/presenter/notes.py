"""The small print of a figure: whatever about the rows changes how it is read."""

from collections import defaultdict
from collections.abc import Iterable

from wvplots_py.counts.sample import as_sampled
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inputs.columns import listing
from wvplots_py.metrics import registry
from wvplots_py.plots.presenter import captions
from wvplots_py.sweep.sweep import Sweep

#: An AUC below this is clearly under 1/2, however wide its interval.
_CLEARLY_REVERSED = 0.45


def notes_of(evaluation: Evaluation) -> list[str]:
    """Every note that applies, each once."""
    notes = [
        *_left_out(evaluation),
        *_odd_classes(evaluation),
        _directions(evaluation),
        *_about_samples(evaluation),
        "Threshold chosen on these rows" if evaluation.chosen_here else "",
    ]
    return list(dict.fromkeys(filter(None, notes)))


def auc_methods(results: Iterable[Result]) -> list[str]:
    """The methods of these results' intervals of the AUC, each once."""
    return list(dict.fromkeys(filter(None, (result.estimate("auc").method for result in results))))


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


def _about_samples(evaluation: Evaluation) -> list[str]:
    """A note that holds for only some of the scores names them."""
    holders = defaultdict(list)
    for whole in evaluation.pooled:
        sampled = whole.curves[0] if whole.curves else whole
        own = _about_sample(sampled.sweep) if sampled.kind == "binary" else []
        for note in filter(None, [*own, _reversal(whole), _about_folds(sampled)]):
            holders[note].append(str(whole.model))
    return [
        note if len(names) == len(evaluation.models) else f"{note} ({', '.join(names)})"
        for note, names in holders.items()
    ]


def _about_sample(sweep: Sweep) -> list[str]:
    notes = []
    if sweep.names.pooled:
        notes.append(f"Counted as negative: {listing(sweep.names.pooled, 6)}")
    if sweep.n_positive and as_sampled(sweep).positive.weighted:
        notes.append("Weighted")
    if sweep.population_prevalence is not None:
        notes.append(f"Reweighted to a prevalence of {100 * sweep.population_prevalence:.3g}%")
    return notes


def _reversal(whole: Result) -> str:
    """Why an AUC is clearly under 1/2."""
    if whole.kind != "binary" or not whole.n:
        return ""
    auc = whole.estimate("auc")
    if not (auc.value < _CLEARLY_REVERSED or auc.high < 0.5):
        return ""
    return f"Positives tend to score {'lower' if whole.direction == 'higher' else 'higher'}"


def _about_folds(whole: Result) -> str:
    if not whole.folds:
        return ""
    metric = registry.metric("auc") if whole.kind == "binary" else None
    usable = len(metric.folds(whole.sample) if metric else whole.averaged)
    if not usable:
        return "Folds pooled, being too small for a mean"
    lacking = len(whole.folds) - usable
    left_out = f", leaving out {lacking} with one class" if lacking else ""
    return f"{'AUC' if metric else 'Gini'}: mean of {captions.plural(usable, 'fold')}{left_out}"
