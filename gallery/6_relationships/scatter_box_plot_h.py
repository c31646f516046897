"""
ScatterBoxPlotH
===============

The same, lying flat, which suits long names.
"""

import numpy as np
import pandas as pd

import wvplots_py as wv

rng = np.random.default_rng(21)
d = pd.DataFrame({"fertiliser": rng.choice(["compost", "manure", "mineral", "none"], 320)})
usual = d["fertiliser"].map({"compost": 5.4, "manure": 6, "mineral": 6.8, "none": 4})
d["yield"] = rng.normal(usual, 0.8)

wv.ScatterBoxPlotH(d, "yield", "fertiliser", "Field trial").show()
