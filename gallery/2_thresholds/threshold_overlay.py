"""
Metrics in one panel
====================

With ``overlay=True`` the metrics share a panel, and each is named on its curve. The threshold is
the one with the best F1.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(3)
risk = expit(rng.normal(-1.2, 1.6, 20_000))
customers = pd.DataFrame({"risk": risk.round(3), "churn": rng.random(len(risk)) < risk})
best = wv.threshold_sweep(customers, "risk", "churn").choose(maximize="f1")

wv.ThresholdPlot(
    customers, "risk", "churn", metrics=["precision", "recall"], overlay=True, threshold=best
).show()
