"""
Cross-validation
================

``folds=`` draws each model's mean curve within its folds' spread, and gives the mean AUC.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(4)
d = pd.DataFrame({"sick": rng.uniform(size=1500) < 0.3, "fold": np.arange(1500) % 5})
d["imaging"] = rng.normal(1.8 * d["sick"])
d["blood test"] = rng.normal(0.9 * d["sick"])

wv.ROCPlot(d, ["imaging", "blood test"], "sick", title="Five folds", folds="fold").show()
