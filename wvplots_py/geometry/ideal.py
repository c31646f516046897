"""Smooth ROC curves from simple families, to set beside an observed one."""

from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.points import points_at
from wvplots_py.geometry.thinning import evenly
from wvplots_py.sweep.sweep import Sweep

#: A curve is fitted to at most this many of its points: our own tuning.
_FIT_POINTS = 20_000


class Ideal(NamedTuple):
    """A curve, at values of its parameter t from 0 to 1, and the shapes that were fitted."""

    fpr: Array
    tpr: Array
    parameters: dict[str, float]


def beta_shapes(mean: float, variance: float, what: str) -> tuple[float, float]:
    """The two shapes of the beta distribution with these moments, which are those of `what`."""
    if not 0 < variance < mean * (1 - mean) * (1 - 1e-12):
        raise ValueError(
            f"No beta distribution fits {what}: it has mean {mean:.4g} and variance "
            f"{variance:.4g}, but the variance must lie strictly between 0 and mean × (1 - mean)."
        )
    size = mean * (1 - mean) / variance - 1
    return mean * size, (1 - mean) * size


def beta(sweep: Sweep, t: Array) -> Ideal:
    """Each class as the beta distribution with its own mean and variance."""
    from scipy.special import betainc

    rates = []
    parameters: dict[str, float] = {}
    for suffix, tally in (("neg", sweep.negative), ("pos", sweep.positive)):
        mean, sd = tally.moments
        a, b = beta_shapes(mean, sd**2, f"a class of {sweep.names.score!r}")
        below = betainc(a, b, t)
        rates.append(1 - below if sweep.direction == "higher" else below)
        parameters |= {f"shape1_{suffix}": a, f"shape2_{suffix}": b}
    return Ideal(rates[0], rates[1], parameters)


def beta1(sweep: Sweep, t: Array) -> Ideal:
    """Positives Beta(a, 1) and negatives Beta(1, b), by least squares on the curve."""
    from scipy.optimize import minimize

    points = points_at(sweep, cdf=False)
    sample = evenly(len(points.tp), _FIT_POINTS)
    x, y = (np.append(0, rate[sample]) for rate in (points.false_positive_rate, points.recall))

    def misfit(shapes: Array) -> float:
        gap = 1 - (1 - x ** (1 / shapes[1])) ** shapes[0] - y
        # The small pull towards 1 keeps the shapes finite for a perfect score.
        return float(np.mean(gap**2) + 1e-6 * np.sum((shapes - 1) ** 2))

    precise = {"ftol": 1e-14, "gtol": 1e-10}
    a, b = minimize(misfit, [2, 2], bounds=[(1, None)] * 2, options=precise).x.tolist()
    return Ideal((1 - t) ** b, 1 - t**a, {"a": a, "b": b})


def symmetric(sweep: Sweep, t: Array) -> Ideal:
    """TPR = 1 - (1 - FPR^q)^(1/q), with q such that its area is the AUC."""
    from scipy.optimize import brentq
    from scipy.special import gammaln

    if not 0.5 <= sweep.auc < 1:
        raise ValueError(
            f"The symmetric ideal curve needs an AUC from 0.5 up to but not including 1; "
            f"{sweep.names.score!r} has {sweep.auc:.4g}."
        )
    above = np.log1p(-sweep.auc)
    q = brentq(
        lambda q: 2 * gammaln(1 + 1 / q) - gammaln(1 + 2 / q) - above, 1e-3, 1.001, xtol=1e-14
    )
    # Tracing both rates from t spreads the points evenly, even around a very sharp corner.
    return Ideal((1 - t) ** (1 / q), 1 - t ** (1 / q), {"q": q})
