"""
What a better model saves
=========================

Each model at its own best threshold, when a lost customer costs 60 and a needless offer 20.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(5)
churned = rng.uniform(size=4000) < 0.25
d = {"churned": churned}
for name, skill in {"boosted": 1.8, "linear": 1.1}.items():
    signal = rng.normal(skill * churned)
    d[name] = 1 / (1 + 3 * np.exp(skill**2 / 2 - skill * signal))

wv.CostPlot(d, ["boosted", "linear"], "churned", cost_fp=20, cost_fn=60).show()
