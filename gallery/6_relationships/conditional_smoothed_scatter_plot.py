"""
ConditionalSmoothedScatterPlot
==============================

A running mean for each group.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(18)
d = pd.DataFrame({"day": np.tile(np.arange(365), 2), "site": np.repeat(["coast", "inland"], 365)})
swing = np.where(d["site"] == "coast", 5, 12)
d["temperature"] = rng.normal(13 - swing * np.cos(d["day"] / 58), 2.5)

wv.ConditionalSmoothedScatterPlot(
    d, "day", "temperature", "site", "The sea evens out the year", k=21
).show()
