"""
plot_fit_trajectory
===================

Discounting validation performance by its gap to training picks an earlier epoch.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(22)
epoch = np.arange(1, 51)
loss = 0.15 + 0.55 * np.exp(-epoch / 11)
val_loss = loss + 0.00008 * epoch**2 + rng.normal(0, 0.006, 50)
d = {"epoch": epoch, "train": loss, "holdout": val_loss}
measures = {"measure": ["minus log loss"], "training": ["train"], "validation": ["holdout"]}

wv.plot_fit_trajectory(
    d,
    measures,
    "Where overfitting starts",
    needs_flip="minus log loss",
    pick_metric="minus log loss",
    discount_rate=0.5,
    draw_ribbon=True,
).show()
