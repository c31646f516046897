"""
Gini and PSI by month
=====================

The applicants drift, and the old model loses its grip on them while the new one holds.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(1)
month = rng.integers(0, 24, 150_000)
log_odds = rng.normal(-3 + 0.025 * month, 1.3)
loans = pd.DataFrame(
    {
        "month": pd.period_range("2024-01", periods=24, freq="M")[month],
        "old": expit(rng.normal(log_odds, 0.5 + 0.05 * month)),
        "new": expit(rng.normal(log_odds, 0.4)),
        "default": rng.uniform(size=len(month)) < expit(log_odds),
    }
)

wv.SegmentPlot(
    loans, ["old", "new"], "default", by="month", metrics=["relative_gini", "psi"]
).show()
