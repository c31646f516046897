"""The sentences of `Plot.methods` that every classifier plot shares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from wvplots_py.counts.operating_point import Rule
from wvplots_py.counts.sample import as_sampled, has_clusters, n_clusters
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.methods import describe
from wvplots_py.metrics.chosen import was_chosen_on
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.numbers import Number

_LIMITS = {
    "min_specificity": "a specificity of at least {}",
    "min_sensitivity": "a sensitivity of at least {}",
    "min_precision": "a precision of at least {}",
    "max_fraction": "at most {} of the rows called",
}


def of_rows(evaluation: Evaluation) -> list[str]:
    """What was judged against what, and how the rows were counted."""
    wholes = [evaluation.first] if evaluation.same_rows else evaluation.pooled
    sentences = [sentence for whole in wholes for sentence in _of_sample(whole)]
    if evaluation.n_missing:
        sentences.append(f"{captions.left_out(evaluation.n_missing)}.")
    return sentences


def of_folds(evaluation: Evaluation, numbers: Sequence[Number]) -> list[str]:
    """Which of these numbers are means over the folds, and which pool them."""
    first = evaluation.first
    names: dict[int, dict[str, None]] = defaultdict(dict)
    for metric in (number.metric for number in numbers if number.metric):
        sample = (first if metric.truth == first.kind else first.curves[0]).sample
        if sample is not None and sample.folds:
            names[len(metric.folds(sample))][metric.words] = None
    return [
        f"For {captions.and_list(own)}, the estimate is the mean over {count} folds."
        if count
        else f"For {captions.and_list(own)}, the folds are pooled."
        for count, own in names.items()
    ]


def of_intervals(numbers: Iterable[Number], level: str) -> list[str]:
    """A sentence for each method that gave one of these numbers its interval."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for number in numbers:
        if number.estimate.method:
            names[number.estimate.method][number.name or "the difference"] = None
    return [
        f"The {level} interval for {captions.and_list(own)} uses {describe(method)}."
        for method, own in names.items()
    ]


def of_thresholds(evaluation: Evaluation) -> list[str]:
    """Which rows each score calls positive, and how a threshold was chosen, if it was."""
    sentences = []
    for whole in (curve for result in evaluation.pooled for curve in result.curves):
        rules = [captions.rule_at(whole, at) for at in range(len(whole.thresholds))]
        if rules:
            sentences.append(f"A row is called positive at {captions.and_list(rules, 'or')}.")
        for rule, threshold in zip(rules, whole.thresholds, strict=True):
            if chosen := getattr(threshold, "rule", None):
                where = "these" if was_chosen_on(whole.sweep, threshold) else "other"
                sentences.append(f"The rule {rule} was chosen on {where} rows, {_aim(chosen)}.")
                if where == "these":
                    sentences.append(_after_choosing(chosen, bool(evaluation.segments)))
            elif whole.model in evaluation.chosen_here:
                sentences.append(
                    f"The rule {rule} may have been fitted to these rows, but its intervals take "
                    "it as fixed."
                )
    return sentences


def _aim(rule: Rule) -> str:
    """Such as "for the greatest sensitivity with a specificity of at least 99.0%"."""
    limits = dict(rule.limits)
    if "top" in limits and len(limits) == 1:
        return f"to call the best {captions.plural(int(limits['top']), 'row')}"
    aim = f"for the {'least' if rule.goal == 'cost' else 'greatest'} "
    aim += captions.metric_words(rule.goal)
    if rule.costs is not None:
        alarm, miss = (f"its {c}" if isinstance(c, str) else f"{c:,g}" for c in rule.costs)
        aim += f" (a false positive costs {alarm}, and a false negative {miss})"
    told = [
        f"at most {captions.plural(int(limit), 'row')} called"
        if name == "top"
        else _LIMITS[name].format(f"{100 * limit:.10g}%")
        for name, limit in limits.items()
    ]
    return f"{aim} with {captions.and_list(told)}" if told else aim


def _after_choosing(rule: Rule, has_segments: bool) -> str:
    """What the intervals at a threshold that was chosen on the same rows are intervals for."""
    if has_segments:
        return "It was chosen on all segments together, and each one's intervals take it as fixed."
    if rule.binding is None:
        return (
            "Estimates at a chosen threshold are the ratios of its counts, which the choice "
            "flatters; their intervals are widened to cover that threshold's true rates."
        )
    return (
        "Estimates at a chosen threshold are the ratios of its counts; their intervals cover the "
        "population's values at the threshold that just meets the limit."
    )


def _of_sample(whole: Result) -> list[str]:
    if not whole.n:
        return ["The curves are computed from theoretical distributions, and have no intervals."]
    rows, truth = captions.plural(whole.n, "row"), whole.names.truth
    if whole.kind == "binary":
        sweep = whole.sweep
        sentences = [
            f"Of {rows}, {sweep.n_positive:,} are positive ({captions.target(sweep)}).",
            "The AUC is the share of positive-negative pairs that are ranked in the right order, "
            "with ties counted as one half.",
        ]
    else:
        sentences = [f"The outcome is {truth}, in {rows}."]
        if whole.kind != "classes" or not whole.curves:
            return sentences
        sweep = whole.curves[0].sweep
    if as_sampled(sweep).positive.weighted:
        sentences.append("Rows count by their sampling weights.")
    if sweep.population_prevalence is not None:
        share = captions.percent(sweep.population_prevalence)
        sentences.append(f"The classes are reweighted to a prevalence of {share}.")
    if has_clusters(sweep):
        sentences.append(f"Intervals allow for {captions.plural(n_clusters(sweep), 'cluster')}.")
    return sentences
