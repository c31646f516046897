"""An evaluation as a table: of its metrics, or of their differences."""

from collections.abc import Hashable, Mapping
from math import nan
from typing import Any, NamedTuple

import pandas as pd

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.entries import Baselines, Entry, baselines_of, entries_of
from wvplots_py.inference.differences import Difference, holm
from wvplots_py.inference.intervals import Estimate

MAX_SEGMENTS = 1000
Row = dict[str, Any]


class Measured(NamedTuple):
    """One row of the table of metrics."""

    result: Result
    entry: Entry
    estimate: Estimate


def measure(evaluation: Evaluation, metrics: Any = None, baseline: Any = None) -> list[Measured]:
    """Each metric of each result that is shown. By default, the usual ones that apply."""
    entries = entries_of(evaluation, metrics)
    baselines = _baselines(evaluation, entries, baseline)
    return [
        Measured(result, entry, _estimate(evaluation, entry, result, baselines))
        for result in evaluation.shown
        for entry in entries[result.model]
    ]


def frame_of(evaluation: Evaluation, measured: list[Measured]) -> pd.DataFrame:
    """The table of `metrics_table`."""
    rows = [
        _keys(evaluation, entry, result)
        | dict(zip(("estimate", "low", "high", "method"), found, strict=True))
        | _sizes(entry, result)
        for result, entry, found in measured
    ]
    return _frame(rows)


def differences_frame(evaluation: Evaluation, metrics: Any, baseline: Any) -> pd.DataFrame:
    """The table of `compare_metrics`, with Holm's correction over all of its tests."""
    entries = entries_of(evaluation, metrics)
    if len(evaluation.models) > 1:
        baselines = _baselines(evaluation, entries, baseline)
        firsts = {one.segment: one for one in evaluation.shown if one.model == evaluation.models[0]}
        versus = {one: firsts[one.segment] for one in evaluation.shown if one.segment in firsts}
    elif len(evaluation.segments) > 1:
        baselines = versus = baselines_of(evaluation, baseline)
    else:
        raise ValueError(
            "There is nothing to compare. Give several scores, or by= a column that has several "
            "segments."
        )
    rows = []
    for one, other in (pair for pair in versus.items() if pair[0] is not pair[1]):
        for entry in entries[one.model]:
            if metrics is None and not evaluation.whole_of(other).can_have(entry.metric):
                continue
            found = _difference(evaluation, entry, (one, other), baselines)
            keys = _keys(evaluation, entry, one, other)
            numbers = {"difference": found.value, "low": found.low, "high": found.high}
            rows.append(keys | numbers | {"p": found.p, "p_holm": nan, "method": found.method})
    if not rows:
        raise ValueError("These sweeps have no segment in common, so there is nothing to compare.")
    table = _frame(rows)
    return table.assign(p_holm=holm(table["p"].to_numpy()))


def _estimate(
    evaluation: Evaluation, entry: Entry, result: Result, baselines: Baselines
) -> Estimate:
    metric, label, at = entry
    baseline = baselines[result].source(metric, label) if "baseline" in metric.needs else None
    source = _source(evaluation, entry, result)
    return Estimate(nan) if source is None else source.estimate(metric.name, baseline, at=at)


def _difference(
    evaluation: Evaluation, entry: Entry, pair: tuple[Result, Result], baselines: Baselines
) -> Difference:
    first, second = (_source(evaluation, entry, result) for result in pair)
    if first is None or second is None:
        return Difference(nan)
    if "baseline" in entry.metric.needs:  # such a metric has no test
        one, other = (_estimate(evaluation, entry, result, baselines).value for result in pair)
        return Difference(one - other)
    return evaluation.difference(first, second, entry.metric.name, entry.at)


def _source(evaluation: Evaluation, entry: Entry, result: Result) -> Result | None:
    """The result that has an entry's number, unless its model lacks what that needs."""
    if not evaluation.whole_of(result).can_have(entry.metric):
        return None
    source = result.source(entry.metric, entry.label)
    return source if source is not None and entry.at < max(len(source.thresholds), 1) else None


def _baselines(
    evaluation: Evaluation, entries: Mapping[Hashable, list[Entry]], baseline: Any
) -> Baselines:
    if any("baseline" in entry.metric.needs for own in entries.values() for entry in own):
        return baselines_of(evaluation, baseline)
    if baseline is not None:
        raise ValueError(
            "baseline= is the segment that psi compares with, or that compare_metrics subtracts "
            "for one score. Add 'psi' to metrics, or leave it out."
        )
    return {}


def _keys(
    evaluation: Evaluation, entry: Entry, result: Result, versus: Result | None = None
) -> Row:
    """The columns that say what a row is about."""
    keys: Row = {"model": result.model, "segment": result.segment}
    if versus is not None:
        keys["versus"] = versus.segment if versus.model == result.model else versus.model
    if evaluation.kind == "classes":
        keys["class"] = entry.label
    if evaluation.names_thresholds:
        keys["threshold"] = entry.threshold(result)
    return keys | {"metric": entry.metric.name}


def _sizes(entry: Entry, result: Result) -> Row:
    if result.kind == "binary":
        return {"n_positive": result.sweep.n_positive, "n_negative": result.sweep.n_negative}
    if result.kind == "amounts":
        return {"n": result.n}
    sample = result.sample
    size = nan if entry.label is None else sample.sizes[sample.labels.index(entry.label)]
    return {"n": result.n, "n_positive": size, "n_negative": result.n - size}


def _frame(rows: list[Row]) -> pd.DataFrame:
    """The rows as a table in which each class is as the truth spells it."""
    table = pd.DataFrame(rows)
    if "class" in table:  # pandas would turn None into NaN, and 1 and 2 beside it into floats
        table["class"] = pd.Series([row["class"] for row in rows], dtype=object)
    return table
