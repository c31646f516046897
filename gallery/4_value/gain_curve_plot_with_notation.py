"""
GainCurvePlotWithNotation
=========================

One point of the curve, spelt out.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(9)
d = pd.DataFrame({"predicted": rng.lognormal(3, 0.8, 1000)})
d["spend"] = d["predicted"] * rng.lognormal(0, 0.8, len(d))


def label(gainx, gainy):
    return f"The top {gainx:.0%} bring {gainy:.0%} of the spend"


wv.GainCurvePlotWithNotation(d, "predicted", "spend", "Best customers first", 0.25, label).show()
