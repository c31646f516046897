"""
ShadedDensity
=============

The share of rows in one tail.
"""

import numpy as np

import wvplots_py as wv

d = {"minutes": np.random.default_rng(12).gamma(6, 5, 1500)}

wv.ShadedDensity(d, "minutes", 45, "Late deliveries", tail="right").show()
