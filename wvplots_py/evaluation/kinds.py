"""Telling the kinds of truth apart: two classes, several classes, predicted labels and amounts.

This is the one place that decides, and that explains a call which could mean two things.
"""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from wvplots_py.engines.frames import some_values_of, values_of
from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.class_results import NEEDS_ROWS
from wvplots_py.evaluation.evaluation import Kind
from wvplots_py.inputs import options
from wvplots_py.inputs.arguments import COSTS, ClassColumns, NumberedColumns
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import MAX_LABELS, Labels
from wvplots_py.inputs.truth import are_amounts, find_label, read_truth, usual_positive

#: A kind of result, or predicted labels, whose result is of the kind "classes".
Input = Kind | Literal["labels"]
#: What a truth of a few numbers, other than 0 and 1, is taken for if the call does not say.
FewNumbers = Literal["error", "amounts", "labels"]
#: Up to this many distinct numbers may be the codes of classes.
MOST_CODES = 20

_ANY = "SegmentPlot, metrics_table or ModelReport"
_WHERE = {
    "classes": "ROCPlot, PRPlot, DETPlot, CalibrationPlot, ConfusionMatrixPlot",
    "labels": "ConfusionMatrixPlot",
    "amounts": "GainCurvePlot, LiftCurvePlot, CalibrationPlot, ScoreBandPlot, FeaturePlot",
}


def read_kind(call: Call, kinds: Collection[Input], few_numbers: FewNumbers) -> tuple[Input, Call]:
    """Which of `kinds` a call means, and the call with its truth if that had to be read."""
    reader = _KindReader(call, kinds, few_numbers)
    kind = reader.kind()
    if kind not in kinds and reader.outcome == "amounts":
        raise ValueError(f'This needs classes. outcome="amounts" is for {_WHERE[kind]}, {_ANY}.')
    if kind not in kinds:
        raise ValueError(refusal(kind, call.request.truth_var))
    if kind == "classes" and call.is_lazy and "labels" in kinds:
        raise TypeError(NEEDS_ROWS)
    # An engine counts a truth anew, but the labels that it gave say which column is whose.
    truth = reader.truth if kind == "classes" else vars(reader).get("truth")
    return kind, replace(call, request=replace(call.request, truth=truth))


def refusal(kind: Input, truth: Hashable) -> str:
    """Why a function cannot take this kind of truth, and what can."""
    if kind not in _WHERE:
        return f"This needs a score for each class of {truth!r}, as in {{'class': 'column'}}."
    found = {
        "classes": f"The scores are for several classes of {truth!r}, and this judges one. Pass "
        "that class's column, as in proba[:, 1], with truth_target=",
        "labels": "The score holds predicted labels, and this needs numbers that rank the rows",
        "amounts": f"Column {truth!r} holds amounts, and this needs classes. Are the score and "
        f"truth columns swapped? If not, make two classes, as in frame[{truth!r}] > 0",
    }[kind]
    return f"{found}; or call {_WHERE[kind]}, {_ANY}."


