"""The report's tables of metrics. Most take the results of the segments, or those of all rows."""

from collections.abc import Callable, Mapping, Sequence
from math import isnan

from wvplots_py import formats
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.explorer.privacy import FEWEST_ROWS
from wvplots_py.inference.probabilities import n_certain
from wvplots_py.plots.layers.costs import range_of_least
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Cell, Row, Table
from wvplots_py.report.evidence.leads import Lead
from wvplots_py.report.evidence.segments import psi_baseline
from wvplots_py.report.findings.threshold import cheapest, costs_in_words
from wvplots_py.report.phrases import NOTHING, cell, joined, metric_cell
from wvplots_py.report.privacy import may_show_money
from wvplots_py.report.study import Study

#: For each kind of truth, the metrics of the first section by their headings, and how to read them.
_RANKING = {
    "binary": (
        {
            "AUC": "auc",
            "Gini": "relative_gini",
            "Average precision": "average_precision",
            "KS": "ks",
        },
        "Higher is better. The AUC is the chance that a positive is ranked ahead of a negative: "
        "0.5 is guessing and 1 is perfect. Gini is 2 AUC − 1. Average precision would be the share "
        "of positives if the score were a guess. KS is the widest gap between the classes.",
    ),
    "classes": (
        {
            "Accuracy": "accuracy",
            "Balanced accuracy": "balanced_accuracy",
            "Macro F1": "macro_f1",
            "Macro AUC": "macro_auc",
        },
        "Higher is better. Accuracy is the share of rows whose class is called. The others are "
        "means over the classes, in which a rare class counts as much as a common one.",
    ),
    "amounts": (
        {"Relative Gini": "relative_gini", "Mean error (MAE)": "mae", "RMSE": "rmse", "R²": "r2"},
        "The relative Gini judges the order alone: 0 is guessing and 1 is perfect. The two errors "
        "are in the truth's own units, and are best when low. R² is 0 for predicting the mean.",
    ),
}
_CALIBRATION = {
    "binary": (
        {
            "Observed / expected": "observed_expected",
            "Slope": "slope",
            "Mean error (ICI)": "ici",
            "Brier score": "brier",
        },
        "The first two are ideally 1. Observed / expected is under 1 when the probabilities are "
        "too high. The slope is under 1 when they are too extreme, so that they overstate how much "
        "rows differ, and over 1 when they are too cautious. The mean error is how far they lie "
        "from the smoothed observed rate. It and the Brier score are best when low.",
    ),
    "classes": (
        {"Calibration error (ECE)": "ece", "Log loss": "log_loss", "Brier score": "brier"},
        "All are best when low. The calibration error is how far the called class's probability "
        "lies from the share of such calls that are right.",
    ),
    "amounts": (
        {"Observed / expected": "observed_expected"},
        "It is ideally 1, and under 1 when the predictions are too high.",
    ),
}
_RATES = {
    "Called positive": "fraction",
    "Positives caught": "sensitivity",
    "False alarm rate": "false_positive_rate",
    "Precision": "precision",
}
_COUNTS = {
    "Caught (TP)": "tp",
    "Missed (FN)": "fn",
    "False alarms (FP)": "fp",
    "Rightly passed (TN)": "tn",
}


def ranking(study: Study, results: Sequence[Result]) -> Table:
    subject = "Accuracy" if study.evaluation.kind == "classes" else "Ranking"
    return _of_metrics(study, subject, results, *_RANKING[study.evaluation.kind])


def calibration(study: Study, results: Sequence[Result]) -> Table:
    columns, reading = _CALIBRATION[study.evaluation.kind]
    wholes = [one for one in study.evaluation.pooled if one.model in study.calibrated]
    wholes = [whole for whole in wholes if whole.kind == "binary"]
    if certain := [f"{n:,} of {r.model}" for r in wholes if (n := n_certain(r.sweep))]:
        reading += f" The slope leaves out predictions of exactly 0 or 1: {joined(certain)}."
    if lower := [whole.model for whole in wholes if whole.direction == "lower"]:
        reading += f" For {joined(lower)}, the chance of a positive is taken as 1 − the score."
    # The scores of fewer rows could be worked out.
    judged = [one for one in results if one.model in study.calibrated and one.n >= FEWEST_ROWS]
    return _of_metrics(study, "Calibration", judged, columns, reading)


