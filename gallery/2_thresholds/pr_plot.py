"""
PRPlot
======

Precision against recall, with the best F1 and the curve of equal F1.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.PRPlot(loans, "risk", "default", True, "Finding defaults").show()
