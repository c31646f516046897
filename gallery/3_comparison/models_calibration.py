"""
Three models: calibration
=========================

For a rare event the axes are log-odds, and the bins hold equally many positives.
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

wv.CalibrationPlot(d, models, "fraud", title="Only boosting means what it says").show()
