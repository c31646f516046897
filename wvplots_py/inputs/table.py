"""Reading the columns of a plot that judges no classifier: complete, finite rows only."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, is_boundless
from wvplots_py.inputs.columns import listing, read_columns
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, occurring, read_groups
from wvplots_py.inputs.missing import incomplete_rows
from wvplots_py.inputs.numbers import read_numbers


@dataclass(frozen=True)
class Table:
    """Float64 columns and label columns of one length, in the order asked for."""

    numbers: list[Array]
    labels: list[Labels]
    n: int
    n_missing: int
    n_infinite: int
    #: `numbers` in each column's own dtype, in which thresholds and bin edges are compared.
    stored: list[Array]

    @property
    def stats(self) -> dict[str, Any]:
        return {"n": self.n, "n_missing": self.n_missing}


def read_table(
    frame: Any,
    numbers: Sequence[Hashable] = (),
    labels: Sequence[Hashable] = (),
    limit: int = MAX_GROUPS,
) -> Table:
    """Read `numbers`, and `labels` of at most `limit` levels each."""
    columns = read_columns(frame, [*numbers, *labels])
    numeric = [read_numbers(name, columns[name]) for name in numbers]
    grouping = [read_groups(name, columns[name], limit) for name in labels]
    gaps = [column.missing for column in numeric] + [column.missing for column in grouping]
    skip, n_missing = incomplete_rows(zip([*numbers, *labels], gaps, strict=True))
    arrays = [column.values for column in numeric]
    for values in arrays:
        if values.dtype.kind == "f" and (infinite := is_boundless(values)).any():
            skip = infinite if skip is None else skip | infinite
    total = n = len(next(iter(columns.values())))
    if skip is not None:
        keep = np.flatnonzero(~skip)
        arrays, n = [values.take(keep) for values in arrays], len(keep)
        grouping = [
            Labels(column.name, column.codes.take(keep), column.levels) for column in grouping
        ]
        grouping = [column.keep(occurring(column.codes, len(column.levels))) for column in grouping]
    if not n:
        raise ValueError(f"There are no usable rows of {listing(list(columns))} to draw.")
    widened = [values.astype(np.float64, copy=False) for values in arrays]
    return Table(widened, grouping, n, n_missing, total - n - n_missing, arrays)


def require(name: Hashable, values: Array, valid: Array, needed: str) -> None:
    """Refuse a column, quoting a value that is not `valid`."""
    if not valid.all():
        raise ValueError(
            f"Column {name!r} holds {values[valid.argmin()]:g}, but it must hold {needed}."
        )