class _KindReader:
    """The rule. It looks at a few thousand values where that is enough, and at all only once."""

    def __init__(self, call: Call, kinds: Collection[Input], few_numbers: FewNumbers) -> None:
        self.call, self.kinds, self.few_numbers = call, kinds, few_numbers
        self.name, self.target = call.request.truth_var, call.request.truth_target
        self.outcome, self.classes = call.shared.get("outcome"), call.shared.get("classes")
        options.one_of("outcome", self.outcome, ("classes", "amounts", None))

    def kind(self) -> Input:
        if self.outcome == "amounts":
            return self._stated_amounts()
        if self._matrices:
            return self._stated_classes()
        if self._holds_labels():
            return "labels"
        if self.classes is not None:
            return self._stated_classes()
        if self.target is not None:
            return "groups" if "groups" in self.kinds else "binary"
        if "classes" in self.kinds and self._names_classes():
            return "classes"
        if "groups" in self.kinds:
            return "groups"
        if self._is_usual:
            return "binary"
        if self.outcome is None and self._holds_amounts():
            return "amounts"
        if len(self.truth.levels) > 2:
            raise ValueError(self._choices())
        return "binary"

    def _stated_amounts(self) -> Input:
        if self.target is not None or self.classes is not None or self._matrices:
            raise ValueError(
                'outcome="amounts" takes one column for each model, and no truth_target= or '
                "classes=, which are for classes."
            )
        return "amounts"

    def _stated_classes(self) -> Input:
        is_numbered_pair = any(
            isinstance(matrix, NumberedColumns) and len(matrix) == 2 for matrix in self._matrices
        )
        is_stated = self.classes is not None or self._means_classes
        if is_numbered_pair and not is_stated and len(self.truth.levels) <= 2:
            raise TypeError(
                "The scores have two columns. From predict_proba, pass the positive class's "
                "column: xvar=proba[:, 1]. To judge both classes, give classes=."
            )
        if self.target is not None:
            raise TypeError("With truth_target=, pass only that class's column, as in proba[:, 1].")
        if not self.call.is_list:
            raise ValueError(
                f"classes= names the class of each column of scores, but {self.call.xvar!r} is one "
                "score. Give one for each class, or its own class as truth_target=."
            )
        return "classes"

    def _names_classes(self) -> bool:
        """Whether the scores are named for the truth's labels."""
        if not self.call.is_list:
            return False
        names, is_stated = list(self.call.scores), self._means_classes
        if not is_stated and self._is_usual:
            return False
        if self._has_many_numbers and not are_amounts(names):
            return False
        matches = sum(find_label(self.truth, name) is not None for name in names)
        return matches >= (1 if is_stated else 2)

    def _holds_labels(self) -> bool:
        """Whether the scores are predicted labels."""
        if "groups" in self.kinds or self.few_numbers == "amounts":
            return False
        is_binary = self.target is not None or self._is_usual
        if is_binary and (self.call.is_lazy or "labels" not in self.kinds):
            return False
        if not all(self._are_labels(column, is_binary) for column in self.call.scores.values()):
            return False
        # Columns of 0 and 1, or of ranks, may still be named for their classes.
        return is_binary or not self._names_classes()

    def _are_labels(self, column: Hashable, is_binary: bool) -> bool:
        values = some_values_of(self.call.frame, column).dropna()
        numbers = _numbers(values)
        if values.empty or (numbers.dropna() % 1).any():
            return False
        if numbers.isna().any():
            return self._are_words(column, values, is_binary)
        is_stated = self.outcome == "classes" or self.classes is not None
        are_flags = set(numbers) <= {0, 1}
        if not is_binary:
            is_one_hot = are_flags and self.classes is not None and self.call.is_list
            return (is_stated or self.few_numbers == "labels") and not is_one_hot
        has_threshold = any(self.call.shared.get(n) is not None for n in ("threshold", *COSTS))
        if self.few_numbers != "labels" or has_threshold or are_flags:  # 0 and 1 are probabilities
            return False
        return is_stated or all(find_label(self.truth, n) is not None for n in numbers.unique())

    def _are_words(self, column: Hashable, values: pd.Series, is_binary: bool) -> bool:
        """Whether text is labels, rather than grades, or numbers with a slip such as "83%"."""
        are_grades = isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered
        if self._has_many_numbers or (are_grades and is_binary):
            return False
        words = read_truth(column, values).levels
        if not words:
            return False
        if any(find_label(self.truth, word) is not None for word in words[:MOST_CODES]):
            return True
        return not are_grades and all(str(word)[:1].isalpha() for word in words)

    def _holds_amounts(self) -> bool:
        if self.few_numbers == "amounts":
            return self._has_many_numbers or are_amounts(self.truth.levels)
        is_many = self._has_many_numbers or (
            len(self.truth.levels) > MOST_CODES and self._is_numeric
        )
        has_fractions = self._some_numbers.nunique() > 2 and (self._some_numbers % 1).any()
        if (is_many or has_fractions) and all(map(self._is_flag, self.call.scores.values())):
            raise ValueError(
                f"The truth column {self.name!r} holds amounts while the score has two values. "
                "They look swapped: the score comes first, then the truth. If they are not, pass "
                'outcome="amounts".'
            )
        return is_many

    def _is_flag(self, column: Hashable) -> bool:
        numbers = _numbers(some_values_of(self.call.frame, column).dropna())
        return numbers.nunique() == 2 and usual_positive(numbers.unique()) is not None

    def _choices(self) -> str:
        """The message for one score against several labels, with every call that could be meant."""
        levels = self.truth.levels
        choices = ["Say which is the positive class with truth_target="]
        if "classes" in self.kinds:
            choices.append(
                f"give each class its score, as in xvar={{{levels[0]!r}: 'column', ...}} or a "
                "matrix with classes="
            )
        if self._is_numeric and self.outcome is None:
            where = "" if "labels" in self.kinds else " to ConfusionMatrixPlot or metrics_table"
            choices.append(f'for predicted labels, pass outcome="classes"{where}')
            where = "" if "amounts" in self.kinds else f" to {_WHERE['amounts']} or metrics_table"
            choices.append(f'for amounts, pass outcome="amounts"{where}')
        found = f"Column {self.name!r} has the labels {listing(levels)}."
        return f"{found}{self._strays()} {'; or '.join(choices)}."

    def _strays(self) -> str:
        """A sentence on any rare labels beside 0 and 1, which may be codes for a missing value."""
        truth = self.truth
        places = [find_label(truth, 0), find_label(truth, 1)]
        if None in places or self.call.is_lazy:
            return ""
        sizes = np.bincount(truth.codes[truth.codes >= 0])
        others = [i for i in range(len(sizes)) if i not in places]
        count, labels = sizes[others].sum(), listing([truth.levels[i] for i in others])
        if count > sizes.sum() / 5:
            return ""
        return (
            f" All but {count:,} of its rows are 0 or 1: if {labels} is a stray code or means "
            "missing, replace it with a null."
        )

    @cached_property
    def truth(self) -> Labels:
        column = values_of(self.call.frame, self.name, MAX_LABELS)
        limit = len(column) if self._some_numbers.notna().all() else MAX_LABELS
        return read_truth(self.name, column, self.target, limit)

    @property
    def _means_classes(self) -> bool:
        return self.outcome == "classes" or "binary" not in self.kinds

    @cached_property
    def _matrices(self) -> list[ClassColumns]:
        xvar = self.call.xvar
        models = [xvar, *xvar.values()] if isinstance(xvar, dict) else []
        return [model for model in models if isinstance(model, ClassColumns)]

    @cached_property
    def _some_numbers(self) -> pd.Series:
        return _numbers(some_values_of(self.call.frame, self.name).dropna())

    @cached_property
    def _has_many_numbers(self) -> bool:
        return self._some_numbers.nunique() > MOST_CODES

    @property
    def _is_numeric(self) -> bool:
        return bool(_numbers(pd.Series(self.truth.levels, dtype=object)).notna().all())

    @cached_property
    def _is_usual(self) -> bool:
        """Whether the truth is 0/1, -1/1 or false/true, and so needs no target."""
        if self._has_many_numbers:
            return False
        if self.call.is_lazy and self.few_numbers != "amounts":
            # This spares the engine a pass. Any other label shows in its counts, as an error.
            are_flags = self._some_numbers.isin([-1, 0, 1]).all()
            if (
                are_flags
                and self._some_numbers.nunique() < 3
                and not are_amounts([*self.call.scores])
            ):
                return True
        return usual_positive(self.truth.levels) is not None


def _numbers(values: pd.Series) -> Any:
    """The values as floats, with NaN for each that is not a number."""
    if values.dtype.kind not in "biuf":
        values = pd.to_numeric(values.astype(object), errors="coerce")
    return pd.Series(values.to_numpy(np.float64, na_value=np.nan))
