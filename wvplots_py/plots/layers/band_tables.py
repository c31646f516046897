"""The table of a score's bands, with the same columns for two classes and for amounts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.probabilities import holds_probabilities, risk
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.metrics.bands import few_scores
from wvplots_py.plots.layers.band_names import band_names

_MOST_BANDS = 100
#: By default each value is a band if there are at most so many, with so many rows each on average.
#: Both are our own tuning.
_FEW_VALUES, _ROWS_EACH = 20, 5

#: A number of bands, or their edges.
Asked = int | list[Any]


def checked_bands(bands: Any) -> Asked | None:
    """The option ``bands=``."""
    if isinstance(bands, Iterable) and not isinstance(bands, str):
        edges = list(bands)
        if not 1 <= len(edges) <= _MOST_BANDS + 1:
            raise ValueError(f"bands takes 1 to {_MOST_BANDS + 1} edges; got {len(edges):,}.")
        return edges
    return None if bands is None else options.whole("bands", bands, 1, _MOST_BANDS)


def of_all_rows(whole: Result, asked: Asked | None) -> pd.DataFrame:
    """The bands of all of a score's rows, with their labels."""
    asked, names = _usual(whole) if asked is None else asked, whole.names
    edges = asked if isinstance(asked, list) else None
    for edge in edges or ():
        try:
            names.value(edge)
        except (TypeError, ValueError):
            kind = f"the grades {listing(names.grades)}" if names.grades else "numbers"
            raise ValueError(
                f"The edges in bands must be {kind}, as {names.score!r} holds; got {edge!r}."
            ) from None
    table = _cut(whole, whole, asked)
    if whole.kind == "binary" and whole.sweep.segments:
        # Cut as the segments will be, since an engine's buckets can move an edge.
        table = _cut(whole, whole, table["threshold"].tolist())
    return table.assign(label=band_names(whole.sample, table, edges))


def of_segment(result: Result, whole: Result, bands: pd.DataFrame) -> pd.DataFrame:
    """A segment's numbers in those of the `bands` of all rows in which it has any."""
    table = _cut(result, whole, bands["threshold"].tolist())
    cuts, own = (np.array([*map(whole.names.value, t["threshold"])]) for t in (bands, table))
    comes_before = np.greater if whole.direction == "higher" else np.less
    place = comes_before(cuts, own[:, None]).sum(axis=1)
    return table.assign(band=place + 1, label=bands["label"].to_numpy()[place])


def _usual(whole: Result) -> Asked:
    """Deciles, or a band for each grade or for each of a few values."""
    if 0 < len(whole.names.grades) <= _MOST_BANDS:
        return list(whole.names.grades)
    most = min(_FEW_VALUES, whole.n // _ROWS_EACH)
    if whole.kind == "binary":
        are_few = few_scores(whole.sweep, most) is not None
    else:  # the first rows usually show that there are many
        are_few = all(len(pd.unique(whole.sample.score[:n])) <= most for n in (1000, None))
    return max(most, 10) if are_few else 10


def _cut(result: Result, whole: Result, asked: Asked) -> pd.DataFrame:
    if result.kind == "binary":
        table = result.sweep.deciles(asked)
        is_chance = holds_probabilities(whole.sweep)
        return table.assign(
            predicted=risk(whole.sweep, table["mean_score"]) if is_chance else np.nan
        )
    table = result.sample.bands(asked)
    table.insert(1, "threshold", table["score_min" if whole.direction == "higher" else "score_max"])
    return table.rename(columns={"observed": "rate", "low": "rate_low", "high": "rate_high"})
