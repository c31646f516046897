"""Straight-line and logistic fits on one variable."""

import numpy as np

from wvplots_py.arrays import Array, dot


def expit(x: Array) -> Array:
    """The logistic function, without overflow."""
    return (1 + np.tanh(x / 2)) / 2


def least_squares(x: Array, y: Array) -> tuple[float, float]:
    """The intercept and slope of y on x; a level line if x is constant."""
    centred = x - x.mean()
    spread = dot(centred, centred)
    slope = dot(centred, y - y.mean()) / spread if spread else 0.0
    return float(y.mean() - slope * x.mean()), slope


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


def logistic(
    x: Array, outcome: Array, mass: Array, *, fixed_slope: bool = False
) -> tuple[float, float]:
    """The unpenalised logistic intercept and slope, by Newton's method.

    With `fixed_slope` the slope stays at 1. Both are NaN where no finite fit exists, as when x
    separates the classes.
    """
    ones, zeros = x[outcome == 1], x[outcome == 0]
    if not (len(ones) and len(zeros)):
        return np.nan, np.nan
    if not fixed_slope and (ones.min() >= zeros.max() or zeros.min() >= ones.max()):
        return np.nan, np.nan
    share = mass / mass.sum()
    centre = dot(share, x)
    scale = np.sqrt(dot(share, (x - centre) ** 2))
    design = (
        np.ones((1, len(x))) if fixed_slope else np.array([np.ones(len(x)), (x - centre) / scale])
    )
    offset = x - centre if fixed_slope else 0

    def loss(beta: Array) -> float:
        eta = beta @ design + offset
        return dot(share, np.logaddexp(0, eta) - outcome * eta)

    beta = np.zeros(len(design))
    current = loss(beta)
    for _ in range(200):
        p = expit(beta @ design + offset)
        curvature = (design * (share * p * (1 - p))) @ design.T
        step = np.linalg.lstsq(curvature, design @ (share * (outcome - p)))[0]
        while (after := loss(beta + step)) > current + 1e-14:
            step /= 2
        beta, current = beta + step, after
        if np.abs(step).max() < 1e-9:
            break
    slope = 1.0 if fixed_slope else float(beta[1] / scale)
    return float(beta[0] - slope * centre), slope
