"""Has the population moved? The population stability index of the scores, whatever the truth."""

from math import inf

import numpy as np

from wvplots_py.arrays import Array, dot, ratio
from wvplots_py.counts.sample import Sample, cached
from wvplots_py.counts.tally import Side, pooled_quantiles
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.variance import covariance
from wvplots_py.metrics.metric import Metric, Statistic

_DECILES = np.arange(1, 10) / 10
#: More grades than this are cut at deciles, as numbers are. It is our own tuning.
_MOST_GRADES = 100


def _shares(pair: tuple[Sample, Sample]) -> tuple[list[Array], list[list[Influence]]]:
    """The baseline's and the sample's shares of the bins that either has, and their influence.

    Each grade is a bin. Other scores are cut at the baseline's deciles, each of which belongs to
    the bin of lower risk. A bin that is empty in only one sample counts as half a case there,
    which is our own tuning.
    """
    sample, baseline = pair
    grades = baseline.names.grades
    if sample.names.grades != grades:
        raise ValueError(
            f"The metric 'psi' needs scores on one scale, but {baseline.names.score!r} has the "
            f"grades {grades} in the baseline, and {sample.names.grades} in another sweep."
        )
    if 0 < len(grades) <= _MOST_GRADES:
        cuts = np.arange(len(grades) - 1) + (baseline.direction == "lower")
    else:
        cuts = _decile_edges(baseline)
    # A tie that spans a decile gets its own bin, rather than swallow the scores before it.
    ties = np.unique(cuts[1:][cuts[1:] == cuts[:-1]])
    sides: tuple[Side, Side] = (
        ("right", "left") if baseline.direction == "higher" else ("left", "right")
    )
    edges = [
        [
            np.sort(np.r_[0, t.rank(cuts, sides[0]), t.rank(ties, sides[1]), len(t)])
            for t in one.tallies
        ]
        for one in (baseline, sample)
    ]
    masses = [
        np.sum([t.summed_masses(e) for t, e in zip(one.tallies, own, strict=True)], axis=0)
        for one, own in zip((baseline, sample), edges, strict=True)
    ]
    held, shares, influences = masses[0] + masses[1] > 0, [], []
    for one, own, mass in zip((baseline, sample), edges, masses, strict=True):
        share = mass / mass.sum()
        deviations = (np.eye(len(share)) - share[:, None])[held]
        classes = zip(one.tallies, own, (one.prevalence, 1 - one.prevalence), strict=True)
        influences.append(
            [Influence(tally, e, deviations * weight) for tally, e, weight in classes]
        )
        shares.append(np.where(share > 0, share, 0.5 / (one.n or 1e12))[held])
    return shares, influences


def _psi(pair: tuple[Sample, Sample]) -> float:
    """The sum over bins of (q - p) log(q / p), for shares p of the baseline and q of the sample."""
    (p, q), _ = _shares(pair)
    return dot(q - p, np.log(q / p))


def _interval(found: Statistic, level: float) -> Estimate:
    """The index's interval, from the noncentral chi-squared distribution of large samples."""
    from scipy.special import chdtr, chndtrinc

    value, (sample, baseline) = found.value, found.subject
    shares, influences = _shares(found.subject)
    if sample.tallies == baseline.tallies or len(shares[0]) < 2 or not baseline.n:
        return Estimate(value)
    matrices = [
        covariance(one.design, parts)[0]
        for one, parts in zip((baseline, sample), influences, strict=True)
    ]
    scale, df = _chi_squared_fit(shares, matrices)
    if not scale > 0:
        return Estimate(value)
    low, high = (
        scale * float(chndtrinc(value / scale, df, tail))
        if chdtr(df, value / scale) > tail
        else 0.0
        for tail in (0.5 + level / 2, 0.5 - level / 2)
    )
    return Estimate.of(value, low, high, "noncentral chi-squared")


@cached
def _decile_edges(sample: Sample) -> Array:
    """The deciles of all the scores, interpolated as NumPy does."""
    tallies, cases = sample.tallies, sample.n
    if not cases:
        return pooled_quantiles(tallies, _DECILES, from_top=False)
    # Counting from the lowest risk makes the edges of mirrored scores exact mirror images.
    from_top = sample.direction == "lower"
    whole, tenths = np.divmod(np.arange(1, 10) * (cases - 1.0), 10)
    near, far = (
        pooled_quantiles(tallies, (whole + offset) / cases, from_top=from_top)
        for offset in (0.5, 1.5)
    )
    if near.dtype.kind != "f":  # integers are cut at an integer, since floats would round big ones
        steps = np.trunc(tenths / 10 * (far.astype(object) - near).astype(float))
        return np.sort((near.astype(object) + steps.astype(int).astype(object)).astype(near.dtype))
    near, far = near.astype(np.float64), far.astype(np.float64)
    between = np.isfinite(near) & np.isfinite(far)
    near[between] += tenths[between] / 5 * (far[between] / 2 - near[between] / 2)
    return np.sort(near)


def _chi_squared_fit(shares: list[Array], covariances: list[Array]) -> tuple[float, float]:
    """The scale and degrees of freedom of the index's distribution.

    For plain cases they are 1/m + 1/n and the number of bins less one. Clusters and weights blur a
    smooth drift more than they blur any one bin, so the scale is the worse of Satterthwaite's and
    that in the direction in which the shares have moved.
    """
    log_ratio = np.log(shares[1] / shares[0])
    matrix, along = np.zeros_like(covariances[0]), 0.0
    for p, own in zip(shares, covariances, strict=True):
        matrix += own / np.sqrt(np.outer(p, p))
        plain = dot(p, (log_ratio - np.average(log_ratio, weights=p)) ** 2)
        along += log_ratio @ own @ log_ratio / plain if plain > 1e-24 else 0
    scale = max(ratio(dot(matrix, matrix), matrix.trace()), along)
    return scale, ratio(matrix.trace(), scale)


METRICS = (
    Metric(
        "psi", "PSI", value=_psi, interval=_interval, needs=("baseline",), bounds=(0, inf), ideal=0
    ),
)
