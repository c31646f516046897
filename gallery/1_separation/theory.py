"""
Theory beside data
==================

Two distributions give a sweep too. Any plot can be drawn into a grid of your own.
"""

import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import norm

import wvplots_py as wv

theory = wv.sweep_from_distributions(negative=norm(0, 1), positive=norm(2, 1))
positive = np.arange(200) % 2 == 1
sample = {"score": np.random.default_rng(4).normal(2 * positive), "positive": positive}

figure = plt.figure(figsize=(10, 4.6))
left, right = figure.subfigures(1, 2)
wv.DoubleDensityPlot(theory, title="Two normals, 2 sd apart", ax=left)
wv.DoubleDensityPlot(sample, "score", "positive", "A sample of 200 from them", ax=right).show()
