"""From a lazy frame to a few weighted rows that stand for it, in at most four passes."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Direction
from wvplots_py.engines.buckets import TOLERANCE, Buckets, merge
from wvplots_py.engines.queries import MISSING, WEIGHTLESS, BucketCounter, log_position_of
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, check_limit
from wvplots_py.inputs.missing import warn, warn_of_missing
from wvplots_py.inputs.numbers import Numbers, read_nonnegative, read_numbers
from wvplots_py.inputs.scored import Request, Rows
from wvplots_py.inputs.truth import as_binary, read_truth

_MAX_PASSES = 4
#: With so few rows, a count of each distinct score is no bigger than a count of buckets. It is our
#: own tuning.
_COUNT_EXACTLY = 50_000


def count_rows(
    frame: nw.LazyFrame[Any],
    xvar: Hashable,
    request: Request,
    direction: Direction = "higher",
    others: Sequence[Hashable] = (),
    *,
    warn_of_gaps: bool = True,
) -> Rows:
    """Have the engine count one score by bucket, until the AUC is known to within `TOLERANCE`.

    A row that lacks one of the `others`, which are further scores, is missing too.
    """
    from tqdm import tqdm

    for option in ("cluster", "cost_fp", "cost_fn"):
        if getattr(request, option) is not None:
            remedy = "a sample of whole clusters" if option == "cluster" else "give a number"
            raise TypeError(
                f"{option}= needs the rows of its column, and a lazy frame is never loaded whole. "
                f"Collect the columns and pass those instead, or {remedy}."
            )
    numbers = {"score": xvar, "weights": request.weights, "counts": request.counts}
    numbers = {role: name for role, name in numbers.items() if name is not None}
    numbers |= {f"other{i}": name for i, name in enumerate(others)}
    parts = request.columns_of("by") + request.columns_of("folds")
    labels = {"truth": request.truth_var} | {f"part{i}": name for i, name in enumerate(parts)}
    counter = BucketCounter(frame, numbers, labels)
    read = partial(_Summary, counter=counter, request=request, direction=direction)
    layout = "{desc}: pass {n} of at most {total} [{elapsed}]"
    with tqdm(
        desc=f"Counting {xvar}",
        total=_MAX_PASSES,
        bar_format=layout,
        leave=False,
        mininterval=0,
        disable=None,
    ) as progress:
        summary = _narrow_down(counter, read, progress.update)
    rows = summary.rows
    if rows.n_missing and warn_of_gaps:
        # An engine sets aside the rows that lack any number, without telling which.
        lacking = [*numbers.values()] if summary.lacks_numbers else []
        warn_of_missing(rows.n_missing, [*lacking, *summary.labels_with_gaps])
    if summary.buckets is not None and (bound := summary.buckets.bounds.bound()) >= TOLERANCE:
        warn(f"After {_MAX_PASSES} passes the AUC of {xvar!r} is known only to within {bound:.2g}.")
    return rows


def _narrow_down(
    counter: BucketCounter, read: Callable[..., "_Summary"], begin_pass: Callable[[], Any]
) -> "_Summary":
    """Plan buckets from the first rows. If the rest are like them, one pass is enough."""
    stages = iter(range(1, _MAX_PASSES + 1))

    def counted(count: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        begin_pass()
        return count().assign(stage=next(stages))

    def evenly(guide: _Summary, margin: float) -> pd.DataFrame:
        assert guide.buckets is not None
        grid = guide.buckets.even_buckets(log_position_of, margin)
        return counted(partial(counter.evenly, *grid, guide.table["truth"].drop_duplicates()))

    sample, summary = read(counter.coarsely(sample=True).assign(stage=0), is_partial=True), None
    if sample.has_mixed_buckets and len(table := evenly(sample, 0.25)):
        summary = read(table)
    # Rows sorted by score, for one, crowd into the end buckets. Then all rows must guide the plan.
    replan = summary is None or summary.buckets is None or summary.buckets.has_crowded_end
    if summary is None or (replan and not summary.is_small):
        summary = read(counted(counter.coarsely))
    if summary.has_mixed_buckets and summary.is_small:
        return read(counted(counter.exactly))
    if summary.has_mixed_buckets and replan:
        summary = read(evenly(summary, 0.01))
    while summary.stage < _MAX_PASSES and (tiers := summary.keys_to_refine()):
        table, keys = summary.table, np.concatenate(list(tiers.values()))
        kept = table[(table["stage"] != summary.stage) | ~table["key"].isin(keys)]
        finer = counted(partial(counter.within, tiers))
        summary = read(pd.concat([kept, finer], ignore_index=True))
    return summary


class _Summary:
    """An engine's table, read by the same rules as rows in memory."""

    def __init__(
        self,
        table: pd.DataFrame,
        counter: BucketCounter,
        request: Request,
        direction: Direction,
        is_partial: bool = False,
    ) -> None:
        """A table that `is_partial` counts only the first rows, and may lack a class."""
        self.table, self.stage = table, table["stage"].max()
        self.is_small = table["rows"].sum() <= _COUNT_EXACTLY
        truth = read_truth(request.truth_var, table["truth"], request.truth_target)
        columns = {name: table[role] for role, name in counter.names.items() if role in table}
        segments, folds, parts = request.read_parts(columns)
        groups = [labels.codes for labels in (segments, folds) if labels is not None]
        # Only a pass over all rows sets any aside; a later pass's keys are scores.
        special = np.where(table["stage"] == table["stage"].min(), table["key"].to_numpy(float), 0)
        missing = (special == MISSING) | (np.min([truth.codes, *groups], axis=0) < 0)
        skip = missing | (special == WEIGHTLESS)
        self.lacks_numbers = bool((special == MISSING).any())
        self.labels_with_gaps = [one.name for one in (truth, *parts) if one.missing is not None]

        def column(name: str) -> Array:
            return np.where(skip, 1, table[name].to_numpy(np.float64, na_value=1))

        cases = pd.Series(column("cases" if "cases" in table else "rows"))
        counts = read_nonnegative(request.counts, cases, "counts", whole=True).values
        mass = column("mass") if "mass" in table else counts
        xvar, scores = counter.names["score"], np.zeros(len(table))
        self._used, mixed = table[~skip], None
        self.buckets: Buckets | None = None
        if not skip.all():
            low, high = (read_numbers(xvar, self._used[end]).values for end in ("low", "high"))
            keys = self._used.groupby(["stage", "key"]).ngroup().to_numpy()
            self._bucket, low, high = merge(low, high, keys)
            # A bucket's worst score stands for it, so that the counts at that threshold are exact.
            scores, mixed = scores.astype(low.dtype), np.array([low, high])[:, low < high]
            scores[~skip] = (low if direction == "higher" else high)[self._bucket]
            classes = _classes(truth, request, is_partial)[~skip].astype(int)
            groups, sizes = [codes[~skip] for codes in groups], (column("rows")[~skip], mass[~skip])
            self.buckets = Buckets(low, high, self._bucket, classes, groups, *sizes, is_partial)
        self.rows = Rows(
            {xvar: Numbers(scores, None, counter.grades)},
            truth,
            segments,
            weights=mass / counts if "mass" in table else None,
            counts=counts,
            skip=skip,
            n_missing=int(table["rows"][missing].sum()),
            squares=column("squares") if "mass" in table else None,
            fourths=column("fourths") if "mass" in table else None,
            buckets=mixed,
            folds=folds,
            weights_name=request.weights,
        )

    @property
    def has_mixed_buckets(self) -> bool:
        return self.rows.buckets is not None and self.rows.buckets.size > 0

    def keys_to_refine(self) -> dict[int, list[Any]]:
        """The engine's keys of the buckets to cut again; only the last pass has any."""
        if self.buckets is None or not self.has_mixed_buckets:
            return {}
        live = (self._used["stage"] == self.stage).to_numpy()
        keys, bucket = self._used["key"].to_numpy(np.float64)[live], self._bucket[live]
        allowed = np.bincount(bucket, minlength=len(self.buckets.low)) > 0
        return {
            power: np.unique(keys[np.isin(bucket, chosen)]).tolist()
            for power, chosen in self.buckets.finer_steps(allowed).items()
        }


def _classes(truth: Labels, request: Request, is_partial: bool) -> Array:
    """The codes of the classes whose AUCs will be reported."""
    if is_partial:
        return truth.codes if len(truth.levels) == 2 else np.zeros_like(truth.codes)
    if request.truth_target is not None and len(truth.levels) > 1:
        return as_binary(truth, request.truth_target)[0].codes
    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    return truth.codes
