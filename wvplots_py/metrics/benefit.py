"""Are the predictions worth acting on? Net benefit.

Vickers and Elkin (2006), Medical Decision Making 26, 565-574.
"""

from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import points_at
from wvplots_py.counts.sample import Sample
from wvplots_py.inference.probabilities import risk

#: A net benefit under this share of the prevalence is as good as none.
_FADED = 0.01


def benefit(point: OperatingPoint, cutoff: Any) -> Any:
    """True positives less false ones weighed by the cutoff's odds, per case."""
    total = point.tp + point.fp + point.tn + point.fn
    return (point.tp - point.fp * cutoff / (1 - cutoff)) / total


def net_benefit(sample: Sample, cutoffs: Array) -> pd.DataFrame:
    """Net benefit at each risk cutoff: of acting on the model, and of acting on everyone."""
    points = points_at(sample, risk(sample, cutoffs), cdf=False)
    share, odds = sample.prevalence, cutoffs / (1 - cutoffs)
    return pd.DataFrame(
        {
            "risk": cutoffs,
            "threshold": risk(sample, cutoffs),
            "net_benefit": benefit(points, cutoffs),
            "treat_all": share - odds * (1 - share),
        }
    )


def useful_risks(sample: Sample) -> tuple[float, float]:
    """From where treating everyone starts to cost, to where the model's benefit has faded."""
    from scipy.special import expit

    share, risks = sample.prevalence, expit(np.linspace(-14, 7, 211))
    gained = benefit(points_at(sample, risk(sample, risks), cdf=False), risks)
    last = risks[gained > _FADED * share].max(initial=share)
    return share / 20, float(1.5 * last / (1 + 0.5 * last))  # half as high again, in odds
