"""A column of class labels as small integer codes."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.levels import Combination, natural_order, plain_levels
from wvplots_py.inputs.missing import MARKERS
from wvplots_py.inputs.series import has_own_order

#: The most classes or segments that get a curve or a panel each.
MAX_GROUPS = 100
#: The most distinct labels in any other column of categories.
MAX_LABELS = 10_000
#: A column whose first rows have so few distinct numbers is compared with each, and not hashed.
_FIRST_ROWS, _FEW = 20_000, 3
_ZERO_WIDTH = " \u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


@dataclass(frozen=True)
class Labels:
    """`codes` index `levels`, with -1 for a missing label. Every level occurs."""

    name: Hashable
    codes: Array
    levels: list[Any]
    #: The labels that `as_binary` joined into the negative class, if there were several.
    rest: tuple[Any, ...] = ()
    #: Whether the column was an ordered categorical.
    ordered: bool = False

    @property
    def missing(self) -> Array | None:
        return self.codes < 0 if self.codes.min(initial=0) < 0 else None

    def recode(self, new_codes: Sequence[int], levels: list[Any]) -> "Labels":
        """Send level i to ``levels[new_codes[i]]``, or to missing for -1."""
        if list(new_codes) == list(range(len(self.levels))) and self.codes.itemsize <= 2:
            return Labels(self.name, self.codes, levels, ordered=self.ordered)
        lookup = np.array([*new_codes, -1], np.min_scalar_type(-len(levels) - 1))
        codes = np.empty(len(self.codes), lookup.dtype)
        for piece in chunks(len(codes)):
            codes[piece] = lookup.take(self.codes[piece])
        return Labels(self.name, codes, levels, ordered=self.ordered)

    def keep(self, wanted: Sequence[int]) -> "Labels":
        """Only the levels at these positions, in this order; the others become missing."""
        place = {old: new for new, old in enumerate(wanted)}
        levels = [self.levels[old] for old in wanted]
        return self.recode([place.get(old, -1) for old in range(len(self.levels))], levels)


def read_labels(name: Hashable, column: pd.Series, limit: int, kind: str = "classes") -> Labels:
    """The labels in the order given to their categories, or else in their natural order.

    Blank text counts as missing.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, levels = column.cat.codes.to_numpy(), plain_levels(column.cat.categories)
        labels = Labels(name, codes, levels, ordered=column.cat.ordered)
        order = occurring(labels.codes, len(labels.levels))
    else:
        labels = _factorize(name, column, limit, kind)
        order = list(range(len(labels.levels)))
    check_limit(name, len(order), limit, kind)
    if not has_own_order(column):
        order = [order[i] for i in natural_order([labels.levels[i] for i in order])]
    return labels.keep([i for i in order if str(labels.levels[i]).strip()])


def check_limit(name: Hashable, count: int, limit: int, kind: str = "classes") -> None:
    """Refuse a column with too many labels, which are of this `kind`."""
    if count <= limit:
        return
    advice = "Group its values, as with pd.qcut or .dt.to_period."
    if kind == "classes":
        advice = "Is it an id, or are the score and truth columns swapped?"
    raise ValueError(
        f"Column {name!r} has at least {count:,} distinct values, and the limit for {kind} is "
        f"{limit:,}. {advice}"
    )


def occurring(codes: Array, levels: int) -> list[int]:
    """The codes that are in use."""
    seen = np.zeros(levels + 1, bool)
    for piece in chunks(len(codes)):
        seen[codes[piece]] = True
        if seen[:-1].all():
            break
    return np.flatnonzero(seen[:-1]).tolist()


