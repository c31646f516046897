"""Are the predictions worth acting on? Net benefit.

Vickers and Elkin (2006), Medical Decision Making 26, 565-574.
"""

from math import inf
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, ratio
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import points_at
from wvplots_py.counts.sample import Sample
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.probabilities import risk
from wvplots_py.metrics.metric import Metric, Statistic, students_variance
from wvplots_py.metrics.thresholds.calls import Calls

#: A net benefit under this share of the prevalence is as good as none. It is our own tuning.
_FADED = 0.01


def benefit(point: OperatingPoint, cutoff: Any) -> Any:
    """True positives less false ones weighed by the cutoff's odds, per case."""
    total = point.tp + point.fp + point.tn + point.fn
    harm = np.where(
        point.fp > 0, ratio(point.fp * np.clip(cutoff, 0, 1), 1 - np.minimum(cutoff, 1)), 0
    )
    return ratio(point.tp - harm, total)


def _along(sample: Sample, points: OperatingPoint) -> Any:
    return benefit(points, risk(sample, points.threshold))


def _influence(calls: Calls) -> list[Influence]:
    cutoff = min(max(risk(calls.sample, calls.table.threshold), 0), 1)
    odds = cutoff / (1 - cutoff) if cutoff < 1 else 0
    return calls.influence(np.array([1, -odds, 0, 0]) - _along(calls.sample, calls.table))


NET_BENEFIT = Metric(
    "net_benefit",
    "net benefit",
    value=lambda calls: _along(calls.sample, calls.table),
    influence=_influence,
    variance=students_variance,
    along=_along,
    needs=("probabilities", "threshold"),
    bounds=(-inf, 1),
    ideal=1,
)
METRICS = (NET_BENEFIT,)


def net_benefit(sample: Sample, cutoffs: Array, *, band: bool = False) -> pd.DataFrame:
    """Net benefit at each risk cutoff: of acting on the model, and of acting on everyone.

    `band` adds the model's pointwise limits ``low`` and ``high``, which are NaN where no row is
    called.
    """
    thresholds = risk(sample, cutoffs)
    share, odds = sample.prevalence, cutoffs / (1 - cutoffs)
    columns = {
        "risk": cutoffs,
        "threshold": thresholds,
        "net_benefit": benefit(points_at(sample, thresholds, cdf=False), cutoffs),
        "treat_all": share - odds * (1 - share),
    }
    if band and sample.n_positive:
        found = [Statistic(NET_BENEFIT, Calls.at(sample, t), sample.design) for t in thresholds]
        limits = np.array([one.estimate(sample.level)[1:3] for one in found])
        columns |= {"low": limits[:, 0], "high": limits[:, 1]}
    return pd.DataFrame(columns)


def useful_risks(sample: Sample) -> tuple[float, float]:
    """From where treating everyone starts to cost, to where the model's benefit has faded."""
    from scipy.special import expit

    share, risks = sample.prevalence, expit(np.linspace(-14, 7, 211))
    gained = benefit(points_at(sample, risk(sample, risks), cdf=False), risks)
    last = risks[gained > _FADED * share].max(initial=share)
    return share / 20, float(1.5 * last / (1 + 0.5 * last))  # half as high again, in odds
