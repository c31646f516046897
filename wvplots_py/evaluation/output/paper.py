"""A table as a paper prints it: a column for each metric, and a paragraph on the methods."""

from typing import Any

import pandas as pd

from wvplots_py import formats
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.output.entries import known_metrics
from wvplots_py.evaluation.thresholds import threshold_text
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric

_KEYS = ("model", "segment", "versus", "class", "threshold")
#: The signs that plain LaTeX cannot set.
_PLAIN = str.maketrans({"−": "-", "∞": "Inf"})


def wide_frame(evaluation: Evaluation, table: pd.DataFrame) -> pd.DataFrame:
    """A long table as text, with a row for each model, segment, class and threshold."""
    known = known_metrics(evaluation)
    keys = [key for key in _KEYS if key in table and table[key].notna().any()]
    rows: dict[tuple[Any, ...], dict[str, str]] = {}
    for row in table.to_dict("records"):
        metric = known[row["metric"]]
        heading = metric.words[:1].upper() + metric.words[1:]
        key = tuple(_label(evaluation, row, name) for name in keys)
        rows.setdefault(key, {})[heading] = _cell(row, metric)
    if "threshold" in keys:
        rows = _with_shared_cells(rows)
    headings = dict.fromkeys(heading for cells in rows.values() for heading in cells)
    lines = [[*key, *(cells.get(name, "") for name in headings)] for key, cells in rows.items()]
    return pd.DataFrame(lines, columns=[*keys, *headings])


def _label(evaluation: Evaluation, row: dict[str, Any], column: str) -> str:
    value = row[column]
    if value is None or value != value:
        return "all" if column == "class" else ""
    if column != "threshold":
        return str(value)
    curves = evaluation.results[row["model"], None].curves
    return threshold_text(next(c.sweep for c in curves if c.label == row.get("class")), value)


def _cell(row: dict[str, Any], metric: Metric) -> str:
    """Shares are written as fractions, since a percent sign starts a comment in LaTeX."""
    found = Estimate(
        row["estimate" if "estimate" in row else "difference"], row["low"], row["high"]
    )
    if pd.isna(found.value):
        return ""
    text = formats.estimate(found, "number" if metric.unit == "share" else metric.unit)
    if pd.notna(row.get("p_holm")):
        p = formats.p_value(row["p_holm"])
        text += f", adjusted p {p}" if p.startswith("<") else f", adjusted p = {p}"
    return text.translate(_PLAIN)


def _with_shared_cells(rows: dict[Any, dict[str, str]]) -> dict[Any, dict[str, str]]:
    """The metrics that need no threshold join each threshold's row, and have none of their own."""
    shared = {key[:-1]: cells for key, cells in rows.items() if key[-1] == ""}
    with_thresholds = {key[:-1] for key in rows if key[-1] != ""}
    return {
        key: shared.get(key[:-1], {}) | cells
        for key, cells in rows.items()
        if key[-1] != "" or key[:-1] not in with_thresholds
    }
