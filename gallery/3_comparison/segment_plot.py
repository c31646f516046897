"""
SegmentPlot
===========

Who is declined at this cutoff? A third of the youngest applicants, good payers included, and
few of the oldest.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(1)
age = rng.choice(5, 12_000, p=[0.1, 0.3, 0.3, 0.22, 0.08])
risk = expit(rng.normal(-2.2 - 0.3 * age, 1.1))
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})
loans["age"] = pd.Categorical.from_codes(age, ["18–24", "25–34", "35–49", "50–64", "65+"])

wv.SegmentPlot(loans, "risk", "default", True, "Declines by age", by="age", threshold=0.15).show()
