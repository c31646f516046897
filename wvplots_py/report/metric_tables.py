"""The report's tables with a column for each metric, of all rows or of each segment."""

from collections.abc import Sequence
from typing import NamedTuple

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.probabilities import n_certain
from wvplots_py.pages.privacy import FEWEST_ROWS
from wvplots_py.plots.layers.costs import range_of_least
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import NOTHING, Cell, Row, Table
from wvplots_py.report.phrases import joined
from wvplots_py.report.privacy import may_show_money
from wvplots_py.report.study import Study
from wvplots_py.report.tables import row_of, table_of


class TableSpec(NamedTuple):
    """The metrics of one table, and how to read them."""

    caption: str
    metrics: Sequence[str]
    reading: str


RANKING = {
    "binary": TableSpec(
        "Ranking",
        ["auc", "relative_gini", "average_precision", "ks"],
        "Higher is better. The AUC is the chance that a positive is ranked ahead of a negative: "
        "0.5 is guessing and 1 is perfect. The Gini is 2 AUC − 1. Average precision would be the "
        "share of positives if the score were a guess. KS is the widest gap between the classes.",
    ),
    "classes": TableSpec(
        "Accuracy",
        ["accuracy", "balanced_accuracy", "macro_f1", "macro_auc"],
        "Higher is better. Accuracy is the share of rows whose class is called. The others are "
        "means over the classes, in which a rare class counts as much as a common one.",
    ),
    "amounts": TableSpec(
        "Ranking",
        ["relative_gini", "mae", "rmse", "r2"],
        "The relative Gini judges the order alone: 0 is guessing and 1 is perfect. The two errors "
        "are in the truth's own units, and are best when low. R² is 0 for predicting the mean.",
    ),
}
_CALIBRATION = {
    "binary": TableSpec(
        "Calibration",
        ["observed_expected", "slope", "ici", "brier"],
        "The first two are ideally 1. Observed / expected is under 1 when the probabilities are "
        "too high. The slope is under 1 when they are too extreme, so that they overstate how much "
        "rows differ, and over 1 when they are too cautious. The mean error is how far they lie "
        "from the smoothed observed rate. It and the Brier score are best when low.",
    ),
    "classes": TableSpec(
        "Calibration",
        ["ece", "log_loss", "brier"],
        "All are best when low. The calibration error is how far the called class's probability "
        "lies from the share of such calls that are right.",
    ),
    "amounts": TableSpec(
        "Calibration",
        ["observed_expected"],
        "It is ideally 1, and under 1 when the predictions are too high.",
    ),
}
RATES = TableSpec(
    "Rates at the threshold",
    ["fraction", "sensitivity", "false_positive_rate", "precision"],
    "Called positive is a share of all the rows. Positives caught is the sensitivity. The false "
    "alarm rate is the share of negatives called positive, 1 − specificity. Precision is the share "
    "of positive calls that are right.",
)
_COUNTS = TableSpec(
    "Counts at the threshold",
    ["tp", "fn", "fp", "tn"],
    "The first two columns are the positives (TP and FN), and the last two the negatives (FP and "
    "TN).",
)
#: The overview takes the first few of these metrics that any model has.
_OVERVIEW = {
    "binary": ["auc", "sensitivity", "fp", "saving", "observed_expected", "average_precision"],
    "classes": ["accuracy", "macro_f1", "macro_auc", "log_loss"],
    "amounts": ["relative_gini", "observed_expected", "mae", "rmse"],
}
_MOST_ROWS, _MOST_COLUMNS = 6, 4
_MONEY = "cost", "saving"
#: The columns that are not headed by their metric's own words.
_HEADINGS = {
    "fraction": "Called positive",
    "sensitivity": "Positives caught",
    "tp": "Caught",
    "fn": "Missed",
    "fp": "False alarms",
    "tn": "Rightly passed",
    "slope": "Slope",
    "ici": "Mean error (ICI)",
    "ece": "Calibration error (ECE)",
    "mae": "Mean error (MAE)",
    "rmse": "RMSE",
}


