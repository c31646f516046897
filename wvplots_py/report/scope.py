"""What was judged: the rows, and the methods with their assumptions."""

from collections.abc import Callable, Iterator

from wvplots_py.counts.sample import as_sampled, has_clusters
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.influence import n_clusters
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.plots.presenter.notes import auc_methods
from wvplots_py.report.blocks import Line, Point, Points, Section
from wvplots_py.report.phrases import joined
from wvplots_py.report.study import Study


def subtitle(evaluation: Evaluation) -> str:
    """One line under the title."""
    first = evaluation.first
    rows = captions.plural(first.n, "row") if evaluation.same_rows else "each on its own rows"
    targets = dict.fromkeys(captions.target(whole.sweep) for whole in evaluation.pooled)
    by = f"by {first.names.by}" if evaluation.segments else ""
    return captions.facts(f"{joined(evaluation.models)} against {joined(targets)}", rows, by)


def scope(study: Study) -> Section:
    """The section that says what the numbers are of, and what they rest on."""
    evaluation = study.evaluation
    samples = evaluation.pooled[:1] if evaluation.same_rows else evaluation.pooled

    def each(say: Callable[[Result], str]) -> list[Line]:
        """What is said of each set of rows, under its name unless all have it in common."""
        texts = {whole.model: say(whole) for whole in samples}
        if len(set(texts.values())) == 1:
            return [Line("", text) for text in set(texts.values()) if text]
        return [Line(f"{name}:", text) for name, text in texts.items() if text]

    topics = {
        "Rows": each(_rows),
        "Missing values": each(_missing),
        "Weights": each(_weights),
        "Direction": [Line("", text) for text in _directions(evaluation)],
        "Folds": each(_folds),
        "Independence": each(_independence),
        "Methods": [Line("", text) for text in _methods(study)],
    }
    points = [Point(label, lines) for label, lines in topics.items() if lines]
    return Section("What was judged", [Points(points)])


def _rows(whole: Result) -> str:
    sweep = whole.sweep
    others = f" ({joined(sweep.names.pooled)})" if sweep.names.pooled else ""
    return (
        f"{captions.plural(whole.n, 'row')}: {sweep.n_positive:,} positive "
        f"({captions.target(sweep)}; {percent(sweep.n_positive / whole.n)}) and "
        f"{sweep.n_negative:,} negative{others}."
    )


def _missing(whole: Result) -> str:
    if not (count := whole.sweep.n_missing):
        return "No row was left out."
    return (
        f"{captions.plural(count, 'row')} left out for a missing value in a column that is used. "
        "The results hold for such rows only if they are like the rest."
    )


def _weights(whole: Result) -> str:
    sweep, sentences = whole.sweep, []
    if as_sampled(sweep).positive.weighted:
        sentences.append("Rates, curves and intervals use the rows' sampling weights.")
    if sweep.population_prevalence is not None:
        share = percent(sweep.population_prevalence)
        sentences.append(f"The classes are reweighted to a prevalence of {share}, taken as exact.")
    return " ".join(sentences) or "Every case counts the same."


def _folds(whole: Result) -> str:
    if not whole.folds:
        return ""
    usable = sum(fold.has_curve for fold in whole.folds)
    if not usable:
        return "No fold holds both classes, so the folds are pooled."
    which = "" if usable == len(whole.folds) else f" of {len(whole.folds)} that hold both classes"
    return (
        "AUC, Gini, average precision and the ROC, precision and gain curves are means over "
        f"the {captions.plural(usable, 'fold')}{which}. Other numbers pool the folds."
    )


def _independence(whole: Result) -> str:
    if has_clusters(whole.sweep):
        clusters = captions.plural(n_clusters(whole.sweep), "cluster")
        return f"Intervals and tests allow for {clusters} of rows, taken to be independent."
    return (
        "Rows are taken to be independent. If one person or account has several, the intervals "
        "may be too narrow."
    )


def _directions(evaluation: Evaluation) -> Iterator[str]:
    for direction, side in (("higher", "above"), ("lower", "below")):
        if names := [whole.model for whole in evaluation.pooled if whole.direction == direction]:
            which = "" if len(names) == len(evaluation.models) else f" of {joined(names, 20)}"
            yield (
                f"A {direction} score{which} means positive: a row is called positive at or {side} "
                "the threshold."
            )


def _methods(study: Study) -> Iterator[str]:
    evaluation = study.evaluation
    results = evaluation.results.values()
    methods = auc_methods(results)
    levels = joined(dict.fromkeys(captions.level(result.sweep) for result in results), word="or")
    method = f" The AUC's method is {joined(methods, word='or')}." if methods else ""
    yield (
        f"The range under or after a number is its {levels} confidence interval (CI).{method} "
        "Intervals allow for the chance in which rows were drawn. They do not allow for refitting "
        "a model, for rows that it was trained on, or for a change in the population."
    )
    if len(evaluation.models) > 1 and study.can_compare:
        kind = "paired, on the same rows" if evaluation.same_rows else "unpaired, on separate rows"
        yield (
            f"Tests between AUCs are {kind}, and two-sided. A lead is called clear at p < "
            f"{1 - study.level:.3g}; p is not adjusted for the number of comparisons."
        )
    if evaluation.segments:
        yield (
            "Segments are taken to be independent of each other. A difference between them, or a "
            "fault in one's calibration, is called clear only if it holds once the intervals are "
            "widened for the number of comparisons (Bonferroni). A difference does not show its "
            "cause."
        )
    if bound := max(result.sweep.auc_error_bound for result in results):
        yield f"An engine counted the scores in buckets, which moves an AUC by at most {bound:.1g}."
