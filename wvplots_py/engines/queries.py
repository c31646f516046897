"""Asking an engine (polars, DuckDB, Dask, Spark) to count rows by score bucket, through narwhals.

Every pass returns a small table with a row per bucket and combination of labels: ``key``, the
labels, the ``low`` and ``high`` score, the number of ``rows``, and sums of any weights.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from operator import and_, mul, or_
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.engines.frames import balanced_sum, collect, first_rows, rank_grades, select_columns
from wvplots_py.inputs.numbers import check_weights, read_nonnegative

#: Keys for rows that no ordinary bucket holds; ordinary keys stay within half of these.
MISSING, WEIGHTLESS, MINUS_INFINITY, INFINITY = (2.0**52 + i for i in range(4))
#: Shifts the log of any float64 magnitude above zero, so that the sign can go in front.
_LOG_OFFSET = 750
_TINY = 5e-324
_COARSE_BUCKETS_PER_E = 8
_SAMPLE_ROWS = 250_000
_MAX_SUMMARY = 20_000_000
_X = nw.col("score").cast(nw.Float64)


class BucketCounter:
    """The passes over one score of a lazy frame. Each refines or replaces the last one."""

    def __init__(
        self,
        frame: nw.LazyFrame[Any],
        numbers: Mapping[str, Hashable],
        labels: Mapping[str, Hashable],
    ) -> None:
        """`numbers` and `labels` map roles to the names of columns.

        The roles score, weights, counts and truth have their usual meaning. Rows are grouped by
        every label, and a row that lacks any number is missing.
        """
        self.names = {**numbers, **labels}
        frame = select_columns(frame, self.names)
        self._labels = list(labels)
        self._factors = [role for role in ("weights", "counts") if role in numbers]
        #: The labels of an ordered score, which is counted by their positions.
        self.grades: tuple[Hashable, ...]
        frame, self.grades = rank_grades(frame, "score", numbers["score"])
        schema = frame.collect_schema()
        frame = frame.with_columns(self._as_number(role, schema[role]) for role in numbers)
        schema = frame.collect_schema()
        self._frame = self._keyed = frame
        self._sums = {"cases": nw.col("counts")} if "counts" in self._factors else {}
        if "weights" in self._factors:
            mass = reduce(mul, map(nw.col, self._factors))
            weight = nw.col("weights")
            squares = mass * weight
            self._sums |= {"mass": mass, "squares": squares, "fourths": squares * weight * weight}
        missing = reduce(or_, [_is_missing(role, schema[role]) for role in numbers])
        # A null condition counts as false, so each test below also fails for a missing value.
        self._ordinary = reduce(
            and_, [_X.is_finite(), *(nw.col(role) != 0 for role in self._factors)]
        )
        if len(numbers) > 1:
            self._ordinary &= ~missing
        special = nw.when(_X > 0).then(INFINITY).otherwise(MINUS_INFINITY)
        for role in self._factors:
            special = nw.when(nw.col(role) == 0).then(WEIGHTLESS).otherwise(special)
        self._special_key = nw.when(missing).then(MISSING).otherwise(special)

    def coarsely(self, *, sample: bool = False) -> pd.DataFrame:
        """Count in coarse buckets that suit any scale: all rows, or a `sample` of the first."""
        frame = first_rows(self._frame, _SAMPLE_ROWS) if sample else self._frame
        return self._count_all(frame, _log_position() * _COARSE_BUCKETS_PER_E, sample=sample)

    def exactly(self) -> pd.DataFrame:
        """Count each distinct score."""
        table = self._count_all(self._frame, nw.lit(0.0), also=["score"])
        return table.assign(key=table["key"].where(table["key"] >= MISSING, np.arange(len(table))))

    def evenly(
        self, scale: float, logarithmic: bool, span: tuple[float, float], truths: pd.Series
    ) -> pd.DataFrame:
        """Count in `scale` buckets per unit of the score, or of its log position.

        Whatever lies beyond `span`, in those units, shares a bucket at that end. `truths` are the
        labels seen so far; should others turn up, the table is empty.
        """
        middle, widest = np.clip(0, *span), 2.0**50 / scale
        low, high = np.clip(span, middle - widest, middle + widest).tolist()
        unit = _log_position() if logarithmic else _X
        position = (unit.clip(low, high) - float(middle)) * scale
        is_pair = len(truths) == 2 and not truths.hasnans
        return self._count_all(self._frame, position, pair=truths if is_pair else None)

    def _count_all(
        self,
        frame: nw.LazyFrame[Any],
        position: nw.Expr,
        pair: pd.Series | None = None,
        also: Sequence[str] = (),
        sample: bool = False,
    ) -> pd.DataFrame:
        """Count every row by the whole part of its `position`, and check the weights on the way."""
        position = nw.when(self._ordinary).then(position).otherwise(self._special_key)
        self._keyed = frame = frame.with_columns(key=position.floor().cast(nw.Int64))
        checks = {
            f"{end} {role}": getattr(nw.col(role), end)()
            for role in self._factors
            for end in ("min", "max")
        }
        if "counts" in self._factors:
            counts = nw.col("counts")
            frame = frame.with_columns(
                odd=nw.when(counts.is_finite() & (counts % 1 != 0)).then(counts).otherwise(0.0)
            )
            checks["odd counts"] = nw.col("odd").max()
        if pair is None:
            table = self._count(frame, [*self._labels, *also], self._sums, checks)
        else:
            table = self._count_pair(frame, pair, checks)
        table["key"] = table["key"].to_numpy(np.float64)
        for check in checks:
            role = check.split()[1]
            found = table.pop(check)[table["key"] != MISSING]
            values = read_nonnegative(self.names[role], found, role, whole=role == "counts").values
            if check == "max weights" and not sample:
                check_weights(self.names[role], values)
        return table

    def within(self, tiers: Mapping[int, list[Any]]) -> pd.DataFrame:
        """Recount some buckets of the last pass: ``tiers[e]`` lists those to cut every 2^-e."""
        key = nw.col("key").cast(nw.Float64)
        scales = [
            nw.when(key.is_in(keys)).then(2.0**power).otherwise(0.0)
            for power, keys in tiers.items()
        ]
        chosen = self._keyed.filter(key.is_in([one for keys in tiers.values() for one in keys]))
        chosen = chosen.with_columns(scale=balanced_sum(scales))
        # Scaling by a power of two is exact, so the new key is the step's own lower edge.
        self._keyed = chosen.with_columns(key=(_X * nw.col("scale")).floor() / nw.col("scale"))
        return self._count(self._keyed, self._labels, self._sums, {})

    def _count_pair(
        self, frame: nw.LazyFrame[Any], pair: pd.Series, more: Mapping[str, nw.Expr]
    ) -> pd.DataFrame:
        """`_count` for two known labels. A column for each is far quicker than a second key."""
        sums = {}
        for which, label in enumerate(pair.tolist()):
            has_label = nw.col("truth") == label
            sums[f"{which}rows"] = has_label.cast(nw.Float64)
            sums |= {
                f"{which}{name}": nw.when(has_label).then(term).otherwise(0.0)
                for name, term in self._sums.items()
            }
        wide = self._count(frame, [r for r in self._labels if r != "truth"], sums, more)
        own = {name: wide.pop(name).to_numpy(np.float64, na_value=0) for name in sums}
        if own["0rows"].sum() + own["1rows"].sum() != wide["rows"].sum():
            return wide[:0]
        table = pd.concat([wide, wide], ignore_index=True)
        table["truth"] = pair.array.take(np.repeat([0, 1], len(wide)))
        for name in ("rows", *self._sums):
            table[name] = np.append(own[f"0{name}"], own[f"1{name}"])
        return table[table["rows"] > 0].reset_index(drop=True)

    def _count(
        self,
        frame: nw.LazyFrame[Any],
        keys: Sequence[str],
        sums: Mapping[str, nw.Expr],
        more: Mapping[str, nw.Expr],
    ) -> pd.DataFrame:
        score, totals = nw.col("score"), {name: nw.col(name).sum() for name in sums}
        groups = (frame.with_columns(**sums) if sums else frame).group_by("key", *keys)
        query = groups.agg(low=score.min(), high=score.max(), rows=nw.len(), **totals, **more)
        result = collect(query.head(_MAX_SUMMARY))
        if len(result) >= _MAX_SUMMARY:
            raise ValueError(
                f"There are too many classes and segments: the limit is {_MAX_SUMMARY:,} counts."
            )
        return result

    def _as_number(self, role: str, dtype: Any) -> nw.Expr:
        column = nw.col(role)
        if role not in ("score", *self._factors) and isinstance(dtype, nw.Enum):
            return column  # of another score, all that matters is where it is missing
        if not (dtype.is_numeric() or dtype == nw.Boolean):
            raise TypeError(
                f"Column {self.names[role]!r} has type {dtype}, but numbers are needed. "
                "Cast it in the engine: to numbers, or for grades, to an Enum in their order."
            )
        keeps_type = role not in self._factors and (dtype.is_float() or dtype.is_integer())
        return column if keeps_type else column.cast(nw.Float64)


def _is_missing(role: str, dtype: Any) -> nw.Expr:
    column = nw.col(role)
    return column.is_null() | column.is_nan() if dtype.is_float() else column.is_null()


def _log_position() -> nw.Expr:
    """A rising function of the score that spreads out whatever is piled near 0 or near 1.

    It is the signed log of the distance to the nearer of the two.
    """
    nearer = (_X >= 0.5).cast(nw.Float64)
    gap = _X - nearer
    size = (gap.abs() + _TINY).log() + _LOG_OFFSET
    return nearer * (2 * _LOG_OFFSET) + size * ((gap >= 0).cast(nw.Float64) * 2 - 1)


def log_position_of(scores: Array) -> Array:
    """The log position that the engines compute, for scores in memory."""
    return (
        nw.from_native(pd.DataFrame({"score": scores})).select(at=_log_position())["at"].to_numpy()
    )
