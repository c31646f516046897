"""
GainCurvePlotList
=================

The gain curves of several scores.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(5)
churned = rng.uniform(size=1500) < 0.3
signal = rng.normal(1.5 * churned)
d = pd.DataFrame({"churned": churned, "boosted": signal})
d["linear"] = signal + rng.normal(0, 0.8, len(d))
d["tenure rule"] = signal + rng.normal(0, 2.5, len(d))

models = ["boosted", "linear", "tenure rule"]
wv.GainCurvePlotList(d, models, "churned", "Churners reached").show()
