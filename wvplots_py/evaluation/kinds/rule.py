"""Telling the kinds of truth apart: two classes, several classes, predicted labels and amounts.

This is the one place that decides, and that explains a call which could mean two things.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Literal

import pandas as pd

from wvplots_py.evaluation.call import Call
from wvplots_py.evaluation.class_results import NEEDS_ROWS
from wvplots_py.evaluation.evaluation import Kind
from wvplots_py.evaluation.kinds import refusals
from wvplots_py.evaluation.kinds.peeking import Peek
from wvplots_py.inputs import options
from wvplots_py.inputs.arguments import COSTS, ClassColumns, NumberedColumns
from wvplots_py.inputs.labels import MAX_GROUPS
from wvplots_py.inputs.stand_in import stands_in
from wvplots_py.inputs.truth import are_amounts, find_label, read_truth, usual_positive

#: A kind of result, or predicted labels, whose result is of the kind "classes".
Input = Kind | Literal["labels"]
#: What a truth of a few numbers, other than 0 and 1, is taken for if the call does not say.
FewNumbers = Literal["error", "amounts", "labels"]


def read_kind(call: Call, kinds: Collection[Input], few_numbers: FewNumbers) -> tuple[Input, Call]:
    """Which of `kinds` a call means, and the call with its truth if that had to be read."""
    if stands_in(call.frame):
        raise TypeError(
            "This needs the rows themselves, which a sweep does not keep. Pass the frame and its "
            "columns instead."
        )
    reader = _KindReader(call, kinds, few_numbers)
    kind, truth = reader.kind(), reader.truth
    if kind not in kinds:
        is_stated = reader.outcome is not None
        raise ValueError(refusals.wrong_kind(kind, truth.name, is_stated=is_stated))
    # Whatever takes predicted labels also calls each row's best class, which counts cannot tell.
    if kind == "classes" and call.is_lazy and "labels" in kinds:
        raise TypeError(NEEDS_ROWS)
    # An engine counts a truth anew, but the labels that it gave say which column is whose.
    known = truth.labels if kind == "classes" else truth.known
    return kind, replace(call, request=replace(call.request, truth=known))


class _KindReader:
    """The rule, in `kind`, with the questions that it asks of a call."""

    def __init__(self, call: Call, kinds: Collection[Input], few_numbers: FewNumbers) -> None:
        self.call, self.kinds, self.few_numbers = call, kinds, few_numbers
        self.target, self.classes = call.request.truth_target, call.shared.get("classes")
        self.truth = Peek(call.frame, call.request.truth_var, self.target)
        outcome = call.shared.get("outcome")
        self.outcome = options.one_of("outcome", outcome, ("classes", "amounts", None))
        self.means_classes = outcome == "classes" or "binary" not in kinds
        models = [call.xvar, *call.xvar.values()] if isinstance(call.xvar, dict) else []
        self.matrices = [model for model in models if isinstance(model, ClassColumns)]

    def kind(self) -> Input:
        if self.outcome == "amounts":
            return self._stated_amounts()
        if self.matrices:
            return self._stated_classes()
        if self._holds_labels():
            return "labels"
        if self.classes is not None or "binary" not in self.kinds:
            return self._stated_classes()
        if "groups" in self.kinds:
            return "groups"
        if self.target is not None:
            return "binary"
        if "classes" in self.kinds and self._names_classes():
            return "classes"
        if self._needs_no_target:
            return "binary"
        if self.outcome is None and self._holds_amounts():
            return "amounts"
        if len(self.truth.labels.levels) > 2:
            numeric = self.outcome is None and self.truth.has_only_numbers
            raise ValueError(
                refusals.in_doubt(self.truth.labels, self.kinds, may_be_amounts=numeric)
            )
        return "binary"

    def _stated_amounts(self) -> Input:
        if self.target is not None or self.classes is not None or self.matrices:
            raise ValueError(
                'outcome="amounts" takes one column for each model, and no truth_target= or '
                "classes=, which are for classes."
            )
        return "amounts"

    def _stated_classes(self) -> Input:
        is_pair = any(isinstance(one, NumberedColumns) and len(one) == 2 for one in self.matrices)
        is_stated = self.classes is not None or self.means_classes
        if is_pair and not is_stated and len(self.truth.labels.levels) <= 2:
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

    @cached_property
    def _needs_no_target(self) -> bool:
        """Whether the truth is 0/1, -1/1 or false/true."""
        truth = self.truth
        if truth.shows_many_numbers:
            return False
        if self.call.is_lazy and self.few_numbers != "amounts":
            # Its first rows spare an engine a pass. A later label shows in its counts, as an error.
            seen, names = set(truth.numbers), list(self.call.scores)
            if (seen <= {0, 1} or seen <= {-1, 1}) and not are_amounts(names):
                return True
        return usual_positive(truth.labels.levels) is not None

    def _names_classes(self) -> bool:
        """Whether the scores are named for the truth's labels."""
        if not self.call.is_list or (self._needs_no_target and not self.means_classes):
            return False
        names = list(self.call.scores)
        if self.truth.shows_many_numbers and not are_amounts(names):
            return False
        matches = sum(find_label(self.truth.labels, name) is not None for name in names)
        return matches >= (1 if self.means_classes else 2)

    def _holds_amounts(self) -> bool:
        truth = self.truth
        if self.few_numbers == "amounts":
            return truth.shows_many_numbers or are_amounts(truth.labels.levels)
        looks_measured = truth.has_many_numbers or (
            truth.shows_fractions and truth.numbers.nunique() > 2
        )
        if looks_measured and all(score.shows_two_flags for score in self._scores):
            raise ValueError(
                f"The truth column {truth.name!r} holds amounts while the score has two values. "
                "They look swapped: the score comes first, then the truth. If they are not, pass "
                'outcome="amounts".'
            )
        return truth.has_many_numbers

    def _holds_labels(self) -> bool:
        """Whether the scores are predicted labels."""
        if "groups" in self.kinds or self.few_numbers == "amounts":
            return False
        is_binary = self.target is not None or self._needs_no_target
        if is_binary and (self.call.is_lazy or "labels" not in self.kinds):
            return False
        for score in self._scores:
            if score.values.empty or score.shows_fractions:
                return False
            are_labels = self._are_words if score.numbers.hasnans else self._are_codes
            if not are_labels(score, is_binary):
                return False
        # Columns of 0 and 1, or of ranks, may still be named for their classes.
        return is_binary or not self._names_classes()

    def _are_codes(self, score: Peek, is_binary: bool) -> bool:
        """Whether whole numbers are labels, rather than points or probabilities of 0 and 1."""
        if self.call.shared.get("threshold") is not None:
            return False
        is_stated = self.outcome == "classes" or self.classes is not None
        codes = set(score.numbers.unique())
        if not is_binary:
            is_one_hot = codes <= {0, 1} and self.classes is not None and self.call.is_list
            return (is_stated or self.few_numbers == "labels") and not is_one_hot
        has_costs = any(self.call.shared.get(name) is not None for name in COSTS)
        if self.few_numbers != "labels" or has_costs or codes <= {0, 1}:
            return False
        return is_stated or all(find_label(self.truth.labels, code) is not None for code in codes)

    def _are_words(self, score: Peek, is_binary: bool) -> bool:
        """Whether text is labels, rather than grades, or numbers with a slip such as "83%"."""
        values = score.values
        are_grades = isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered
        if self.truth.shows_many_numbers or (are_grades and is_binary):
            return False
        words = read_truth(score.name, values).levels[:MAX_GROUPS]
        if any(find_label(self.truth.labels, word) is not None for word in words):
            return True
        return bool(words) and not are_grades and all(str(word)[:1].isalpha() for word in words)

    @cached_property
    def _scores(self) -> list[Peek]:
        return [Peek(self.call.frame, column) for column in self.call.scores.values()]
