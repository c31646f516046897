"""The observed and the predicted mean in each bin of a score or of a feature."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.amounts import AmountSample
from wvplots_py.counts.sample import Sample
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.metrics.bands import MAX_BANDS, equal_cuts
from wvplots_py.metrics.metric import Statistic, wilson
from wvplots_py.metrics.skewed import mean_of_rows, skewed

#: Up to this many edges, comparing every row with each is quicker than a binary search.
_FEW_EDGES = 32
#: The fewest amounts, zeros aside, for the interval of their mean, and for that of a statistic
#: that depends on their spread. Both are our own tuning.
_FEWEST_AMOUNTS, MANY_AMOUNTS = 3, 30


def has_many_amounts(sample: AmountSample) -> bool:
    """Whether there are enough amounts to show how they spread."""
    return sample.n_amounts >= MANY_AMOUNTS * sample.rows.repeats


def interval_of_mean(found: Statistic, level: float) -> Estimate:
    """The interval of a mean amount, or of a multiple of it, which a few amounts cannot give."""
    sample: AmountSample = found.subject
    if sample.n_amounts < _FEWEST_AMOUNTS * found.design.repeats:
        return Estimate(found.value)
    value, low, high, method = skewed(found, level)
    return Estimate(value, max(low, 0) if sample.outcome.min() >= 0 else low, high, method)


_MEAN = replace(mean_of_rows("mean", "mean", attrgetter("outcome")), interval=interval_of_mean)
_RATE = replace(_MEAN, variance=None, interval=wilson, bounds=(0, 1))


def observed(sample: AmountSample, *, is_rate: bool = False) -> Estimate:
    """The mean outcome with its interval. It `is_rate` if the outcome is a class, as 0 or 1."""
    design = sample.design._replace(exposure=not is_rate)
    return Statistic(_RATE if is_rate else _MEAN, sample, design).estimate(sample.level)


def sorted_values(sample: AmountSample, values: Array) -> Tally:
    """A value for each of the sample's rows, sorted with their weights. NaN is left out."""
    sides = -np.isnan(values).view(np.int8)
    return tally_groups(values, sides, 1, weights=sample.weights, counts=sample.counts)[0]


def equal_edges(values: Tally, count: int, *, from_top: bool) -> Array:
    """The rising edges between at most `count` bins of equal mass, as two-class bands have them."""
    alone = Sample(values, Tally(values.values[:0], 0))
    return np.sort(equal_cuts(alone, count, from_top=from_top)[:-1])


def bin_codes(values: Array, edges: Array, *, from_top: bool) -> Array:
    """Each value's bin, from 0 for the lowest. A value on an edge goes up only `from_top`."""
    if len(edges) > _FEW_EDGES:
        return edges.searchsorted(values, "right" if from_top else "left").astype(np.int16)
    codes = np.zeros(len(values), np.int8)
    for edge in edges:
        codes += (values >= edge if from_top else values > edge).view(np.int8)
    return codes


def bands(sample: AmountSample, bins: int | Iterable[float]) -> pd.DataFrame:
    """The table of `AmountSweep.bands`."""
    higher, names = sample.direction == "higher", sample.names
    if isinstance(bins, Iterable) and not isinstance(bins, str):
        edges = np.unique([names.value(edge) for edge in bins])
        options.whole("The number of edges", len(edges), 1, MAX_BANDS)
        if sample.score.dtype.kind == "f":  # in float32, 0.7 is not below the edge 0.7
            edges = edges.astype(sample.score.dtype)
    else:
        count = options.whole("The number of bands", bins, 1, MAX_BANDS)
        edges = equal_edges(sorted_values(sample, sample.score), count, from_top=higher)
    codes = bin_codes(sample.score, edges, from_top=higher)
    parts = list(sample.split(codes, len(edges) + 1).values())[:: -1 if higher else 1]
    means, low, high, methods = map(np.array, zip(*map(observed, parts), strict=True))
    masses = np.array([part.total for part in parts])
    lowest, highest = np.array([(part.score.min(), part.score.max()) for part in parts]).T
    overall = sample.mean(sample.outcome) if sample.has_gains else np.nan
    table = pd.DataFrame(
        {
            "band": np.arange(len(parts)) + 1,
            "n": [part.n for part in parts],
            "weight": masses,
            "share": masses / masses.sum(),
            "score_min": list(map(names.label, lowest)),
            "score_max": list(map(names.label, highest)),
            "predicted": [p.mean(p.score) if sample.holds_predictions else np.nan for p in parts],
            "observed": means,
            "low": low,
            "high": high,
            "lift": means / overall,
            "fraction": masses.cumsum() / masses.sum(),
            "gain": (means * masses).cumsum() / (overall * masses.sum()),
        }
    )
    table.attrs["method"] = max(methods.tolist(), key=len)
    return table
