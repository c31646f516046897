"""
plot_Keras_fit_trajectory
=========================

The dict that Keras' ``fit`` keeps in ``history.history``.
"""

import numpy as np

import wvplots_py as wv

rng = np.random.default_rng(22)
epoch = np.arange(1, 51)
loss = 0.15 + 0.55 * np.exp(-epoch / 11)
val_loss = loss + 0.00008 * epoch**2 + rng.normal(0, 0.006, 50)
history = {
    "loss": loss,
    "val_loss": val_loss,
    "accuracy": 1 - 0.6 * loss,
    "val_accuracy": 1 - 0.6 * val_loss + rng.normal(0, 0.003, 50),
}

wv.plot_Keras_fit_trajectory(history, "Training history").show()
