"""A column of class labels as small integer codes, and which class is the positive one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks
from wvplots_py.inputs.columns import listing, natural_order
from wvplots_py.inputs.missing import MARKERS

#: The most classes or segments that get a curve or a panel each.
MAX_GROUPS = 100
#: The most distinct labels in any other column of categories.
MAX_LABELS = 10_000
_PEEK = 20_000
_FEW = 3


@dataclass(frozen=True)
class Labels:
    """`codes` index `levels`, with -1 for a missing label. Every level occurs."""

    name: Hashable
    codes: Array
    levels: list[Any]

    @property
    def missing(self) -> Array | None:
        return self.codes < 0 if self.codes.min(initial=0) < 0 else None

    def recode(self, new_codes: Sequence[int], levels: list[Any]) -> "Labels":
        """Send level i to ``levels[new_codes[i]]``, or to missing for -1."""
        if list(new_codes) == list(range(len(self.levels))) and self.codes.itemsize <= 2:
            return Labels(self.name, self.codes, levels)
        lookup = np.array([*new_codes, -1], np.min_scalar_type(-len(levels) - 1))
        codes = np.empty(len(self.codes), lookup.dtype)
        for piece in chunks(len(codes)):
            codes[piece] = lookup.take(self.codes[piece])
        return Labels(self.name, codes, levels)

    def keep(self, wanted: Sequence[int]) -> "Labels":
        """Only the levels at these positions, in this order; the others become missing."""
        place = {old: new for new, old in enumerate(wanted)}
        levels = [self.levels[old] for old in wanted]
        return self.recode([place.get(old, -1) for old in range(len(self.levels))], levels)


def read_labels(name: Hashable, column: pd.Series, limit: int = MAX_GROUPS) -> Labels:
    """The labels in category order, or else sorted. Blank text counts as missing."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = Labels(name, column.cat.codes.to_numpy(), column.cat.categories.tolist())
        order = occurring(labels.codes, len(labels.levels))
    else:
        labels = _factorize(name, column, limit)
        order = sorted(range(len(labels.levels)), key=lambda i: natural_order(labels.levels[i]))
    check_limit(name, len(order), limit)
    return labels.keep([i for i in order if str(labels.levels[i]).strip()])


def check_limit(name: Hashable, count: int, limit: int) -> None:
    """Refuse a column with too many labels."""
    if count > limit:
        raise ValueError(
            f"Column {name!r} has at least {count:,} distinct values, and the limit for classes is "
            f"{limit:,}. Is it an id, or are the score and truth columns swapped?"
        )


def occurring(codes: Array, levels: int) -> list[int]:
    """The codes that are in use."""
    seen = np.zeros(levels + 1, bool)
    for piece in chunks(len(codes)):
        seen[codes[piece]] = True
        if seen[:-1].all():
            break
    return np.flatnonzero(seen[:-1]).tolist()


def _factorize(name: Hashable, column: pd.Series, limit: int) -> Labels:
    if column.dtype == bool:
        codes = column.to_numpy().view(np.int8)
        return Labels(name, codes, [False, True]).keep(occurring(codes, 2))
    try:
        glimpse = column.iloc[:_PEEK].dropna().unique()
    except TypeError:
        raise TypeError(
            f"Column {name!r} holds lists or the like; it needs one label a row."
        ) from None
    check_limit(name, len(glimpse), limit)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf" and len(glimpse) <= _FEW:
        # A comparison per label is several times quicker than hashing every row.
        values, glimpse = column.to_numpy(), np.sort(glimpse)
        codes = np.full(len(values), -1, np.int8)
        for position, level in enumerate(glimpse):
            codes += (values == level).view(np.int8) * np.int8(position + 1)
        if codes.min(initial=0) >= 0 or np.isnan(values[codes < 0]).all():
            return Labels(name, codes, _plain(glimpse.tolist()))
    codes, levels = pd.factorize(column)
    labels = Labels(name, codes, _plain(levels.tolist()))
    # Arrow and polars tell NaN from null, but as a label both are missing.
    real = [i for i, level in enumerate(labels.levels) if level == level]
    return labels if len(real) == len(levels) else labels.keep(real)


