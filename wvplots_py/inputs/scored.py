"""Reading the rows that a classifier plot judges: scores, truth, segments and weights."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.inputs.columns import as_lazy, natural_order, read_columns
from wvplots_py.inputs.engines import peek
from wvplots_py.inputs.labels import (
    MAX_GROUPS,
    MAX_LABELS,
    Labels,
    merge_spellings,
    read_labels,
    usual_positive,
)
from wvplots_py.inputs.missing import incomplete_rows
from wvplots_py.inputs.numbers import Numbers, read_amounts, read_numbers


@dataclass(frozen=True)
class Request:
    """How the caller asked for a truth column to be read. The names are as in `threshold_sweep`."""

    truth_var: Hashable
    truth_target: Any = None
    weights: Hashable = None
    counts: Hashable = None
    direction: Literal["higher", "lower"] = "higher"
    by: Hashable = None

    def __post_init__(self) -> None:
        if self.direction not in ("higher", "lower"):
            raise ValueError(f"direction must be 'higher' or 'lower'; got {self.direction!r}.")

    def columns(self, xvars: Sequence[Hashable]) -> list[Hashable]:
        """Every column to be read."""
        extra = (self.weights, self.counts, self.by)
        return [*xvars, self.truth_var, *(name for name in extra if name is not None)]


@dataclass(frozen=True)
class Rows:
    """Checked columns of one length."""

    scores: dict[Hashable, Numbers]
    truth: Labels
    by: Labels | None
    weights: Array | None
    counts: Array | None
    #: Rows to leave out: those with a missing value, and those that weigh nothing.
    skip: Array | None
    n_missing: int
    #: Where a row summarises cases of unequal weight, the sum of their squared weights.
    squares: Array | None = None
    #: Where rows summarise buckets of several scores, the lowest and the highest of each.
    buckets: Array | None = None
    #: For gain curves: a numeric truth, in which case `truth` has one level, and each row's cost.
    outcome: Array | None = None
    cost: Array | None = None


def read_rows(
    frame: Any,
    xvars: Sequence[Hashable],
    request: Request,
    *,
    cost_var: Hashable = None,
    numeric_truth: bool = False,
) -> Rows:
    """Read one or more scores against a truth. A row that lacks any column is left out."""
    columns = read_columns(frame, request.columns(xvars) + [cost_var] * (cost_var is not None))
    scores = {name: read_numbers(name, columns[name], ranked=True) for name in xvars}
    gaps = {name: score.missing for name, score in scores.items()}
    name, outcome = request.truth_var, None
    if numeric_truth:
        outcome, gaps[name], _ = read_numbers(name, columns[name])
        truth = Labels(name, np.zeros(len(outcome), np.int8), [name])
    else:
        truth = read_truth(request, columns[name])
        _refuse_swapped(scores, truth)
        gaps[name] = truth.missing

    def amounts(name: Hashable, role: str) -> Array | None:
        if name is None:
            return None
        values, gaps[name], _ = read_amounts(name, columns[name], role, whole=role == "counts")
        return values

    weights, counts = amounts(request.weights, "weights"), amounts(request.counts, "counts")
    cost, by = amounts(cost_var, "costs"), None
    if request.by is not None:
        by = read_segments(request, columns[request.by])
        gaps[by.name] = by.missing
    skip, n_missing = incomplete_rows(gaps)
    for factor in (weights, counts):
        if factor is not None and not factor.all():
            skip = factor == 0 if skip is None else skip | (factor == 0)
    return Rows(scores, truth, by, weights, counts, skip, n_missing, outcome=outcome, cost=cost)


def read_truth(request: Request, column: pd.Series) -> Labels:
    """The classes of the truth column."""
    labels = read_labels(request.truth_var, column, MAX_LABELS)
    return merge_spellings(labels, request.truth_target, is_truth=True)


def read_segments(request: Request, column: pd.Series) -> Labels:
    """The segments of the ``by`` column."""
    return merge_spellings(read_labels(request.by, column))


def holds_amounts(frame: Any, request: Request) -> bool:
    """Whether the truth is a numeric outcome rather than two classes."""
    name = request.truth_var
    if request.truth_target is not None:
        return False
    lazy = as_lazy(frame)
    column = (read_columns(frame, [name]) if lazy is None else peek(lazy, [name]))[name]
    if column.iloc[: MAX_GROUPS * 100].nunique() > MAX_GROUPS:
        return True
    labels = read_labels(name, column, len(column))
    levels = merge_spellings(labels, is_truth=True).levels
    binary = usual_positive(levels) is not None or set(levels) <= {0, 1}
    return not binary and any(natural_order(level)[0] == 0 for level in levels)


def _refuse_swapped(scores: dict[Hashable, Numbers], truth: Labels) -> None:
    """A truth of many fractions against a score of two values is a slip, not a model."""
    if len(truth.levels) <= 2 or not any(isinstance(level, float) for level in truth.levels):
        return
    for name, (values, missing, _) in scores.items():
        if len(np.unique(values if missing is None else values[~missing])) <= 2:
            raise ValueError(
                f"The truth column {truth.name!r} holds fractions while the score column {name!r} "
                "has at most two values. They look swapped: the score comes first, then the truth."
            )
