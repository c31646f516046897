"""Metrics against the threshold, which are level between one score and the next."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, is_boundless
from wvplots_py.counts.operating_point import OperatingPoint, select
from wvplots_py.counts.points import outline, points_at, strictest_first
from wvplots_py.geometry import thinning
from wvplots_py.geometry.density import Span
from wvplots_py.metrics.metric import Metric
from wvplots_py.sweep.sweep import Sweep

#: Shares whose denominator is small at one end of the sweep.
_SWINGING = "precision", "npv"


def values_at(sweep: Sweep, metric: Metric, points: OperatingPoint) -> Array:
    """A metric at each of the `points`."""
    assert metric.along is not None
    return np.asarray(metric.along(sweep, points))


def corners(
    sweep: Sweep, metrics: Sequence[Metric], span: Span, most: int | None
) -> OperatingPoint:
    """The rising scores within `span` at which any of the metrics visibly changes; or the `most`."""
    swings = any(metric.unit != "share" or metric.name in _SWINGING for metric in metrics)
    points = outline(sweep, fine_ends=swings, cdf=any(metric.name == "cdf" for metric in metrics))
    points = select(points, strictest_first(sweep))
    cuts = points.threshold
    points = select(points, ~is_boundless(cuts) & (cuts >= span[0]) & (cuts <= span[1]))
    keep = thinning.thin_steps(*(values_at(sweep, metric, points) for metric in metrics))
    return select(points, keep[thinning.evenly(len(keep), most)])


def steps(sweep: Sweep, metric: Metric, points: OperatingPoint, across: Array) -> pd.DataFrame:
    """The ``x`` and ``y`` of a metric at these `corners`, and at the ends of the scores `across`.

    A metric that takes the threshold for a probability also changes between the corners, so it
    gets a step at each of those scores.
    """
    y = values_at(sweep, metric, points)
    keep = thinning.thin_steps(y)
    x = points.threshold[keep].astype(float)
    if "probabilities" not in metric.needs:
        across = np.array([x.min(initial=across[0]), x.max(initial=across[-1])])
    x, y = np.r_[x, across], np.r_[y[keep], values_at(sweep, metric, points_at(sweep, across))]
    order = x.argsort(kind="stable")
    return pd.DataFrame({"x": x[order], "y": np.where(np.isfinite(y), y, np.nan)[order]})
