"""Segments along time."""

import datetime
import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, ratio

#: Months, days and quarters as a CSV file holds them.
_WRITTEN = re.compile(r"[12]\d{3}(-\d\d(-\d\d)?|-?Q[1-4])")


def dates_of(labels: Sequence[Hashable]) -> Array | None:
    """When each label starts, on the local clock; None unless all are dates or periods."""
    starts = []
    for label in labels:
        if isinstance(label, pd.Period):
            starts.append(label.start_time)
        elif isinstance(label, datetime.date):
            starts.append(pd.Timestamp(label).tz_localize(None))
        elif isinstance(label, str) and _WRITTEN.fullmatch(label):
            starts.append(pd.to_datetime(label, errors="coerce", format="mixed"))
        else:
            return None
    return None if pd.isna(starts).any() else np.array(starts, "datetime64[us]")


def running_mean(values: Array, sizes: Array, window: int) -> Array:
    """The mean by size of each `window` values in a row, leaving out those that are not finite."""
    known, kernel = np.isfinite(values), np.ones(window)
    sums = np.convolve(np.where(known, values, 0) * sizes, kernel, "valid")
    return ratio(sums, np.convolve(known * sizes, kernel, "valid"))
