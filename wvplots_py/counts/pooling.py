"""The tally of several groups together, merged from the groups' own sorted tallies."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from wvplots_py.counts.sample import S
from wvplots_py.counts.tally import Tally


def pool(tallies: Sequence[Tally]) -> Tally:
    """One tally of all the cases. NumPy's stable sort merges runs that are in order already."""
    held = [tally for tally in tallies if len(tally)]
    if len(held) <= 1:
        return (held or tallies)[0]
    first, cases = held[0], sum(tally.cases for tally in held)
    columns = {
        field.name: np.concatenate([getattr(tally, field.name) for tally in held])
        for field in fields(first)
        if field.name != "running" and isinstance(getattr(first, field.name), np.ndarray)
    }
    if first.running is None and len(columns) == 1:
        columns["values"].sort(kind="stable")
        return replace(first, cases=cases, **columns)
    order = columns["values"].argsort(kind="stable")
    columns = {name: column.take(order) for name, column in columns.items()}
    if first.running is not None:
        columns["running"] = np.concatenate([tally.masses() for tally in held]).take(order).cumsum()
    return replace(first, cases=cases, **columns)


def pool_segments(parts: Sequence[S]) -> S:
    """Some segments of one sample as one, fold by fold."""
    labels = dict.fromkeys(label for part in parts for label in part.folds)
    return replace(
        parts[0],
        positive=pool([part.positive for part in parts]),
        negative=pool([part.negative for part in parts]),
        folds={
            label: pool_segments([part.folds[label] for part in parts if label in part.folds])
            for label in labels
        },
        _adjustment=None,
    )
