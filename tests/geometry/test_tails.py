"""What is left off a score's axis, and how that is counted."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.scales import LINEAR
from wvplots_py.geometry.spans import drawable, extent
from wvplots_py.geometry.tails import left_off, shown_span, without_special_codes


def test_a_tail_is_cut_only_when_it_would_crowd_the_rest():
    rng = np.random.default_rng(0)
    plain = rng.normal(size=200_000)
    assert shown_span([tally_of(plain)], LINEAR) == (plain.min(), plain.max())
    heavy = rng.standard_t(4, 100_000)
    low, high = shown_span([tally_of(heavy)], LINEAR)
    assert stats.iqr(heavy) / (high - low) > 0.09
    assert 0 < np.mean((heavy < low) | (heavy > high)) <= 0.01


def test_a_rare_class_in_the_tail_of_a_common_one_is_not_cut():
    rng = np.random.default_rng(0)
    rare = rng.normal(30, 3, 50)
    assert shown_span([tally_of(rng.normal(size=50_000)), tally_of(rare)], LINEAR)[1] == rare.max()


@pytest.mark.parametrize(
    ("coded", "is_left_off"), [((5, 0), False), ((40, 49), True), ((0, 51), False)]
)
def test_a_far_value_is_a_code_if_repeated_by_a_minority_of_each_class(coded, is_left_off):
    rng = np.random.default_rng(0)
    tallies = [tally_of(np.r_[rng.normal(600, 50, 100 - n), [-999] * n]) for n in coded]
    assert (extent(without_special_codes(tallies))[0] > 0) == is_left_off


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_the_largest_floats_are_as_undrawable_as_infinity(kind):
    ends = np.nan_to_num(np.array([-np.inf, np.inf], kind))
    for dtype in (kind, np.float64):
        (kept,) = drawable([tally_of(np.r_[ends, np.inf, 1, 2].astype(dtype)), tally_of(ends)])
        assert kept.values.tolist() == [1, 2]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(-3000, 3000), min_size=1), st.integers(-200, 0), st.integers(1, 200))
def test_the_rows_left_off_are_those_beyond_the_round_scores(tenths, low, high):
    values = np.array(tenths) / 10
    (below, first), (above, last) = left_off([tally_of(values)], LINEAR, (low, high))
    assert below == np.sum(values < low) == np.sum(values < first)
    assert above == np.sum(values > high) == np.sum(values > last)
    assert max(abs(first - low), abs(last - high)) <= 0.021 * (high - low)
