"""
Scores by segments
==================

A probability beside scorecard points, each with its own direction, in and out of time.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(2)
risk = rng.normal(-3, 1.4, 12_000)
d = pd.DataFrame({"bad": rng.uniform(size=len(risk)) < expit(risk)})
d["sample"] = pd.Categorical.from_codes(np.arange(len(d)) % 2, ["test", "out of time"])
d["pd"] = expit(risk + rng.normal(0, np.where(d["sample"] == "test", 0.3, 1.6)))
d["points"] = (540 - 25 * (risk + rng.normal(0, 0.9, len(d)))).round()

wv.ROCPlot(
    d,
    {"Model": "pd", "Scorecard": "points"},
    "bad",
    title="The scorecard ages better",
    by="sample",
    direction={"points": "lower"},
).show()
