"""
MetricPairPlot
==============

Any metric against any other.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.MetricPairPlot(
    loans,
    "risk",
    "default",
    "How many loans to review",
    x_metric="fraction",
    y_metric="f1",
    threshold=0.3,
).show()
