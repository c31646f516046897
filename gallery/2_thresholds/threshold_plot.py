"""
ThresholdPlot
=============

Sensitivity and specificity at every threshold of a uniform, calibrated score.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(2020)
d = pd.DataFrame({"x": rng.uniform(size=200_000)})
d["probabilistic_outcome"] = d["x"] >= rng.uniform(size=len(d))

wv.ThresholdPlot(
    d, "x", "probabilistic_outcome", truth_target=True, title="0.83 is a special AUC"
).show()
