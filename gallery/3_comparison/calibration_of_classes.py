"""
Calibration of several classes
==============================

When a model is 80% sure of its call, is it right 80% of the time? Pass ``each_class=True`` for
each class's own probability.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(1)
chances = rng.dirichlet([0.5, 0.4, 0.3, 0.3], 5_000)
tree = pd.Series(["ash", "elm", "oak", "yew"], name="tree")
truth = tree[rng.multinomial(1, chances).argmax(axis=1)]
sharpened = chances**2.5 / (chances**2.5).sum(axis=1, keepdims=True)

models = {"forest": chances, "network": sharpened}
wv.CalibrationPlot(
    xvar=models, truth_var=truth, classes=tree, title="The network is too sure of itself"
).show()
