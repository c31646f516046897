"""
DiscreteDistribution
====================

The count of each whole number.
"""

import numpy as np

import wvplots_py as wv

d = {"visits": np.random.default_rng(14).poisson(4, 500)}

wv.DiscreteDistribution(d, "visits", "Visits per patient").show()
