"""Do the scores mean what they say as probabilities?

Austin and Steyerberg (2019), Statistics in Medicine 38, 4051-4065.
Debray and others (2017), BMJ 356, i6460.
"""

from collections.abc import Iterable
from math import nan, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts.sample import Sample, cached, has_clusters, is_plain
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import bessel, covariance, variance, widened_level
from wvplots_py.inference.intervals import Estimate, log_interval, logit_interval, normal_quantile
from wvplots_py.inference.probabilities import cells_of, risk
from wvplots_py.inference.regression import fit_logistic, separates, spline_basis
from wvplots_py.inputs import options
from wvplots_py.metrics.bands import band_summary, equal_cuts

STRATEGIES = ("quantile", "uniform", "positives")
_MAX_BINS = 1000
_KNOTS = (0.05, 0.35, 0.65, 0.95)
#: A variance this large means that every fitted chance is all but 0 or 1.
_NO_INFORMATION = 1e30


def reliability(
    sample: Sample, bins: int | Iterable[float] = 10, strategy: str = "quantile"
) -> pd.DataFrame:
    """A row for each bin that holds cases, by rising risk.

    `bins` is their number, or edges in risk. By `strategy`, they hold equally many cases, are
    equally wide, or hold equally many positives. The columns are ``predicted``, ``observed``, its
    limits ``low`` and ``high``, ``n``, and the edges ``bin_low`` (exclusive, but for 0) and
    ``bin_high``. Where one bin's edge is not the next one's, empty bins lie between them.
    """
    options.one_of("strategy", strategy, STRATEGIES)
    from_top = sample.direction == "lower"
    if isinstance(bins, Iterable) and not isinstance(bins, str):
        tops = _given_tops(list(bins))
        cuts = risk(sample, tops).round(15) if from_top else tops
    else:
        count = options.whole("bins", bins, 1, _MAX_BINS)
        if strategy == "uniform":
            tops = np.arange(1, count + 1) / count
            cuts = np.arange(count)[::-1] / count if from_top else tops
        else:
            by = [sample.positive] if strategy == "positives" and len(sample.positive) else []
            cuts = equal_cuts(sample, count, from_top=from_top, by=by)
            tops = risk(sample, cuts.astype(np.float64)).clip(0, 1)
    bands = band_summary(sample, cuts, from_top=from_top)
    columns = {
        "predicted": risk(sample, bands["mean_score"]).clip(0, 1),
        "observed": bands["rate"],
        "low": bands["rate_low"],
        "high": bands["rate_high"],
        "n": bands["n"].astype(float),
        "bin_low": np.append(0, tops)[bands.index],
        "bin_high": tops[bands.index],
    }
    return pd.DataFrame(columns).reset_index(drop=True)


def _given_tops(edges: list[Any]) -> Array:
    values = np.array([options.number("Each edge in bins", edge, 0, 1) for edge in edges])
    if not 1 <= len(values) <= _MAX_BINS + 1 or (np.diff(values) <= 0).any():
        raise ValueError(f"bins must be a number, or up to {_MAX_BINS + 1:,} increasing edges.")
    return np.append(values[(values > 0) & (values < 1)], 1.0)


def calibration_stats(sample: Sample) -> dict[str, float]:
    """The measures of calibration, and ``n_certain``: how many predictions are 0 or 1."""
    return {
        "brier": _brier(sample),
        "n_certain": n_certain(sample),
        **{name: coefficient(sample, name, sample.level).value for name in _COEFFICIENTS},
        "observed_expected": observed_expected(sample, sample.level).value,
        "ici": ici(sample, sample.level).value,
    }


def n_certain(sample: Sample) -> int:
    """How many predictions are exactly 0 or 1."""
    tallies = sample.positive, sample.negative
    return sum(tally.cases_outside(tally.rank(0, "right"), tally.rank(1)) for tally in tallies)


@cached
def _brier(sample: Sample) -> float:
    def summed(tally: Tally, outcome: int) -> float:
        return tally.total * tally.mean_of(lambda p: (outcome - risk(sample, p.clip(0, 1))) ** 2)

    classes = (sample.positive, 1), (sample.negative, 0)
    errors = [summed(tally, outcome) for tally, outcome in classes if len(tally)]
    return sum(errors) / (sample.positive.total + sample.negative.total)


def brier(sample: Sample, level: float) -> Estimate:
    """The mean squared error of the predictions."""
    value, cells = _brier(sample), cells_of(sample)
    if not (sample.n_positive and sample.n_negative):
        return Estimate(value)
    spread = variance(sample, cells.influence(sample, (cells.outcome - cells.risk) ** 2 - value))
    return logit_interval(value, normal_quantile(level) * sqrt(spread), "logit")


def observed_expected(sample: Sample, level: float) -> Estimate:
    """The number of positives over the number that the predictions expect."""
    cells = cells_of(sample)
    expected = dot(cells.share, cells.risk)
    with np.errstate(over="ignore"):
        value = ratio(sample.prevalence, expected)
    if not (sample.n_positive and sample.n_negative and np.isfinite(value)):
        return Estimate(value)
    # The variance is that of the ratio's log.
    spread = (1 - sample.prevalence) / sample.n_positive
    if not is_plain(sample):
        residuals = cells.outcome / sample.prevalence - cells.risk / expected
        spread = variance(sample, cells.influence(sample, residuals))
    return log_interval(value, normal_quantile(level) * sqrt(spread) * value, "log")


class _Fit(NamedTuple):
    """A logistic regression on functions of the log-odds."""

    coefficients: Array
    covariance: Array
    knots: Array  #: none for a straight line


