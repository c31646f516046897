"""
KSPlot
======

The widest gap between the two classes' cumulative distributions.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.KSPlot(loans, "risk", "default", True, "Separation of good and bad loans").show()