def _plain(levels: list[Any]) -> list[Any]:
    """1.0 as 1, since whole-number labels turn into floats as soon as one is missing."""
    items = [level.item() if isinstance(level, np.generic) else level for level in levels]
    return [int(item) if isinstance(item, float) and item.is_integer() else item for item in items]


def _folded(label: Any) -> Any:
    """A label without its case, outer spaces, and the difference between 1, "1.0" and "TRUE"."""
    if not isinstance(label, str):
        return label
    text = label.strip().casefold()
    if text in ("true", "false"):
        return text == "true"
    kind, value = natural_order(text)
    return text if kind else value


def merge_spellings(labels: Labels, target: Any = None, *, is_truth: bool = False) -> Labels:
    """Merge labels as people type them, if that leaves exactly two classes.

    In a truth column, words such as ``null`` then count as missing, unless one is the target.
    """
    keys = [_folded(level) for level in labels.levels]
    kinds = list(dict.fromkeys(keys))
    if is_truth and len(kinds) > 2:
        # Beside anything but plain answers, "None" may be a grade and "NA" a continent.
        answers = set(kinds) - MARKERS <= {-1, 0, 1, "yes", "no", "y", "n", "t", "f"}
        markers = MARKERS - {_folded(target)} - (set() if answers else {"none", "na"})
        kinds = [key for key in kinds if key not in markers]
    if len(kinds) != 2 or len(keys) == 2:
        return labels

    def tidiest(kind: Any) -> Any:
        spellings = [level for level, key in zip(labels.levels, keys, strict=True) if key == kind]
        return min(spellings, key=lambda level: (level != target, level != kind, len(str(level))))

    kinds.sort(key=natural_order)
    new_codes = [kinds.index(key) if key in kinds else -1 for key in keys]
    return labels.recode(new_codes, [tidiest(kind) for kind in kinds])


def usual_positive(levels: Sequence[Any]) -> int | None:
    """The position of true or 1, if the labels are false/true, 0/1 or -1/1."""
    keys = [_folded(level) for level in levels]
    return keys.index(1) if len(keys) == 2 and set(keys) in ({0, 1}, {-1, 1}) else None


def find_positive(labels: Labels, target: Any) -> int:
    """The position of the positive class among the levels."""
    name, levels = labels.name, labels.levels
    seen = (
        f"Column {name!r} has the labels {listing(levels)}"
        if levels
        else f"Column {name!r} has no labels, since there are no usable rows"
    )
    if not isinstance(target, Hashable):
        raise TypeError(f"truth_target must be one label, not a {type(target).__name__}. {seen}.")
    if len(levels) < 2:
        raise ValueError(f"{seen}, but two classes are needed.")
    if target is None:
        position = usual_positive(levels)
        if position is None:
            raise ValueError(f"{seen}. Say which is the positive class with truth_target=.")
        return position
    alike = [i for i, level in enumerate(levels) if _folded(level) == _folded(target)]
    exact = [i for i in alike if levels[i] == target]
    if exact and (len(alike) == 1 or len(levels) == 2):
        return exact[0]
    if len(alike) == 1 and (len(levels) == 2 or not isinstance(_folded(target), str)):
        return alike[0]
    if alike:
        raise ValueError(
            f"Column {name!r} spells truth_target {target!r} as "
            f"{listing([levels[i] for i in alike])}, among {len(levels)} labels. Use one spelling."
        )
    advice = " If that is the title, pass it as title=." if isinstance(target, str) else ""
    raise ValueError(f"truth_target {target!r} never occurs. {seen}.{advice}")


def as_binary(labels: Labels, target: Any) -> tuple[Labels, int]:
    """Two levels, the target and all the rest, and the position of the target among them."""
    position = find_positive(labels, target)
    if len(labels.levels) == 2:
        return labels, position
    chosen = labels.levels[position]
    if len(labels.levels) == 3 and "NA" in labels.levels and chosen != "NA":
        raise ValueError(
            f"Column {labels.name!r} has the labels {listing(labels.levels)}. If 'NA' means "
            "missing, replace it with None; if it is a class, rename it."
        )
    new_codes = [int(i == position) for i in range(len(labels.levels))]
    return labels.recode(new_codes, [f"not {chosen}", chosen]), 1
