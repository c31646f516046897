"""Which class each column of scores, or each predicted label, stands for. Nothing is guessed."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from wvplots_py.inputs.arguments import ClassColumns, NumberedColumns
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_GROUPS, Labels, check_limit
from wvplots_py.inputs.levels import natural_order, plain_levels
from wvplots_py.inputs.series import has_own_order
from wvplots_py.inputs.truth import find_label


def read_classes(classes: Any) -> list[Hashable] | None:
    """The labels of ``classes=``, as plain values."""
    if classes is None:
        return None
    is_sequence = isinstance(classes, Iterable) and not isinstance(classes, str | Mapping | set)
    labels = list(classes) if is_sequence else []
    if not all(map(pd.api.types.is_hashable, labels)) or not 2 <= len(set(labels)) == len(labels):
        raise ValueError(
            f"classes must list two or more different labels in order, such as model.classes_; "
            f"got {classes!r}."
        )
    return plain_levels(labels)


def match_columns(
    columns: Mapping[Hashable, Hashable], classes: list[Hashable] | None, truth: Labels
) -> dict[Hashable, Hashable]:
    """The column of each class, under the truth's own spelling. A class may have no rows."""
    names = list(columns)
    if classes is not None:
        names = _named_by_classes(columns, classes)
    elif isinstance(columns, NumberedColumns):
        _require_numbered(truth, len(columns))
    labels = _as_spelt_in(truth, names)
    if not set(labels) & set(truth.levels):
        source = "The scores are named" if classes is None else "classes= lists"
        raise ValueError(
            f"{source} {listing(names)}, but column {truth.name!r} has the classes "
            f"{listing(truth.levels)}. Say which column is whose with classes=, in the truth's "
            "own labels."
        )
    if len(set(labels)) < len(labels):
        raise ValueError(f"Two of {listing(names)} name the same class of {truth.name!r}.")
    return dict(zip(labels, columns.values(), strict=True))


def _named_by_classes(columns: Mapping[Hashable, Hashable], classes: list[Hashable]) -> list[Any]:
    """Each column's class: its own name if that is one, and otherwise that in its position."""
    if len(columns) != len(classes):
        raise ValueError(
            f"The scores have {len(columns)} columns, but classes= lists {len(classes)}: "
            f"{listing(classes)}. Give one class for each column, as model.classes_ does."
        )
    if isinstance(columns, NumberedColumns):
        return classes
    by_text = {str(label): label for label in classes}
    own = [by_text.get(str(name)) for name in columns]
    if None not in own:
        return own
    is_out_of_place = any(label not in (None, classes[i]) for i, label in enumerate(own))
    if is_out_of_place or not isinstance(columns, ClassColumns):
        raise ValueError(
            f"The scores are named {listing(list(columns))}, but classes= lists "
            f"{listing(classes)}. Name each score for its class, and leave out classes=."
        )
    return classes


def _require_numbered(truth: Labels, columns: int) -> None:
    """Only classes from 0 up to the last column's number leave no doubt about which is whose."""
    places = [find_label(truth, number) for number in range(columns)]
    if None in (places[0], places[-1]) or len(truth.levels) != columns - places.count(None):
        raise ValueError(
            f"The scores are {columns} columns with no names, and column {truth.name!r} has the "
            f"{len(truth.levels)} classes {listing(truth.levels)}. Say which column is whose, as "
            "in classes=model.classes_."
        )


def match_labels(called: Labels, truth: Labels) -> Labels:
    """Predicted labels under the truth's own spelling. Some may never be true."""
    check_limit(called.name, len(called.levels), MAX_GROUPS)
    labels = _as_spelt_in(truth, called.levels)
    if not set(labels) & set(truth.levels):
        raise ValueError(
            f"Column {called.name!r} predicts {listing(called.levels)}, and column {truth.name!r} "
            f"holds {listing(truth.levels)}: they share no label. Write both in the same labels, "
            "as with model.classes_[predicted]. If it is a score, give truth_target=, and make any "
            "grades an ordered categorical."
        )
    levels = list(dict.fromkeys(labels))
    return called.recode([levels.index(label) for label in labels], levels)


def in_order(
    truth: Labels, others: Iterable[Hashable], column: pd.Series, classes: Sequence[Hashable] = ()
) -> list[Hashable]:
    """The truth's classes and any `others`, in the order of `classes` or else of the `column`.

    An ordered categorical keeps its own order, since ``model.classes_`` is only sorted.
    """
    given = _as_spelt_in(truth, classes)
    labels = list(dict.fromkeys([*truth.levels, *others, *given]))
    check_limit(truth.name, len(labels), MAX_GROUPS)
    categories = plain_levels(column.cat.categories) if has_own_order(column) else []
    own = [label for label in categories if label in labels]
    first = own + given if truth.ordered else given + own
    return list(dict.fromkeys([*first, *(labels[i] for i in natural_order(labels))]))


def _as_spelt_in(truth: Labels, names: Iterable[Hashable]) -> list[Hashable]:
    places = ((name, find_label(truth, name)) for name in names)
    return [name if place is None else truth.levels[place] for name, place in places]
