from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvplots_py.counts.pairs import count_pairs, map_blocks, one_against_rest
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import tally_of

SCORES = st.lists(st.integers(-8, 8), min_size=2, max_size=30).map(np.array)


@given(SCORES, SCORES, st.integers(1, 40))
def test_blocks_of_any_size_place_each_value_among_the_other_class(own, other, size):
    with mock.patch("wvplots_py.arrays.CHUNK", size):
        blocks = map_blocks(tally_of(own), tally_of(other), lambda block: block)
        pairs = count_pairs(tally_of(own), tally_of(other), variance=True)
    values, left, right = np.hstack([[one.values, one.left, one.right] for one in blocks])
    assert values.tolist() == sorted(set(own))
    assert left.tolist() == [(other < value).sum() for value in values]
    assert right.tolist() == [(other <= value).sum() for value in values]
    wins = (np.sign(own[:, None] - other) + 1) / 2
    assert pairs.share_won == pytest.approx(wins.mean())
    assert pairs.own_term == pytest.approx(wins.mean(axis=1).var(ddof=1) / len(own))
    assert pairs.other_term == pytest.approx(wins.mean(axis=0).var(ddof=1) / len(other))


@pytest.mark.parametrize("weight", [None, 0.1])
def test_separated_classes_have_exact_aucs_against_the_rest(weight):
    codes = np.repeat(np.int8([0, 1, 2]), [24, 40, 36])
    tallies = tally_groups(np.arange(100.0), codes, 3, weights=weight and np.full(100, weight))
    assert one_against_rest(tallies) == [0, pytest.approx(0.4), 1]
