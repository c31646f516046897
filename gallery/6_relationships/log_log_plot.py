"""
LogLogPlot
==========

This run time is linear on small inputs and quadratic on large ones.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(19)
size = 10 ** rng.uniform(1, 5, 200)
d = {"items": size, "milliseconds": (size / 50 + size**2 / 1e5) * rng.lognormal(0, 0.3, 200)}

wv.LogLogPlot(d, "items", "milliseconds", "Run time").show()
