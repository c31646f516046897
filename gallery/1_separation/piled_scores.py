"""
Point masses
============

A forest votes in hundredths and often gives exactly 0, and naive Bayes gives many rows exactly 0 or
1. Each such point mass is a stem with its share, and the density is that of the other rows.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(5)
risk = rng.normal(-3.8, 1.7, 30_000)
d = pd.DataFrame({"claim": rng.random(len(risk)) < expit(risk)})
d["forest"] = rng.binomial(100, expit(risk)) / 100
d["naive Bayes"] = expit(4.5 * (risk + 2.8 + rng.normal(size=len(d)))).round(5)

wv.DoubleDensityPlot(d, ["forest", "naive Bayes"], "claim", "Two models of a rare claim").show()
