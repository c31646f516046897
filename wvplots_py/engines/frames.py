"""Picking columns and rows of a lazy frame: the only code that knows one engine from another."""

from collections.abc import Hashable, Mapping
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from wvplots_py.inputs.columns import as_lazy, check_names, column_names, read_columns
from wvplots_py.inputs.numbers import are_rising_numbers
from wvplots_py.inputs.series import as_series

_FIRST_ROWS = 20_000
_SOME_ROWS = 4096


def select_columns(frame: nw.LazyFrame[Any], names: Mapping[str, Hashable]) -> nw.LazyFrame[Any]:
    """The named columns under new, plain names, which are the keys of `names`.

    They are picked by position: a join repeats names, and engines ignore a name's case, or read it
    as a pattern or a path.
    """
    native = frame.to_native()
    check_names(native, list(names.values()))
    known = column_names(native)
    places = {alias: known.index(name) for alias, name in names.items()}
    plain = [f"c{place}" for place in range(len(known))]
    if _is_dask(frame):
        # An index would clash with any column that takes its name.
        native = native.reset_index(drop=True)
        native.columns = plain
        frame = nw.from_native(native)
    elif frame.implementation.is_spark_like():
        frame = nw.from_native(native.toDF(*plain))
    elif frame.implementation.is_duckdb():
        renamed = (f"#{place + 1} as {name}" for place, name in enumerate(plain))
        frame = nw.from_native(native.project(", ".join(renamed)))
    return frame.select(nw.nth(place).alias(alias) for alias, place in places.items())


def first_rows(frame: nw.LazyFrame[Any], count: int) -> nw.LazyFrame[Any]:
    """At most `count` rows, read from the start."""
    if _is_dask(frame):
        # Its head would read every partition.
        frame = nw.from_native(frame.to_native().partitions[0])
    return frame.head(count)


def collect(query: nw.LazyFrame[Any]) -> pd.DataFrame:
    """Run a query whose result is small."""
    options: Any = {"engine": "streaming"} if query.implementation.is_polars() else {}
    result = query.collect(**options)
    return pd.DataFrame(read_columns(result.to_native(), result.columns)).reset_index(drop=True)


def some_values_of(frame: Any, name: Hashable) -> pd.Series:
    """A few thousand values of a column: evenly spaced in memory, and an engine's first."""
    if (lazy := as_lazy(frame)) is not None:
        return collect(first_rows(select_columns(lazy, {"value": name}), _SOME_ROWS))["value"]
    check_names(frame, [name])
    column = frame[name]
    if not isinstance(column, list | tuple | pd.Series) and not hasattr(column, "shape"):
        column = as_series(name, column)
    step = len(column) // _SOME_ROWS + 1
    return as_series(name, column if step == 1 else column[::step])


def values_of(frame: Any, name: Hashable, limit: int) -> pd.Series:
    """A column in memory. From an engine, its distinct values, or else over `limit` of them."""
    if (lazy := as_lazy(frame)) is None:
        return read_columns(frame, [name])[name]
    column = select_columns(lazy, {"value": name})
    if column.collect_schema()["value"] == nw.Boolean:
        return pd.Series([False, True])
    # Gathering the values of a continuous column is costly, and its first rows give it away.
    found = collect(first_rows(column, _FIRST_ROWS))["value"].drop_duplicates()
    if len(found) > limit:
        return found
    return collect(column.group_by("value").agg(rows=nw.len()).head(limit + 1))["value"]


def rank_grades(
    frame: nw.LazyFrame[Any], alias: str, name: Hashable
) -> tuple[nw.LazyFrame[Any], tuple[Hashable, ...]]:
    """`frame` with an ordered column replaced by each label's position, and those labels."""
    dtype = frame.collect_schema()[alias]
    if not isinstance(dtype, nw.Enum):
        return frame, ()
    if not _is_dask(frame):
        text = nw.col(alias).cast(nw.String)
        places = [(text == grade).cast(nw.Int32) * i for i, grade in enumerate(dtype.categories)]
        return frame.with_columns(balanced_sum(places).alias(alias)), tuple(dtype.categories)
    native = frame.to_native()
    grades = _dask_categories(native[alias], name)
    if are_rising_numbers(pd.Index(grades)):
        return nw.from_native(native.astype({alias: "float64"})), ()
    codes = native[alias].map_partitions(
        lambda part: part.cat.set_categories(list(grades)).cat.codes.astype("Int32"),
        meta=(alias, "Int32"),
    )
    return nw.from_native(native.assign(**{alias: codes.where(codes >= 0)})), grades


def balanced_sum(terms: list[nw.Expr]) -> nw.Expr:
    """A long chain of additions would overflow an engine's parser."""
    half = len(terms) // 2
    return balanced_sum(terms[:half]) + balanced_sum(terms[half:]) if half else terms[0]


def _dask_categories(column: Any, name: Hashable) -> tuple[Hashable, ...]:
    if column.cat.known:
        return tuple(column.cat.categories)
    # Dask's schema holds a placeholder, and each partition has categories of its own.
    orders = column.map_partitions(
        lambda part: pd.Series([tuple(part.cat.categories)]), meta=(None, object)
    ).compute()
    longest = max(orders, key=len)
    for order in set(orders):
        if tuple(grade for grade in longest if grade in order) != order:
            raise ValueError(
                f"Column {name!r} has the grades {longest} in one partition and {order} in "
                "another. Give their order with .cat.set_categories(...)."
            )
    return longest


def _is_dask(frame: nw.LazyFrame[Any]) -> bool:
    return type(frame.to_native()).__module__.startswith("dask")
