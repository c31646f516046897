"""The small table of the models that stands beside the verdict."""

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Cell, Row, Table
from wvplots_py.report.phrases import NOTHING, metric_cell
from wvplots_py.report.privacy import may_show_money
from wvplots_py.report.study import Study

_MOST_ROWS, _MOST_COLUMNS = 6, 4
#: For each kind of truth, its columns from the most wanted on. Those that no model has are skipped.
_COLUMNS = {
    "binary": {
        "AUC": "auc",
        "Positives caught": "sensitivity",
        "False alarms": "fp",
        "Saving": "saving",
        "Observed / expected": "observed_expected",
        "Average precision": "average_precision",
    },
    "classes": {
        "Accuracy": "accuracy",
        "Macro F1": "macro_f1",
        "Macro AUC": "macro_auc",
        "Log loss": "log_loss",
    },
    "amounts": {
        "Relative Gini": "relative_gini",
        "Observed / expected": "observed_expected",
        "Mean error (MAE)": "mae",
        "RMSE": "rmse",
    },
}


def overview(study: Study) -> Table:
    """The best few models on all rows, best first."""
    wholes = study.ranked[:_MOST_ROWS]
    columns = [
        (name, metric)
        for name, metric in _COLUMNS[study.evaluation.kind].items()
        if any(_cell(whole, metric) is not NOTHING for whole in wholes)
    ][:_MOST_COLUMNS]
    rows = [
        Row(
            phrases.rule(whole) if whole.points else str(whole.model),
            [_cell(whole, metric) for _, metric in columns],
        )
        for whole in wholes
    ]
    reading = f"A range under a number is its {captions.level(wholes[0])} confidence interval."
    if len(study.ranked) > len(wholes):
        reading += f" These are the best {len(wholes)} of {len(study.ranked)}."
    reading = f"{reading} {study.withheld}".strip()
    corner = captions.sentence(study.kind.noun)
    return Table("", corner, [name for name, _ in columns], rows, reading)


def _cell(whole: Result, metric: str) -> Cell:
    if not phrases.applies(whole, metric):
        return NOTHING
    if metric == "saving" and not may_show_money(whole):
        return NOTHING
    return metric_cell(whole, metric)
