"""A column along which predictions are checked: numbers, dates or categories."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.inputs.dates import dates_of
from wvplots_py.inputs.labels import MAX_GROUPS, MAX_LABELS, Labels, read_groups
from wvplots_py.inputs.numbers import read_numbers
from wvplots_py.inputs.series import has_own_order

_EPOCH, _DAY = np.datetime64(0, "us"), np.timedelta64(1, "D")


class NumericFeature(NamedTuple):
    """A feature of numbers or dates."""

    name: Hashable
    values: Array  #: float64, with NaN where one is missing. Dates are days since 1970.
    is_date: bool = False

    def shown(self, values: pd.Series) -> pd.Series:
        """Some values of this feature as the user knows them."""
        return pd.to_datetime(values, unit="D").dt.round("s") if self.is_date else values


def read_feature(name: Hashable, column: pd.Series) -> NumericFeature | Labels:
    """Numbers or dates wherever all values can be read as such, and otherwise categories."""
    kind = column.dtype.kind
    if kind == "M" and isinstance(column.dtype, np.dtype | pd.DatetimeTZDtype):
        return _dates(name, column.dt.tz_localize(None).to_numpy())
    if kind == "m":
        return NumericFeature(
            name, (column / pd.Timedelta(days=1)).to_numpy(float, na_value=np.nan)
        )
    found = None
    if pd.api.types.infer_dtype(column) != "boolean" and not has_own_order(column):
        found = _numbers(name, column) or _labelled_dates(name, column)
    return found or read_groups(name, column, MAX_GROUPS, "categories")


def _numbers(name: Hashable, column: pd.Series) -> NumericFeature | None:
    try:
        # The first rows spare a pass over a long column of words.
        read_numbers(name, column.iloc[:100])
        values, missing, _ = read_numbers(name, column)
    except (TypeError, ValueError):
        return None
    values = values.astype(np.float64, copy=False)
    if (infinite := np.isinf(values)).any():  # as a ratio to 0 is; they join the bins at the ends
        finite = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
        values = np.where(infinite, values.clip(finite.min(), finite.max()), values)
    return NumericFeature(name, values if missing is None else np.where(missing, np.nan, values))


def _labelled_dates(name: Hashable, column: pd.Series) -> NumericFeature | None:
    """Dates that are stored as objects, as periods or as text."""
    codes, levels = pd.factorize(column)
    dates = (
        dates_of(list(levels)) if column.dtype.kind == "M" or len(levels) <= MAX_LABELS else None
    )
    if dates is None and len(levels) > MAX_GROUPS:  # such as the times in a CSV file
        times = pd.to_datetime(list(levels), format="ISO8601", errors="coerce", utc=True)
        dates = None if times.hasnans else times.tz_localize(None).to_numpy("datetime64[us]")
    return (
        None if dates is None else _dates(name, np.append(dates, np.datetime64("NaT", "us"))[codes])
    )


def _dates(name: Hashable, dates: Array) -> NumericFeature:
    return NumericFeature(name, (dates - _EPOCH) / _DAY, is_date=True)
