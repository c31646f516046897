"""
A scatter plot of many rows
===========================

Beyond 5,000 points, piles darken with their depth and files stay small. The smoother uses every
row.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(20)
speed = rng.gamma(20, 3, 200_000)
d = {"speed": speed, "stopping distance": rng.normal(speed**2 / 100, speed / 6)}

wv.ScatterHist(
    d,
    "speed",
    "stopping distance",
    "Braking tests",
    smoothmethod="gam",
    point_alpha=0.15,
    smoothing_color="#d95f02",
).show()
