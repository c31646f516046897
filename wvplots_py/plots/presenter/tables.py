"""Putting together `Plot.data` and `Plot.stats`."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.summary import with_limits


def stacked(column: str, tables: Mapping[Any, pd.DataFrame]) -> pd.DataFrame:
    """Tables one under another, with a first column that says which each row came from."""
    filled = [part for part in tables.values() if len(part)]  # pandas warns of empty ones
    table = pd.concat(filled or tables.values(), ignore_index=True)
    keys = pd.Index(list(tables), tupleize_cols=False)
    codes = np.arange(len(keys), dtype=np.int16).repeat([len(part) for part in tables.values()])
    table.insert(0, column, pd.Categorical.from_codes(codes, keys))
    return table


def stacked_results(evaluation: Evaluation, tables: Mapping[Result, pd.DataFrame]) -> pd.DataFrame:
    """The results' tables as one, under ``segment``, ``model`` and ``class`` where they vary."""
    nested: dict[Hashable, dict[Hashable, dict[Hashable, pd.DataFrame]]] = defaultdict(dict)
    for result, table in tables.items():
        nested[result.segment].setdefault(result.model, {})[result.label] = table
    segments = {}
    for segment, own in nested.items():
        models = {
            model: classes[None] if None in classes else stacked("class", classes)
            for model, classes in own.items()
        }
        segments[segment] = stacked("model", models) if evaluation.is_list else models.popitem()[1]
    return stacked("segment", segments) if evaluation.segments else segments[None]


def metric_stats(result: Result, metrics: Sequence[str], at: int = 0) -> dict[str, float]:
    """Some metrics with their limits; at the threshold in position `at`, if they need one."""
    found = [with_limits(metric, result.estimate(metric, at=at)) for metric in metrics]
    return {key: value for own in found for key, value in own.items()}


def as_lists(parts: Sequence[Mapping[str, float]], *, unless_one: bool = False) -> dict[str, Any]:
    """The numbers of several thresholds or classes, as a list under each key."""
    if unless_one and len(parts) == 1:
        return dict(parts[0])
    return {key: [own[key] for own in parts] for key in (parts[0] if parts else ())}
