"""
DecisionCurvePlot
=================

A model is worth using at the risk thresholds where it beats treating all and treating none.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(1.2, 3, 3000)
d = {"risk": risk, "cancer": rng.uniform(size=len(risk)) < risk}

wv.DecisionCurvePlot(d, "risk", "cancer", band=True, thresholdrange=(0, 0.7)).show()
