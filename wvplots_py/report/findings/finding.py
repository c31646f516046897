"""One thing that a report says, and how much it matters."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from wvplots_py.counts.sample import has_clusters, n_clusters
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Line
from wvplots_py.report.evidence.families import FEWEST_CASES, is_testable


class Severity(IntEnum):
    """How bad the news is."""

    NONE = 0
    SLIGHT = 1  #: a fault that is sure but small, or a difference that need not be a fault
    UNTESTED = 2
    FAULT = 3
    BROKEN = 4  #: wrong in a way that no chance explains, such as a constant score


class Finding(NamedTuple):
    """A sentence or two that can stand alone."""

    line: Line
    severity: Severity = Severity.NONE
    #: Among findings of one severity, the larger is the worse.
    size: float = 0
    #: Whether it is part of the answer to its section's question, which the verdict always gives.
    is_answer: bool = False
    #: Whether it is about a model other than the best.
    is_of_rival: bool = False


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """The findings by falling severity; then the best model's first; then by falling size."""
    return sorted(findings, key=lambda one: (-one.severity, one.is_of_rival, -one.size))


def of_all_models(by_model: Sequence[list[Finding]]) -> list[Finding]:
    """The findings of each model, the best model's first, as one list with the worst first.

    The answer is the best model's worst finding, with any of its others that are marked as one.
    """
    best, *rivals = map(worst_first, by_model)
    found = [one._replace(is_answer=one.is_answer or one is best[0]) for one in best]
    found += [one._replace(is_answer=False, is_of_rival=True) for own in rivals for one in own]
    return worst_first(found)


def cannot_be_tested(results: Sequence[Result]) -> str:
    """The end of a sentence on segments that have no test, with the reason if they share one."""
    reason = ""
    if not any(is_testable(one, "auc") for one in results):
        reason = ", for lack of cases"
    elif all(has_clusters(one.sample) and n_clusters(one.sample) < FEWEST_CASES for one in results):
        reason = ", for lack of clusters"
    return f"cannot be tested {phrases.where(results)}{reason}."
