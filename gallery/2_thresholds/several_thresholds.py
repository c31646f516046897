"""
Several thresholds
==================

Each threshold in the list is labelled at its point, and has a row in the table.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(1)
risk = rng.beta(0.7, 2.5, 2000)
loans = {"risk": risk, "default": rng.uniform(size=len(risk)) < risk}

wv.ROCPlot(loans, "risk", "default", threshold=[0.1, 0.2, 0.5]).show()
