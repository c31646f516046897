"""The weighted trend of estimates over time."""

import numpy as np
import pytest
from scipy.stats import norm

from wvplots_py.inference.trend import linear_trend

TIMES = np.array([3.0, 0, 1, 7, 8, 12])
SIZES = np.array([100.0, 400, 50, 300, 200, 80])


@pytest.mark.parametrize("scatter", [0.001, 0.1])
def test_it_is_weighted_least_squares_whose_dispersion_is_at_least_one(scatter):
    values = 0.8 - 0.005 * TIMES + scatter * np.array([1, -1, 2, 0, -2, 1])
    found = linear_trend(TIMES, values, 0.1 / SIZES, SIZES, 0.9)
    fits = [
        np.polyfit(TIMES, values, 1, w=np.sqrt(SIZES / 0.1), cov=cov) for cov in (True, "unscaled")
    ]
    line, error = fits[0][0], 12 * max(np.sqrt(covariance[0, 0]) for _, covariance in fits)
    assert [found.first, found.last] == pytest.approx(np.polyval(line, [0, 12]))
    assert found.change[:3] == pytest.approx(
        [12 * line[0], *norm.interval(0.9, 12 * line[0], error)]
    )
    assert found.p == pytest.approx(2 * norm.sf(abs(12 * line[0]) / error))


def test_two_periods_give_their_difference_and_no_variance_gives_no_test():
    two = np.array([0.0, 5]), np.array([0.8, 0.7])
    found = linear_trend(*two, np.array([9e-4, 16e-4]), np.array([10.0, 3]), 0.95)
    assert (found.change.value, found.p) == pytest.approx((-0.1, 2 * norm.sf(2)))
    assert np.isnan(linear_trend(*two, np.zeros(2), np.ones(2), 0.95).p)
