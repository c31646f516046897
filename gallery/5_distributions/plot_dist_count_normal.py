"""
PlotDistCountNormal
===================

Observed counts before those that a normal expects.
"""

import numpy as np

import wvplots_py as wv

d = {"height": np.random.default_rng(10).normal(170, 9, 800)}

wv.PlotDistCountNormal(d, "height", "Heights to the nearest 2 cm", binwidth=2).show()
