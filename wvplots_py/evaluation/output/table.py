"""An evaluation as a table: of its metrics, or of their differences."""

from collections.abc import Hashable, Iterator, Mapping
from math import nan
from typing import Any, NamedTuple

import pandas as pd

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.entries import Entry, baselines_of, entries_of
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

    def estimate(result: Result, entry: Entry) -> Estimate:
        source = _source(evaluation, entry, result)
        if source is None:
            return Estimate(nan)
        return source.estimate(entry.metric.name, _baseline(entry, baselines, result), at=entry.at)

    return [
        Measured(result, entry, estimate(result, entry))
        for result in evaluation.shown
        for entry in entries[result.model]
    ]


def frame_of(evaluation: Evaluation, measured: list[Measured]) -> pd.DataFrame:
    """The table of `metrics_table`."""
    return _frame(
        [
            _keys(evaluation, entry, result)
            | dict(zip(("estimate", "low", "high", "method"), found, strict=True))
            | _sizes(entry, result)
            for result, entry, found in measured
        ]
    )


def differences_frame(evaluation: Evaluation, metrics: Any, baseline: Any) -> pd.DataFrame:
    """The table of `compare_metrics`, with Holm's correction over all of its tests."""
    entries = entries_of(evaluation, metrics)
    if len(evaluation.models) > 1:
        pairs, baselines = _against_first(evaluation), _baselines(evaluation, entries, baseline)
    elif len(evaluation.segments) > 1:
        baselines = baselines_of(evaluation, baseline)
        pairs = ((one, other) for one, other in baselines.items() if one is not other)
    else:
        raise ValueError(
            "There is nothing to compare. Give several scores, or by= a column that has several "
            "segments."
        )
    rows = []
    for one, other in pairs:
        for entry in entries[one.model]:
            if metrics is None and not evaluation.whole_of(other).can_have(entry.metric):
                continue
            first, second = (_source(evaluation, entry, result) for result in (one, other))
            found = Difference(nan)
            if first is not None and second is not None:
                against = _baseline(entry, baselines, one), _baseline(entry, baselines, other)
                found = evaluation.difference(first, second, entry.metric.name, entry.at, against)
            keys = _keys(evaluation, entry, one, other)
            numbers = {"difference": found.value, "low": found.low, "high": found.high}
            rows.append(keys | numbers | {"p": found.p, "p_holm": nan, "method": found.method})
    if not rows:
        raise ValueError("These sweeps have no segment in common, so there is nothing to compare.")
    table = _frame(rows)
    return table.assign(p_holm=holm(table["p"].to_numpy()))


def _against_first(evaluation: Evaluation) -> Iterator[tuple[Result, Result]]:
    for result in evaluation.shown:
        first = evaluation.results.get((evaluation.models[0], result.segment))
        if first is not None and first is not result:
            yield result, first


def _source(evaluation: Evaluation, entry: Entry, result: Result) -> Result | None:
    """The result that has an entry's number, unless its model lacks what that needs."""
    if not evaluation.whole_of(result).can_have(entry.metric):
        return None
    source = result.source(entry.metric, entry.label)
    if source is None or entry.at >= max(len(source.thresholds), 1):
        return None
    return source


def _baselines(
    evaluation: Evaluation, entries: Mapping[Hashable, list[Entry]], baseline: Any
) -> Mapping[Result, Result]:
    if any("baseline" in entry.metric.needs for own in entries.values() for entry in own):
        return baselines_of(evaluation, baseline)
    if baseline is not None:
        raise ValueError(
            "baseline= is the segment that psi compares with, or that compare_metrics subtracts "
            "for one score. Add 'psi' to metrics, or leave it out."
        )
    return {}


def _baseline(entry: Entry, baselines: Mapping[Result, Result], result: Result) -> Result | None:
    metric, label, _ = entry
    return baselines[result].source(metric, label) if "baseline" in metric.needs else None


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
