"""
HexBinPlot
==========

Too many points to see, counted in hexagons.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(20)
speed = rng.gamma(20, 3, 200_000)
d = {"speed": speed, "stopping distance": rng.normal(speed**2 / 100, speed / 6)}

wv.HexBinPlot(d, "speed", "stopping distance", "Braking tests").show()
