"""Single labels as people read them, and the order in which they are shown."""

import datetime
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.inputs.dates import time_order

#: What comes before the first number of a band, such as "<25" or "(5, 10]".
_BEFORE_NUMBER = re.compile(r"^[<>≤≥=(\[ ]+(?=\d)")
_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")


class Combination(tuple[Any, ...]):
    """The names of several ``by`` columns, or a label of each: a tuple that prints as a list."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class Duration(datetime.timedelta):
    """A length of time that prints whole days without a clock time."""

    def __str__(self) -> str:
        text = super().__str__()
        return text.removesuffix(", 0:00:00")


def natural_order(labels: Sequence[Any]) -> list[int]:
    """The positions of `labels` as people would list them: dates by time, and numbers by value."""
    order = sorted(range(len(labels)), key=lambda i: _sort_key(labels[i]))
    dated = [order[i] for i in time_order([labels[i] for i in order])]
    return list(dict.fromkeys(dated + order))


def _sort_key(label: Any) -> tuple[int, Any, str]:
    """Numbers, even as text; then text, with "week 2" before "week 10"; then times."""
    if isinstance(label, datetime.timedelta):
        return 2, label.total_seconds(), ""
    if isinstance(label, pd.Timestamp):
        return 3, label.timestamp(), ""
    try:
        number = float(label)
    except (TypeError, ValueError):
        number = np.nan
    if number == number:
        return 0, number, str(label)
    parts = _NUMBER.split(_BEFORE_NUMBER.sub("", str(label)))
    return 1, [float(part) if i % 2 else part for i, part in enumerate(parts)], str(label)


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
