"""
DoubleHistogramPlot
===================

One class hangs below zero and the other stands above. The dotted line crosses zero where the
majority changes.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(2, 2.5, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.DoubleHistogramPlot(loans, "risk", "default", "Loans by predicted risk").show()
