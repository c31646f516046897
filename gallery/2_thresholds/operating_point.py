"""
An operating point
==================

``choose`` finds the most sensitive threshold with 90% specificity, and ``threshold=`` marks it.
The band is a pointwise 95% interval.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 600)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

sweep = wv.threshold_sweep(loans, "risk", "default")
cutoff = sweep.choose(min_specificity=0.9)
wv.ROCPlot(sweep, title="At most 10% false alarms", threshold=cutoff, band=True).show()
