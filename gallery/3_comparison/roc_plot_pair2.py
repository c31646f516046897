"""
ROCPlotPair2
============

One model on two data sets, with DeLong's unpaired test.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(7)


def cohort(size, separation):
    sick = rng.uniform(size=size) < 0.35
    return {"score": rng.normal(separation * sick), "sick": sick}


wv.ROCPlotPair2(
    "Training",
    cohort(2000, 1.7),
    "score",
    "sick",
    True,
    "External",
    cohort(600, 1.0),
    "score",
    "sick",
    True,
    "Does the model travel?",
).show()
