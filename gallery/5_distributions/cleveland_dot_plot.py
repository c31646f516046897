"""
ClevelandDotPlot
================

Categories in order of their counts.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(15)
topics = ["billing", "delivery", "login", "refund", "setup", "other"]
d = pd.DataFrame({"topic": rng.choice(topics, 900, p=[0.3, 0.22, 0.1, 0.2, 0.12, 0.06])})

wv.ClevelandDotPlot(d, "topic", "Support tickets").show()
