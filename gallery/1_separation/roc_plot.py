"""
ROCPlot
=======

A uniform score that is perfectly calibrated has an AUC of 5/6, not 1: the outcome is still a
matter of chance. The call is spelt as in R.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(2020)
d = pd.DataFrame({"x": rng.uniform(size=200_000)})
d["probabilistic_outcome"] = d["x"] >= rng.uniform(size=len(d))

wv.ROCPlot(d, "x", "probabilistic_outcome", truthTarget=True, title="0.83 is a special AUC").show()
