"""
ScatterHist
===========

A scatter plot with a fitted line and both distributions.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(16)
d = pd.DataFrame({"area": rng.gamma(9, 10, 500)})
d["rent"] = 300 + 9 * d["area"] + rng.normal(0, 160, len(d))

wv.ScatterHist(d, "area", "rent", "Rent by floor area", estimate_sig=True).show()
