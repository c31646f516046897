"""
Choosing the numbers
====================

``annotate=`` lists the metrics in the table, and ``methods`` is a paragraph for the caption.
"""

import numpy as np
from scipy.special import expit

import wvplots_py as wv

rng = np.random.default_rng(3)
age, marker = rng.normal(size=(2, 3000))
d = {
    "age only": expit(0.7 * age - 1.2),
    "with marker": expit(0.9 * age + 1.2 * marker - 1.5),
}
d["relapse"] = rng.uniform(size=3000) < d["with marker"]

plot = wv.ROCPlot(d, ["age only", "with marker"], "relapse", annotate=["auc", "brier"])
print(plot.methods)
plot.show()
