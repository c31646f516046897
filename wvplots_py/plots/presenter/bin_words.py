"""The words of plots that show the mean outcome in bins or bands of a score."""

import pandas as pd

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.methods import describe


def mean_outcome(result: Result) -> str:
    """The name of an axis of mean amounts, with the exposure that they are weighted by."""
    names = result.names
    return f"Mean {names.truth}" + (f", weighted by {names.weights}" if names.weights else "")


def of_intervals(table: pd.DataFrame, each: str, level: str) -> list[str]:
    """The sentences on the intervals of a `table` of bins, which has their method in ``attrs``."""
    method = table.attrs["method"]
    return [f"The {level} interval of each {each} uses {describe(method)}."] if method else []
