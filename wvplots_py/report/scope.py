"""What was judged: the rows, and the methods with their assumptions."""

from collections.abc import Iterator

from wvplots_py.canvas.facts import DOT
from wvplots_py.counts.sample import has_clusters
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.output import methods
from wvplots_py.metrics import registry
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line, Section, Topics
from wvplots_py.report.evidence.families import FEWEST_CASES, SIZEABLE
from wvplots_py.report.evidence.leads import overall_leads
from wvplots_py.report.evidence.segments import changes
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study


def subtitle(evaluation: Evaluation) -> str:
    """One line under the title."""
    first = evaluation.first
    rows = captions.plural(first.n, "row") if evaluation.same_rows else "each on its own rows"
    targets = dict.fromkeys(
        captions.target(whole.sweep) if whole.kind == "binary" else whole.names.truth
        for whole in evaluation.wholes
    )
    by = [f"by {first.names.by}"] if evaluation.segments else []
    return DOT.join([f"{joined(evaluation.models)} against {joined(targets)}", rows, *by])


def scope(study: Study) -> Section:
    """The section that says what the numbers are of, and what they rest on."""
    evaluation = study.evaluation
    usual = filter(evaluation.first.can_have, registry.usual_metrics(evaluation.first.sample.kind))
    topics = {
        "Rows": [" ".join(_rows(evaluation))],
        "Segments": _segments(study),
        "Direction": _directions(evaluation),
        "Folds": methods.of_folds(evaluation, [*usual]),
        "Intervals": _intervals(study),
        "Findings": _tests(study),
    }
    lines = {heading: [Line("", text) for text in texts] for heading, texts in topics.items()}
    filled = Topics({heading: own for heading, own in lines.items() if own})
    return Section("What was judged, and how?", [filled])


def _rows(evaluation: Evaluation) -> Iterator[str]:
    yield from methods.of_rows(evaluation) + methods.of_lacking_classes(evaluation)
    if labels := evaluation.first.names.rest:
        yield f"Counted as negative: {joined(labels)}."


def _segments(study: Study) -> Iterator[str]:
    if study.evaluation.segments:
        yield (
            "Whatever is not given by segment is of all segments together. If some of them trained "
            "a model, go by each segment's own numbers instead."
        )
    if study.withheld:
        yield study.withheld


def _directions(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.kind != "binary":
        return
    for direction, side in (("higher", "above"), ("lower", "below")):
        if names := [whole.model for whole in evaluation.wholes if whole.direction == direction]:
            which = "" if len(names) == len(evaluation.models) else f" of {joined(names, 20)}"
            yield (
                f"A {direction} score{which} means positive: a row is called positive at or {side} "
                "the threshold."
            )


def _intervals(study: Study) -> Iterator[str]:
    evaluation = study.evaluation
    yield (
        f"The range under or after a number is its {captions.level(evaluation.first)} "
        "confidence interval (CI). It allows for the chance in which rows were drawn, but not for "
        "rows that a model was trained on, or for a change in the population."
    )
    if not has_clusters(evaluation.first.sample):
        yield (
            "Rows are taken to be independent. If one person or account has several, the intervals "
            "may be too narrow."
        )
    name = phrases.words(evaluation.first, study.headline)
    used = [(name, whole.estimate(study.headline).method) for whole in evaluation.wholes]
    yield from methods.of_intervals(used, "interval of the")
    if evaluation.kind == "binary" and (
        bound := max(result.sweep.auc_error_bound for result in evaluation.results.values())
    ):
        yield f"An engine counted the scores in buckets, which moves an AUC by at most {bound:.1g}."


def _tests(study: Study) -> Iterator[str]:
    yield (
        "On each subject of the verdict, chance alone gives a false finding in at most "
        f"{100 * study.error_rate:.3g}% of reports: the tests are two-sided, with Holm's (1979) "
        "correction over all models and segments. Where nothing is clear, there may still be a "
        "difference or a fault that these rows are too few to show."
    )
    if overall_leads(study):
        rows = "paired, on the same rows" if study.evaluation.same_rows else "on separate rows"
        yield f"Tests between {study.terms.noun}s are {rows}."
    if study.calibrated and study.evaluation.kind == "amounts":
        yield "Predictions are tested in their total, and in their higher half against their lower."
    elif study.calibrated:
        yield (
            "Probabilities are tested in their level, in their slope, and by a spline against the "
            "diagonal."
        )
    if changes(study):
        yield "A trend is a straight line through the periods' estimates, weighted by their sizes."
    if study.evaluation.segments:
        least = f"{SIZEABLE} rows"
        if study.evaluation.kind == "binary":
            least = f"{FEWEST_CASES} cases of each class that its test rests on"
        yield f"A segment needs {least}. A difference between segments does not show its cause."
