"""
ShadedDensityCenter
===================

The share of rows between two limits.
"""

import numpy as np

import wvplots_py as wv

d = {"minutes": np.random.default_rng(12).gamma(6, 5, 1500)}

wv.ShadedDensityCenter(d, "minutes", (20, 40), "Deliveries within the promised window").show()
