"""
PlotDistCountBinomial
=====================

These counts spread wider than a binomial allows, because the trays differ.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(13)
d = {"seeds sprouted": rng.binomial(20, rng.beta(12, 8, 600))}

wv.PlotDistCountBinomial(d, "seeds sprouted", 20, "Trays of 20 seeds").show()
