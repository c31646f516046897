"""Putting together `Plot.data`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd


def stacked(column: str, tables: Mapping[Any, pd.DataFrame]) -> pd.DataFrame:
    """Tables one under another, with a first column that says which each row came from."""
    table = pd.concat(tables.values(), ignore_index=True)
    keys = pd.Index(list(tables), tupleize_cols=False)
    codes = np.arange(len(keys), dtype=np.int16).repeat([len(part) for part in tables.values()])
    table.insert(0, column, pd.Categorical.from_codes(codes, keys))
    return table
