"""The report's tables of differences, classes and segments, and the shape of most tables."""

from collections.abc import Sequence
from math import isnan

from wvplots_py import formats
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import NOTHING, Cell, Row, Table
from wvplots_py.report.evidence.leads import Lead
from wvplots_py.report.evidence.segments import psi_pairs
from wvplots_py.report.phrases import joined, metric_cell
from wvplots_py.report.study import Study


def row_of(name: str, result: Result, cells: list[Cell]) -> Row:
    """A row of that `name`; or if the result is a segment's, its row in a group of that name."""
    return Row(name, cells) if result.segment is None else Row(str(result.segment), cells, name)


def table_of(
    study: Study, caption: str, columns: list[str], rows: list[Row], reading: str
) -> Table:
    """A table of the models or, if its rows come in groups, of the segments."""
    if any(row.group for row in rows):
        by = str(study.evaluation.first.names.by)
        return Table(f"{caption}, by {by}", by, columns, rows, reading)
    return Table(caption, captions.sentence(study.terms.noun), columns, rows, reading)


def differences(study: Study, leads: Sequence[Lead]) -> Table:
    """The best model against each other one."""
    rows = []
    for leader, rival, found, is_clear in leads:
        test = [Cell(formats.p_value(found.p)), Cell("yes" if is_clear else "no")]
        size = phrases.difference_cell(leader, study.headline, found)
        cells = [size, *([NOTHING] * 2 if isnan(found.p) else test)]
        rows.append(row_of(f"{leader.model} − {rival.model}", leader, cells))
    reading = (
        "A difference above 0 favours the one named first. It is clear if its p is still small "
        "once the number of comparisons is allowed for. One that is not clear is no proof that the "
        "two are equal."
    )
    subject = f"Differences in {phrases.words(study.ranked[0], study.headline)}"
    return table_of(study, subject, ["Difference", "p", "Clear"], rows, reading)


def of_classes(study: Study) -> Table:
    """Each class in its own order, under each model."""
    wholes = [whole for whole in study.evaluation.wholes if isinstance(whole, ClassesResult)]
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


def shifts(study: Study) -> Table:
    """Each segment's scores against those of the first that is large enough."""
    rows = []
    for result, baseline in psi_pairs(study):
        psi = phrases.cell(result.estimate("psi", baseline))
        rows.append(row_of(f"{result.model}, against {baseline.segment}", result, [psi]))
    reading = (
        "The population stability index is 0 when two segments' scores are distributed alike. By a "
        "common rule of thumb, under 0.1 is a small shift and over 0.25 a large one. A small "
        "segment's is high by chance alone."
    )
    return table_of(study, "Shift of the scores", ["PSI"], rows, reading)
