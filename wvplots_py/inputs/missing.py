"""The one policy for missing values: leave the row out, count it, and say so once."""

import functools
import sys
import warnings
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from types import FrameType

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.inputs.columns import listing

#: How files and careless conversions spell a missing value, in lower case.
MARKERS = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"})
_PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]


def warn(message: str) -> None:
    """Issue a UserWarning that points at the caller's line rather than at the library."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def incomplete_rows(gaps: Mapping[Hashable, Array | None]) -> tuple[Array | None, int]:
    """Warn of the rows that lack a value; return their mask, if any, and their number."""
    masks = {name: mask for name, mask in gaps.items() if mask is not None}
    if not masks:
        return None, 0
    rows = functools.reduce(np.logical_or, masks.values())
    count = int(np.count_nonzero(rows))
    warn_of_missing(count, list(masks))
    return rows, count


def warn_of_missing(count: int, names: Sequence[Hashable]) -> None:
    """Say how many rows were left out, and for which columns."""
    warn(f"Left out {count:,} row{'s' * (count > 1)} with a missing value in {listing(names)}.")
