"""What every subject's tests share: which segments take part, and what counts as clear.

A subject may state a false finding in at most 1 − level of reports. Its main question gets most of
that error rate and its side questions the rest, and each divides its part by Holm's correction.
"""

from collections.abc import Sequence

import numpy as np

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.differences import holm

#: The shares of a subject's error rate for its main and its side questions: our own tuning.
MAIN, SIDE = 0.8, 0.2
#: A test needs this many cases in each class that it rests on: the usual rule for a normal
#: approximation to a count.
FEWEST_CASES = 10
#: A segment that is short of a class, or has no classes, takes part from this many rows on: our
#: own tuning.
SIZEABLE = 100


def clear(p_values: Sequence[float], error_rate: float, n_tests: int | None = None) -> list[bool]:
    """Which tests pass Holm's correction, if they were picked for their size from `n_tests`."""
    return (holm(p_values, n_tests) < error_rate).tolist()


def is_sizeable(result: Result) -> bool:
    """Whether a segment is large enough to set a range, a baseline or a finding."""
    return result.n >= SIZEABLE or (result.kind == "binary" and _has_cases_for(result, "auc"))


def is_testable(result: Result, metric: str) -> bool:
    """Whether a segment is large enough for a test of `metric`."""
    return is_sizeable(result) and _has_cases_for(result, metric)


def _has_cases_for(result: Result, metric: str) -> bool:
    """Whether a result has enough of each class that `metric` rests on."""
    if result.kind != "binary":
        return result.n >= FEWEST_CASES
    positives, negatives = result.sweep.n_positive, result.sweep.n_negative
    cases = {"sensitivity": positives, "false_positive_rate": negatives, "fraction": result.n}
    return cases.get(metric, min(positives, negatives)) >= FEWEST_CASES


def is_constant(result: Result) -> bool:
    """Whether a score of two classes has a single value."""
    if result.kind != "binary":
        return False
    ends = [tally.values[[0, -1]] for tally in result.sweep.tallies if len(tally)]
    return len(np.unique(ends)) == 1