def _of_metrics(
    study: Study, subject: str, results: Sequence[Result], columns: Mapping[str, str], reading: str
) -> Table:
    """A column for each metric that any of the results has."""
    used = {name: m for name, m in columns.items() if any(phrases.applies(r, m) for r in results)}

    def cells(result: Result, _: int) -> list[Cell]:
        return [
            metric_cell(result, metric) if phrases.applies(result, metric) else NOTHING
            for metric in used.values()
        ]

    return _table(study, subject, results, list(used), _rows(study, results, cells), reading)


def differences(study: Study, leads: Sequence[Lead]) -> Table:
    """The best model against each other one."""
    rows = []
    for leader, rival, found, is_clear in leads:
        cells = [
            phrases.difference_cell(leader, study.headline, found),
            NOTHING if isnan(found.p) else Cell(formats.p_value(found.p)),
            NOTHING if isnan(found.p) else Cell("yes" if is_clear else "no"),
        ]
        pair = f"{leader.model} − {rival.model}"
        is_whole = leader.segment is None
        rows.append(Row(pair, cells) if is_whole else Row(str(leader.segment), cells, pair))
    reading = (
        "A difference above 0 favours the one named first. It is clear if its p is still small "
        "once the number of comparisons is allowed for. One that is not clear is no proof that the "
        "two are equal."
    )
    subject = f"Differences in {phrases.words(study.ranked[0], study.headline)}"
    columns = ["Difference", "p", "Clear"]
    return _table(study, subject, [lead.leader for lead in leads], columns, rows, reading)


def rates(study: Study, results: Sequence[Result]) -> Table:
    reading = (
        "Called positive is a share of all the rows. Positives caught is the sensitivity. The "
        "false alarm rate is the share of negatives called positive, 1 − specificity. Precision is "
        "the share of positive calls that are right."
    )

    def cells(result: Result, at: int) -> list[Cell]:
        return [metric_cell(result, metric, at) for metric in _RATES.values()]

    rows = _rows(study, results, cells, by_threshold=True)
    return _table(study, "Rates at the threshold", results, list(_RATES), rows, reading)


def counts(study: Study, results: Sequence[Result]) -> Table:
    reading = "The first two columns are the positives, and the last two the negatives."
    if any(result.sweep.positive.weighted for result in results):
        reading += " Weighted rows are counted by their weights."

    def cells(result: Result, at: int) -> list[Cell]:
        return [metric_cell(result, metric, at) for metric in _COUNTS.values()]

    rows = _rows(study, results, cells, by_threshold=True)
    return _table(study, "Counts at the threshold", results, list(_COUNTS), rows, reading)


def costs(study: Study) -> Table:
    """The money is only ever of all rows: a segment's could be one row's cost."""
    wholes = study.evaluation.pooled

    def cells(whole: Result, at: int) -> list[Cell]:
        least = Cell(cheapest(whole), range_of_least(whole))
        if not may_show_money(whole, at):
            return [NOTHING, NOTHING, least]
        return [metric_cell(whole, "cost", at), metric_cell(whole, "saving", at), least]

    reading = (
        f"{captions.sentence(costs_in_words(wholes[0]))}. The saving is against calling no row. "
        "Under the cheapest threshold is the range that these rows cannot tell from it."
    )
    rows = _rows(study, wholes, cells, by_threshold=True)
    if any(row.cells[0] is NOTHING for row in rows):
        reading += f" A sum of the costs of fewer than {FEWEST_ROWS} rows is withheld."
    columns = ["Cost", "Saving", "Cheapest threshold"]
    return _table(study, "Costs at the threshold", wholes, columns, rows, reading)


