"""
GainCurvePlot
=============

How many of the defaults lie among the riskiest loans, beside the best that any ranking could
do.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.GainCurvePlot(loans, "risk", "default", "Defaults found").show()
