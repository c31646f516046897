"""One column from any library as a pandas Series, without a copy where its storage allows."""

from collections.abc import Hashable, Mapping, Set
from types import NoneType
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

#: Marks, in ``Series.attrs``, categories that came from a type which cannot keep an order.
ORDER_DROPPED = "order dropped"


def as_series(name: Hashable, column: Any, *, ids: bool = False) -> pd.Series:
    """`column` in native byte order, with any dictionary or Enum as a Categorical.

    The categories of `ids` may come in any order.
    """
    check_shape(f"Column {name!r}", column)
    arrow = nw.dependencies.get_pyarrow()
    if isinstance(column, pd.DataFrame):
        column = column.iloc[:, 0]
    elif (table := nw.from_native(column, pass_through=True)) is not column:
        column = table[:, 0].to_native()
    if nw.dependencies.is_polars_series(column):
        is_text = column.dtype == nw.dependencies.get_polars().String
        return _from_polars_ids(column) if ids and is_text else _from_polars(column)
    if arrow and isinstance(column, arrow.Array | arrow.ChunkedArray):
        column = pd.arrays.ArrowExtensionArray(column)
    if isinstance(getattr(column, "dtype", None), pd.ArrowDtype):
        return _from_arrow(pd.Series(column, copy=False))
    if isinstance(column, list | tuple):
        kinds = set(map(type, column))
        if type(np.ma.masked) in kinds:
            return as_series(name, [None if item is np.ma.masked else item for item in column])
        # Left to itself, pandas would turn big integers beside a None into rounded floats.
        return pd.Series(column, dtype=object if NoneType in kinds else None)
    if isinstance(column, np.ma.MaskedArray) and np.ma.is_masked(column):
        values = as_series(name, np.asarray(column))
        if values.dtype.kind in "biu":
            values = values.convert_dtypes()  # nullable, so that big integers are not rounded
        return values.mask(np.asarray(column.mask).reshape(-1))
    if not isinstance(column, pd.Series | pd.Index | pd.api.extensions.ExtensionArray | Mapping):
        column = np.asarray(column).reshape(-1)
    if isinstance(getattr(column, "dtype", None), np.dtype) and not column.dtype.isnative:
        column = column.astype(column.dtype.newbyteorder("="))
    return column if isinstance(column, pd.Series) else pd.Series(column, copy=False)


def check_shape(subject: str, column: Any) -> None:
    """Refuse whatever is not one value for each row. Shape (n, 1), as Keras gives, will do."""
    # An xarray in memory has this method too, but no graph.
    if hasattr(column, "__dask_graph__") and column.__dask_graph__() is not None:
        raise TypeError(
            f"{subject} is lazy. Pass its frame and the column's name instead, or compute it."
        )
    if isinstance(column, str | Set) or not hasattr(column, "__len__"):
        raise TypeError(f"{subject} must hold a value for each row; got {type(column).__name__}.")
    shape = tuple(getattr(column, "shape", [len(column)]))
    if shape and shape[1:] in ((), (1,)):
        return
    advice = "Pass a single column."
    if subject.startswith("truth_var"):
        advice = "For one-hot labels, pass y.argmax(axis=1)."
    elif shape[1:] == (2,):
        advice = "From predict_proba, pass the positive class's column: xvar=proba[:, 1]."
    raise TypeError(f"{subject} must be one-dimensional; got shape {shape}. {advice}")


def has_own_order(column: pd.Series) -> bool:
    """Whether `column` has categories in an order that someone chose, and not just sorted."""
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return False
    categories = column.cat.categories
    is_sorted_text = categories.inferred_type == "string" and categories.is_monotonic_increasing
    return column.cat.ordered or not is_sorted_text


def columns_of(matrix: Any) -> list[Any]:
    """The columns of a two-dimensional array, uncopied, and with any mask."""
    values = np.asarray(matrix)
    if np.ma.is_masked(matrix):
        values = np.ma.array(values, mask=np.asarray(matrix.mask))
    return list(values.T)


def index_of(column: Any) -> pd.Index | None:
    """The keys of a column whose values have keys, and not only positions."""
    if isinstance(column, Mapping):
        return pd.Index(column.keys())
    return column.index if isinstance(column, pd.Series | pd.DataFrame) else None


def _from_arrow(column: pd.Series) -> pd.Series:
    arrow, kind = nw.dependencies.get_pyarrow(), column.dtype.pyarrow_dtype
    if arrow.types.is_dictionary(kind):
        return arrow.array(column.array).to_pandas().set_axis(column.index)
    if arrow.types.is_string_view(kind):
        # pandas can neither hash views nor take from them.
        text = arrow.array(column.array).cast(arrow.large_string())
        return pd.Series(pd.arrays.ArrowExtensionArray(text), column.index)
    return column


def _from_polars(column: Any) -> pd.Series:
    """Convert without `to_pandas`, which needs pyarrow and makes an object of every string."""
    polars = nw.dependencies.get_polars()
    ordered, dropped = column.dtype == polars.Enum, column.dtype == polars.Categorical
    if column.dtype in (polars.String, polars.Categorical):
        levels = column.unique().drop_nulls().cast(polars.String).sort()
        column = column.cast(polars.Enum(levels))
    if column.dtype == polars.Enum:
        codes = column.to_physical().cast(polars.Int32).fill_null(-1).to_numpy()
        levels = column.dtype.categories.to_list()
        series = pd.Series(pd.Categorical.from_codes(codes, levels, ordered, validate=False))
        series.attrs = {ORDER_DROPPED: True} if dropped else {}
        return series
    if str(column.dtype) in ("Int128", "UInt128"):
        narrow = column.cast(polars.Int64, strict=False)
        if narrow.null_count() > column.null_count():
            return pd.Series(column.to_list(), dtype=object)
        column = narrow
    if column.has_nulls() and (column.dtype.is_integer() or column.dtype == polars.Boolean):
        masked = pd.arrays.IntegerArray if column.dtype.is_integer() else pd.arrays.BooleanArray
        filled = column.fill_null(strategy="zero").to_numpy()
        return pd.Series(masked(filled, column.is_null().to_numpy()))
    series = pd.Series(column.to_numpy(), copy=False)
    if zone := getattr(column.dtype, "time_zone", None):
        return series.dt.tz_localize("UTC").dt.tz_convert(zone)
    return series


def _from_polars_ids(column: Any) -> pd.Series:
    """Text as categories in order of appearance, which spares a sort and a second hash."""
    polars = nw.dependencies.get_polars()
    numbered = column.to_frame("text").with_row_index("row")
    first = numbered.select(polars.col("row").first().over("text")).to_series().to_numpy()
    starts = np.flatnonzero((first == np.arange(len(first))) & column.is_not_null().to_numpy())
    levels = column.gather(starts).to_list()
    codes = np.full(len(first), -1, np.int32)
    codes[starts] = np.arange(len(starts))
    return pd.Series(pd.Categorical.from_codes(codes[first], levels, validate=False))
