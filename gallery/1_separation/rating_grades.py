"""
Rating grades
=============

An ordered categorical is ranked by its order, and drawn as shares instead of being smoothed
into bumps.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 2_000)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})
grades = ["AAA", "AA", "A", "BBB", "BB", "B", "CCC"]
loans["grade"] = pd.cut(risk, [0, 0.05, 0.12, 0.2, 0.3, 0.45, 0.6, 1], labels=grades)

wv.DoubleDensityPlot(loans, "grade", "default", "Defaults by rating grade").show()
