"""Single labels as people read them, and the order in which they are shown."""

import datetime
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd


class Combination(tuple[Any, ...]):
    """The names of several ``by`` columns, or a label of each: a tuple that prints as a list."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class Duration(datetime.timedelta):
    """A length of time that prints whole days without a clock time."""

    def __str__(self) -> str:
        text = super().__str__()
        return text.removesuffix(", 0:00:00")


def natural_order(label: Any) -> tuple[int, Any, str]:
    """A sort key: numbers by value, even those written as text; then text; then times."""
    if isinstance(label, datetime.timedelta):
        return 2, label.total_seconds(), ""
    if isinstance(label, pd.Timestamp):
        return 3, label.timestamp(), ""
    try:
        number = float(label)
    except (TypeError, ValueError):
        return 1, str(label), ""
    return (0, number, str(label)) if number == number else (1, str(label), "")


def plain_levels(values: Iterable[Any]) -> list[Any]:
    """Distinct values as the same Python objects, whichever library stored them."""
    if getattr(getattr(values, "dtype", None), "kind", None) == "f":
        # Through text, so that a float32's 0.1 does not become 0.10000000149.
        floats = pd.Index(values)
        stored = np.asarray(floats, getattr(floats.dtype, "numpy_dtype", None))
        values = stored.astype(str).astype(float) if stored.itemsize < 8 else stored
    levels = [_plain(value) for value in values]
    if all(isinstance(level, pd.Timestamp) and level == level.normalize() for level in levels):
        return [level.date() for level in levels]
    return levels


def _plain(value: Any) -> Any:
    if isinstance(value, datetime.datetime | np.datetime64):
        return pd.Timestamp(value)
    if isinstance(value, datetime.timedelta | np.timedelta64):
        length = pd.Timedelta(value)
        if length.nanoseconds:
            return length
        return Duration(length.days, length.seconds, length.microseconds)
    if isinstance(value, np.generic):
        value = value.item()
    # Whole-number labels turn into floats as soon as one is missing.
    return int(value) if isinstance(value, float) and value.is_integer() else value
