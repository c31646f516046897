"""Where periods are absent, and the running mean over those that are not."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wvplots_py.geometry.trend import gaps_in, mean_over_periods, steps_of

PLACES = st.sets(st.integers(2, 40), min_size=1).map(lambda more: np.array(sorted({0, 1, *more})))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(PLACES, st.sampled_from(["MS", "ME", "QS", "YE"]))
def test_calendar_periods_are_counted_however_many_are_absent(places, step):
    steps = steps_of(pd.date_range("2011-01-01", periods=41, freq=step).to_numpy()[places])
    assert steps.tolist() == places.tolist()
    assert gaps_in(steps).tolist() == [
        i for i, at in enumerate(places) if i and at - 1 not in places
    ]


@pytest.mark.parametrize("step", ["B", "D", "W", "4W", "h"])
def test_a_regular_series_has_no_gap(step):
    assert not len(gaps_in(steps_of(pd.date_range("2024-01-03", periods=30, freq=step).to_numpy())))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(PLACES)
def test_the_running_mean_takes_nothing_from_beyond_its_window(places):
    values, sizes = np.sin(places), 1.0 + places % 4
    for place, found in zip(places, mean_over_periods(places, values, sizes, 5), strict=True):
        near = np.abs(places - place) <= 2
        is_inside = 2 <= place <= places[-1] - 2
        expected = np.average(values[near], weights=sizes[near]) if is_inside else np.nan
        assert found == pytest.approx(expected, nan_ok=True)
