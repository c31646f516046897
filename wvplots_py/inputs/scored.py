"""Reading the rows that a classifier plot judges: scores, truth, segments and weights."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import read_columns
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, combine, read_groups, read_ids
from wvplots_py.inputs.levels import Combination
from wvplots_py.inputs.missing import incomplete_rows
from wvplots_py.inputs.numbers import Numbers, check_weights, read_nonnegative, read_numbers
from wvplots_py.inputs.truth import read_truth

MAX_FOLDS = 1000


@dataclass(frozen=True)
class Request:
    """How the caller asked for a truth column to be read. The names are as in `threshold_sweep`."""

    truth_var: Hashable
    truth_target: Any = None
    weights: Hashable = None
    counts: Hashable = None
    by: Hashable | list[Hashable] = None
    folds: Hashable | list[Hashable] = None
    cluster: Hashable = None
    #: The columns of the costs of a false positive and of a false negative.
    cost_fp: Hashable = None
    cost_fn: Hashable = None
    max_segments: int = MAX_GROUPS
    #: The truth's classes, if they have been read already.
    truth: Labels | None = None

    def columns_of(self, option: Literal["by", "folds"]) -> list[Hashable]:
        """The columns that an option names."""
        names = getattr(self, option)
        if isinstance(names, list):
            return options.several(option, names)
        return [] if names is None else [names]

    def read_parts(
        self, columns: Mapping[Hashable, pd.Series]
    ) -> tuple[Labels | None, Labels | None, list[Labels]]:
        """Each row's segment and fold, and the labels of every column that makes them up."""
        limit = self.max_segments
        by = [read_groups(one, columns[one], limit, "segments") for one in self.columns_of("by")]
        folds = [read_groups(k, columns[k], MAX_FOLDS, "folds") for k in self.columns_of("folds")]
        return combine(by, limit, "segments"), combine(folds, MAX_FOLDS, "folds"), by + folds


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
    #: Each row's cost as a false positive and as a false negative, where those are columns.
    cost_fp: Array | None = None
    cost_fn: Array | None = None
    weights_name: Hashable = None
    #: The columns of predicted labels.
    called: dict[Hashable, Labels] = field(default_factory=dict)

    @property
    def repeats(self) -> int:
        """How often the rows were split into folds. A fold's label ends with its own number."""
        if self.folds is None or not isinstance(self.folds.name, Combination):
            return 1
        return len({label[:-1] for label in self.folds.levels})


def read_rows(
    frame: Any,
    xvars: Sequence[Hashable],
    request: Request,
    *,
    cost_var: Hashable = None,
    numeric_truth: bool = False,
    called: Sequence[Hashable] = (),
) -> Rows:
    """Read scores, or the `called` labels, against a truth. A row that lacks any is left out."""
    costs = request.cost_fp, request.cost_fn, cost_var
    optional = request.weights, request.counts, request.cluster, *costs
    wanted = [*xvars, *called, request.truth_var, *request.columns_of("by")]
    wanted += request.columns_of("folds") + [name for name in optional if name is not None]
    only_ids = request.cluster if wanted.count(request.cluster) == 1 else None
    is_known = request.truth and not numeric_truth and wanted.count(request.truth_var) == 1
    columns = read_columns(frame, wanted, only_ids, request.truth_var if is_known else None)
    scores = {name: read_numbers(name, columns[name], ranked=True) for name in xvars}
    gaps = [(name, score.missing) for name, score in scores.items()]
    calls = {name: read_truth(name, columns[name], request.truth_target) for name in called}
    gaps += [(name, labels.missing) for name, labels in calls.items()]
    name, outcome = request.truth_var, None
    if numeric_truth:
        outcome, missing, _ = read_numbers(name, columns[name])
        truth = Labels(name, np.zeros(len(outcome), np.int8), [name])
    else:
        truth = request.truth or read_truth(name, columns[name], request.truth_target)
        _refuse_swapped(scores, truth)
        missing = truth.missing
    gaps.append((name, missing))

    def nonnegative(name: Hashable, role: str) -> Array | None:
        if name is None:
            return None
        values, missing, _ = read_nonnegative(name, columns[name], role, whole=role == "counts")
        gaps.append((name, missing))
        return values

    weights, counts = nonnegative(request.weights, "weights"), nonnegative(request.counts, "counts")
    if weights is not None:
        check_weights(request.weights, weights)
    cost_fp, cost_fn, cost = (nonnegative(name, "costs") for name in costs)
    by, folds, parts = request.read_parts(columns)
    gaps += [(part.name, part.missing) for part in parts]
    cluster = None
    if request.cluster is not None:
        cluster = read_ids(request.cluster, columns[request.cluster])
        gaps.append((request.cluster, cluster < 0 if cluster.min(initial=0) < 0 else None))
    skip, n_missing = incomplete_rows(gaps)
    for factor in (weights, counts):
        if factor is not None and not factor.all():
            skip = factor == 0 if skip is None else skip | (factor == 0)
    return Rows(
        scores,
        truth,
        by,
        weights,
        counts,
        skip,
        n_missing,
        outcome=outcome,
        cost=cost,
        folds=folds,
        cluster=cluster,
        cost_fp=cost_fp,
        cost_fn=cost_fn,
        weights_name=request.weights,
        called=calls,
    )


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
