"""From a frame to gain curves, for a truth of two classes or of any amounts."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.inputs.scored import Request, Rows, holds_amounts, read_rows
from wvplots_py.inputs.table import require
from wvplots_py.inputs.truth import as_binary
from wvplots_py.judging import sweep_of, sweep_of_rows, sweeps_of
from wvplots_py.stats.gain import Gains, amount_gains, binary_gains
from wvplots_py.stats.names import Names
from wvplots_py.stats.sweep import Direction, Sweep


@dataclass(frozen=True)
class Ranking:
    """One score's gains, with its sweep if the truth has two classes."""

    gains: Gains | None  #: None for a segment that has nothing to find
    sweep: Sweep | None
    names: Names
    direction: Direction
    n: int
    n_missing: int
    segments: Mapping[Hashable, "Ranking"] = field(default_factory=dict)


def rankings_of(
    frame: Any,
    xvars: Sequence[Hashable],
    request: Request,
    cost_var: Hashable = None,
    *,
    lift: bool = False,
) -> list[Ranking]:
    """A ranking for each score, all on the same rows; `lift` keeps the detail that lift needs."""
    if isinstance(frame, Sweep) and cost_var is None:
        return [ranking_in(sweep_of(frame, xvars[0], request), lift)]
    numeric = holds_amounts(frame, request)
    if not numeric and cost_var is None:
        return [ranking_in(sweep, lift) for sweep in sweeps_of(frame, xvars, request)]
    rows = read_rows(frame, xvars, request, cost_var=cost_var, numeric_truth=numeric)
    if numeric:
        return [_from_rows(rows, xvar, request, None) for xvar in xvars]
    truth, positive = as_binary(rows.truth, request.truth_target)
    rows = replace(rows, outcome=truth.codes == positive)
    return [_from_rows(rows, xvar, request, sweep_of_rows(rows, xvar, request)) for xvar in xvars]


def ranking_in(sweep: Sweep, lift: bool = False) -> Ranking:
    """The gains of a sweep and its segments."""
    gains = binary_gains(sweep, fine_start=lift) if sweep.has_both_classes else None
    segments = {label: ranking_in(part, lift) for label, part in sweep.segments.items()}
    size = sweep.n_positive + sweep.n_negative
    return Ranking(gains, sweep, sweep.names, sweep.direction, size, sweep.n_missing, segments)


def _from_rows(rows: Rows, xvar: Hashable, request: Request, sweep: Sweep | None) -> Ranking:
    by = None if rows.by is None else str(rows.by.name)
    names = Names(str(xvar), str(request.truth_var), by=by, grades=rows.scores[xvar].grades)

    def ranking(chosen: Array | None, sweep: Sweep | None, n_missing: int = 0) -> Ranking:
        columns: list[Any] = [
            rows.scores[xvar].values,
            rows.outcome,
            rows.cost,
            rows.weights,
            rows.counts,
        ]
        scores, outcome, cost, weights, counts = (
            column if column is None or chosen is None else column[chosen] for column in columns
        )
        outcome = outcome.astype(np.float64, copy=False)
        require(request.truth_var, outcome, np.isfinite(outcome), "finite amounts")
        mass = (1 if weights is None else weights) * (1 if counts is None else counts)
        gains, higher = None, request.direction == "higher"
        if all(
            np.sum(part if np.ndim(mass) == 0 else part * mass) > 0
            for part in (outcome, cost)
            if part is not None
        ):
            gains = amount_gains(scores, outcome, cost, weights, counts, higher=higher)
        size = len(scores) if counts is None else int(counts.sum())
        return Ranking(gains, sweep, names, request.direction, size, n_missing)

    usable = None if rows.skip is None else ~rows.skip
    overall = ranking(usable, sweep, rows.n_missing)
    if overall.gains is None:
        costs = ", and so must the costs" * (rows.cost is not None)
        raise ValueError(
            f"Over its {overall.n:,} usable rows, column {request.truth_var!r} must sum to more "
            f"than 0{costs}."
        )
    segments = {}
    for code, label in enumerate(rows.by.levels if rows.by else []):
        assert rows.by is not None
        chosen = (rows.by.codes == code) & (True if usable is None else usable)
        if chosen.any():
            segments[label] = ranking(chosen, sweep and sweep.segments[label])
    return replace(overall, segments=segments)
