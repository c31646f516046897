"""How an evaluation's numbers were made, in sentences for a paper."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pandas as pd

from wvplots_py import formats
from wvplots_py.counts.operating_point import OperatingPoint, Rule
from wvplots_py.counts.sample import has_clusters, n_clusters
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.entries import known_metrics
from wvplots_py.evaluation.thresholds import threshold_text
from wvplots_py.inference.methods import describe
from wvplots_py.metrics import registry
from wvplots_py.metrics.classes.auc import MEANS_OF_CLASSES
from wvplots_py.metrics.metric import Metric

#: What the intervals at a threshold are for, by the way in which it was chosen on the same rows.
_AFTER_CHOICE = {
    "optimum": (
        "The choice flatters the estimates there, so their intervals are widened to cover that "
        "threshold's true values."
    ),
    "limit": (
        "Intervals there cover the population's values at the threshold that just meets the limit."
    ),
    "segments": "It was chosen on all segments together, and their intervals take it as fixed.",
    "function": "It was computed from these rows, but its intervals take it as fixed.",
}


def table_methods(evaluation: Evaluation, table: pd.DataFrame) -> str:
    """The paragraph for a long table of metrics, or of their differences."""
    known, level = known_metrics(evaluation), f"{100 * evaluation.first.level:.6g}%"
    metrics = [known[name] for name in table["metric"].unique()]
    used = zip(table["metric"], table["method"], strict=True)
    methods = [(known[name].words, method) for name, method in used]
    sentences = of_rows(evaluation) + of_folds(evaluation, metrics)
    if "class" in table and table["class"].notna().any():
        sentences.append("A class's own metrics are of that class against all the others.")
    sentences += of_lacking_classes(evaluation)
    if any("threshold" in metric.needs for metric in metrics):
        sentences += of_thresholds(evaluation)
    if "p_holm" not in table:
        return " ".join(sentences + of_intervals(methods, f"{level} interval for"))
    sentences += of_intervals(methods, f"test, with its {level} interval, of the difference in")
    if tests := table["p"].count():
        sentences.append(
            f"Tests are two-sided, and the adjusted p is Holm's (1979), over {tests:,} in all."
        )
    return " ".join(sentences)


def of_rows(evaluation: Evaluation) -> list[str]:
    """What was judged against what, and how the rows were counted."""
    if evaluation.same_rows:
        return _of_sample(evaluation.first)
    return [f"{whole.model}: {' '.join(_of_sample(whole))}" for whole in evaluation.wholes]


def of_intervals(methods: Iterable[tuple[str, str]], subject: str) -> list[str]:
    """A sentence for each method, from pairs of a number's name and its method."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for name, method in methods:
        if method:
            names[method][name] = None
    return [
        f"The {subject} {and_list(own)} uses {describe(method)}." for method, own in names.items()
    ]


