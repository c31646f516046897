"""The options that every evaluation shares: each one's type and default, once.

An option defaults to None, unless `Annotated` gives another value.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict

from wvplots_py.counts.design import Interval
from wvplots_py.counts.sample import Direction

#: The name of a column, or the values themselves.
Column = Any


class ComparisonOptions(TypedDict, total=False):
    folds: Column
    weights: Column
    counts: Column
    cluster: Column
    direction: Annotated[Direction | Mapping[Any, Direction], "higher"]
    level: float | None
    interval: Interval | None


class SweepOptions(ComparisonOptions, total=False):
    by: Column
    prevalence: float | None
    cost_fp: float | Column
    cost_fn: float | Column


class EvaluationOptions(SweepOptions, total=False):
    threshold: Any
    outcome: Literal["classes", "amounts"] | None
    classes: Sequence[Any] | None
