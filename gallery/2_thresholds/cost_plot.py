"""
CostPlot
========

The threshold of least cost, when a review costs 5 and a missed fraud costs its own amount. The
shaded thresholds are those that these rows cannot tell from the best.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(3)
p = rng.beta(0.8, 7, 8000)
d = {"p": p, "fraud": rng.uniform(size=len(p)) < p, "amount": rng.lognormal(3.3, 0.7, len(p))}

wv.CostPlot(d, "p", "fraud", cost_fp=5, cost_fn="amount").show()