def and_list(items: Iterable[Any], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, final = map(str, items)
    return f"{', '.join(first)} {last} {final}" if first else final


def _of_sample(whole: Result) -> list[str]:
    names, sample = whole.names, whole.sample
    if not whole.n:
        return ["The numbers are of theoretical distributions, and have no intervals."]
    first, prevalence = f"The truth is {names.truth}, in {whole.n:,} cases.", None
    if whole.kind == "binary":
        positive = f"{names.truth} = {names.positive}"
        first = f"Of {whole.n:,} cases, {sample.n_positive:,} are positive ({positive})."
        prevalence = sample.population_prevalence
    clusters = n_clusters(sample) if whole.kind != "groups" and has_clusters(sample) else 0
    missing = "1 row was" if whole.n_missing == 1 else f"{whole.n_missing:,} rows were"
    sentences = [
        first,
        whole.n_missing and f"{missing} left out for a missing value.",
        names.weights is not None and "Rows count by their weights.",
        prevalence and f"The classes are reweighted to a prevalence of {100 * prevalence:.3g}%.",
        clusters and f"Intervals allow for {clusters:,} cluster{'s' * (clusters > 1)}.",
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


def of_lacking_classes(evaluation: Evaluation) -> list[str]:
    """The classes that have no rows, or no score."""
    sentences = [
        f"The class {label!r} has no {lack}."
        for whole in evaluation.wholes
        if isinstance(whole, ClassesResult)
        for labels, lack in ((whole.absent, "rows"), (whole.unscored, "score"))
        for label in labels
    ]
    return list(dict.fromkeys(sentences))


def of_folds(evaluation: Evaluation, metrics: list[Metric]) -> list[str]:
    """Which of these metrics are means over the folds, and which pool them."""
    first = evaluation.first
    if not metrics or not (folds := len(first.sample.folds)):
        return []

    def is_mean(metric: Metric) -> bool:
        if metric.name in MEANS_OF_CLASSES:
            metric = registry.metric("auc")
        results = [first] if metric.truth == first.kind else first.curves[:1]
        return any(metric.folds(result.sample) for result in results)

    means = [metric.words for metric in metrics if is_mean(metric)]
    if not means:
        return [f"The estimates pool the {folds:,} folds."]
    others = ", and the others pool them" if len(means) < len(metrics) else ""
    return [f"The estimates of {and_list(means)} are means over the {folds:,} folds{others}."]


def of_thresholds(evaluation: Evaluation) -> list[str]:
    """Which rows each score calls positive, how that was chosen, and what an error costs."""
    models = [whole for whole in evaluation.wholes if whole.has_thresholds]
    wholes = [curve for whole in models for curve in whole.curves if curve.points]
    sentences = []
    for whole in wholes:
        sign = "least" if whole.direction == "higher" else "most"
        cuts = [
            threshold_text(whole.sweep, point.threshold) + _of_choice(asked, point)
            for asked, point in zip(whole.thresholds, whole.points, strict=True)
        ]
        score = whole.model if whole.label is None else f"the score of {whole.label}"
        sentences.append(
            f"A row is called positive when {score} is at {sign} {and_list(cuts, 'or')}."
        )
        rules = [point.rule for point in whole.points if point.rule]
        if rules and evaluation.segments:
            sentences.append(_AFTER_CHOICE["segments"])
        elif rules:
            sentences += [_AFTER_CHOICE["limit" if rule.binding else "optimum"] for rule in rules]
        elif whole.model in evaluation.chosen_here:
            sentences.append(_AFTER_CHOICE["function"])
    if evaluation.kind == "binary" and (costs := evaluation.first.sweep.costs) is not None:
        sentences.append(f"A {_of_costs(costs)}.")
    return list(dict.fromkeys(sentences))


def _of_choice(asked: Any, point: OperatingPoint) -> str:
    """How a threshold was chosen, if it was. Its `point` has a rule only on the rows of that."""
    if (rule := getattr(asked, "rule", None)) is None:
        return ""
    costs = "" if rule.costs is None else f", where a {_of_costs(rule.costs)}"
    return f" (chosen on {'these' if point.rule else 'other'} rows for {rule_words(rule)}{costs})"


def _of_costs(costs: Iterable[float | str]) -> str:
    fp, fn = map(formats.price, costs)
    return f"false positive costs {fp}, and a false negative {fn}"


def rule_words(rule: Rule) -> str:
    """Such as "the greatest sensitivity with a specificity of at least 99%"."""
    limits = dict(rule.limits)
    if rule.goal == "fraction" and list(limits) == ["top"]:
        return f"calling the best {limits['top']:,.0f} rows"
    best = "least" if rule.goal == "cost" else "greatest"
    goal = f"the {best} {registry.metric(rule.goal).words}"
    return f"{goal} with {and_list(map(_of_limit, rule.limits))}" if limits else goal


def _of_limit(limit: tuple[str, float]) -> str:
    """A constraint of `Sweep.choose`, such as ``min_specificity``."""
    name, value = limit
    if name == "top":
        return f"at most {value:,.0f} rows called"
    side, metric = name.split("_")
    bound = f"at {'least' if side == 'min' else 'most'} {100 * value:.6g}%"
    return f"a {registry.metric(metric).words} of {bound}"
