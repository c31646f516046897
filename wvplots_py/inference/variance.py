"""The variance of any statistic from its influence, under any weights, counts, clusters and folds.

DuMouchel and Duncan (1983), Journal of the American Statistical Association 78, 535-543.
Pan and Wall (2002), Statistics in Medicine 21, 1429-1441.
"""

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.design import Design
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.clusters import clusters_of
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import quantile

#: Weights count as related to a statistic when they move it by this many standard errors. It is
#: our own tuning.
_RELATED = 3


class Variance(NamedTuple):
    """A variance, and the degrees of freedom of its estimate."""

    value: float
    df: float = inf
    #: What it allows for beyond independent rows, as names in `methods`.
    allowances: tuple[str, ...] = ()

    def margin(self, level: float) -> float:
        """Half the width of the interval, on the statistic's own scale."""
        return quantile(level, self.df) * sqrt(self.value)

    def plus(self, other: "Variance") -> "Variance":
        """The variance of a sum of two independent statistics, with Welch's degrees of freedom."""
        total = self.value + other.value
        noise = sum((one.value / total) ** 2 / one.df for one in (self, other)) if total > 0 else 0
        allowances = tuple(dict.fromkeys(self.allowances + other.allowances))
        return Variance(total, 1 / noise if noise > 0 else inf, allowances)


def variance(design: Design, parts: Sequence[Influence], *, student: bool = False) -> Variance:
    """The variance of one statistic. It is NaN if the rows cannot show it, as in a single cluster.

    With `student`, independent rows get Bessel's correction and degrees of freedom too. That is
    for a statistic, such as a difference, whose interval has no other care for small samples.
    """
    matrix, df, allowances = _covariance(design, parts, student)
    return Variance(matrix.item(), df, allowances)


def covariance(design: Design, parts: Sequence[Influence]) -> tuple[Array, float]:
    """The covariance matrix of several statistics, and its degrees of freedom."""
    return _covariance(design, parts, False)[:2]


def correlation_of(first: float, second: float, both: float) -> float:
    """The correlation of two statistics, from their variances and that of their sum."""
    if not first * second > 0:
        return 0.0
    return float(np.clip((both - first - second) / (2 * sqrt(first * second)), -1, 1))


def allowances_of(design: Design, *, clustered: bool = False) -> tuple[str, ...]:
    """The names of what a variance allows for under a design."""
    found = {
        "linearised over clusters" if design.is_wald else "cluster jackknife": clustered,
        "Nadeau–Bengio": design.refitting > 1,
    }
    return tuple(name for name, applies in found.items() if applies)


def _covariance(
    design: Design, parts: Sequence[Influence], student: bool
) -> tuple[Array, float, tuple[str, ...]]:
    parts = [part for part in parts if len(part.tally)]
    if design.fixed_prevalence:
        parts = [part.centred() for part in parts]
    clustered, df = parts[0].tally.clusters is not None, inf
    allowances = allowances_of(design, clustered=clustered)
    uneven = [part for part in parts if part.tally.has_unequal_weights]
    if clustered:
        clusters = clusters_of([part.tally for part in parts])
        if design.is_wald:
            errors = clusters.linearised(parts)
        else:
            errors, df = clusters.jackknife(parts), clusters.degrees_of_freedom(parts)
        matrix = np.einsum("ik,jk->ij", errors, errors)
    else:
        matrix = sum(_independent(p) * (p.tally.bessel if student else 1) for p in parts)
        matrix = matrix * design.repeats  # a cluster, by contrast, holds all its own repeats
        if student and not design.is_wald:
            df = max(_degrees_of_freedom(parts) / design.repeats, 1)
        elif uneven and design.is_wald and not student:
            matrix *= 1 + 1 / max(sum(part.tally.cases for part in parts) - 1, 1)
    if uneven and not (design.is_wald or design.exposure):
        own = sum(_independent(part).diagonal() for part in parts)
        growth = np.sqrt(1 + sum(map(_shortfall, uneven)) / np.where(own > 0, own, 1))
        matrix, allowances = matrix * np.outer(growth, growth), ("Kish floor", *allowances)
    return matrix * design.refitting, df, allowances


def _independent(part: Influence) -> Array:
    rows = np.atleast_2d(part.values)
    return np.einsum("ik,k,jk->ij", rows, part.tally.summed_squared_shares(part.edges), rows)


def _degrees_of_freedom(parts: Sequence[Influence]) -> float:
    """Pan and Wall's: fewer than the cases where a few of them make most of the variance."""
    unit = max(max(part.values.max(), -part.values.min()) for part in parts)
    if not unit > 0:
        return inf
    total = noise = 0.0
    for tally, edges, values in parts:
        squares = values / unit
        squares *= squares
        term = float(np.einsum("k,k", squares, tally.summed_squared_shares(edges)))
        fourths = float(np.einsum("k,k,k", squares, squares, tally.summed_fourth_shares(edges)))
        total += term
        noise += max((fourths - term**2 / tally.cases) / 2, term**2 / max(tally.cases - 1, 1))
    return total**2 / noise if noise > 0 else inf


def _shortfall(part: Influence) -> Array:
    """What a class's variance lacks of Kish's, for each statistic that its weights seem to ignore.

    A sample often holds no heavy case among the few that matter, such as the misses, and then
    shows far too little variance. Kish's takes any case to be as likely to be heavy as any other.
    DuMouchel and Duncan's test of the weighted against the plain mean says if that is believable.
    """
    tally, rows, shares = part.tally, np.atleast_2d(part.values), part.shares
    plain_shares = tally.summed_cases(part.edges) / tally.cases
    plain_mean = (rows * plain_shares).sum(axis=1)
    plain_variance = ((rows - plain_mean[:, None]) ** 2 * plain_shares).sum(axis=1)
    noise = plain_variance * (1 / tally.effective_size - 1 / tally.cases)
    unrelated = ((rows * shares).sum(axis=1) - plain_mean) ** 2 <= _RELATED**2 * noise
    kish = (rows**2 * shares).sum(axis=1) / tally.effective_size
    return np.where(unrelated, (kish - _independent(part).diagonal()).clip(0), 0)


def design_effect(design: Design, tally: Tally) -> float:
    """How many cases of a class, by Kish's count, it takes to be worth one independent case.

    It serves where a statistic's own influence shows no variance, as at a rate of 100%. Clusters
    are judged by how they share out the class's lower and upper scores.
    """
    if tally.clusters is None or not len(tally):
        return design.repeats * design.refitting
    median = tally.values[tally.index_at(np.asarray(tally.total / 2))]
    edges = np.array([0, tally.rank(median), tally.rank(median, "right"), len(tally)])
    part = Influence(tally, edges, np.array([-1.0, 0.0, 1.0])).centred()
    independent = _independent(part).item()
    if not independent > 1e-30:  # the scores are all one, so a cluster counts as one case
        part = Influence(tally, np.array([0, len(tally)]), np.ones(1))
        independent = _independent(part).item()
    found = variance(design._replace(fixed_prevalence=False), [part]).value / independent
    return float(np.maximum(found, design.repeats * design.refitting))
