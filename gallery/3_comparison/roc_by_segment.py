"""
A curve per segment
===================

``by=`` gives each segment or fold its own curve, size, AUC and interval.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(8)
d = pd.DataFrame({"channel": rng.choice(["branch", "phone", "web"], 3000, p=[0.5, 0.2, 0.3])})
d["bought"] = rng.uniform(size=len(d)) < 0.25
d["score"] = rng.normal(d["bought"] * d["channel"].map({"branch": 1.8, "phone": 0.5, "web": 1.2}))

wv.ROCPlot(d, "score", "bought", title="The model is weak on the phone", by="channel").show()
