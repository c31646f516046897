"""A first look at a call's columns, to tell what kind of truth and scores they hold."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.engines.frames import some_values_of, values_of
from wvplots_py.inputs.labels import MAX_LABELS, Labels
from wvplots_py.inputs.truth import read_truth, usual_positive

#: Up to this many distinct numbers may be the codes of classes. It is our own tuning.
MOST_CODES = 20


class Peek:
    """A column, of which a few thousand values are read where that is enough, and all only once."""

    def __init__(self, frame: Any, name: Hashable, target: Any = None) -> None:
        self.frame, self.name, self.target = frame, name, target
        #: Its `labels`, once they have been read.
        self.known: Labels | None = None

    @cached_property
    def values(self) -> pd.Series:
        """Some of its values, of which none is missing."""
        return some_values_of(self.frame, self.name).dropna()

    @cached_property
    def numbers(self) -> pd.Series:
        """The `values` as floats, with NaN for each that is not a number."""
        return _as_numbers(self.values)

    @property
    def labels(self) -> Labels:
        """The whole column as classes. From an engine, it has only the distinct values."""
        if self.known is None:
            column = values_of(self.frame, self.name, MAX_LABELS)
            limit = len(column) if self.numbers.notna().all() else MAX_LABELS
            self.known = read_truth(self.name, column, self.target, limit)
        return self.known

    @cached_property
    def shows_many_numbers(self) -> bool:
        """Whether the `values` alone are too many numbers for the codes of classes."""
        return self.numbers.nunique() > MOST_CODES

    @property
    def shows_fractions(self) -> bool:
        return bool((self.numbers.dropna() % 1).any())

    @property
    def shows_two_flags(self) -> bool:
        """Whether the `values` are 0 and 1, -1 and 1, or false and true."""
        return self.numbers.nunique() == 2 and usual_positive(self.numbers.unique()) is not None

    @property
    def has_only_numbers(self) -> bool:
        return bool(_as_numbers(pd.Series(self.labels.levels, dtype=object)).notna().all())

    @property
    def has_many_numbers(self) -> bool:
        if self.shows_many_numbers:
            return True
        return len(self.labels.levels) > MOST_CODES and self.has_only_numbers


def _as_numbers(values: pd.Series) -> pd.Series:
    if values.dtype.kind not in "biuf":
        values = pd.to_numeric(values.astype(object), errors="coerce")
    return pd.Series(values.to_numpy(np.float64, na_value=np.nan))
