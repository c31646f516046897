"""A sweep's curves as tables, thinned for drawing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, is_boundless, ratio
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint, select
from wvplots_py.counts.points import labelled, none_called, points_at, strictest_first
from wvplots_py.geometry import thinning
from wvplots_py.geometry.spans import Span
from wvplots_py.metrics import registry
from wvplots_py.metrics.needs import require_needs
from wvplots_py.metrics.ranking.roc import tpr_at
from wvplots_py.sweep.sweep import Sweep

#: Shares whose denominator is small at one end of the sweep, as that of a ratio may be.
_SWINGING = "precision", "npv"
_FPR, _TPR = "false_positive_rate", "true_positive_rate"
#: Below this false positive rate, a log axis stretches the curve.
_SMALL_RATE = 0.05


def outline(sweep: Sweep, *, fine_ends: bool = False, cdf: bool = False) -> OperatingPoint:
    """The points at just enough thresholds to draw any metric to within half a pixel."""
    marks = thinning.landmarks([sweep.positive, sweep.negative], fine_ends=fine_ends)
    return select(points_at(sweep, marks, cdf=cdf), strictest_first(sweep))


def _outline_for(sweep: Sweep, metrics: Sequence[str]) -> OperatingPoint:
    """The `outline` with as much detail as these metrics need."""
    swings = any(name in _SWINGING or registry.metric(name).unit != "share" for name in metrics)
    return outline(sweep, fine_ends=swings, cdf="cdf" in metrics)


def values_at(sweep: Sweep, points: OperatingPoint, name: str) -> Any:
    """A metric that needs a threshold, at one point or at many."""
    metric = require_needs(sweep, registry.metric(name))
    assert metric.along is not None
    return metric.along(sweep, points)


def pair_curve(
    sweep: Sweep, x: str, y: str, most: int | None = None, *, steps: bool = False
) -> pd.DataFrame:
    """One metric against another in threshold order, from `none_called` if both are defined there.

    The points are thinned for joining by straight lines, or else by `steps`.
    """
    points = _outline_for(sweep, [x, y])
    thin = thinning.thin_steps if steps else thinning.thin_line
    keep = thin(values_at(sweep, points, x), values_at(sweep, points, y))
    return _curve_table(sweep, select(points, keep), x, y, most)


def roc_curve(sweep: Sweep) -> pd.DataFrame:
    """The ROC curve's `pair_curve`, with the detail at small rates that a log axis needs."""
    points = outline(sweep)
    x, y = points.false_positive_rate, points.true_positive_rate
    small = x[: x.searchsorted(_SMALL_RATE)]
    stretched = np.log(small + 0.1 / (len(sweep.negative) or 1))
    keep = np.union1d(thinning.thin_line(x, y), thinning.thin_line(stretched, y[: len(small)]))
    return _curve_table(sweep, select(points, keep.astype(int)), _FPR, _TPR)


def sampled_roc_curve(sweep: Sweep) -> pd.DataFrame:
    """A quicker `roc_curve`, for a mean of many: a long one has only its rates, at fixed places."""
    if len(sweep.positive) + len(sweep.negative) <= thinning.KEEP_ALL:
        return roc_curve(sweep)
    fpr = np.union1d(np.linspace(0, 1, 501), np.geomspace(1 / len(sweep.negative), 0.1, 200))
    return pd.DataFrame({_FPR: np.append(0, fpr), _TPR: np.append(0, tpr_at(sweep, fpr))})


def _curve_table(
    sweep: Sweep, points: OperatingPoint, x: str, y: str, most: int | None = None
) -> pd.DataFrame:
    """A table of at `most` so many points, from `none_called` if x and y are defined there."""
    start = none_called(sweep)
    has_start = bool(np.isfinite([values_at(sweep, start, name) for name in (x, y)]).all())
    points = select(points, thinning.evenly(len(points.tp), most and most - has_start))
    columns = {"threshold": points.threshold}
    columns |= {name: values_at(sweep, points, name) for name in (*COUNTS, x, y)}
    if has_start:
        first = {name: values_at(sweep, start, name) for name in (*COUNTS, x, y)}
        first["threshold"] = -1 if sweep.names.grades else start.threshold  # -1 is no grade's code
        columns = {name: np.append(first[name], own) for name, own in columns.items()}
    return pd.DataFrame(columns | {"threshold": labelled(sweep, columns["threshold"])})


def class_cdfs(sweep: Sweep) -> pd.DataFrame:
    """The share of each class that scores at most x, at rising finite x."""
    x = outline(sweep).threshold[strictest_first(sweep)]
    x = x[~is_boundless(x)]
    tallies = {"negative": sweep.negative, "positive": sweep.positive}
    return pd.DataFrame(
        {"x": x} | {role: ratio(t.below(x, "right"), t.total) for role, t in tallies.items()}
    )


def threshold_points(
    sweep: Sweep,
    metrics: Sequence[str],
    most: int | None = None,
    span: Span = (-np.inf, np.inf),
) -> OperatingPoint:
    """The metrics at rising finite thresholds within `span`."""
    points = select(_outline_for(sweep, metrics), strictest_first(sweep))
    cuts = points.threshold
    points = select(points, ~is_boundless(cuts) & (cuts >= span[0]) & (cuts <= span[1]))
    keep = thinning.thin_steps(*(values_at(sweep, points, metric) for metric in metrics))
    return select(points, keep[thinning.evenly(len(keep), most)])


def threshold_steps(sweep: Sweep, points: OperatingPoint, name: str, across: Array) -> pd.DataFrame:
    """The ``x`` and ``y`` of a metric at some `threshold_points`, and at the ends of `across`.

    Most metrics are level between scores. One that takes the threshold for a probability is not,
    so it also gets a step at each of the thresholds `across` the axis.
    """
    y = values_at(sweep, points, name)
    keep = thinning.thin_steps(y)
    x = points.threshold[keep].astype(float)
    if "probabilities" not in registry.metric(name).needs:
        across = np.array([x.min(initial=across[0]), x.max(initial=across[-1])])
    x, y = np.r_[x, across], np.r_[y[keep], values_at(sweep, points_at(sweep, across), name)]
    order = x.argsort(kind="stable")
    return pd.DataFrame({"x": x[order], "y": np.where(np.isfinite(y), y, np.nan)[order]})
