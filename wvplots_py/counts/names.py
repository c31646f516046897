"""What a sweep's numbers are about."""

from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from pandas.api.types import is_hashable

from wvplots_py.counts.operating_point import OperatingPoint


@dataclass(frozen=True)
class Names:
    """Column names, class labels and grades, for captions, tables and thresholds."""

    score: str = "score"
    truth: str = "class"
    positive: Hashable = "positive"
    negative: Hashable = "negative"
    #: Whether the positive class comes first in the truth column's own order.
    positive_first: bool = False
    by: str | None = None
    weights: str | None = None
    #: The labels that together are the negative class, if there are several.
    rest: tuple[Hashable, ...] = ()
    #: The labels of an ordered categorical score, whose values are then positions in this tuple.
    grades: tuple[Hashable, ...] = ()

    def label(self, value: Any) -> Any:
        """A score value as the user knows it: its grade, if the score has grades."""
        return self.grades[value] if self.grades and np.isfinite(value) else value

    def values_of(self, points: OperatingPoint) -> Any:
        """The thresholds of `points` as values of the score. A lone point may hold a grade."""
        return np.asarray(points.threshold if np.ndim(points.threshold) else self.value(points))

    def value(self, threshold: Any) -> Any:
        """Any threshold that a user may give, as a value to compare with the scores."""
        if isinstance(threshold, OperatingPoint):
            threshold = threshold.threshold
        if isinstance(threshold, np.ndarray) and threshold.size == 1:
            threshold = threshold.item()
        grades = self.grades
        if not is_hashable(threshold):
            raise TypeError(
                f"threshold must be one number or grade for a score; got {threshold!r}."
            )
        if grades and threshold not in (np.inf, -np.inf):
            if threshold not in grades:
                raise ValueError(
                    f"threshold must be one of the grades {grades}; got {threshold!r}."
                )
            return grades.index(threshold)
        if isinstance(threshold, Decimal):
            threshold = float(threshold)
        if not isinstance(threshold, Real) or threshold != threshold:
            raise TypeError(
                "threshold must be a number or an OperatingPoint, such as sweep.choose() gives; "
                f"got {threshold!r}."
            )
        return threshold.item() if isinstance(threshold, np.generic) else threshold
