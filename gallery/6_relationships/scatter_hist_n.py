"""
ScatterHistN
============

A third number, cut at its quantiles.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(16)
d = pd.DataFrame({"area": rng.gamma(9, 10, 500)})
d["rent"] = 300 + 9 * d["area"] + rng.normal(0, 160, len(d))
d["km to centre"] = rng.gamma(3, 2, len(d))
d["rent"] *= 1.5 * np.exp(-d["km to centre"] / 14)

wv.ScatterHistN(d, "area", "rent", "km to centre", "Distance lowers the rent").show()
