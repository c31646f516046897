"""What each band of a score is called."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import wvplots_py as wv
from wvplots_py.plots.layers.band_names import band_names


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.floats(allow_nan=False), min_size=2, max_size=30),
    st.sampled_from([(1, 0), (1e-300, 0), (1e-12, 1), (1e-3, 1e9)]),
    st.sampled_from(["higher", "lower"]),
)
def test_any_two_bands_have_different_labels(values, shift, direction):
    frame = {"x": np.array(values) * shift[0] + shift[1], "y": np.arange(len(values)) % 2}
    sweep = wv.threshold_sweep(frame, "x", "y", direction=direction)
    with np.errstate(over="ignore"):  # of the mean of huge scores
        names = band_names(sweep, sweep.deciles(), None)
    assert len(set(names)) == len(names)
