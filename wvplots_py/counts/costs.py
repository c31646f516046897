"""What the errors at a threshold cost."""

from dataclasses import replace
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.points import points_at
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.counts.tally import Tally


def prices(sample: Sample) -> tuple[Any, Any]:
    """The cost of an error on a positive and on a negative: a number, or one for each entry."""
    assert sample.costs is not None
    positive, negative = (
        tally.costs if isinstance(cost, str) else cost
        for tally, cost in zip(sample.tallies, (sample.costs.fn, sample.costs.fp), strict=True)
    )
    return positive, negative


def priced(sample: Sample, points: OperatingPoint) -> OperatingPoint:
    """`points` with each count in money: what those cases cost if they are called wrongly."""
    positive, negative = prices(sample)
    if np.ndim(positive) or np.ndim(negative):
        return points_at(_in_money(sample), sample.names.values_of(points), cdf=False)
    tp, fp, tn, fn = points.tp, points.fp, points.tn, points.fn
    return replace(points, tp=tp * positive, fn=fn * positive, fp=fp * negative, tn=tn * negative)


@cached
def _in_money(sample: Sample) -> Sample:
    positive, negative = (
        Tally(tally.values, tally.cases, np.multiply(tally.masses(), price, dtype=float).cumsum())
        for tally, price in zip(sample.tallies, prices(sample), strict=True)
    )
    return Sample(positive, negative, sample.direction)


@cached
def typical_errors(sample: Sample) -> Array:
    """For each class, the cost of the case that an average unit of its cost belongs to.

    The variance of any part of a class's cost is about that part times this.
    """
    found = []
    for tally, price in zip(sample.tallies, prices(sample), strict=True):
        if not np.ndim(price):
            found.append(price * tally.total / (tally.effective_size or 1))
        elif total := dot(price, tally.masses()):
            found.append(dot(price**2, tally.squared_shares()) * tally.total / total * tally.total)
        else:
            found.append(0.0)
    return np.array(found)
