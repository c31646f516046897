"""
A slide
=======

Text and lines grow with the figure, and the legend takes the spare room.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(8)
fraud = rng.uniform(size=20_000) < 0.03
d = {"fraud": fraud, "p1": rng.normal(1.4 * fraud), "p2": rng.normal(2.1 * fraud)}

plot = wv.ROCPlot(d, ["p2", "p1"], "fraud", figsize=(13.3, 7.5))
plot.labs(title="The new model catches more fraud")
plot.legend(labels={"p2": "New model", "p1": "Current model"}).show()
