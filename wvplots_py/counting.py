"""From a lazy frame to a few weighted rows that stand for it, in at most four passes."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.inputs.engines import MISSING, WEIGHTLESS, Counter, log_position_of
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, as_binary, check_limit
from wvplots_py.inputs.missing import warn, warn_of_missing
from wvplots_py.inputs.numbers import Numbers, read_numbers
from wvplots_py.inputs.scored import Request, Rows, read_segments, read_truth
from wvplots_py.stats.buckets import TOLERANCE, Buckets, merge

_MAX_PASSES = 4
#: With so few rows, a count of each distinct score is no bigger than a count of buckets.
_COUNT_EXACTLY = 50_000


def count_rows(
    frame: nw.LazyFrame[Any], xvar: Hashable, request: Request, others: Sequence[Hashable] = ()
) -> Rows:
    """Have the engine count one score by bucket, until the AUC is known to within `TOLERANCE`."""
    from tqdm import tqdm

    roles = {
        "score": xvar,
        "truth": request.truth_var,
        "by": request.by,
        "weights": request.weights,
        "counts": request.counts,
    }
    counter = Counter(frame, roles, others)
    layout = "{desc}: pass {n} of at most {total} [{elapsed}]"
    with tqdm(
        desc=f"Counting {xvar}",
        total=_MAX_PASSES,
        bar_format=layout,
        leave=False,
        mininterval=0,
        disable=None,
    ) as progress:
        summary = _narrow_down(
            counter, partial(_Summary, xvar=xvar, request=request), progress.update
        )
    rows = summary.rows
    if rows.n_missing:
        warn_of_missing(rows.n_missing, list(dict.fromkeys(counter.names.values())))
    if summary.buckets is not None and summary.buckets.error_bound >= TOLERANCE:
        warn(
            f"After {_MAX_PASSES} passes the AUC of {xvar!r} is known only to within "
            f"{summary.buckets.error_bound:.2g}."
        )
    return replace(rows, scores={xvar: rows.scores[xvar]._replace(grades=counter.grades)})


def _narrow_down(
    counter: Counter, read: Callable[..., "_Summary"], begin_pass: Callable[[], Any]
) -> "_Summary":
    """Plan buckets from the first rows. If the rest are like them, one pass is enough."""
    stages = iter(range(1, _MAX_PASSES + 1))

    def counted(count: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        begin_pass()
        return count().assign(stage=next(stages))

    def evenly(guide: _Summary, margin: float) -> pd.DataFrame:
        assert guide.buckets is not None
        grid = guide.buckets.even_grid(log_position_of, margin)
        return counted(partial(counter.evenly, *grid, guide.table["truth"].drop_duplicates()))

    glimpse, summary = read(counter.survey(glimpse=True).assign(stage=0), tentative=True), None
    if glimpse.has_mixed_buckets and len(table := evenly(glimpse, 0.25)):
        summary = read(table)
    # Rows sorted by score, for one, spill into the end buckets. Then the plan needs a full survey.
    surveyed = summary is None or summary.buckets is None or summary.buckets.spilled
    if summary is None or (surveyed and not summary.is_small):
        summary = read(counted(counter.survey))
    if summary.has_mixed_buckets and summary.is_small:
        return read(counted(counter.exactly))
    if summary.has_mixed_buckets and surveyed:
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
        self, table: pd.DataFrame, xvar: Hashable, request: Request, tentative: bool = False
    ) -> None:
        """A `tentative` table covers only some rows, and may lack a class."""
        self.table, self.stage = table, table["stage"].max()
        self.is_small = table["rows"].sum() <= _COUNT_EXACTLY
        truth = read_truth(request, table["truth"])
        by = None if request.by is None else read_segments(request, table["by"])
        # Only a pass over all rows sets any aside; a later pass's keys are scores.
        special = np.where(table["stage"] == table["stage"].min(), table["key"].to_numpy(float), 0)
        missing = (special == MISSING) | (truth.codes < 0) | (by is not None and by.codes < 0)
        skip = missing | (special == WEIGHTLESS)

        def column(name: str) -> Array:
            return np.where(skip, 1, table[name].to_numpy(np.float64, na_value=1))

        counts = column("cases" if "cases" in table else "rows").astype(np.int64)
        mass = column("mass") if "mass" in table else counts
        self.rows = Rows(
            {xvar: Numbers(np.zeros(len(table)), None)},
            truth,
            by,
            weights=mass / counts if "mass" in table else None,
            counts=counts,
            skip=skip,
            n_missing=int(table["rows"][missing].sum()),
            squares=column("squares") if "mass" in table else None,
        )
        self.buckets: Buckets | None = None
        self._used = used = table[~skip]
        if used.empty:
            return

        low, high = (read_numbers(xvar, used[end]).values for end in ("low", "high"))
        keys = used.groupby(["stage", "key"]).ngroup().to_numpy()
        self._bucket, low, high = merge(low, high, keys)
        # The loose end stands for a bucket, so that the counts at that threshold are exact.
        scores = np.zeros(len(table), low.dtype)
        scores[~skip] = (low if request.direction == "higher" else high)[self._bucket]
        mixed = np.array([low, high])[:, low < high]
        self.rows = replace(self.rows, scores={xvar: Numbers(scores, None)}, buckets=mixed)
        classes = _classes(truth, request, tentative)[~skip].astype(int)
        segments = None if by is None else by.codes[~skip]
        sizes = column("rows")[~skip], mass[~skip]
        self.buckets = Buckets.assess(low, high, self._bucket, classes, segments, *sizes, tentative)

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


def _classes(truth: Labels, request: Request, tentative: bool) -> Array:
    """The codes of the classes whose AUCs will be reported."""
    if tentative:
        return truth.codes * (len(truth.levels) == 2)
    if request.truth_target is not None and len(truth.levels) > 1:
        return as_binary(truth, request.truth_target)[0].codes
    check_limit(truth.name, len(truth.levels), MAX_GROUPS)
    return truth.codes