def overview(study: Study) -> Table:
    """The best few models on all rows, best first. It stands beside the verdict."""
    wholes = study.ranked[:_MOST_ROWS]
    metrics = _held(wholes, _OVERVIEW[study.evaluation.kind])[:_MOST_COLUMNS]
    rows = [
        Row(phrases.rule(whole) if whole.points else str(whole.model), _cells(whole, metrics))
        for whole in wholes
    ]
    reading = f"A range under a number is its {captions.level(wholes[0])} confidence interval."
    if len(study.ranked) > len(wholes):
        reading += f" These are the best {len(wholes)} of {len(study.ranked)}."
    reading = f"{reading} {study.withheld}".strip()
    return table_of(study, "", _headings(study, metrics), rows, reading)


def of_metrics(study: Study, spec: TableSpec, results: Sequence[Result]) -> Table:
    """A row for each model, or for each of its thresholds if the metrics need one."""
    metrics = _held(results, spec.metrics)
    needs_threshold = "threshold" in phrases.record(study.ranked[0], spec.metrics[0]).needs
    rows = [
        row_of(name, result, _cells(result, metrics, at))
        for whole in study.evaluation.wholes
        for at, name in enumerate(_rules(whole) if needs_threshold else [str(whole.model)])
        for result in results
        if result.model == whole.model and metrics
    ]
    return table_of(study, spec.caption, _headings(study, metrics), rows, spec.reading)


def calibration(study: Study, results: Sequence[Result]) -> Table:
    spec = _CALIBRATION[study.evaluation.kind]
    reading, wholes = spec.reading, [one for one in study.calibrated if one.kind == "binary"]
    if certain := [f"{n:,} of {r.model}" for r in wholes if (n := n_certain(r.sweep))]:
        reading += f" The slope leaves out predictions of exactly 0 or 1: {joined(certain)}."
    if lower := [whole.model for whole in wholes if whole.direction == "lower"]:
        reading += f" For {joined(lower)}, the chance of a positive is taken as 1 − the score."
    models = [whole.model for whole in study.calibrated]
    # The scores of fewer rows could be worked out.
    judged = [one for one in results if one.model in models and one.n >= FEWEST_ROWS]
    return of_metrics(study, spec._replace(reading=reading), judged)


def counts(study: Study) -> Table:
    wholes, reading = study.evaluation.wholes, _COUNTS.reading
    if any(whole.sweep.positive.weighted for whole in wholes):
        reading += " Weighted rows are counted by their weights."
    return of_metrics(study, _COUNTS._replace(reading=reading), wholes)


def costs(study: Study) -> Table:
    """The money is only ever of all rows: a segment's could be one row's cost."""
    wholes, rows = study.evaluation.wholes, []
    for whole in wholes:
        least = Cell(phrases.cheapest(whole), range_of_least(whole))
        for at, rule in enumerate(_rules(whole)):
            rows.append(Row(rule, [*_cells(whole, _MONEY, at), least]))
    reading = (
        f"{captions.sentence(phrases.prices(wholes[0].sweep.costs))}. The saving is against "
        "calling no row. Under the cheapest threshold is the range that these rows cannot tell "
        "from it."
    )
    if not all(map(may_show_money, wholes)):
        reading += f" A sum of the costs of fewer than {FEWEST_ROWS} rows is withheld."
    columns = ["Cost", "Saving", "Cheapest threshold"]
    return table_of(study, "Costs at the threshold", columns, rows, reading)


def _rules(whole: Result) -> list[str]:
    return [phrases.rule(whole, at) for at in range(len(whole.thresholds))]


def _held(results: Sequence[Result], metrics: Sequence[str]) -> list[str]:
    """The metrics that any of the results may show."""
    return [metric for metric in metrics if any(_may_show(one, metric) for one in results)]


def _may_show(result: Result, metric: str) -> bool:
    return phrases.applies(result, metric) and (metric not in _MONEY or may_show_money(result))


def _cells(result: Result, metrics: Sequence[str], at: int = 0) -> list[Cell]:
    return [
        phrases.metric_cell(result, metric, at) if _may_show(result, metric) else NOTHING
        for metric in metrics
    ]


def _headings(study: Study, metrics: Sequence[str]) -> list[str]:
    first = study.evaluation.first
    return [_HEADINGS.get(one) or captions.sentence(phrases.words(first, one)) for one in metrics]
