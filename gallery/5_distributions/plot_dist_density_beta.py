"""
PlotDistDensityBeta
===================

A density of shares under the beta with the same mean and sd.
"""

import numpy as np

import wvplots_py as wv

d = {"click rate": np.random.default_rng(11).beta(2, 6, 800)}

wv.PlotDistDensityBeta(d, "click rate", "Click rates of 800 pages").show()
