"""
ScoreBandPlot
=============

Defaults in each band of a lending policy. The model ranks well, but overstates the highest risks.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(1)
log_odds = rng.normal(-3.2, 1.1, 10_000)
loans = pd.DataFrame({"default": rng.uniform(size=len(log_odds)) < expit(log_odds)})
loans["risk"] = expit(1.2 * log_odds + 0.7)

edges = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3]
wv.ScoreBandPlot(loans, "risk", "default", bands=edges, threshold=0.2).show()
