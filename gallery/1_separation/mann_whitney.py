"""
The AUC is the Mann-Whitney statistic
=====================================

The area under the curve, U / (m n) and the share of correctly ordered pairs are one number.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(3)
healthy, sick = rng.normal(0, 1, 25), rng.normal(1.2, 1, 20)
frame = {"marker": np.append(healthy, sick), "sick": np.repeat([False, True], [25, 20])}
sweep = wv.threshold_sweep(frame, "marker", "sick")

table = sweep.table()
area = np.trapezoid([0, *table["sensitivity"]], [0, *table["false_positive_rate"]])
scaled_u = sweep.mann_whitney().u / (len(healthy) * len(sick))
ordered_pairs = np.mean(sick[:, None] > healthy)

title = f"Area {area:.3f} = U / mn {scaled_u:.3f} = ordered pairs {ordered_pairs:.3f}"
wv.ROCPlot(sweep, title=title, estimate_sig=True).show()