def of_classes(study: Study) -> Table:
    """Each class in its own order, under each model."""
    wholes = [whole for whole in study.evaluation.pooled if isinstance(whole, ClassesResult)]
    has_scores, rows = any(whole.curves for whole in wholes), []
    for whole in wholes:
        aucs = {curve.label: metric_cell(curve, "auc") for curve in whole.curves}
        for label, size in zip(whole.sample.labels, whole.sample.sizes, strict=True):
            calls = whole.calls_of(label)
            cells = [Cell(f"{size:,}"), *(metric_cell(calls, m) for m in ("recall", "precision"))]
            cells += [aucs.get(label, NOTHING)] * has_scores
            rows.append(Row(str(label), cells, str(whole.model)))
    reading = (
        "Recall is the share of a class's rows that are called so, and precision the share of such "
        "calls that are right."
    ) + " The AUC sets the class against all the others." * has_scores
    columns = ["Rows", "Recall", "Precision", *["AUC"] * has_scores]
    return Table(f"The classes of {wholes[0].names.truth}", "Class", columns, rows, reading)


def sizes(study: Study) -> Table:
    """Who is in each segment."""
    evaluation, kind = study.evaluation, study.evaluation.kind
    models = evaluation.models[:1] if evaluation.same_rows else evaluation.models
    results = [result for model in models for result in study.segments_of(model)]
    rows = []
    for result in results:
        cells = [f"{result.n:,}"]
        if kind == "binary":
            cells += [f"{result.sweep.n_positive:,}", captions.percent(result.sweep.prevalence)]
        elif kind == "amounts":
            cells.append(formats.number(result.sample.mean(result.sample.outcome), "amount"))
        group = "" if evaluation.same_rows else str(result.model)
        rows.append(Row(str(result.segment), list(map(Cell, cells)), group))
    columns, reading = ["Rows"], ""
    if kind == "binary":
        columns += ["Positives", "Share positive"]
        reading = "Precision and average precision rise with the share of positives, for any score."
        if lacking := dict.fromkeys(one.segment for one in results if not one.has_curve):
            reading += f" Only one class occurs in {joined(lacking)}, so there is no AUC there."
    elif kind == "amounts":
        columns.append(f"Mean {evaluation.first.names.truth}")
    return Table("The segments", str(evaluation.first.names.by), columns, rows, reading)


def stability(study: Study) -> Table:
    """Each segment's scores against those of the first that is large enough."""
    rows = [
        Row(
            str(result.segment),
            [cell(result.estimate("psi", baseline))],
            f"{model}, against {baseline.segment}",
        )
        for model in study.evaluation.models
        if (baseline := psi_baseline(study, model))
        for result in study.segments_of(model)
        if result is not baseline
    ]
    reading = (
        "The population stability index is 0 when two segments' scores are distributed alike. By a "
        "common rule of thumb, under 0.1 is a small shift and over 0.25 a large one. A small "
        "segment's is high by chance alone."
    )
    return _table(study, "Shift of the scores", study.evaluation.shown, ["PSI"], rows, reading)


def _rows(
    study: Study,
    results: Sequence[Result],
    cells: Callable[[Result, int], list[Cell]],
    *,
    by_threshold: bool = False,
) -> list[Row]:
    """A row for each model, or each of its thresholds; with segments, a group of rows instead."""
    rows = []
    for whole in study.evaluation.pooled:
        own = [result for result in results if result.model == whole.model]
        names = [str(whole.model)]
        if by_threshold:
            names = [phrases.rule(whole, at) for at in range(len(whole.thresholds))]
        for at, name in enumerate(names):
            rows += [
                Row(name, cells(one, at))
                if one.segment is None
                else Row(str(one.segment), cells(one, at), name)
                for one in own
            ]
    return rows


def _table(
    study: Study,
    subject: str,
    results: Sequence[Result],
    columns: list[str],
    rows: list[Row],
    reading: str,
) -> Table:
    if results and results[0].segment is not None:
        by = str(results[0].names.by)
        return Table(f"{subject}, by {by}", by, columns, rows, reading)
    return Table(subject, captions.sentence(study.kind.noun), columns, rows, reading)
