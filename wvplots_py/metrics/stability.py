"""Has the population moved? The population stability index of the scores, whatever the truth."""

from math import nan

import numpy as np

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.counts.tally import pooled_quantiles
from wvplots_py.inference.influence import Influence, covariance
from wvplots_py.inference.intervals import Estimate

_DECILES = np.arange(1, 10) / 10
_MOST_GRADES = 100


def psi(sample: Sample, baseline: Sample, level: float) -> Estimate:
    """The sum over bins of (q - p) log(q / p), for shares p of `baseline` and q of `sample`.

    Each grade is a bin. Other scores are cut at the baseline's deciles, which end their bins.
    A bin that is empty in only one sample counts as half a case there. The interval inverts the
    noncentral chi-squared distribution that the index has in large samples.
    """
    from scipy.special import chdtr, chndtrinc

    if sample.positive is baseline.positive and sample.negative is baseline.negative:
        return Estimate(0.0)
    grades = baseline.names.grades
    if sample.names.grades != grades:
        raise ValueError(
            f"The metric 'psi' needs scores on one scale, but {baseline.names.score!r} has the "
            f"grades {grades} in the baseline, and {sample.names.grades} in another sweep."
        )
    cuts = (
        np.arange(len(grades) - 1) if 0 < len(grades) <= _MOST_GRADES else _decile_edges(baseline)
    )
    # A tie that spans a decile gets its own bin, rather than swallow the scores below it.
    ties = np.unique(cuts[1:][cuts[1:] == cuts[:-1]])
    (p, p_covariance), (q, q_covariance) = (_bin_shares(s, cuts, ties) for s in (baseline, sample))
    held = p + q > 0
    if held.sum() < 2:
        return Estimate(0.0)
    p, q = (
        np.where(shares > 0, shares, 0.5 / (one.n_positive + one.n_negative or 1e12))[held]
        for shares, one in ((p, baseline), (q, sample))
    )
    value = dot(q - p, np.log(q / p))
    matrices = [matrix[np.ix_(held, held)] for matrix in (p_covariance, q_covariance)]
    scale, df = _chi_squared_fit([p, q], matrices)
    if not scale > 0:
        return Estimate(value)
    low, high = (
        scale * float(chndtrinc(value / scale, df, tail))
        if chdtr(df, value / scale) > tail
        else 0.0
        for tail in (0.5 + level / 2, 0.5 - level / 2)
    )
    return Estimate.of(value, low, max(high, value), "noncentral chi-squared")


@cached
def _decile_edges(sample: Sample) -> Array:
    """The deciles of all the scores, interpolated as NumPy does."""
    tallies, cases = [sample.positive, sample.negative], sample.n_positive + sample.n_negative
    if not cases:
        return pooled_quantiles(tallies, _DECILES, from_top=False)
    whole, tenths = np.divmod(np.arange(1, 10) * (cases - 1.0), 10)
    low, high = (
        pooled_quantiles(tallies, (whole + offset) / cases, from_top=False) for offset in (0.5, 1.5)
    )
    if low.dtype.kind != "f":  # integers are cut at an integer, since floats would round big ones
        return low + np.floor(tenths / 10 * (high.astype(object) - low).astype(float)).astype(
            low.dtype
        )
    low, high = low.astype(np.float64), high.astype(np.float64)
    between = np.isfinite(low) & np.isfinite(high)
    low[between] += tenths[between] / 10 * (high[between] - low[between])
    return low


def _bin_shares(sample: Sample, cuts: Array, ties: Array) -> tuple[Array, Array]:
    """The bins' shares, and their covariance matrix."""
    tallies = sample.positive, sample.negative
    edges = [
        np.sort(np.r_[0, tally.rank(cuts, "right"), tally.rank(ties), len(tally)])
        for tally in tallies
    ]
    mass = sum(np.diff(tally.before(e)) for tally, e in zip(tallies, edges, strict=True))
    shares = mass / np.sum(mass)
    if not sample.n_positive + sample.n_negative:
        return shares, np.full((len(shares), len(shares)), nan)
    deviations = np.eye(len(shares)) - shares[:, None]
    classes = zip(tallies, edges, (sample.prevalence, 1 - sample.prevalence), strict=True)
    parts = [Influence(tally, e, deviations * weight) for tally, e, weight in classes]
    return shares, covariance(sample, parts)


def _chi_squared_fit(shares: list[Array], covariances: list[Array]) -> tuple[float, float]:
    """The scale and degrees of freedom of the index's distribution.

    For plain cases they are 1/m + 1/n and the number of bins less one. Clusters and weights blur a
    smooth drift more than they blur any one bin, so the scale is the worse of Satterthwaite's and
    that in the direction in which the shares have moved.
    """
    log_ratio = np.log(shares[1] / shares[0])
    matrix, along = np.zeros_like(covariances[0]), 0.0
    for p, spread in zip(shares, covariances, strict=True):
        matrix += spread / np.sqrt(np.outer(p, p))
        plain = dot(p, (log_ratio - np.average(log_ratio, weights=p)) ** 2)
        along += log_ratio @ spread @ log_ratio / plain if plain > 1e-24 else 0
    scale = max(ratio(dot(matrix, matrix), matrix.trace()), along)
    return scale, ratio(matrix.trace(), scale)
