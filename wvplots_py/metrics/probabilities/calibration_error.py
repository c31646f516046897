"""The mean distance between predicted and observed rates: along a smooth curve, or in bins.

Austin and Steyerberg (2019), Statistics in Medicine 38, 4051-4065.
Guo, Pleiss, Sun and Weinberger (2017), Proceedings of Machine Learning Research 70, 1321-1330.
"""

from math import nan, pi, sqrt
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.counts.tally import Side
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.probabilities import cells_of
from wvplots_py.inference.regression import spline_basis
from wvplots_py.inference.variance import covariance
from wvplots_py.metrics.metric import Metric
from wvplots_py.metrics.probabilities.recalibration import covariance_of, spline

#: The number of bins in Guo and others (2017).
_BINS = 15
#: A gap within this many standard errors of 0 may be all noise. It is our own tuning.
_WITHIN_NOISE = 2


class _Distance(NamedTuple):
    value: float
    influence: Array  #: of each cell of predictions


def _noise_in(gaps: Array, errors: Array) -> Array:
    """What noise adds to the size of each gap: all its mean size, unless the gap stands clear."""
    return np.where(np.abs(gaps) < _WITHIN_NOISE * errors, sqrt(2 / pi) * errors, 0)


def _curve(sample: Sample) -> tuple[Array, Array, Array]:
    """For the cells that have log-odds: which they are, the curve there, and its derivatives."""
    from scipy.special import expit

    fit, cells = spline(sample), cells_of(sample)
    assert fit is not None
    inside = np.isfinite(cells.log_odds)
    basis = spline_basis(cells.log_odds[inside], fit.knots)
    observed = expit(fit.coefficients @ basis)
    return inside, observed, basis * (observed * (1 - observed))


@cached
def _ici(sample: Sample) -> _Distance:
    """The integrated calibration index. A prediction of 0 or 1 is off by how often it is wrong."""
    fit, cells = spline(sample), cells_of(sample)
    if fit is None:
        return _Distance(nan, np.empty(0))
    inside, observed, slopes = _curve(sample)
    gaps = cells.outcome - cells.risk
    gaps[inside] = observed - cells.risk[inside]
    value = dot(cells.share, np.abs(gaps))
    pull = slopes @ (cells.share * np.sign(gaps))[inside]
    return _Distance(value, np.abs(gaps) - value + pull @ fit.influence)


def _ici_bias(sample: Sample) -> float:
    fit, cells = spline(sample), cells_of(sample)
    assert fit is not None
    inside, observed, slopes = _curve(sample)
    matrix, _ = covariance_of(sample, fit, sample.design)
    errors = np.sqrt((slopes * (matrix @ slopes)).sum(axis=0).clip(0))
    return dot(cells.share[inside], _noise_in(observed - cells.risk[inside], errors))


@cached
def _bins(sample: Sample) -> tuple[Array, Array]:
    """Each bin's share of the mass times its observed less its predicted rate; each cell's bin.

    A bin holds its upper edge, in risk.
    """
    higher = sample.direction == "higher"
    side: Side = "right" if higher else "left"
    cuts, order = np.arange(1, _BINS) / _BINS, slice(None, None, 1 if higher else -1)
    gaps, places = np.zeros(_BINS), []
    for tally, runs, outcome in zip(sample.tallies, cells_of(sample).edges, (1, 0), strict=True):
        edges = np.r_[0, tally.rank(cuts, side), len(tally)]
        masses, sums = tally.summed_masses(edges), tally.sums(edges)
        gaps += (outcome * masses - (sums if higher else masses - sums))[order]
        places.append(np.arange(_BINS)[order][edges[1:-1].searchsorted(runs[:-1], "right")])
    return gaps / sample.total, np.concatenate(places)


def _ece(sample: Sample) -> _Distance:
    """The expected calibration error, over equal bins of probability."""
    cells, (gaps, places) = cells_of(sample), _bins(sample)
    value = float(np.abs(gaps).sum())
    return _Distance(value, np.sign(gaps)[places] * (cells.outcome - cells.risk) - value)


def _ece_bias(sample: Sample) -> float:
    cells, (gaps, places) = cells_of(sample), _bins(sample)
    errors = np.zeros(_BINS)
    for place in np.unique(places):
        parts = cells.influence(sample, (places == place) * (cells.outcome - cells.risk))
        errors[place] = sqrt(covariance(sample.design, parts)[0].item())
    return float(_noise_in(gaps, errors).sum())


def _metric(name: str, words: str, distance: Any, **more: Any) -> Metric:
    def influence(sample: Sample) -> list[Influence]:
        return cells_of(sample).influence(sample, distance(sample).influence)

    return Metric(
        name,
        words,
        value=lambda sample: distance(sample).value,
        influence=influence,
        needs=("probabilities",),
        bounds=(0, 1),
        ideal=0,
        **more,
    )


METRICS = (
    _metric("ici", "ICI", _ici, bias=_ici_bias, usual=24),
    _metric("ece", "expected calibration error", _ece, bias=_ece_bias, abbreviation="ECE"),
)
