"""
Double lift chart
=================

Which of two models is right where they disagree? Draw both along their ratio: the observed cost
follows the new one.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(0)
known, overlooked, noise = rng.normal(size=(3, 30_000))
expected = 300 * np.exp(0.4 * known + 0.3 * overlooked)
policies = pd.DataFrame(
    {
        "cost": rng.gamma(0.5, 2 * expected),
        "current": 305 * np.exp(0.4 * known + 0.15 * overlooked + 0.1 * noise),
        "new": expected,
    }
)
policies["new / current"] = policies["new"] / policies["current"]

wv.FeaturePlot(policies, ["current", "new"], "cost", feature="new / current", bins=10).show()
