"""An evaluation as a table with a row per score, segment and metric."""

from collections.abc import Hashable
from math import nan
from typing import Any

import pandas as pd
from pandas.api.types import is_hashable

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import holds_probabilities
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.levels import plain_levels
from wvplots_py.metrics import estimates

MAX_SEGMENTS = 1000
# The intercept is left to be asked for: beside a slope other than 1, it misleads.
_OF_PROBABILITIES = ("brier", "slope", "calibration_in_the_large", "observed_expected", "ici")
_AT_THRESHOLD = ("fraction", "sensitivity", "specificity", "precision", "npv")
_COLUMNS = ("model", "segment", "metric", "estimate", "low", "high", "method")


def metrics_frame(
    evaluation: Evaluation, metrics: Any = None, baseline: Any = None
) -> pd.DataFrame:
    """The table of `metrics_table`. By default a score gets the usual metrics that apply."""
    names = None if metrics is None else checked_metrics(metrics)
    if baseline is not None and "psi" not in (names or ()):
        raise ValueError("baseline= is the segment that psi compares with. Add 'psi' to metrics.")
    rows = []
    for result in evaluation.shown:
        sizes = result.sweep.n_positive, result.sweep.n_negative
        for metric in names or _usual_metrics(evaluation.results[result.model, None]):
            found = _estimate(evaluation, result, metric, baseline)
            rows.append((result.model, result.segment, metric, *found, *sizes))
    return pd.DataFrame(rows, columns=[*_COLUMNS, "n_positive", "n_negative"])


def checked_metrics(metrics: Any) -> list[str]:
    """One name of a metric, or several, as a list."""
    names = options.several("metrics", metrics)
    return [options.one_of("metrics", name, estimates.ALL_METRICS) for name in names]


def _usual_metrics(whole: Result) -> list[str]:
    return [
        *estimates.RANKING_METRICS,
        *(_OF_PROBABILITIES if holds_probabilities(whole.sweep) else ()),
        *(_AT_THRESHOLD if whole.thresholds else ()),
    ]


def _estimate(evaluation: Evaluation, result: Result, metric: str, baseline: Any) -> Estimate:
    """A metric that other scores have and this one cannot is NaN; one that none has is an error."""
    if metric == "psi":
        return result.estimate(metric, baseline=_baseline_of(evaluation, result, baseline))
    applies = [_applies(metric, whole) for whole in evaluation.pooled]
    if any(applies) and not applies[evaluation.models.index(result.model)]:
        return Estimate(nan)
    return result.estimate(metric)


def _applies(metric: str, whole: Result) -> bool:
    if metric in estimates.PROBABILITY_METRICS:
        return holds_probabilities(whole.sweep)
    return metric in estimates.RANKING_METRICS or bool(whole.thresholds)


def _baseline_of(evaluation: Evaluation, result: Result, baseline: Any) -> Result:
    """The same score in the baseline segment or, among sweeps of different rows, that sweep."""
    if result.segment is not None:
        found = {one.segment: one for one in evaluation.shown if one.model == result.model}
    elif not evaluation.same_rows:
        found = {one.model: one for one in evaluation.pooled}
    else:
        raise ValueError("The metric 'psi' compares segments. Give by=, or a mapping of sweeps.")
    return found[baseline_label(list(found), baseline)]


def baseline_label(labels: list[Hashable], baseline: Any) -> Hashable:
    """The label that `baseline` names, perhaps as text; by default the first."""
    if baseline is None:
        return labels[0]
    if is_hashable(baseline):
        # A date's label has no time of day, as a Timestamp has.
        spellings = {str(baseline), str(*plain_levels([baseline]))}
        for label in labels:
            if label == baseline or str(label) in spellings:
                return label
    raise ValueError(f"baseline must be one of {listing(labels)}; got {baseline!r}.")
