"""
PlotDistDensityNormal
=====================

A density under the normal with the same mean and sd.
"""

import numpy as np

import wvplots_py as wv

d = {"height": np.random.default_rng(10).normal(170, 9, 800)}

wv.PlotDistDensityNormal(d, "height", "Heights are close to normal").show()
