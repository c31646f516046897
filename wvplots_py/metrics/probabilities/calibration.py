"""Do the scores mean what they say as probabilities? Observed rates in bins, and as a curve."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Sample
from wvplots_py.inference.intervals import quantile
from wvplots_py.inference.probabilities import cells_of, risk
from wvplots_py.inference.regression import spline_basis
from wvplots_py.inputs import options
from wvplots_py.metrics.bands import bands_between, equal_cuts
from wvplots_py.metrics.probabilities.recalibration import covariance_of, spline

STRATEGIES = ("quantile", "uniform", "positives", "negatives")
MAX_BINS = 1000


def reliability(
    sample: Sample, bins: int | Iterable[float] = 10, strategy: str = "quantile"
) -> pd.DataFrame:
    """A row for each bin that holds cases, by rising risk.

    `bins` is their number, or edges in risk. By `strategy`, they hold equally many cases, are
    equally wide, or hold equally many positives or negatives. The columns are ``predicted``,
    ``observed``, its limits ``low`` and ``high``, ``n``, and the edges ``bin_low`` (exclusive, but
    for 0) and ``bin_high``. Where one bin's edge is not the next one's, empty bins lie between
    them. ``attrs["method"]`` names the intervals.
    """
    options.one_of("strategy", strategy, STRATEGIES)
    from_top = sample.direction == "lower"
    if isinstance(bins, Iterable) and not isinstance(bins, str):
        tops = _given_tops(list(bins))
        cuts = risk(sample, tops).round(15) if from_top else tops
    else:
        count = options.whole("bins", bins, 1, MAX_BINS)
        if strategy == "uniform":
            tops = np.arange(1, count + 1) / count
            cuts = np.arange(count)[::-1] / count if from_top else tops
        else:
            counted = {"positives": sample.positive, "negatives": sample.negative}.get(strategy)
            cuts = equal_cuts(sample, count, from_top=from_top, by=[counted] if counted else [])
            tops = risk(sample, cuts.astype(np.float64)).clip(0, 1)
    bands = bands_between(sample, cuts, from_top=from_top)
    table = pd.DataFrame(
        {
            "predicted": risk(sample, bands.mean_score).clip(0, 1),
            "observed": bands.rate,
            "low": bands.low,
            "high": bands.high,
            "n": bands.mass.astype(float),
            "bin_low": np.append(0, tops)[bands.place],
            "bin_high": tops[bands.place],
        }
    )
    table.attrs["method"] = bands.method
    return table


def _given_tops(edges: list[Any]) -> Array:
    values = np.array([options.number("Each edge in bins", edge, 0, 1) for edge in edges])
    if not 1 <= len(values) <= MAX_BINS + 1 or (np.diff(values) <= 0).any():
        raise ValueError(f"bins must be a number, or up to {MAX_BINS + 1:,} increasing edges.")
    return np.append(values[(values > 0) & (values < 1)], 1.0)


def smooth_curve(sample: Sample, at: Any = None) -> pd.DataFrame:
    """The observed rate as a smooth function of the risk, with a pointwise band.

    It is a logistic regression on a restricted cubic spline of the log-odds. The columns are
    ``predicted``, ``observed``, ``low`` and ``high``, at the risks `at` that lie strictly between 0
    and 1, or at 200 that span the predictions. There are no rows if no curve can be fitted.
    """
    from scipy.special import expit, logit

    fit, columns = spline(sample), ["predicted", "observed", "low", "high"]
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
    basis = spline_basis(logit(risks), fit.knots)
    matrix, df = covariance_of(sample, fit, sample.design)
    centre, error = fit.coefficients @ basis, np.sqrt((basis * (matrix @ basis)).sum(0).clip(0))
    margin = quantile(sample.level, df) * error
    curves = expit([centre, centre - margin, centre + margin])
    return pd.DataFrame(dict(zip(columns, [risks, *curves], strict=True)))
