"""The report's tables of metrics. Each takes the results of the segments, or those of all rows."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import isnan

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.explorer.stops import FEWEST_ROWS
from wvplots_py.geometry.ties import cases_outside
from wvplots_py.inference.probabilities import ROUNDING_ERROR
from wvplots_py.metrics.calibration import n_certain
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Cell, Row, Table
from wvplots_py.report.phrases import NOTHING, estimate_cell, joined, percent_cell
from wvplots_py.report.study import Study, by_auc

NO_TEST = (
    "No paired test of the difference was made: it needs the rows themselves, and these were "
    "counted by an engine."
)
_RATES = {
    "Called positive": "fraction",
    "Positives caught": "sensitivity",
    "False alarm rate": "false_positive_rate",
    "Precision": "precision",
}


def ranking(study: Study, results: Sequence[Result]) -> Table:
    metrics = {
        "AUC": "auc",
        "Gini": "relative_gini",
        "Average precision": "average_precision",
        "KS": "ks",
    }
    reading = (
        "Higher is better. The AUC is the chance that a positive is ranked ahead of a negative: "
        "0.5 is guessing and 1 is perfect. Gini is 2 AUC − 1. Average precision would be the share "
        "of positives if the score were a guess. KS is the widest gap between the classes."
    )
    rows = _rows(study, results, lambda r: [estimate_cell(r.estimate(m)) for m in metrics.values()])
    return _table(study, "Ranking", results, list(metrics), rows, reading)


def differences(study: Study, results: Sequence[Result]) -> Table:
    """Each score against the first, and against the best."""
    rows = []
    for label in dict.fromkeys(result.segment for result in results):
        own = [result for result in study.in_segment(label) if result.has_curve]
        for first, second in combinations(own, 2):
            if first is own[0] or by_auc(own)[0] in (first, second):
                found = study.compare(second, first)
                ahead = second if found.difference > 0 else first
                cells = [
                    phrases.difference_cell(found),
                    NOTHING if isnan(found.p) else Cell(captions.p_value(found.p)[2:].lstrip("= ")),
                    Cell(str(ahead.model) if study.is_significant(found) else "unclear"),
                ]
                group = "" if label is None else phrases.segment(first)
                rows.append(Row(f"{second.model} − {first.model}", cells, group))
    reading = (
        "A positive difference favours the score named first. Where the interval includes 0, these "
        "rows do not show which score is better; that is no proof that the two are equal."
    )
    caption = _caption(study, "Differences in AUC", results)
    return Table(caption, "Scores", ["Difference", "p", "Better"], rows, reading)


def rates(study: Study, results: Sequence[Result]) -> Table:
    reading = (
        "Called positive is a share of all the rows. Positives caught is the sensitivity. The "
        "false alarm rate is the share of negatives called positive, 1 − specificity. Precision is "
        "the share of positive calls that are right."
    )
    rows = _rows(
        study,
        [result for result in results if result.threshold is not None],
        lambda result: [percent_cell(result.estimate(metric)) for metric in _RATES.values()],
        phrases.rule,
    )
    return _table(study, "Rates at the threshold", results, list(_RATES), rows, reading)


def counts(study: Study, results: Sequence[Result]) -> Table:
    columns = {
        "Caught (TP)": "tp",
        "Missed (FN)": "fn",
        "False alarms (FP)": "fp",
        "Rightly passed (TN)": "tn",
    }
    reading = "The first two columns are the positives, and the last two the negatives."
    if any(result.sweep.positive.weighted for result in results):
        reading += " Weighted rows are counted by their weights."
    rows = _rows(
        study,
        [result for result in results if result.threshold is not None],
        lambda r: [Cell(captions.amount(getattr(r.point, name))) for name in columns.values()],
        phrases.rule,
    )
    return _table(study, "Counts at the threshold", results, list(columns), rows, reading)


def calibration(study: Study, results: Sequence[Result]) -> Table:
    columns = {
        "Observed / expected": ("observed_expected", 2),
        "Slope": ("slope", 2),
        "Mean error (ICI)": ("ici", 3),
        "Brier score": ("brier", 4),
    }

    def cells(result: Result) -> list[Cell]:
        if result.n < FEWEST_ROWS:  # their scores could be worked out
            return [NOTHING] * len(columns)
        return [estimate_cell(result.estimate(name), digits) for name, digits in columns.values()]

    reading = (
        "The first two are ideally 1. Observed / expected is under 1 when the probabilities are "
        "too high. The slope is under 1 when they are too extreme, so that they overstate how much "
        "rows differ, and over 1 when they are too cautious. The mean error is how far they lie "
        "from the smoothed observed rate. It and the Brier score are best when low."
    )
    judged = [result for result in results if result.model in study.probabilities]
    wholes = dict.fromkeys(map(study.whole, judged))
    if certain := [f"{n:,} of {r.model}" for r in wholes if (n := n_certain(r.sweep))]:
        reading += f" The slope leaves out predictions of exactly 0 or 1: {joined(certain)}."
    if lower := [whole.model for whole in wholes if whole.direction == "lower"]:
        reading += f" For {joined(lower)}, the chance of a positive is taken as 1 − the score."
    rows = _rows(study, judged, cells)
    return _table(study, "Calibration", results, list(columns), rows, reading)


def sizes(study: Study) -> Table:
    """Who is in each segment."""
    evaluation = study.evaluation
    results = study.of_score(evaluation.models[0]) if evaluation.same_rows else evaluation.shown
    rows = []
    for result in results:
        sweep = result.sweep
        cells = [f"{result.n:,}", f"{sweep.n_positive:,}", percent(sweep.prevalence)]
        group = "" if evaluation.same_rows else str(result.model)
        rows.append(Row(str(result.segment), list(map(Cell, cells)), group))
    reading = "Precision and average precision rise with the share of positives, for any score."
    if lacking := dict.fromkeys(result.segment for result in results if not result.has_curve):
        reading += f" Only one class occurs in {joined(lacking)}, so there is no AUC there."
    columns = ["Rows", "Positives", "Share positive"]
    return Table("The segments", str(evaluation.first.names.by), columns, rows, reading)


def stability(study: Study) -> Table:
    """Each segment's scores against those of the first."""
    baselines = {model: study.of_score(model)[0] for model in study.evaluation.models}
    results = [r for r in study.evaluation.shown if r is not baselines[r.model]]
    rows = _rows(
        study,
        results,
        lambda result: [
            Cell(str(baselines[result.model].segment)),
            estimate_cell(result.estimate("psi", baselines[result.model])),
        ],
    )
    reading = (
        "The population stability index is 0 when two segments' scores are distributed alike. By a "
        "common rule of thumb, under 0.1 is a small shift and over 0.25 a large one."
    )
    shown = study.evaluation.shown
    return _table(study, "Shift of the scores", shown, ["Compared with", "PSI"], rows, reading)


