"""
ConfusionMatrixPlot
===================

The calls at a cutoff that keeps specificity at 90%. Shading by row keeps a rare class in view.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
sick = rng.uniform(size=3_000) < 0.06
d = pd.DataFrame({"marker": rng.normal(5 + 1.8 * sick).round(1), "sick": sick})

cutoff = wv.threshold_sweep(d, "marker", "sick").choose(min_specificity=0.9)
wv.ConfusionMatrixPlot(d, "marker", "sick", True, "A screening test", threshold=cutoff).show()
