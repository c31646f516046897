"""
A rare event
============

With 1% fraud, nine rows in ten score under 0.03. The axis becomes log-odds by itself, still ticked
in probabilities, and the rare class gets its own count scale.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(12)
risk = rng.normal(-6, 1.7, 100_000)
payments = pd.DataFrame({"p": expit(0.8 * risk - 1), "fraud": rng.random(len(risk)) < expit(risk)})

wv.SummaryPlot(payments, "p", "fraud", title="A fraud model", threshold=0.02).show()
