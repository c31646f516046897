"""
BinaryYScatterPlot
==================

A yes-or-no outcome with its logistic curve.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(17)
hours = rng.uniform(0, 20, 300)
d = {"hours studied": hours, "passed": rng.logistic(hours - 9, 2.2) > 0}

wv.BinaryYScatterPlot(d, "hours studied", "passed", "Study pays", se=True).show()
