"""
LiftCurvePlot
=============

How many times richer the top of the ranking is than the whole.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.LiftCurvePlot(loans, "risk", "default", "Lift in the default rate").show()
