"""Loess, against a fit to every row."""

import numpy as np
import pytest

from wvplots_py.geometry import smoothers


def test_loess_of_cells_is_loess_of_rows():
    rng = np.random.default_rng(0)
    x = rng.lognormal(size=30_000)
    y, at = rng.normal(np.sin(x)), np.array([0.2, 1, 3, 8])

    def exact(point):
        distance = np.abs(x - point)
        weight = (1 - (distance / np.sort(distance)[int(0.75 * len(x)) - 1]) ** 3).clip(0) ** 3
        return np.polyfit(x - point, y, 2, w=np.sqrt(weight))[-1]

    np.testing.assert_allclose(
        smoothers.loess(smoothers.bin_means(x, y), at).y, [exact(p) for p in at], atol=2e-3
    )


def test_the_loess_band_covers_a_straight_truth():
    rng, x, at = np.random.default_rng(0), np.linspace(0, 1, 80), np.linspace(0, 1, 15)
    fits = [
        smoothers.loess(smoothers.bin_means(x, rng.normal(x)), at, band=True) for _ in range(200)
    ]
    assert np.mean([(fit.low <= at) & (at <= fit.high) for fit in fits]) == pytest.approx(
        0.95, abs=0.025
    )
