"""Smooth curves of y on x that use every row, and stay quick on millions of them.

scikit-misc wraps R's loess, but its time grows with the rows at every fitted point and its standard
errors need n-by-n memory. Here the rows are first merged into narrow bins.
"""

from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import CHUNK, Array, chunks, run_edges
from wvplots_py.counts.sorting import sort_rows
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.intervals import quantile
from wvplots_py.inference.regression import logistic

#: More rows than this are merged into bins: our own tuning.
_EXACT_UP_TO = 4000


class BinMeans(NamedTuple):
    """Groups of neighbouring rows, in order of x."""

    x: Array
    y: Array
    size: Array
    within: float = 0.0  #: the sum of squares of y about each bin's mean


class Smooth(NamedTuple):
    """A fitted curve, with the limits of its band if one was asked for."""

    x: Array
    y: Array
    low: Array | None = None
    high: Array | None = None


def bin_means(x: Array, y: Array, most: int = _EXACT_UP_TO) -> BinMeans:
    """At most `most` bins, each narrow both in x and in rank; equal x always share a bin."""
    order = np.arange(len(x))
    x, y = sort_rows(x, order), y.take(order)
    if len(x) <= most:
        starts = run_edges(x)[:-1]
    else:
        marks = np.append(np.linspace(x[0], x[-1], most // 2), x[:: len(x) * 2 // most + 1])
        starts = np.unique(x.searchsorted(marks))
    size = np.diff(starts, append=len(x))
    means = np.add.reduceat(y, starts) / size
    centres = x[starts] + np.add.reduceat(x - x[starts].repeat(size), starts) / size
    return BinMeans(centres, means, size, float(np.sum((y - means.repeat(size)) ** 2)))


def loess(bins: BinMeans, at: Array, *, band: bool = False, span: float = 0.75) -> Smooth:
    """Local quadratic regression with tricube weights on the nearest `span` of the rows, as in R.

    `band` adds a pointwise 95% interval.
    """
    rows = int(bins.size.sum())
    neighbours, pieces = max(int(span * rows), 1), chunks(len(at), CHUNK // len(bins.x) + 1)
    influence = np.concatenate([_influence(bins, at[piece], neighbours) for piece in pieces])
    fitted = influence @ bins.y
    if not band:
        return Smooth(at, fitted)
    from scipy.special import stdtrit

    # With L the smoother matrix, the residuals have n - 2 tr(L) + tr(L L') degrees of freedom.
    per_row = influence / bins.size
    leverage = np.array([np.interp(x, bins.x, row) for x, row in zip(at, per_row, strict=True)])
    variance = (influence * per_row).sum(axis=1)
    df = max(rows - bins.size @ np.interp(bins.x, at, 2 * leverage - variance), 1)
    residual = bins.within + bins.size @ (bins.y - np.interp(bins.x, at, fitted)) ** 2
    margin = stdtrit(df, 0.975) * np.sqrt(residual / df * variance)
    return Smooth(at, fitted, fitted - margin, fitted + margin)


def _influence(bins: BinMeans, at: Array, neighbours: int) -> Array:
    """For each point, the weight of each bin's mean in the fit to its nearest `neighbours`."""
    # The nearest rows are a run of bins: of all runs with enough rows, the one that reaches least.
    running, offset = bins.size.cumsum(), bins.x - at[:, None]
    last = running.searchsorted(running - bins.size + neighbours)
    last = last[last < len(running)]
    radius = np.maximum(-offset[:, : len(last)], offset[:, last]).min(axis=1, keepdims=True)
    scaled = offset.clip(-radius, radius) / np.where(radius > 0, radius, 1)
    closeness = (1 - np.abs(scaled * scaled * scaled)) * (radius > 0)
    # Where the nearest rows all lie at one distance, none would count, so their mean is taken.
    is_fitted = closeness.any(axis=1, keepdims=True)
    tricube = closeness * closeness * closeness
    weight = bins.size * np.where(is_fitted, tricube, np.abs(offset) <= radius)
    # A fit has no more terms than bins.
    terms = np.count_nonzero(closeness, axis=1, keepdims=True)
    design = np.stack([np.ones_like(scaled), scaled * (terms > 1), scaled**2 * (terms > 2)], axis=1)
    weighted = design * weight[:, None]
    return (np.linalg.pinv(weighted @ design.mT, hermitian=True)[:, :1] @ weighted)[:, 0]


def smoothing_spline(x: Array, y: Array, at: Array) -> Smooth:
    """A cubic smoothing spline whose stiffness is chosen by generalised cross-validation."""
    from scipy.interpolate import make_smoothing_spline

    bins = bin_means(x, y, 60)
    # scipy searches a fixed range of penalties, which suits x and weights of about this size.
    origin, unit = bins.x[0], np.ptp(bins.x) / 10 or 1
    knots = np.round((bins.x - origin) / unit * 200)  # knots too close together break the solver
    starts = run_edges(knots)[:-1]
    if len(starts) < 5:  # too few for a spline
        return loess(bins, at)
    size = np.add.reduceat(bins.size, starts)
    centres, means = (np.add.reduceat(v * bins.size, starts) / size for v in (bins.x, bins.y))
    curve = make_smoothing_spline((centres - origin) / unit, means, size / size.mean())
    return Smooth(at, curve((at - origin) / unit))


def logistic_curve(ones: Tally, zeros: Tally, *, band: bool) -> tuple[Smooth, float, float]:
    """The logistic regression of class on value, as a curve, an intercept and a slope.

    The curve is empty where no fit exists. `band` adds a pointwise 95% interval.
    """
    from scipy.special import expit

    # The middle 90% of the narrower class makes 2,000 cells: our own tuning.
    width = min(np.ptp(tally.quantile([0.05, 0.95])) for tally in (ones, zeros)) / 2000

    def condensed(tally: Tally) -> tuple[Array, Array]:
        """Each distinct value, or the mean of each narrow cell, with its number of rows."""
        if len(tally) <= _EXACT_UP_TO or not width:
            edges = run_edges(tally.values)
            return tally.values[edges[:-1]], np.diff(edges)
        return tally.condense(lambda values: np.floor(values / width))

    (high, high_mass), (low, low_mass) = condensed(ones), condensed(zeros)
    x, mass = np.append(high, low), np.append(high_mass, low_mass)
    intercept, slope = logistic(x, np.repeat([1, 0], [len(high), len(low)]), mass)
    if np.isnan(slope):
        return Smooth(np.empty(0), np.empty(0)), intercept, slope
    ends = min(ones.values[0], zeros.values[0]), max(ones.values[-1], zeros.values[-1])
    # Even points could step over a sharp bend, so more are put where the log-odds are near 0.
    bend = (np.linspace(-8, 8, 321) - intercept) / (slope or 1)
    at = np.union1d(np.linspace(*ends, 400), bend.clip(*ends))
    eta = intercept + slope * at
    if not band:
        return Smooth(at, expit(eta)), intercept, slope
    p = expit(intercept + slope * x)
    information = mass * p * (1 - p)
    centre = np.average(x, weights=information)
    variance = 1 / information.sum() + (at - centre) ** 2 / (information @ (x - centre) ** 2)
    margin = quantile(0.95) * np.sqrt(variance)
    return Smooth(at, expit(eta), expit(eta - margin), expit(eta + margin)), intercept, slope


def running_mean(x: Array, y: Array, k: int, align: str) -> tuple[Array, Array]:
    """The x and the mean y of each `k` consecutive rows in x order. Equal x keep their order."""
    order = np.arange(len(x))
    x, centre = sort_rows(x, order), y.mean()
    sums = np.append(0, (y.take(order) - centre).cumsum())
    means = (sums[k:] - sums[:-k]) / k + centre
    first = {"right": 0, "center": (k - 1) // 2, "left": k - 1}[align]
    return x[first : first + len(means)], means
