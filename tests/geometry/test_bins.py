"""Histogram edges and their counts."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry import bins
from wvplots_py.geometry.spans import extent


@given(
    st.lists(st.integers(-500, 500), min_size=1),
    st.integers(1, 50),
    st.sampled_from([None, 0.013, 0.25]),
)
def test_bins_hold_every_row_and_keep_within_bounds(values, count, width):
    tally = tally_of(np.abs(values) / 500)
    for bounds in (None, (0, 1)):
        edges = bins.bounded_edges(extent([tally]), count, width, bounds)
        assert bins.bin_masses(tally, edges).sum() == len(values)
        assert (np.diff(edges) > 0).all()
    assert 0 <= edges[0] < edges[-1] <= 1
