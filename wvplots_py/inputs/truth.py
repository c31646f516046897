"""The classes of a truth column: which labels are missing, and which class is the positive one."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_LABELS, Labels, folded, merge_spellings, read_labels
from wvplots_py.inputs.missing import DASHES, MARKERS

_YES = {"1", "yes", "y", "t"}
_ANSWERS = _YES | {"0", "-1", "no", "n", "f"}
#: Markers that are also the names of real classes, such as a continent or a grade.
_AMBIGUOUS = {"na", "none", "missing", "?", "."} | DASHES
_MARKERS = MARKERS | DASHES
_ZERO_OR_ONE = re.compile(r"\+?(-1|0|1)(\.0*)?")


def read_truth(
    name: Hashable, column: pd.Series, target: Any = None, limit: int = MAX_LABELS
) -> Labels:
    """The classes of a truth column. Words such as ``N/A`` are missing, unless one is `target`."""
    labels = read_labels(name, column, limit)
    keys = [_key(level) for level in labels.levels]
    markers = _MARKERS if target is None else _MARKERS - {_key(target)}
    if not set(keys) - markers <= _ANSWERS:
        # Beside words, a marker may be a class: one of "null" and "signal", or a grade of "None".
        markers = frozenset() if len(keys) == 2 else markers - _AMBIGUOUS
    labels = labels.keep([i for i, key in enumerate(keys) if key not in markers])
    return merge_spellings(labels, target, _key)


def usual_positive(levels: Sequence[Any]) -> int | None:
    """The position of true or 1, if the labels are false/true, 0/1 or -1/1."""
    keys = [_key(level) for level in levels]
    return keys.index("1") if sorted(keys) in (["0", "1"], ["-1", "1"]) else None


def are_amounts(levels: Sequence[Any]) -> bool:
    """Whether labels are numbers other than those of two classes: 0/1, -1/1, or one of these."""
    keys = {_key(level) for level in levels}
    if keys <= {"0", "1"} or keys <= {"-1", "1"}:
        return False
    return bool(pd.to_numeric(pd.Series(list(keys), dtype=object), errors="coerce").notna().any())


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
    position = _find_target(labels, target)
    if position is not None:
        return position
    advice = " If that is the title, pass it as title=." if isinstance(target, str) else ""
    raise ValueError(f"truth_target {target!r} never occurs. {seen}.{advice}")


def _find_target(labels: Labels, target: Any) -> int | None:
    """The position of the level that `target` spells, or None. Two spellings are an error."""
    levels, key = labels.levels, _key(target)
    alike = [i for i, level in enumerate(levels) if level == target or _key(level) == key]
    if len(levels) == 2 and target in levels:
        return levels.index(target)
    if alike and key in _YES and len(levels) > 2:
        alike = [i for i, level in enumerate(levels) if _key(level) in _YES]
    if len(alike) > 1:
        raise ValueError(
            f"Column {labels.name!r} spells truth_target {target!r} as "
            f"{listing([levels[i] for i in alike])}, among {len(levels)} labels. Use one spelling."
        )
    return alike[0] if alike else None


def find_label(labels: Labels, label: Any) -> int | None:
    """The position of the level that equals `label`, or else of the only one spelt like it."""
    if label in labels.levels:
        return labels.levels.index(label)
    key = _key(label)
    alike = [i for i, level in enumerate(labels.levels) if _key(level) == key]
    return alike[0] if len(alike) == 1 else None


def as_binary(labels: Labels, target: Any) -> tuple[Labels, int]:
    """Two levels, the target and all the rest, and the position of the target among them."""
    position = find_positive(labels, target)
    if len(labels.levels) == 2:
        return labels, position
    chosen = labels.levels[position]
    rest = tuple(level for i, level in enumerate(labels.levels) if i != position)
    # No program writes a missing value as "none" in lower case, so that is a word.
    if doubtful := [level for level in rest if _key(level) in _MARKERS and level != "none"]:
        raise ValueError(
            f"Column {labels.name!r} has the labels {listing(labels.levels)}. If "
            f"{listing(doubtful)} means missing, replace it with a null; if it is a class, "
            f"rename it, or pass the truth as frame[{labels.name!r}] == {chosen!r}."
        )
    new_codes = [int(i == position) for i in range(len(labels.levels))]
    return replace(labels.recode(new_codes, [f"not {chosen}", chosen]), rest=rest), 1


def _key(label: Any) -> str:
    """A label without its case and outer spaces, where true is 1 and false is 0."""
    text = folded(label)
    if number := _ZERO_OR_ONE.fullmatch(text):
        return number[1]
    return {"true": "1", "false": "0"}.get(text, text)