def _factorize(name: Hashable, column: pd.Series, limit: int, kind: str) -> Labels:
    if column.dtype == np.float16:  # pandas cannot index by it
        column = column.astype(np.float32)
    if column.dtype == bool:
        codes = column.to_numpy().view(np.int8)
        return Labels(name, codes, [False, True]).keep(occurring(codes, 2))
    try:
        early = column.iloc[:_FIRST_ROWS].dropna().unique()
    except TypeError:
        raise TypeError(
            f"Column {name!r} holds lists or the like; it needs one label a row."
        ) from None
    check_limit(name, len(early), limit, kind)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf" and len(early) <= _FEW:
        # A comparison per label is several times quicker than hashing every row.
        values, early = column.to_numpy(), np.sort(early)
        codes = np.full(len(values), -1, np.int8)
        for position, level in enumerate(early):
            codes += (values == level).view(np.int8) * np.int8(position + 1)
        if codes.min(initial=0) >= 0 or np.isnan(values[codes < 0]).all():
            return Labels(name, codes, plain_levels(early))
    codes, levels = pd.factorize(column)
    check_limit(name, len(levels) - 1, limit, kind)  # one may be NaN
    labels = Labels(name, codes, plain_levels(levels))
    # Arrow and polars tell NaN from null, but as a label both are missing.
    real = [i for i, level in enumerate(labels.levels) if level == level]
    return labels if len(real) == len(levels) else labels.keep(real)


def folded(label: Any) -> str:
    """A label without its case and outer spaces, however its accents are encoded."""
    return unicodedata.normalize("NFC", str(label)).strip().strip(_ZERO_WIDTH).casefold()


def merge_spellings(
    labels: Labels, preferred: Any = None, key: Callable[[Any], str] = folded
) -> Labels:
    """Merge labels that have the same `key`, if that leaves exactly two.

    Among more, case may be all that tells real classes apart, as with the genotypes AA, Aa and aa.
    """
    keys = [key(level) for level in labels.levels]
    kinds = list(set(keys))
    if len(kinds) != 2 or len(keys) == 2:
        return labels
    kinds = [kinds[i] for i in natural_order(kinds)]

    def best_spelling(kind: str) -> Any:
        spellings = [level for level, its in zip(labels.levels, keys, strict=True) if its == kind]
        return min(spellings, key=lambda s: (s != preferred, str(s) != kind, len(str(s)), str(s)))

    return labels.recode(
        [kinds.index(its) for its in keys], [best_spelling(kind) for kind in kinds]
    )


def read_groups(name: Hashable, column: pd.Series, limit: int, kind: str = "classes") -> Labels:
    """The labels of any column but a truth: segments, folds, colours or categories."""
    return merge_spellings(read_labels(name, column, limit, kind))


def combine(columns: Sequence[Labels], limit: int, kind: str) -> Labels | None:
    """A label for each combination that occurs, in the order of the first column, then the next."""
    if len(columns) < 2:
        return columns[0] if columns else None
    name = Combination(column.name for column in columns)
    codes, levels = columns[0].codes, [Combination([level]) for level in columns[0].levels]
    for column in columns[1:]:
        size = len(column.levels)
        pairs = codes.astype(np.int32) * size + column.codes
        pairs[(codes < 0) | (column.codes < 0)] = -1
        found = occurring(pairs, len(levels) * size)
        if len(found) > limit:
            raise ValueError(
                f"The columns {listing(name)} have at least {len(found):,} combinations, and the "
                f"limit for {kind} is {limit:,}."
            )
        lookup = np.full(len(levels) * size + 1, -1, np.min_scalar_type(-len(found) - 1))
        lookup[found] = range(len(found))
        codes = lookup.take(pairs)
        levels = [Combination([*levels[i // size], column.levels[i % size]]) for i in found]
    return Labels(name, codes, levels)


def read_ids(name: Hashable, column: pd.Series) -> Array:
    """Small codes from 0 for any number of distinct ids, compared exactly; -1 for a missing one."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "i" and len(column):
        values = column.to_numpy()
        low, high = int(values.min()), int(values.max())
        if high - low < 2 * len(values):  # ids that lie close together need no hashing
            return np.subtract(values, low, dtype=np.intp)
    try:
        codes, ids = pd.factorize(column)
    except TypeError:
        raise TypeError(
            f"Column {name!r} holds lists or the like; it needs one id a row."
        ) from None
    if ids.dtype.kind == "f":
        real = ~np.isnan(ids.to_numpy(float))
    elif ids.dtype.kind in "biumM":
        return codes
    else:
        real = ~np.asarray(ids.astype(str).str.strip().str.lower().isin(MARKERS))
    return codes if real.all() else np.append(np.where(real, real.cumsum() - 1, -1), -1)[codes]
