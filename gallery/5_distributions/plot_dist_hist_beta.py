"""
PlotDistHistBeta
================

A histogram of shares under the counts that a beta expects.
"""

import numpy as np

import wvplots_py as wv

d = {"click rate": np.random.default_rng(11).beta(2, 6, 800)}

wv.PlotDistHistBeta(d, "click rate", "Click rates of 800 pages").show()
