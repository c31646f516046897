"""The test of the calibration curve against the diagonal."""

import numpy as np

import wvplots_py as wv
from wvplots_py.metrics.probabilities.recalibration import diagonal_p


def test_the_diagonal_is_rejected_for_a_bend_and_not_by_chance():
    rng, true, bent = np.random.default_rng(5), [], []
    for _ in range(100):
        odds = rng.normal(-1, 1.5, 1500)
        for found, bend in ((true, 0), (bent, 0.15 * ((odds + 1) ** 2 - 2))):
            y = rng.logistic(size=1500) < odds + bend
            found.append(diagonal_p(wv.threshold_sweep(xvar=1 / (1 + np.exp(-odds)), truth_var=y)))
    assert np.mean(np.less(true, 0.05)) <= 0.1
    assert np.mean(np.less(bent, 0.05)) >= 0.9
