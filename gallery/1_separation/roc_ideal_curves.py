"""
Ideal curves and the convex hull
================================

Smooth families beside the observed curve show which wiggles are only noise.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 300)
loans = pd.DataFrame({"risk": risk, "default": rng.uniform(size=len(risk)) < risk})

wv.ROCPlot(
    loans,
    "risk",
    "default",
    title="Ideal curves",
    estimate_sig=True,
    add_beta_ideal_curve=True,
    add_beta1_ideal_curve=True,
    add_symmetric_ideal_curve=True,
    add_convex_hull=True,
).show()
