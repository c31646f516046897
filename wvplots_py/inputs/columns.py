"""Finding a named column in any kind of frame, and handing it on as a pandas Series."""

import difflib
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from wvplots_py.inputs.levels import natural_order


def as_lazy(frame: Any) -> nw.LazyFrame[Any] | None:
    """`frame` for narwhals if its rows live in an engine, otherwise None."""
    if isinstance(frame, pd.DataFrame | Mapping) or nw.dependencies.is_pyarrow_table(frame):
        return None
    wrapped = nw.from_native(frame, pass_through=True)
    return wrapped if isinstance(wrapped, nw.LazyFrame) else None


def column_names(frame: Any) -> list[Any]:
    """The names of the frame's columns."""
    if isinstance(frame, pd.DataFrame | Mapping):
        return list(frame)
    if nw.dependencies.is_pyarrow_table(frame):
        return list(frame.column_names)  # narwhals refuses a table with any repeated name
    wrapped = nw.from_native(frame, pass_through=True)
    if not isinstance(wrapped, nw.DataFrame | nw.LazyFrame):
        raise TypeError(
            "frame must be a pandas, polars or pyarrow table, or a mapping of names to arrays "
            f"such as {{'score': scores, 'truth': labels}}; got {type(frame).__name__}."
        )
    return wrapped.collect_schema().names()


def check_names(frame: Any, wanted: Sequence[Hashable]) -> None:
    """Make sure that each wanted name belongs to exactly one column."""
    names = column_names(frame)
    for name in wanted:
        if name is None or not isinstance(name, Hashable):
            found = "None" if name is None else f"a {type(name).__name__}"
            raise TypeError(f"Expected the name of a column, but got {found}.")
        if names.count(name) > 1:
            raise ValueError(f"Column name {name!r} is a duplicate. Rename or drop all but one.")
        if name not in names:
            spellings = {str(known).casefold(): known for known in names}
            close = difflib.get_close_matches(str(name).casefold(), spellings, n=1)
            advice = (
                f"Did you mean {spellings[close[0]]!r}?" if close else f"It has {listing(names)}."
            )
            raise ValueError(f"The frame has no column {name!r}. {advice}")


def read_columns(frame: Any, wanted: Sequence[Hashable]) -> dict[Hashable, pd.Series]:
    """The wanted columns, without copying them where their storage allows."""
    if as_lazy(frame) is not None:
        raise TypeError(
            "This needs the rows themselves, and a lazy frame is never loaded whole. Collect the "
            f"columns {listing(wanted)}, or a sample of their rows, and pass that instead."
        )
    check_names(frame, wanted)
    columns = {name: _as_series(name, frame[name]) for name in wanted}
    if isinstance(frame, Mapping):
        _check_aligned(columns, [frame[name] for name in wanted])
    return columns


def listing(items: Sequence[Any], most: int = 12) -> str:
    """The first few items, quoted, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(item) for item in items[:most]) + more if len(items) else "none"


def _as_series(name: Hashable, column: Any) -> pd.Series:
    if isinstance(column, pd.Series):
        return column
    arrow = nw.dependencies.get_pyarrow()
    if arrow and isinstance(column, arrow.Array | arrow.ChunkedArray):
        return column.to_pandas(types_mapper=_unless_dictionary)
    if nw.dependencies.is_polars_series(column):
        return _from_polars(column)
    if getattr(column, "ndim", 1) != 1 or isinstance(column, str) or not hasattr(column, "__len__"):
        shape = getattr(column, "shape", type(column).__name__)
        raise TypeError(
            f"Column {name!r} must be one-dimensional; got {shape}. Pass a single column."
        )
    # Left to itself, pandas would turn big integers beside a None into rounded floats.
    as_objects = isinstance(column, list | tuple) and any(item is None for item in column)
    return pd.Series(column, dtype=object if as_objects else None, copy=False)


def _unless_dictionary(arrow_type: Any) -> Any:
    """Keep Arrow's storage, except that a dictionary becomes a Categorical."""
    return None if hasattr(arrow_type, "index_type") else pd.ArrowDtype(arrow_type)


def _from_polars(column: Any) -> pd.Series:
    """Convert without `to_pandas`, which needs pyarrow and makes an object of every string."""
    polars = nw.dependencies.get_polars()
    ordered = column.dtype == polars.Enum
    if column.dtype in (polars.String, polars.Categorical):
        levels = column.unique().drop_nulls().cast(polars.String).to_list()
        column = column.cast(polars.Enum(sorted(levels, key=natural_order)))
    if column.dtype == polars.Enum:
        codes = column.to_physical().cast(polars.Int32).fill_null(-1).to_numpy()
        levels = column.dtype.categories.to_list()
        return pd.Series(pd.Categorical.from_codes(codes, levels, ordered, validate=False))
    if column.has_nulls() and (column.dtype.is_integer() or column.dtype == polars.Boolean):
        masked = pd.arrays.IntegerArray if column.dtype.is_integer() else pd.arrays.BooleanArray
        filled = column.fill_null(strategy="zero").to_numpy()
        return pd.Series(masked(filled, column.is_null().to_numpy()))
    return pd.Series(column.to_numpy(), copy=False)


def _check_aligned(columns: dict[Hashable, pd.Series], originals: list[Any]) -> None:
    lengths = {name: len(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"The columns must be equally long, but their lengths are {lengths}.")
    first, *others = [c.index for c in originals if isinstance(c, pd.Series)] or [None]
    if any(not first.equals(index) and np.all(index.isin(first)) for index in others):
        raise ValueError(
            f"The Series {listing(list(columns))} have one index in different orders. Match them "
            "by index with pd.DataFrame(...), or by position with .to_numpy()."
        )
