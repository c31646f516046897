"""Reading the rows that a classifier plot judges: scores, truth, segments and weights."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import column_names, read_columns
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, combine, read_groups, read_ids
from wvplots_py.inputs.missing import incomplete_rows
from wvplots_py.inputs.numbers import Numbers, check_weights, read_amounts, read_numbers
from wvplots_py.inputs.truth import read_truth

MAX_FOLDS = 1000


@dataclass(frozen=True)
class Request:
    """How the caller asked for a truth column to be read. The names are as in `threshold_sweep`."""

    truth_var: Hashable
    truth_target: Any = None
    weights: Hashable = None
    counts: Hashable = None
    direction: Literal["higher", "lower"] = "higher"
    by: Hashable | list[Hashable] = None
    folds: Hashable = None
    cluster: Hashable = None
    max_segments: int = MAX_GROUPS

    def by_columns(self, frame: Any) -> list[Hashable]:
        """The names of the columns of segments. A tuple is one name if `frame` has that column."""
        if self.by is None:
            return []
        if isinstance(self.by, tuple) and self.by in column_names(frame):
            return [self.by]
        return options.several("by", self.by)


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
    #: Likewise the sum of their weights to the fourth power.
    fourths: Array | None = None
    #: Where rows summarise buckets of several scores, the lowest and the highest of each.
    buckets: Array | None = None
    #: For gain curves: a numeric truth, in which case `truth` has one level, and each row's cost.
    outcome: Array | None = None
    cost: Array | None = None
    folds: Labels | None = None
    #: Each row's cluster, numbered from 0. It is -1 only in rows to skip.
    cluster: Array | None = None


def read_rows(
    frame: Any,
    xvars: Sequence[Hashable],
    request: Request,
    *,
    cost_var: Hashable = None,
    numeric_truth: bool = False,
) -> Rows:
    """Read one or more scores against a truth. A row that lacks any column is left out."""
    by_names = request.by_columns(frame)
    optional = request.weights, request.counts, request.folds, request.cluster, cost_var
    wanted = [*xvars, request.truth_var, *by_names, *(n for n in optional if n is not None)]
    only_ids = request.cluster if wanted.count(request.cluster) == 1 else None
    columns = read_columns(frame, wanted, ids=only_ids)
    scores = {name: read_numbers(name, columns[name], ranked=True) for name in xvars}
    gaps = [(name, score.missing) for name, score in scores.items()]
    name, outcome = request.truth_var, None
    if numeric_truth:
        outcome, missing, _ = read_numbers(name, columns[name])
        truth = Labels(name, np.zeros(len(outcome), np.int8), [name])
    else:
        truth = read_truth(name, columns[name], request.truth_target)
        _refuse_swapped(scores, truth)
        missing = truth.missing
    gaps.append((name, missing))

    def amounts(name: Hashable, role: str) -> Array | None:
        if name is None:
            return None
        values, missing, _ = read_amounts(name, columns[name], role, whole=role == "counts")
        gaps.append((name, missing))
        return values

    def groups(name: Hashable, limit: int, kind: str) -> Labels:
        labels = read_groups(name, columns[name], limit, kind)
        gaps.append((name, labels.missing))
        return labels

    weights, counts = amounts(request.weights, "weights"), amounts(request.counts, "counts")
    if weights is not None:
        check_weights(request.weights, weights)
    cost = amounts(cost_var, "costs")
    segments = [groups(name, request.max_segments, "segments") for name in by_names]
    by = combine(segments, request.max_segments) if segments else None
    folds = None if request.folds is None else groups(request.folds, MAX_FOLDS, "folds")
    cluster = None
    if request.cluster is not None:
        cluster = read_ids(request.cluster, columns[request.cluster])
        gaps.append((request.cluster, cluster < 0 if cluster.min(initial=0) < 0 else None))
    skip, n_missing = incomplete_rows(gaps)
    for factor in (weights, counts):
        if factor is not None and not factor.all():
            skip = factor == 0 if skip is None else skip | (factor == 0)
    extras: dict[str, Any] = {"outcome": outcome, "cost": cost, "folds": folds, "cluster": cluster}
    return Rows(scores, truth, by, weights, counts, skip, n_missing, **extras)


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
