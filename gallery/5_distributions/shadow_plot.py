"""
ShadowPlot
==========

Each group's counts before the shadow of all rows.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(15)
topics = ["billing", "delivery", "login", "refund", "setup", "other"]
d = pd.DataFrame({"topic": rng.choice(topics, 900, p=[0.3, 0.22, 0.1, 0.2, 0.12, 0.06])})
by_phone = rng.uniform(size=len(d)) < np.where(d["topic"].isin(["billing", "refund"]), 0.7, 0.2)
d["channel"] = np.where(by_phone, "phone", "chat")

wv.ShadowPlot(d, "topic", "channel", "Money matters come by phone").show()
