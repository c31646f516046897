"""Finding a named column in any kind of frame, and handing it on as a pandas Series."""

import difflib
import re
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from wvplots_py.inputs.series import as_series, index_of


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
    if wrapped.implementation.is_polars():  # it warns of the cost of asking for `columns`
        return wrapped.collect_schema().names()
    return wrapped.columns  # unlike the schema, this keeps a name that is repeated


def check_names(frame: Any, wanted: Sequence[Hashable]) -> None:
    """Make sure that each wanted name belongs to exactly one column."""
    names = column_names(frame)
    for name in wanted:
        if name is None or not pd.api.types.is_hashable(name):
            found = "None" if name is None else f"a {type(name).__name__}"
            raise TypeError(f"Expected the name of a column, but got {found}.")
        if names.count(name) > 1:
            raise ValueError(f"Column name {name!r} is a duplicate. Rename or drop all but one.")
        if name not in names:
            raise ValueError(f"The frame has no column {name!r}. {_advice(name, names)}")


def _advice(name: Hashable, names: list[Any]) -> str:
    if len(names) == 1 and name in re.split(r"[;,|\t]", str(names[0])):
        return f"Its only column is {names[0]!r}. Was the file read with the wrong separator?"
    spellings = {str(known).casefold(): known for known in names}
    close = difflib.get_close_matches(str(name).casefold(), spellings, n=1)
    return f"Did you mean {spellings[close[0]]!r}?" if close else f"It has {listing(names)}."


def read_columns(
    frame: Any, wanted: Sequence[Hashable], ids: Hashable = None, known: Hashable = None
) -> dict[Hashable, pd.Series]:
    """The wanted columns, without copying them where their storage allows.

    The labels of the column `ids` need no order. The column `known` has been read before, so it is
    only checked against the others.
    """
    if as_lazy(frame) is not None:
        raise TypeError(
            "This needs the rows themselves, and a lazy frame is never loaded whole. Collect the "
            f"columns {listing(wanted)}, or a sample of their rows, and pass that instead."
        )
    check_names(frame, wanted)
    columns = {
        name: as_series(name, frame[name], ids=name == ids) for name in wanted if name != known
    }
    if isinstance(frame, Mapping):
        _check_aligned({name: frame[name] for name in wanted})
    return columns


def listing(items: Sequence[Any], most: int = 12) -> str:
    """The first few items, quoted, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(repr(item) for item in items[:most]) + more if len(items) else "none"


def _check_aligned(columns: dict[Hashable, Any]) -> None:
    """Columns are paired by position, so those that have keys must have the same ones in turn."""
    lengths = {name: len(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"The columns must be equally long, but their lengths are {lengths}.")
    indexes = zip(columns, map(index_of, columns.values()), strict=True)
    keyed = [(name, index) for name, index in indexes if index is not None]
    for (name, index), (other, its) in pairwise(keyed):
        if not index.equals(its):
            raise ValueError(
                f"The Series {name!r} and {other!r} have different indexes, or one index in "
                "different orders. Match them by index with pd.DataFrame(...), or by position "
                "with .to_numpy()."
            )
