"""Has the population moved? The population stability index of the scores, whatever the truth."""

from math import nan
from typing import Any

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.stats.influence import Influence, covariance
from wvplots_py.stats.intervals import Estimate
from wvplots_py.stats.sample import Sample, cached
from wvplots_py.stats.tally import pooled_quantiles

_DECILES = np.arange(1, 10) / 10


def psi(sample: Sample, baseline: Sample, level: float, edges: Any = None) -> Estimate:
    """The sum over bins of (q - p) log(q / p), for shares p of `baseline` and q of `sample`.

    The bins lie between `edges`, by default the baseline's deciles, and include their upper edge.
    A bin that is empty in only one sample counts as half a case there. The interval inverts the
    noncentral chi-squared distribution that the index has in large samples.
    """
    from scipy.special import chdtr, chndtrinc

    if sample.positive is baseline.positive and sample.negative is baseline.negative:
        return Estimate(0.0)
    cuts = _decile_edges(baseline) if edges is None else np.asarray(edges)
    # A tie that spans a decile gets its own bin, rather than swallow the scores below it.
    ties = np.unique(cuts[1:][cuts[1:] == cuts[:-1]])
    (p, p_spread), (q, q_spread) = (_bin_shares(one, cuts, ties) for one in (baseline, sample))
    held = p + q > 0
    if held.sum() < 2:
        return Estimate(0.0)
    p, q = (
        np.where(shares > 0, shares, 0.5 / (one.n_positive + one.n_negative or 1e12))[held]
        for shares, one in ((p, baseline), (q, sample))
    )
    value, df, scale = dot(q - p, np.log(q / p)), held.sum() - 1, p_spread + q_spread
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
        pooled_quantiles(tallies, (whole + offset) / cases, from_top=False).astype(np.float64)
        for offset in (0.5, 1.5)
    )
    between = np.isfinite(low) & np.isfinite(high)
    low[between] += tenths[between] / 10 * (high[between] - low[between])
    return low


def _bin_shares(sample: Sample, cuts: Array, ties: Array) -> tuple[Array, float]:
    """Each bin's share, and 1 / the number of plain cases that would give them their variance."""
    tallies = sample.positive, sample.negative
    edges = [
        np.sort(np.r_[0, tally.rank(cuts, "right"), tally.rank(ties), len(tally)])
        for tally in tallies
    ]
    mass = sum(np.diff(tally.before(e)) for tally, e in zip(tallies, edges, strict=True))
    shares = mass / np.sum(mass)
    cases, held = sample.n_positive + sample.n_negative, shares > 0
    if held.sum() < 2 or not cases:
        return shares, 1 / cases if cases else nan
    deviations = (np.eye(len(shares)) - shares[:, None])[held]
    classes = zip(tallies, edges, (sample.prevalence, 1 - sample.prevalence), strict=True)
    parts = [Influence(tally, e, deviations * weight) for tally, e, weight in classes]
    # Rao and Scott's mean design effect, over the number of cases.
    return shares, dot(covariance(sample, parts).diagonal(), 1 / shares[held]) / (held.sum() - 1)
