"""
PRTPlot
=======

Enrichment is precision over prevalence.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.PRTPlot(
    loans,
    "risk",
    "default",
    True,
    "The price of a purer list",
    plotvars=["enrichment", "recall"],
    thresholdrange=(0, 0.7),
).show()
