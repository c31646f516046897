"""Every metric by name, with its interval: the one source of the numbers that are printed."""

from math import nan
from typing import Any

from wvplots_py.counts.operating_point import COUNTS, METRICS, RATIOS
from wvplots_py.counts.points import operating_point
from wvplots_py.counts.sample import INTERVALS, Sample
from wvplots_py.inference.influence import widened_level
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import require_probabilities
from wvplots_py.inputs import options
from wvplots_py.metrics import auc, calibration, ranking, rates, stability

#: These depend only on the order of the scores.
RANKING_METRICS = ("auc", "relative_gini", "average_precision", "ks")
#: With folds, these are means over them. The others pool the rows.
FOLD_MEANS = ("auc", "relative_gini", "average_precision")
#: These need scores that are probabilities.
PROBABILITY_METRICS = (
    "brier",
    "slope",
    "intercept",
    "calibration_in_the_large",
    "observed_expected",
    "ici",
)
#: These need a threshold.
THRESHOLD_METRICS = (*METRICS, *RATIOS)
#: ``psi`` needs a baseline. The counts need a threshold, and have no interval.
ALL_METRICS = (*RANKING_METRICS, *PROBABILITY_METRICS, "psi", *THRESHOLD_METRICS, *COUNTS)

_OF_AUC = {"auc": auc.auc_estimate, "relative_gini": auc.relative_gini_estimate}
_OF_SAMPLE = {
    "average_precision": ranking.average_precision_estimate,
    "ks": ranking.ks_estimate,
    "brier": calibration.brier,
    "observed_expected": calibration.observed_expected,
    "ici": calibration.ici,
}


def estimate(
    sweep: Sample,
    metric: str,
    *,
    threshold: Any = None,
    level: float | None = None,
    interval: str | None = None,
    baseline: Sample | None = None,
) -> Estimate:
    """One of `ALL_METRICS` with its interval. It is NaN if it needs a class that is absent.

    `level` and `interval` default to the sweep's own. `interval` is the method for the AUC and the
    Gini alone. `baseline` is the sweep that ``psi`` compares with.
    """
    options.one_of("metric", metric, ALL_METRICS)
    level = options.probability("level", sweep.level if level is None else level, 0.95)
    interval = options.one_of(
        "interval", sweep.interval if interval is None else interval, INTERVALS
    )
    if metric in _OF_AUC:
        return _OF_AUC[metric](sweep, level, interval)
    if not len(sweep.positive) + len(sweep.negative):
        return Estimate(nan)
    level = widened_level(sweep, level)
    if metric in (*THRESHOLD_METRICS, *COUNTS):
        if threshold is None:
            raise ValueError(f"The metric {metric!r} needs a threshold, such as threshold=0.5.")
        if metric in COUNTS:
            return Estimate(getattr(operating_point(sweep, threshold), metric))
        return rates.threshold_estimate(sweep, metric, threshold, level)
    if metric == "psi":
        if baseline is None:
            raise ValueError("The metric 'psi' needs a baseline to compare with.")
        return stability.psi(sweep, baseline, level)
    if metric in PROBABILITY_METRICS:
        require_probabilities(sweep, f"The metric {metric!r}")
    if metric in _OF_SAMPLE:
        return _OF_SAMPLE[metric](sweep, level)
    return calibration.coefficient(sweep, metric, level)
