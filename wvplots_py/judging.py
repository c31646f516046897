"""From a frame to a sweep: where the input checks meet the statistics."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.engines.passes import count_rows
from wvplots_py.inputs.columns import as_lazy, listing
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, check_limit
from wvplots_py.inputs.scored import Request, Rows, read_rows
from wvplots_py.inputs.truth import as_binary, usual_positive
from wvplots_py.public import public
from wvplots_py.stats.comparisons import Comparison, compare_paired
from wvplots_py.stats.names import Names
from wvplots_py.stats.pairs import one_against_rest
from wvplots_py.stats.sorting import tally_groups
from wvplots_py.stats.sweep import Direction, Sweep
from wvplots_py.stats.tally import Tally


@public
def threshold_sweep(
    frame: Any,
    xvar: Hashable,
    truth_var: Hashable,
    truth_target: Any = None,
    *,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    by: Hashable = None,
) -> Sweep:
    """Judge a score against a truth at every threshold. Any classifier plot can draw the result.

    Parameters
    ----------
    frame
        A pandas, polars or pyarrow table, a mapping of names to arrays, or a lazy frame (polars,
        DuckDB, Dask, Spark). Rows with a missing value are left out, with a warning.
    xvar, truth_var
        The names of the score column and the truth column.
    truth_target
        The positive class; every other label is negative. Not needed for bool, 0/1 or -1/1.
    weights
        A column of sampling weights. Rescaling them changes no rate and no interval.
    counts
        A column that says how many cases each row stands for.
    direction
        ``"higher"`` calls a row positive when score >= threshold, and ``"lower"`` when <=.
    by
        A column of segments or folds. Each gets its own sweep, in `Sweep.segments`.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> sweep = threshold_sweep(frame, "score", "sick")
    >>> round(sweep.auc, 3), sweep.at(0.5)
    (0.778, OperatingPoint(threshold=0.5, tp=2, fp=1, tn=2, fn=1))
    """
    return sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))


@public
def compare_auc(
    frame: Any,
    xvar1: Hashable,
    xvar2: Hashable,
    truth_var: Hashable,
    truth_target: Any = None,
    *,
    level: float = 0.95,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
) -> Comparison:
    """DeLong's paired test of AUC(`xvar1`) - AUC(`xvar2`), on the rows that have both scores.

    `level` is that of the interval. The other arguments are as in `threshold_sweep`.
    """
    request = Request(truth_var, truth_target, weights, counts, direction)
    first, second = sweeps_of(frame, [xvar1, xvar2], request, paired=True)
    return compare_paired(first, second, level)


@dataclass(frozen=True)
class Classes:
    """The scores of each class of a truth column, for plots that take any number of classes."""

    tallies: dict[Hashable, Tally]
    names: Names
    direction: Direction
    n_missing: int
    buckets: Array | None  #: as in `Sweep`
    sweep: Sweep | None = None  #: when there are exactly two classes
    segments: Mapping[Hashable, "Classes"] = field(default_factory=dict)

    @cached_property
    def aucs(self) -> dict[Hashable, float]:
        """Each class's AUC against the rest, when there are more than two."""
        present = {label: tally for label, tally in self.tallies.items() if len(tally)}
        if self.sweep is not None or len(present) < 2:
            return {}
        values = one_against_rest(list(present.values()))
        higher = self.direction == "higher"
        return {
            label: auc if higher else 1 - auc for label, auc in zip(present, values, strict=True)
        }


def sweep_of(frame: Any, xvar: Hashable, request: Request) -> Sweep:
    """The sweep of a plot's first arguments, which may be a sweep already."""
    if isinstance(frame, Sweep):
        if xvar is not None or request != Request(None):
            raise TypeError(
                "A sweep already has its columns, target, weights, direction and segments. Give "
                "those to threshold_sweep, and give the title as title=."
            )
        return frame
    return sweeps_of(frame, [xvar], request)[0]


def sweeps_of(
    frame: Any, xvars: Sequence[Hashable], request: Request, *, paired: bool = False
) -> list[Sweep]:
    """A sweep for each score, all on the same rows; `paired` readies them for `compare_paired`."""
    found = zip(xvars, _read(frame, xvars, request, paired), strict=True)
    return [sweep_of_rows(rows, xvar, request, paired=paired) for xvar, rows in found]


def sweep_of_rows(rows: Rows, xvar: Hashable, request: Request, *, paired: bool = False) -> Sweep:
    """The sweep of one score among rows that have been read."""
    truth, positive = as_binary(rows.truth, request.truth_target)
    classes = _tally(rows, xvar, truth, request, paired)
    _require_both(classes, rows, request)
    return _as_sweep(classes, truth.levels[positive])


