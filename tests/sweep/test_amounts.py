import numpy as np
import pytest

import wvplots_py as wv
from wvplots_py.sweep import amounts


def test_the_test_of_very_many_counted_amounts_needs_no_shuffles(monkeypatch):
    rng = np.random.default_rng(3)
    scores, sums, weights = rng.uniform(size=(3, 100))

    def test(count):
        options = {"weights": weights, "counts": np.full(100, count), "nrep": 2000}
        found = wv.GainCurvePlot(xvar=scores, truth_var=sums, estimate_sig=True, **options).stats
        return found["p"], found["p_greater"]

    shuffled = test(3)
    assert test(10**6)[0] < 1e-100
    monkeypatch.setattr(amounts, "_MAX_SHUFFLED", 0)
    with pytest.raises(ValueError, match="no approximation would be sound"):
        test(3)
    monkeypatch.setattr(amounts, "_MAX_LEVERAGE", 1)
    assert test(3) == pytest.approx(shuffled, abs=0.03)
