"""Kernel densities, against the plain sum."""

import numpy as np
import pytest
from scipy import stats

from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry import density
from wvplots_py.geometry.spans import extent


@pytest.mark.parametrize("n", [5, 50_000])
def test_density_is_the_exact_gaussian_sum(n):
    values = np.random.default_rng(0).lognormal(size=n)
    tally = tally_of(values)
    width = density.bandwidth(tally, 0.5)
    x, y = density.density_curve(tally, width, density.with_tails(extent([tally]), width))
    exact = [stats.norm.pdf(at, values, width).mean() for at in x[::7]]
    np.testing.assert_allclose(y[::7], exact, atol=1e-3 * max(exact))
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.005)
