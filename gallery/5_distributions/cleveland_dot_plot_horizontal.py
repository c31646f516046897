"""
Categories on their side
========================
``horizontal=True`` keeps long names level. ShadowPlot takes it too.
"""

import numpy as np

import wvplots_py as wv

reasons = {
    "Income too low for the amount": 0.31,
    "Too many recent applications": 0.2,
    "Late payments on record": 0.17,
    "Short credit history": 0.13,
    "Identity not verified": 0.08,
    "Existing debt too high": 0.07,
    "Incomplete application": 0.04,
}
reason = np.random.default_rng(15).choice(list(reasons), 2400, p=list(reasons.values()))

wv.ClevelandDotPlot({"reason": reason}, "reason", "Why loans were declined", horizontal=True).show()
