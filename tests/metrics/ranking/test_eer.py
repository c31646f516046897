import numpy as np
import pytest

import wvplots_py as wv
from wvplots_py.metrics.estimates import statistic


def test_the_variance_is_at_least_that_of_a_symmetric_curve():
    rng, y, shares = np.random.default_rng(0), np.arange(300) < 20, []
    for _ in range(30):
        found = statistic(wv.threshold_sweep(xvar=rng.normal(1.5 * y), truth_var=y), "eer")
        symmetric = found.value * (1 - found.value) / 4 * (1 / 20 + 1 / 280)
        shares.append(found.variance.value / symmetric)
    assert min(shares) == pytest.approx(1)
    assert max(shares) > 1.2
