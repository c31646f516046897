"""The words of plots that show the mean outcome in bins or bands of a score."""

import pandas as pd

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.intervals import Estimate
from wvplots_py.plots.presenter.numbers import Number


def mean_outcome(result: Result) -> str:
    """The name of an axis of mean amounts, with the exposure that they are weighted by."""
    names = result.names
    return f"Mean {names.truth}" + (f", weighted by {names.weights}" if names.weights else "")


def intervals_of(table: pd.DataFrame, name: str) -> Number:
    """What stands in `Plot.methods` for a `table` of bins, whose ``attrs`` name their method."""
    return Number(name, Estimate(float("nan"), method=table.attrs["method"]))
