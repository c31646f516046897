"""The tests that a ROC plot can state: of one score against chance, or of several scores."""

from dataclasses import asdict
from typing import Any

from wvplots_py.canvas.facts import MAIN, Fact
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.methods import describe
from wvplots_py.metrics.ranking.comparisons import Comparison, swapped
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.numbers import p_fact

#: The permutations of a test that its approximation cannot give. The number is our own tuning.
_PERMUTATIONS = 2000


def add_test(figure: ClassifierFigure, nrep: int | None) -> None:
    """Test in each segment, and on all rows for `stats`."""
    if len(figure.evaluation.models) == 1:
        _test_against_chance(figure, nrep or _PERMUTATIONS)
    else:
        _test_against_first(figure, nrep)


def _test_against_chance(figure: ClassifierFigure, nrep: int) -> None:
    def rank_sum(result: Result) -> dict[str, Any]:
        test = result.sweep.mann_whitney(nrep)
        return {"u": test.u, "p": test.p, "p_greater": test.p_greater, "p_method": test.method}

    figure.add_stats(rank_sum)
    for series in figure.series:
        series.facts.append(p_fact(series.stats["p"], "Mann–Whitney p"))
        is_permuted = series.stats["p_method"] == "permutation"
        figure.methods.append(
            "The p value is that of the two-sided test of Mann and Whitney (1947) against an AUC "
            f"of 1/2{f', from {nrep:,} permutations' if is_permuted else ''}."
        )


def _test_against_first(figure: ClassifierFigure, nrep: int | None) -> None:
    """Test each later model against the first; those of several classes, class by class."""
    evaluation = figure.evaluation
    first, *others = evaluation.models
    curves = {
        (model, segment, curve.label): curve
        for (model, segment), result in evaluation.results.items()
        for curve in result.curves
        if curve.has_curve
    }
    tests = {
        curve: evaluation.compare(curves[first, segment, label], curve, nrep)
        for (model, segment, label), curve in curves.items()
        if model != first and (first, segment, label) in curves
    }
    figure.add_stats(lambda result: {"comparison": tests[result]} if result in tests else {})
    overall = {r.model: test for r, test in tests.items() if r.segment is None and r.label is None}
    if overall:
        figure.stats["comparisons"] = overall
    if len(overall) == 1:
        figure.stats |= asdict(overall[others[0]])
        if evaluation.segments:
            found = {r.segment: test for r, test in tests.items() if r.segment is not None}
            figure.stats["segment_tests"] = found

    if len(overall) == 1 and not evaluation.segments:
        figure.subtitle += _lead(figure, first, others[0], overall[others[0]])
    else:
        for series in (series for series in figure.series if series.result in tests):
            test = tests[series.result]
            difference = figure.numbers.fact(f"lead of {first}", _estimate(test))
            series.facts += [difference._replace(short="Lead"), p_fact(test.p)]
    pairing = "paired" if evaluation.same_rows else "unpaired"
    figure.methods.append(
        f"AUCs are compared with that of {first} by a two-sided {pairing} test, which uses "
        f"{describe(next(iter(tests.values())).method)}."
    )


def _lead(figure: ClassifierFigure, first: Any, second: Any, test: Comparison) -> list[Fact]:
    """Which of two scores has the higher AUC, and by how much. `test` is first minus second."""
    leader, lead = (first, test) if test.difference >= 0 else (second, swapped(test))
    fact = figure.numbers.fact("", _estimate(lead), priority=MAIN)
    words = f"{leader} leads by {fact.value}" if lead.difference else "Equal AUCs"
    return [fact._replace(value=words), p_fact(test.p)]


def _estimate(test: Comparison) -> Estimate:
    return Estimate(test.difference, test.low, test.high)
