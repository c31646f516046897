"""
ROCPlotPair
===========

Two scores of the same rows, with DeLong's paired test.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(5)
churned = rng.uniform(size=1500) < 0.3
signal = rng.normal(1.5 * churned)
d = pd.DataFrame({"churned": churned, "boosted": signal})
d["linear"] = signal + rng.normal(0, 0.8, len(d))

wv.ROCPlotPair(d, "boosted", "linear", "churned", True, "Churn models", estimate_sig=True).show()
