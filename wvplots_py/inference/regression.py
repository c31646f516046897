"""Straight-line and logistic fits on one variable, and the spline that bends them."""

import math
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, chunks, dot

_MAX_STEPS = 100


def least_squares(x: Array, y: Array) -> tuple[float, float]:
    """The intercept and slope of y on x; a level line if x is constant."""
    x_mean, y_mean, extent = float(x.mean()), float(y.mean()), float(np.ptp(x))
    if not extent:
        return y_mean, 0.0
    unit = 2.0 ** (math.frexp(extent)[1] - 1)  # by which a division is exact
    cross = square = 0.0
    for piece in chunks(len(x)):
        offset = (x[piece] - x_mean) / unit  # so that its square cannot overflow
        cross, square = cross + dot(offset, y[piece] - y_mean), square + dot(offset, offset)
    slope = cross / square / unit
    return y_mean - slope * x_mean, slope


def f_test(y: Array, fitted: Array) -> dict[str, float]:
    """R-squared of `fitted`, and its F test on 1 and n - 2 degrees of freedom."""
    from scipy.special import fdtrc

    residual, total, df = np.sum((y - fitted) ** 2), np.sum((y - y.mean()) ** 2), len(y) - 2
    with np.errstate(divide="ignore", invalid="ignore"):
        r2, f = 1 - residual / total, df * (total - residual) / residual
    return {
        "r2": float(r2),
        "f": float(f),
        "df1": 1,
        "df2": df,
        "p": float(fdtrc(1, df, max(f, 0))),
    }


def logistic(x: Array, outcome: Array, mass: Array) -> tuple[float, float]:
    """The unpenalised logistic intercept and slope; NaNs where no finite fit exists."""
    if not 0 < outcome.sum() < len(outcome) or separates(x, outcome):
        return np.nan, np.nan
    found = fit_logistic(spline_basis(x, np.empty(0)), outcome, mass)
    return (np.nan, np.nan) if found is None else (float(found[0]), float(found[1]))


def separates(x: Array, outcome: Array) -> bool:
    """Whether the classes' ranges of x at most touch, so that no slope is steep enough."""
    ones, zeros = x[outcome == 1], x[outcome == 0]
    return bool(ones.min() >= zeros.max() or zeros.min() >= ones.max())


def fit_logistic(design: Array, outcome: Array, mass: Array, offset: Any = 0) -> Array | None:
    """The coefficients of the rows of `design`, by Newton's method; None if they diverge.

    The first row must be the constant.
    """
    from scipy.special import expit, log_expit, logit

    share, sign = mass / mass.sum(), 2 * outcome - 1
    centres = np.append(0, design[1:] @ share)
    design = design - centres[:, None]
    scales = np.sqrt(design**2 @ share)
    design /= scales[:, None]

    def loss(beta: Array) -> float:
        return -dot(share, log_expit(sign * (beta @ design + offset)))

    beta = np.zeros(len(design))
    beta[0] = logit(dot(share, outcome)) - dot(share, offset)
    current = loss(beta)
    for _ in range(_MAX_STEPS):
        eta = beta @ design + offset
        curvature = (design * (share * expit(eta) * expit(-eta))) @ design.T
        gradient = design @ (share * sign * expit(-sign * eta))
        step, _, rank, _ = np.linalg.lstsq(curvature, gradient)
        if rank < len(beta) or not np.isfinite(step).all():
            return None
        if np.abs(step).max() < 1e-7 * (1 + np.abs(beta).max()):
            beta = (beta + step) / scales
            beta[0] -= dot(beta, centres)
            return beta
        while (after := loss(beta + step)) > current * (1 + 1e-12):
            step /= 2
        beta, current = beta + step, after
    return None


def spline_basis(x: Array, knots: Array) -> Array:
    """The rows 1, x and the terms of a cubic spline that is straight beyond the outer `knots`."""
    rows = [np.ones(len(x)), x]
    if len(knots):
        cubes = np.maximum(x - knots[:, None], 0) ** 3
        slopes = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
        rows += list((slopes[:-1] - slopes[-1]) / (knots[-1] - knots[0]))
    return np.array(rows)
