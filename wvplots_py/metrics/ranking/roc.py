"""The ROC curve: partial areas, the convex hull and a confidence band."""

from typing import Any

import numpy as np

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts.points import points_at, require_sample
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters, size_of_mean, usable_folds
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import quantile
from wvplots_py.inference.variance import design_effect, variance
from wvplots_py.inputs import options

Range = tuple[float, float] | None
#: The rates at which the effect of weights and clusters is measured. Each costs two passes.
#: They are our own tuning.
_MEASURED_RATES = np.array([0.005, 0.04, 0.2, 0.5, 0.8, 0.96, 0.995])
#: Where fewer false positives are expected, a sample often has none, and so sets no lower limit.
#: It is the rule of three: Hanley and Lippman-Hand (1983), JAMA 249, 1743-1745.
_FEWEST_EXPECTED = 3


def partial_range(fpr: Range, tpr: Range) -> tuple[float, float]:
    """The one range that was given."""
    if (fpr is None) == (tpr is None):
        raise ValueError("Give one range, either fpr=(low, high) or tpr=(low, high).")
    name, given = ("fpr", fpr) if tpr is None else ("tpr", tpr)
    low, high = options.span(f"The range of {name}", given)
    if low < 0 or high > 1:
        raise ValueError(f"The range must be (low, high) within 0 and 1; got {given!r}.")
    return low, high


def partial_area(x: Array, y: Array, fpr: Range, tpr: Range) -> float:
    """The area over one range, from the curve's vertices."""
    if fpr is None:
        x, y = y, 1 - x
    x, y = section(x, y, *partial_range(fpr, tpr))
    return dot(np.diff(x), y[1:] + y[:-1]) / 2


def standardized(area: float, fpr: Range, tpr: Range) -> float:
    """A partial area rescaled so that chance is 1/2 and perfection 1.

    McClish (1989), Medical Decision Making 9, 190-195.
    """
    low, high = partial_range(fpr, tpr)
    chance = (high**2 - low**2) / 2
    if fpr is None:
        chance = high - low - chance
    return (1 + (area - chance) / (high - low - chance)) / 2


def section(x: Array, y: Array, low: float, high: float) -> tuple[Array, Array]:
    """The part of a polyline with rising `x` that lies between two values of x."""
    start, stop = x.searchsorted(low, "right"), x.searchsorted(high)
    first = np.interp(low, x[start - 1 : start + 1], y[start - 1 : start + 1])
    last = np.interp(high, x[stop - 1 : stop + 1], y[stop - 1 : stop + 1])
    return np.r_[low, x[start:stop], high], np.r_[first, y[start:stop], last]


def convex_hull(x: Array, y: Array) -> tuple[Array, Array]:
    """The corners of the curve's upper hull, found by making its slopes fall monotonically."""
    from scipy.optimize import isotonic_regression

    moved = np.append(True, np.diff(x + y) > 0)
    x, y = x[moved], y[moved]
    length = np.diff(x + y)
    corners = isotonic_regression(np.diff(y) / length, weights=length, increasing=False).blocks
    x, y = x[corners], y[corners]
    heading = np.arctan2(np.diff(y), np.diff(x))
    bent = np.r_[True, np.diff(heading) < -1e-9, True]  # rounding can leave a straight "corner"
    return x[bent], y[bent]


def tpr_at(sample: Sample, fpr: Array) -> Array:
    """The curve's height at each false positive rate: its top, where it rises straight up."""
    negative = sample.negative
    passed = fpr * negative.total * (1 + 1e-12)
    mass = negative.total - passed if sample.direction == "higher" else passed
    cuts = negative.values[negative.index_at(mass.clip(0))]
    before, at = (points_at(sample, cuts, cdf=False, inclusive=flag) for flag in (False, True))
    along = np.nan_to_num(ratio(fpr * negative.total - before.fp, at.fp - before.fp)).clip(0, 1)
    tpr = before.sensitivity + along * (at.sensitivity - before.sensitivity)
    return np.where(fpr < 1, tpr, 1)


def confidence_band(sample: Sample, fpr: Any) -> tuple[Array, Array, Array]:
    """The true positive rate at each false positive rate, and its pointwise limits.

    Each rate has a binomial margin. The curve turns the horizontal one into a vertical one, and
    the two add in quadrature. With folds it is the band of their mean curve.
    """
    require_sample(sample, "A confidence band")
    sample, fpr = as_sampled(sample), np.asarray(fpr, np.float64)
    folds = usable_folds(sample) or [sample]
    z = quantile(sample.level)

    def height(rates: Array) -> Array:
        return np.mean([tpr_at(fold, rates) for fold in folds], axis=0)

    # The mean of unequal folds is worth fewer cases than they hold.
    counts = [[fold.n_positive, fold.n_negative] for fold in folds]
    worth = size_of_mean(counts) / [sample.n_positive, sample.n_negative]
    tpr = height(fpr)
    positives = worth[0] * _effective_sizes(sample, sample.positive, tpr)
    negatives = worth[1] * _effective_sizes(sample, sample.negative, fpr)
    if np.isnan([positives, negatives]).any():
        return tpr, tpr * np.nan, tpr * np.nan
    # Agresti and Coull's interval, since Wilson's covers too rarely when one positive is missed.
    centre = (tpr * positives + z**2 / 2) / (positives + z**2)
    own = z * np.sqrt(centre * (1 - centre) / (positives + z**2))
    # The threshold that truly has this false positive rate passes a binomial number of negatives.
    # Each fold's curve is also ahead by up to one negative, however many folds are averaged.
    margin = z * np.sqrt(fpr * (1 - fpr) / negatives)
    step = len(folds) / negatives
    left, right = fpr - margin - step / 2, fpr + margin + 1 / negatives
    low = tpr - np.hypot(tpr - centre + own, tpr - height(left.clip(0)))
    high = tpr + np.hypot(centre + own - tpr, height(right.clip(max=1)) - tpr)
    low[fpr < _FEWEST_EXPECTED * step] = 0
    return tpr, low.clip(0, 1), high.clip(0, 1)


def _effective_sizes(sample: Sample, tally: Tally, rates: Array) -> Array:
    """How many plain cases would give one class's rate its margin, at each of `rates`."""
    design, measured, sizes = sample.design, [], []
    if tally.has_unequal_weights or has_clusters(sample):
        cuts = tally.values[tally.index_at(_MEASURED_RATES * tally.total)]
        for edge in np.union1d(tally.rank(cuts), tally.rank(cuts, "right")):
            below = Influence(tally, np.array([0, edge, len(tally)]), np.array([1.0, 0]))
            share, margin = below.mean.item(), variance(design, [below.centred()]).margin(0.95)
            if 0 < share < 1 and margin > 0:
                measured.append(share)
                sizes.append(share * (1 - share) * (quantile(0.95) / margin) ** 2)
    if not measured:
        return np.full(len(rates), tally.effective_size / design_effect(design, tally))
    return np.interp(1 - rates if sample.direction == "higher" else rates, measured, sizes)
