"""The sentences of `Plot.methods` that every classifier plot shares."""

from collections import defaultdict
from collections.abc import Iterable

from wvplots_py.counts.sample import as_sampled, has_clusters
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.influence import n_clusters
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.numbers import Number


def of_rows(evaluation: Evaluation) -> list[str]:
    """What was judged against what, and how the rows were counted."""
    wholes = evaluation.pooled if not evaluation.same_rows else [evaluation.first]
    sentences = [sentence for whole in wholes for sentence in _of_sample(whole)]
    if evaluation.n_missing:
        sentences.append(f"{captions.left_out(evaluation.n_missing)}.")
    return sentences


def of_intervals(numbers: Iterable[Number], level: str) -> list[str]:
    """A sentence for each method that gave one of these numbers its interval."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for number in numbers:
        if number.estimate.method:
            names[number.estimate.method][number.name] = None
    return [
        f"The {level} interval for {captions.and_list(own)} uses {method}."
        for method, own in names.items()
    ]


def of_thresholds(evaluation: Evaluation) -> list[str]:
    """Which rows each score calls positive."""
    sentences = []
    for whole in (curve for result in evaluation.pooled for curve in result.curves):
        rules = [captions.rule_at(whole, at) for at in range(len(whole.thresholds))]
        if rules:
            sentences.append(f"A row is called positive at {captions.and_list(rules, 'or')}.")
    return sentences


def _of_sample(whole: Result) -> list[str]:
    if whole.kind != "binary":
        return [f"There are {captions.plural(whole.n, 'row')} of {whole.names.truth}."]
    sweep = whole.sweep
    if not whole.n:
        return ["The curves are computed from theoretical distributions, and have no intervals."]
    sentences = [
        f"Of {captions.plural(whole.n, 'row')}, {sweep.n_positive:,} are positive "
        f"({captions.target(sweep)}).",
        "The AUC is the share of positive-negative pairs that are ranked in the right order, with "
        "ties counted as one half.",
    ]
    if as_sampled(sweep).positive.weighted:
        sentences.append("Rows count by their sampling weights.")
    if sweep.population_prevalence is not None:
        share = captions.percent(sweep.population_prevalence)
        sentences.append(f"The classes are reweighted to a prevalence of {share}.")
    if has_clusters(sweep):
        sentences.append(f"Intervals allow for {captions.plural(n_clusters(sweep), 'cluster')}.")
    return sentences
