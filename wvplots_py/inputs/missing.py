"""The one policy for missing values: leave the row out, count it, and say so once."""

import functools
import os
import sys
import warnings
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from types import FrameType

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.inputs.columns import listing

#: How files and careless conversions spell a missing value, in lower case.
MARKERS = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "(null)", "\\n", "none"}
    | {"missing", "?", "."}
    | {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#error!"}
    | {"#spill!", "#calc!"}
)
#: These stand for a missing label, but among numbers they can mean zero, as in accounts.
DASHES = frozenset({"-", "--", "–", "—"})
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


def warn(message: str) -> None:
    """Issue a UserWarning that points at the caller's line rather than at the library."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def incomplete_rows(gaps: Iterable[tuple[Hashable, Array | None]]) -> tuple[Array | None, int]:
    """Warn of the rows that lack a value; return their mask, if any, and their number."""
    masks = [(name, mask) for name, mask in gaps if mask is not None]
    if not masks:
        return None, 0
    rows = functools.reduce(np.logical_or, (mask for _, mask in masks))
    count = int(np.count_nonzero(rows))
    warn_of_missing(count, [name for name, _ in masks])
    return rows, count


def warn_of_missing(count: int, names: Sequence[Hashable]) -> None:
    """Say how many rows were left out, and for which columns."""
    rows = "1 row" if count == 1 else f"{count:,} rows"
    warn(f"Left out {rows} with a missing value in {listing(list(dict.fromkeys(names)))}.")
