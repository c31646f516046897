"""Tests of differences, and Holm's correction."""

import numpy as np
import pytest
from scipy import stats

import wvplots_py as wv
from benchmarks import coverage
from benchmarks.designs import Design
from tests.support import calibrated
from wvplots_py.inference.differences import holm, t_test
from wvplots_py.inference.variance import Variance


def test_holm():
    found = holm([0.04, np.nan, 0.01, 0.03, 0.6])
    np.testing.assert_allclose(found, [0.09, np.nan, 0.04, 0.09, 0.6])
    np.testing.assert_allclose(holm([0.01, 0.3], n_tests=10), [0.1, 1])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_difference_counts_only_as_far_as_it_exceeds_its_bias(sign):
    found, margin = t_test(sign * 3, Variance(1), 0.95, "t", bias=sign * 2), stats.norm.ppf(0.975)
    least, most = sorted([sign * 1, sign * 3])
    assert (found.low, found.high) == pytest.approx((least - margin, most + margin))
    assert found.p == pytest.approx(2 * stats.norm.sf(1))
    assert t_test(sign * 1, Variance(1), 0.95, "t", bias=sign * 2).p == 1


def test_a_paired_difference_of_means_is_a_paired_t_test():
    d = calibrated(2000)
    (row,) = wv.compare_metrics(d, ["x", "x2"], "y", metrics="brier").itertuples()
    expected = stats.ttest_rel((d["y"] - d["x2"]) ** 2, (d["y"] - d["x"]) ** 2)
    assert (row.low, row.high) == pytest.approx(expected.confidence_interval(), rel=2e-3)


def test_two_rates_get_newcombes_interval():
    # Newcombe (1998), Statistics in Medicine 17, 873-890, table II: 56/70 less 48/80.
    frame = {"x": [1, 0, 1, 0, 0, 0], "y": [1, 1, 1, 1, 0, 0], "g": list("bbaaab")}
    options = {"by": "g", "counts": [56, 14, 48, 32, 5, 5], "threshold": 1}
    (row,) = wv.compare_metrics(frame, "x", "y", metrics="sensitivity", **options).itertuples()
    assert (row.difference, row.low, row.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


@pytest.mark.parametrize(
    "design", [Design(40, 200, 0.85), Design(300, 600, 0.8, hospitals=10)], ids=str
)
def test_equal_scores_and_segments_seldom_differ(design):
    found = coverage.measure_differences(design, 100, ["auc", "sensitivity", "brier", "ks"])
    assert np.mean(list(found.values())) <= 0.06
    assert max(found.values()) <= 0.12
