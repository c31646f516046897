"""
Small false positive rates
==========================

``xscale="log"`` shows the part of the curve in which a rare event is screened.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(3)
signal = rng.normal(-5.2, 1.7, 40_000)
d = pd.DataFrame({"fraud": rng.uniform(size=len(signal)) < expit(signal)})
d["boosting"] = expit(signal)
d["network"] = expit(1.25 * (signal + rng.normal(0, 0.9, len(d))) + 1.2)
d["rules"] = expit(0.45 * (signal + rng.normal(0, 1.9, len(d))) - 1.9)
models = ["boosting", "network", "rules"]

wv.ROCPlot(d, models, "fraud", title="Few false alarms allowed", xscale="log").show()
