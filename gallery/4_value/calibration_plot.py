"""
CalibrationPlot
===============

These predictions are too extreme, so the slope is below 1.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 4_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})
loans["model"] = risk**1.6 / (risk**1.6 + (1 - risk) ** 1.6)

wv.CalibrationPlot(loans, "model", "default", True, "An overconfident model").show()
