"""Logistic regressions of the truth on the predictions' log-odds: a shift, a line and a spline.

Cox (1958), Biometrika 45, 562-565.
Rao and Scott (1984), Annals of Statistics 12, 46-60.
"""

from collections.abc import Callable
from math import nan
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.design import Design
from wvplots_py.counts.sample import Sample, cached, is_plain
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import cells_of, n_certain
from wvplots_py.inference.regression import fit_logistic, separates, spline_basis
from wvplots_py.inference.variance import Variance, allowances_of, covariance, variance
from wvplots_py.metrics.metric import Metric, Statistic, wald

#: Harrell's quantiles for four knots (Regression Modeling Strategies, 2015, section 2.4.6).
_KNOTS = (0.05, 0.35, 0.65, 0.95)
#: A variance this large means that every fitted chance is all but 0 or 1.
_NO_INFORMATION = 1e30
#: The sandwich variance replaces the model's when it is this many times as large: our own tuning.
_MISFIT = 1.4


class Fit(NamedTuple):
    """A logistic regression on functions of the log-odds, without predictions of 0 or 1."""

    coefficients: Array
    knots: Array  #: none for a straight line
    #: The inverse of one case's information, and each cell's influence on each coefficient.
    bread: Array
    influence: Array


def _fit(sample: Sample, knots: Array, *, offset: bool = False) -> Fit | None:
    """The regression on a spline or line, or with `offset` on a constant; None if it has no fit."""
    from scipy.special import expit

    cells = cells_of(sample)
    inside = np.isfinite(cells.log_odds)
    x, outcome, share = cells.log_odds[inside], cells.outcome[inside], cells.share[inside]
    if not 0 < outcome.sum() < len(outcome) or (not offset and separates(x, outcome)):
        return None
    basis, shift = (np.ones((1, len(x))), x) if offset else (spline_basis(x, knots), 0)
    coefficients = fit_logistic(basis, outcome, share, shift)
    if coefficients is None:
        return None
    fitted = expit(coefficients @ basis + shift)
    bread = np.linalg.pinv((basis * (share * fitted * (1 - fitted))) @ basis.T, hermitian=True)
    if not sample.n_positive or np.abs(bread).max() > _NO_INFORMATION:
        bread = bread * nan
    influence = np.zeros((len(basis), len(inside)))
    influence[:, inside] = bread @ (basis * (outcome - fitted))
    return Fit(coefficients, knots, bread, influence)


@cached
def _line(sample: Sample) -> Fit | None:
    return _fit(sample, np.empty(0))


@cached
def _shift(sample: Sample) -> Fit | None:
    return _fit(sample, np.empty(0), offset=True)


@cached
def spline(sample: Sample) -> Fit | None:
    """The restricted cubic spline; failing that, as with very few positives, the line."""
    if _line(sample) is None:
        return None
    cells = cells_of(sample)
    order = cells.log_odds.argsort(kind="stable")
    order = order[np.isfinite(cells.log_odds[order])]
    cases = sample.n - n_certain(sample)
    pooled = Tally(cells.log_odds[order], cases or len(order), cells.mass[order].cumsum())
    knots = np.unique(pooled.quantile(_KNOTS))
    bent = _fit(sample, knots) if len(knots) > 2 else None
    return _line(sample) if bent is None else bent


def covariance_of(sample: Sample, fit: Fit, design: Design) -> tuple[Array, float]:
    """The coefficients' covariance, by the model or the sandwich, and its degrees of freedom."""
    if _trusts_model(sample, fit, design):
        return fit.bread / sample.n * design.repeats * design.refitting, np.inf
    return covariance(design, cells_of(sample).influence(sample, fit.influence))


def _trusts_model(sample: Sample, fit: Fit, design: Design) -> bool:
    """The model's variance is the steadier, but too small where the model is far from right."""
    if not is_plain(sample):
        return False
    sandwich = fit.influence**2 @ cells_of(sample).share
    return design.is_wald or not (sandwich > _MISFIT * fit.bread.diagonal()).any()


def diagonal_p(sample: Sample) -> float:
    """The p of the predictions being right at every level of risk; NaN if there is no fit.

    It is the likelihood ratio test of the spline against the diagonal, with Rao and Scott's
    correction for weights, clusters and folds. Predictions of 0 or 1 play no part in it.
    """
    from scipy.special import fdtrc, log_expit

    fit = spline(sample)
    if fit is None:
        return nan
    matrix, df = covariance_of(sample, fit, sample.design)
    if not np.isfinite(matrix).all():
        return nan
    cells = cells_of(sample)
    inside = np.isfinite(cells.log_odds)
    x, sign = cells.log_odds[inside], 2 * cells.outcome[inside] - 1
    fitted = fit.coefficients @ spline_basis(x, fit.knots)
    gained = 2 * dot(cells.share[inside], log_expit(sign * fitted) - log_expit(sign * x))
    effects = np.linalg.pinv(fit.bread, hermitian=True) @ matrix
    mean, square = effects.trace(), (effects @ effects).trace()
    if not mean > 0:
        return nan
    terms = mean**2 / square
    return float(fdtrc(terms, min(terms * df, 1e9), max(gained, 0) / mean))


def _coefficient(
    name: str, words: str, model: Callable[[Sample], Fit | None], index: int, **more: Any
) -> Metric:
    def value(sample: Sample) -> float:
        fit = model(sample)
        return nan if fit is None else float(fit.coefficients[index])

    def fitted(sample: Sample) -> Fit:
        fit = model(sample)
        assert fit is not None  # or there would be no value to ask about
        return fit

    def influence(sample: Sample) -> list[Influence]:
        return cells_of(sample).influence(sample, fitted(sample).influence[index])

    def own_variance(found: Statistic) -> Variance:
        sample, design = found.subject, found.design
        if not _trusts_model(sample, fitted(sample), design):
            return variance(design, found.influence, student=not design.is_wald)
        matrix, df = covariance_of(sample, fitted(sample), design)
        return Variance(float(np.maximum(matrix[index, index], 0)), df, allowances_of(design))

    def interval(found: Statistic, level: float) -> Estimate:
        # A constant prediction at a given prevalence shows no variance but rounding error.
        if not found.variance.value > 1e-24:
            return Estimate(found.value)
        by_model = _trusts_model(found.subject, fitted(found.subject), found.design)
        return wald(found, level, "Wald" if by_model else "sandwich")

    return Metric(
        name,
        words,
        value=value,
        influence=influence,
        variance=own_variance,
        interval=interval,
        needs=("probabilities",),
        **more,
    )


METRICS = (
    _coefficient(
        "slope",
        "calibration slope",
        _line,
        1,
        abbreviation="slope",
        unit="ratio",
        ideal=1,
        usual=21,
    ),
    # It is not among the usual ones: beside a slope other than 1, it misleads.
    _coefficient("intercept", "calibration intercept", _line, 0, abbreviation="intercept", ideal=0),
    _coefficient(
        "calibration_in_the_large",
        "calibration in the large",
        _shift,
        0,
        abbreviation="in the large",
        ideal=0,
        usual=22,
    ),
)