def classes_of(frame: Any, xvar: Hashable, request: Request) -> Classes:
    """Like `sweep_of`, but any number of classes will do, and two need no target."""
    if isinstance(frame, Sweep):
        return classes_in(sweep_of(frame, xvar, request))
    (rows,) = _read(frame, [xvar], request)
    truth, positive = rows.truth, None
    if request.truth_target is not None and len(truth.levels) > 1:
        truth, positive = as_binary(truth, request.truth_target)
    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    classes = _tally(rows, xvar, truth, request)
    present = [label for label, tally in classes.tallies.items() if len(tally)]
    if not present:
        raise ValueError(f"There are no usable rows of {xvar!r} and {request.truth_var!r} to draw.")
    if request.weights is not None and len(truth.levels) == 2:
        _require_both(classes, rows, request)
    classes = _only(classes, present)
    if len(present) != 2:
        return classes
    if positive is None:
        positive = usual_positive(present)
    sweep = _as_sweep(classes, present[1 if positive is None else positive])
    if positive is None and sweep.auc < 0.5:
        sweep = _as_sweep(classes, present[0])
    return classes_in(sweep)


def _read(
    frame: Any, xvars: Sequence[Hashable], request: Request, paired: bool = False
) -> list[Rows]:
    """The rows of each score: read from memory, or counted by an engine."""
    lazy = as_lazy(frame)
    if lazy is None or paired:
        return [read_rows(frame, xvars, request)] * len(xvars)
    return [count_rows(lazy, xvar, request, [x for x in xvars if x != xvar]) for xvar in xvars]


def _tally(
    rows: Rows, xvar: Hashable, truth: Labels, request: Request, paired: bool = False
) -> Classes:
    """Sort the scores of each class, overall and within each segment."""
    scores, size = rows.scores[xvar], len(truth.levels)
    by = None if rows.by is None else str(rows.by.name)
    names = Names(str(xvar), str(truth.name), by=by, grades=scores.grades)

    def tallies(codes: Array, groups: int, keep_rows: bool = False) -> list[Tally]:
        if rows.skip is not None:
            codes = codes | -rows.skip.view(np.int8)
        amounts = {"weights": rows.weights, "counts": rows.counts, "squares": rows.squares}
        amounts["fourths"] = rows.fourths
        return tally_groups(scores.values, codes, groups, **amounts, keep_rows=keep_rows)

    def classes(found: list[Tally], n_missing: int = 0) -> Classes:
        return Classes(
            dict(zip(truth.levels, found, strict=True)),
            names,
            request.direction,
            n_missing,
            rows.buckets,
        )

    overall = classes(tallies(truth.codes, size, paired), rows.n_missing)
    if rows.by is None:
        return overall
    count = size * len(rows.by.levels)
    cells = tallies(
        rows.by.codes.astype(np.min_scalar_type(-count - 1)) * size + truth.codes, count, paired
    )
    parts = {label: cells[i * size : (i + 1) * size] for i, label in enumerate(rows.by.levels)}
    segments = {label: classes(part) for label, part in parts.items() if any(map(len, part))}
    return replace(overall, segments=segments)


def _require_both(classes: Classes, rows: Rows, request: Request) -> None:
    for label, tally in classes.tallies.items():
        if not len(tally):
            amounts = [name for name in (request.weights, request.counts) if name is not None]
            reason = f", or its {listing(amounts)} sum to 0" if amounts else ""
            raise ValueError(
                f"Column {rows.truth.name!r} has the labels {listing(rows.truth.levels)}, but "
                f"two classes are needed and every row of {label!r} has a missing value{reason}."
            )


def _only(classes: Classes, labels: list[Hashable]) -> Classes:
    return replace(
        classes,
        tallies={label: classes.tallies[label] for label in labels},
        segments={label: _only(part, labels) for label, part in classes.segments.items()},
    )


def _as_sweep(classes: Classes, positive: Hashable) -> Sweep:
    first, second = classes.tallies
    negative = second if first == positive else first
    names = replace(
        classes.names, positive=positive, negative=negative, positive_first=first == positive
    )
    segments = {label: _as_sweep(part, positive) for label, part in classes.segments.items()}
    tallies = classes.tallies[positive], classes.tallies[negative]
    return Sweep(*tallies, classes.direction, names, classes.n_missing, segments, classes.buckets)


def classes_in(sweep: Sweep) -> Classes:
    """The two classes of a sweep, in the truth column's own order."""
    pairs = [(sweep.names.negative, sweep.negative), (sweep.names.positive, sweep.positive)]
    tallies = dict(pairs[::-1] if sweep.names.positive_first else pairs)
    segments = {label: classes_in(part) for label, part in sweep.segments.items()}
    return Classes(
        tallies, sweep.names, sweep.direction, sweep.n_missing, sweep.buckets, sweep, segments
    )
