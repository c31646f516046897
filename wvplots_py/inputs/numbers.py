"""A column of any dtype as plain NumPy numbers."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.inputs.missing import MARKERS
from wvplots_py.inputs.series import ORDER_DROPPED, has_own_order

#: The most cases that counts may add up to. Beyond 2^53, float64 cannot tell n from n + 1.
MAX_CASES = 10**15
#: The range of the largest weight, set so that the fourth powers in intervals stay finite.
_LEAST_WEIGHT, _MOST_WEIGHT = 1e-60, 1e60


class Numbers(NamedTuple):
    values: Array
    missing: Array | None  #: None when nothing is missing
    grades: tuple[Hashable, ...] = ()  #: an ordered categorical's labels; `values` index them


def read_numbers(name: Hashable, column: pd.Series, *, ranked: bool = False) -> Numbers:
    """The column's values in their own precision, never changing the column itself.

    If only the `ranked` order matters, an ordered categorical is read as grades.
    """
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return _from_categories(name, column, ranked)
    if dtype.kind in "mMc":
        raise TypeError(
            f"Column {name!r} has dtype {dtype}, but real numbers are needed. Convert it."
        )
    if dtype.kind not in "biuf":
        return _from_objects(name, column)
    missing = None
    if isinstance(dtype, np.dtype | pd.SparseDtype):
        values = column.to_numpy()
    elif column.hasnans:
        values, missing = column.to_numpy(dtype.numpy_dtype, na_value=0), column.isna().to_numpy()
    else:
        values = column.to_numpy(dtype.numpy_dtype)
    if values.dtype.kind == "b":
        return Numbers(values.view(np.int8), missing)
    if values.dtype.kind == "f":
        values = values.astype(np.promote_types(values.dtype, np.float32), copy=False)
        if len(values) and np.isnan(values.min()):
            missing = np.isnan(values) if missing is None else missing | np.isnan(values)
    return Numbers(values, missing)


def read_nonnegative(
    name: Hashable, column: pd.Series, role: str, *, whole: bool = False
) -> Numbers:
    """Finite numbers that are not negative, such as weights: float64, or int64 if `whole`."""
    values, missing, _ = read_numbers(name, column)
    if missing is not None:
        values = np.where(missing, 0, values)
    for extreme in (values.min(initial=0), values.max(initial=0)):
        if not 0 <= extreme < np.inf:
            raise ValueError(
                f"Column {name!r} holds {extreme}, but {role} must be finite and not negative."
            )
    if not whole:
        return Numbers(values.astype(np.float64, copy=False), missing)
    if values.dtype.kind == "f" and (fractional := values[values != np.floor(values)]).size:
        raise ValueError(
            f"Column {name!r} holds {fractional[0]}, but {role} must be whole numbers. "
            "For sampling weights, use weights=."
        )
    if float(values.max(initial=0)) > MAX_CASES or values.sum(dtype=np.float64) > MAX_CASES:
        raise ValueError(
            f"Column {name!r} counts more than {MAX_CASES:.0e} cases in all, which is the limit. "
            "For sampling weights, use weights=."
        )
    return Numbers(values.astype(np.int64, copy=False), missing)


def check_weights(name: Hashable, weights: Array) -> None:
    """Refuse weights on a scale where their sums would overflow or vanish."""
    largest = weights.max(initial=0)
    if largest and not _LEAST_WEIGHT <= largest <= _MOST_WEIGHT:
        raise ValueError(
            f"The largest weight in column {name!r} is {largest:.3g}, and the limits are "
            f"{_LEAST_WEIGHT:g} and {_MOST_WEIGHT:g}. Divide the weights by it: that changes "
            "no rate or interval."
        )


def are_rising_numbers(levels: pd.Index) -> bool:
    """Whether ordered categories are just numbers, and so need not be read as grades."""
    return levels.dtype.kind in "iuf" and levels.is_monotonic_increasing


def _from_categories(name: Hashable, column: pd.Series, ranked: bool) -> Numbers:
    levels, codes = column.cat.categories, column.cat.codes.to_numpy()
    gaps = codes < 0
    if ranked and column.cat.ordered and not are_rising_numbers(levels):
        return Numbers(codes, gaps if gaps.any() else None, tuple(levels.tolist()))
    if ranked and _may_be_grades(column):
        raise TypeError(
            f"Column {name!r} holds categories with no order, so they may be grades that have lost "
            "theirs, as polars does on reading Parquet. Give the order, with a polars Enum or an "
            "ordered categorical, or cast them to numbers."
        )
    used = column.cat.remove_unused_categories().cat
    values, missing, _ = read_numbers(name, pd.Series(used.categories))
    codes = used.codes.to_numpy()
    if missing is not None:
        gaps |= missing[codes]
    return Numbers(values[codes] if len(values) else codes, gaps if gaps.any() else None)


def _may_be_grades(column: pd.Series) -> bool:
    """Whether unordered categories come from polars, or are whole numbers as text out of turn."""
    if column.attrs.get(ORDER_DROPPED):
        return True
    levels = column.cat.categories
    if levels.inferred_type != "string" or not has_own_order(column):
        return False
    are_whole = levels.str.fullmatch(r"-?[0-9]{1,9}").all()
    return bool(are_whole and not levels.astype(int).is_monotonic_increasing)


def _from_objects(name: Hashable, column: pd.Series) -> Numbers:
    """Python numbers, Decimals and text. Integers stay integers, however large."""
    items = column.to_numpy(object, na_value=None)
    missing = pd.isna(items)
    try:
        present = _parse(items[~missing])
    except (TypeError, ValueError):
        missing |= np.array([_is_marker(name, item) for item in items], bool)
        present = _parse(items[~missing])
    values = np.zeros(len(items), present.dtype)
    values[~missing] = present
    missing |= np.isnan(values)
    return Numbers(values, missing if missing.any() else None)


def _parse(items: Array) -> Array:
    kind = pd.api.types.infer_dtype(items)
    if kind in ("integer", "string") or (
        kind == "decimal" and all(i == i.to_integral() for i in items)
    ):
        for dtype in (np.int64, np.uint64):
            with suppress(ValueError, OverflowError):
                return items.astype(dtype)
    return items.astype(np.float64)


def _is_marker(name: Hashable, item: Any) -> bool:
    """Whether `item` spells a missing value; an error if it is not a number either."""
    if item is None or (isinstance(item, str) and item.strip().casefold() in MARKERS):
        return True
    try:
        float(item)
    except (TypeError, ValueError):
        raise ValueError(
            f"Column {name!r} holds {item!r}, which is not a number. Write plain numbers such as "
            "0.83, or make grades an ordered categorical. If these are labels, the score and "
            "truth columns may be swapped."
        ) from None
    return False
