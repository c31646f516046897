"""Are the predictions worth acting on? Net benefit.

Vickers and Elkin (2006), Medical Decision Making 26, 565-574.
"""

from typing import Any

import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.stats.metrics import OperatingPoint
from wvplots_py.stats.points import points_at
from wvplots_py.stats.probabilities import risk
from wvplots_py.stats.sample import Sample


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
            "threshold": cutoffs,
            "net_benefit": benefit(points, cutoffs),
            "treat_all": share - odds * (1 - share),
        }
    )
