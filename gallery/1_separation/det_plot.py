"""
DETPlot
=======

Strong models whose ROC curves would all hug the corner. Each crosses the diagonal at its equal
error rate.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(2)
same = rng.uniform(size=40_000) < 0.2
d = {
    "same person": same,
    "face": rng.normal(4.8 * same, 1 + 0.1 * same),
    "voice": rng.normal(4.4 * same, 1 + 0.6 * same),
    "gait": rng.normal(2.6 * same, 1 - 0.2 * same),
}

wv.DETPlot(d, ["face", "voice", "gait"], "same person").show()
