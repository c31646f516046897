"""
GainCurvePlotC
==============

The outcome can be an amount, and effort can be measured in cost instead of rows.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(9)
d = pd.DataFrame({"predicted": rng.lognormal(3, 0.8, 1000)})
d["spend"] = d["predicted"] * rng.lognormal(0, 0.8, len(d))
d["cost"] = rng.gamma(2, 5, len(d))

wv.GainCurvePlotC(d, "predicted", "cost", "spend", "Spend won for the budget").show()
