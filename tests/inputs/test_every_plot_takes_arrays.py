"""On every plot, arrays and MultiIndex names give what plain names give."""

import inspect

import pandas as pd
import pytest

import wvplots_py as wv
from tests.every_plot import PLOTS, call
from tests.support import calibrated

# A training history's parameters describe a table, and take names only.
TAKE_COLUMNS = [plot for plot in PLOTS if "epoch_name" not in inspect.signature(plot).parameters]


def numbers(plot):
    return plot.data.select_dtypes("number").to_numpy(float)


@pytest.mark.parametrize("plot", TAKE_COLUMNS)
def test_arrays_and_multiindex_names(plot):
    d = calibrated(150)
    expected = pytest.approx(numbers(call(plot, d)), nan_ok=True)

    arrays = {name: d[name].to_numpy() for name in d}
    assert numbers(call(plot, d[[]], arrays)) == expected

    nested = {name: ("test", name) for name in d}
    assert numbers(call(plot, pd.concat({"test": d}, axis=1), nested)) == expected


def test_no_frame_is_needed():
    for function in {*TAKE_COLUMNS, wv.threshold_sweep}:
        parameters = inspect.signature(function).parameters.values()
        assert all(one.default is not one.empty for one in parameters), function


@pytest.mark.parametrize("role", ["by", "folds", "weights", "counts", "cluster"])
def test_shared_options_as_arrays(role):
    d = calibrated(150).assign(id=lambda d: d.index // 5)
    name = {"weights": "w", "counts": "k", "cluster": "id"}.get(role, "g")
    by_name = wv.metrics_table(d, ["x", "x2"], "y", **{role: name})
    by_value = wv.metrics_table(
        xvar={"x": d["x"], "x2": d["x2"].tolist()}, truth_var=d["y"], **{role: d[name].to_numpy()}
    )
    pd.testing.assert_frame_equal(by_value, by_name)