def _fit(sample: Sample, knots: Array, *, offset: bool = False) -> _Fit | None:
    """The regression on a spline or line, or with `offset` on a constant; None if it has no fit."""
    from scipy.special import expit

    cells = cells_of(sample)
    inside = np.isfinite(cells.log_odds)
    x, outcome, share = cells.log_odds[inside], cells.outcome[inside], cells.share[inside]
    if not 0 < outcome.sum() < len(outcome) or (not offset and separates(x, outcome)):
        return None
    design, shift = (np.ones((1, len(x))), x) if offset else (spline_basis(x, knots), 0)
    coefficients = fit_logistic(design, outcome, share, shift)
    if coefficients is None:
        return None
    fitted = expit(coefficients @ design + shift)
    bread = np.linalg.pinv((design * (share * fitted * (1 - fitted))) @ design.T)
    if not sample.n_positive or np.abs(bread).max() > _NO_INFORMATION:
        return _Fit(coefficients, bread * nan, knots)
    if is_plain(sample):
        return _Fit(coefficients, bread / cells.mass.sum(), knots)
    influence = np.zeros((len(design), len(inside)))
    influence[:, inside] = bread @ (design * (outcome - fitted))
    sandwich = covariance(sample, cells.influence(sample, influence))
    if not has_clusters(sample):
        sandwich *= bessel(sample.n_positive + sample.n_negative)
    return _Fit(coefficients, sandwich, knots)


@cached
def _line(sample: Sample) -> _Fit | None:
    return _fit(sample, np.empty(0))


@cached
def _shift(sample: Sample) -> _Fit | None:
    return _fit(sample, np.empty(0), offset=True)


@cached
def _spline(sample: Sample) -> _Fit | None:
    """The spline; failing that, as with very few positives, the line."""
    if _line(sample) is None:
        return None
    cells = cells_of(sample)
    order = cells.log_odds.argsort(kind="stable")
    order = order[np.isfinite(cells.log_odds[order])]
    cases = sample.n_positive + sample.n_negative - n_certain(sample)
    pooled = Tally(cells.log_odds[order], cases or len(order), cells.mass[order].cumsum())
    knots = np.unique(pooled.quantile(_KNOTS))
    spline = _fit(sample, knots) if len(knots) > 2 else None
    return _line(sample) if spline is None else spline


_COEFFICIENTS = {
    "slope": (_line, 1),
    "intercept": (_line, 0),
    "calibration_in_the_large": (_shift, 0),
}


def coefficient(sample: Sample, name: str, level: float) -> Estimate:
    """The ``slope`` or ``intercept`` on the log-odds, or ``calibration_in_the_large``."""
    model, index = _COEFFICIENTS[name]
    fit = model(sample)
    if fit is None:
        return Estimate(nan)
    value = float(fit.coefficients[index])
    margin = normal_quantile(level) * sqrt(max(fit.covariance[index, index], 0))
    if not margin > 1e-12:  # a constant prediction at a given prevalence shows no variance
        return Estimate(value)
    method = "Wald" if is_plain(sample) else "sandwich"
    return Estimate.of(value, value - margin, value + margin, method)


def _predict(fit: _Fit, log_odds: Array) -> tuple[Array, Array]:
    """The fitted log-odds and their standard errors."""
    design = spline_basis(log_odds, fit.knots)
    spread = (design * (fit.covariance @ design)).sum(axis=0)
    return fit.coefficients @ design, np.sqrt(spread.clip(0))


def smooth_curve(sample: Sample, at: Any = None) -> pd.DataFrame:
    """The observed rate as a smooth function of the risk, with a pointwise band.

    It is a logistic regression on a restricted cubic spline of the log-odds. The columns are
    ``predicted``, ``observed``, ``low`` and ``high``, at the risks `at` that lie strictly between 0
    and 1, or at 200 that span the predictions. There are no rows if no curve can be fitted.
    """
    from scipy.special import expit, logit

    z = normal_quantile(widened_level(sample, sample.level))
    fit, columns = _spline(sample), ["predicted", "observed", "low", "high"]
    if fit is None:
        return pd.DataFrame(columns=columns, dtype=float)
    if at is None:
        x = cells_of(sample).log_odds
        low, high = x[np.isfinite(x)].min(), x[np.isfinite(x)].max()
        at = np.union1d(
            expit(np.linspace(low, high, 100)), np.linspace(expit(low), expit(high), 100)
        )
    risks = np.asarray(at, np.float64)
    risks = risks[(risks > 0) & (risks < 1)]
    centre, error = _predict(fit, logit(risks))
    curves = expit([centre, centre - z * error, centre + z * error])
    return pd.DataFrame(dict(zip(columns, [risks, *curves], strict=True)))


def ici(sample: Sample, level: float) -> Estimate:
    """The integrated calibration index: the mean distance from a prediction to the smooth curve.

    It is off by no more than the curve is, so a bound on the curve's mean error gives its interval.
    """
    from scipy.special import chdtri, expit

    fit, cells = _spline(sample), cells_of(sample)
    if fit is None:
        return Estimate(nan)
    inside, share = np.isfinite(cells.log_odds), cells.share
    centre, error = _predict(fit, cells.log_odds[inside])
    observed = expit(centre)
    value = dot(share[inside], np.abs(observed - cells.risk[inside]))
    # A prediction of 0 or 1 is off by the rate at which it is wrong.
    value += dot(share[~inside], np.abs(cells.outcome - cells.risk)[~inside])
    terms = len(fit.coefficients)
    margin = dot(share[inside], observed * (1 - observed) * error)
    margin *= sqrt(chdtri(terms, 1 - level) / terms)
    return Estimate.of(value, max(value - margin, 0.0), min(value + margin, 1.0), "error bound")
