"""
The same AUC can hide a difference
==================================

These scores have nearly the same AUC, but only one is any use when false alarms must stay under
10%.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(6)
fraud = rng.uniform(size=6000) < 0.3
d = {
    "fraud": fraud,
    "sharp": np.where(fraud, rng.normal(2.42, 2.6, 6000), rng.normal(0, 1, 6000)),
    "broad": np.where(fraud, rng.normal(0.84, 0.4, 6000), rng.normal(0, 1, 6000)),
}

wv.ROCPlotPair(
    d, "sharp", "broad", "fraud", title="Same AUC, different use", partial_fpr=(0, 0.1)
).show()
