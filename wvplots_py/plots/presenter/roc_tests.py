"""The tests that a ROC plot can state: of one score against chance, or of several scores."""

from dataclasses import asdict
from typing import Any

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.metrics.comparisons import Comparison, swapped
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.figure import ClassifierFigure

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

    figure.measure(rank_sum)
    for series in figure.series:
        series.remarks.append(f"Mann–Whitney {captions.p_value(series.stats['p'])}")
        if series.stats["p_method"] == "permutation":
            figure.notes.append(f"p from {nrep:,} permutations")


def _test_against_first(figure: ClassifierFigure, nrep: int | None) -> None:
    evaluation = figure.evaluation
    first, *others = evaluation.models
    tests: dict[Result, Comparison] = {}
    for (model, segment), result in evaluation.results.items():
        reference = evaluation.results.get((first, segment))
        if model != first and reference and reference.has_curve and result.has_curve:
            tests[result] = evaluation.compare(result, reference, nrep)
    figure.measure(lambda result: {"comparison": tests[result]} if result in tests else {})
    overall = {model: tests[evaluation.results[model, None]] for model in others}
    figure.stats["comparisons"] = overall
    if len(others) == 1:  # R gives a pair's difference as the first minus the second
        figure.stats |= asdict(swapped(overall[others[0]]))
        if evaluation.segments:
            found = {r.segment: swapped(test) for r, test in tests.items() if r.segment is not None}
            figure.stats["segment_tests"] = found

    if len(evaluation.shown) == 2 and not evaluation.segments:
        level = f"{captions.level(evaluation.first.sweep)} CI "
        figure.headline = (
            f"AUC difference = {captions.difference(swapped(overall[others[0]]), level)}"
        )
    else:
        for series in (series for series in figure.series if series.result in tests):
            series.details.append(f"minus {first}: {captions.difference(tests[series.result])}")
    pairing = "Paired" if evaluation.same_rows else "Unpaired"
    figure.notes.append(f"{pairing} {overall[others[0]].method} test, two-sided")
