"""
A two-column journal figure
===========================

Two plots in your own grid, seven inches wide, with panel letters for titles.
"""

import matplotlib.pyplot as plt
import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(3)
sepsis = rng.uniform(size=4000) < 0.12
gaps = {"Combined": 1.9, "Lactate": 1.3, "Age": 0.6}
d = {"sepsis": sepsis} | {name: rng.normal(gap * sepsis) for name, gap in gaps.items()}

figure, (left, right) = plt.subplots(1, 2, figsize=(7, 3.5), layout="constrained")
wv.ROCPlot(d, list(gaps), "sepsis", ax=left).labs("A", "", x="1 − specificity", y="Sensitivity")
wv.DoubleDensityPlot(
    d, "Combined", "sepsis", palette={True: "firebrick3", False: "steelblue4"}, ax=right
).labs("B", "", x="Combined score").legend(labels={True: "Sepsis", False: "No sepsis"}, title="")
plt.show()