def not_probabilities(whole: Result) -> str:
    """Why a score has no calibration, after its name. Its range would be two rows' scores."""
    reason = "it holds grades"
    if not whole.names.grades:
        outside = cases_outside(whole.classes.values(), -ROUNDING_ERROR, 1 + ROUNDING_ERROR)
        where = "every row" if outside == whole.n else f"{outside:,} of {whole.n:,} rows"
        reason = f"it lies outside 0 to 1 in {where}"
    return f"is not a probability ({reason}), so its calibration is not judged."


def pooled(study: Study, caption: str) -> str:
    """A caption of something that is about all the rows."""
    return f"{caption}, all segments pooled" if study.evaluation.segments else caption


def _caption(study: Study, subject: str, results: Sequence[Result]) -> str:
    if results[0].segment is None:
        return pooled(study, subject)
    return f"{subject}, by {results[0].names.by}"


def _rows(
    study: Study,
    results: Sequence[Result],
    cells: Callable[[Result], list[Cell]],
    name: Callable[[Result], str] = lambda whole: str(whole.model),
) -> list[Row]:
    """A row for each score; with segments, a row for each of them under the score's `name`."""
    if all(result.segment is None for result in results):
        return [Row(name(result), cells(result)) for result in results]
    return [
        Row(str(result.segment), cells(result), name(whole))
        for whole in study.evaluation.pooled
        for result in results
        if result.model == whole.model
    ]


def _table(
    study: Study,
    subject: str,
    results: Sequence[Result],
    columns: list[str],
    rows: list[Row],
    reading: str,
) -> Table:
    corner = "Score" if results[0].segment is None else str(results[0].names.by)
    return Table(_caption(study, subject, results), corner, columns, rows, reading)
