"""Intervals for the AUC and for rates, and tests between two AUCs.

DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, 837-845.
Hanley and McNeil (1982), Radiology 143, 29-36.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import atanh, erfc, nan, sqrt, tanh
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np

from wvplots_py.arrays import Array, dot, in_parallel
from wvplots_py.stats.pairs import each_placement, unbiased
from wvplots_py.stats.tally import Tally

if TYPE_CHECKING:
    from wvplots_py.stats.sweep import Sweep

#: The plain interval is trusted when the smaller class's size times min(AUC, 1 - AUC) reaches this.
_ENOUGH_ERRORS = 20
_PRIOR_CASES = 4
_LARGE_CLASS = 30


def normal_quantile(level: float) -> float:
    """The z for a two-sided interval at `level`."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95; got {level!r}.")
    return NormalDist().inv_cdf(0.5 + level / 2)


def upper_tail(z: float) -> float:
    """The chance that a standard normal exceeds `z`."""
    return erfc(z / sqrt(2)) / 2


def auc_interval(
    auc: float, terms: Sequence[float], classes: Sequence[Tally], level: float, method: str
) -> tuple[float, float]:
    """An interval from DeLong's variance term for each of the two `classes`."""
    if method not in ("auto", "wald", "logit"):
        raise ValueError(f"method must be 'auto', 'wald' or 'logit'; got {method!r}.")
    z, variance = normal_quantile(level), sum(terms)
    if not variance > 1e-30 or not 0 < auc < 1:
        return nan, nan
    sizes = np.array([tally.effective_size for tally in classes])
    plentiful = sizes.min() * min(auc, 1 - auc) >= _ENOUGH_ERRORS
    if method == "wald" or (method == "auto" and plentiful):
        return max(auc - z * sqrt(variance), 0.0), min(auc + z * sqrt(variance), 1.0)
    from scipy.special import stdtrit

    # A small class that happens to hold no badly ranked case shows far too little variance. So each
    # term is drawn towards what Hanley and McNeil's model expects, as if by a few more cases.
    expected = auc * (1 - auc) * ((1 - auc) / (2 - auc) + auc / (1 + auc)) / 2 / sizes
    own = np.array([tally.freedom for tally in classes])
    blended = (own * terms + _PRIOR_CASES * expected) / (own + _PRIOR_CASES)
    t = stdtrit(_welch(blended, own + _PRIOR_CASES), 0.5 + level / 2)
    reach = t * sqrt(blended.sum()) / (2 * auc * (1 - auc))
    centre = atanh(2 * auc - 1)  # half the logit; tanh cannot overflow
    return (1 + tanh(centre - reach)) / 2, (1 + tanh(centre + reach)) / 2


def _welch(terms: Any, freedoms: Any) -> float:
    """The degrees of freedom of a sum of variances; infinite if they are all zero."""
    spread = np.sum(np.square(terms) / np.maximum(freedoms, 1))
    return float(np.sum(terms) ** 2 / spread) if spread > 0 else np.inf


def _small_sample_freedom(terms: Sequence[float], classes: Sequence[Tally], usual: float) -> float:
    """Welch's degrees of freedom if any class is small, and otherwise the `usual` ones."""
    if min(tally.effective_size for tally in classes) >= _LARGE_CLASS:
        return usual
    return _welch(terms, [tally.freedom for tally in classes])


def wilson(rate: Array, size: Any, level: float = 0.95) -> tuple[Array, Array]:
    """Wilson's score interval for a proportion of `size` cases."""
    pull = normal_quantile(level) ** 2 / size
    centre = (rate + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (centre - reach).clip(0, rate), (centre + reach).clip(rate, 1)


@dataclass(frozen=True)
class Comparison:
    """The difference between two AUCs, with its interval and test."""

    auc1: float
    auc2: float
    difference: float  #: ``auc1 - auc2``
    low: float
    high: float
    z: float  #: the difference over its standard error
    p: float  #: two-sided
    p_greater: float  #: one-sided, small when the first AUC is the greater
    df: float  #: degrees of freedom of the reference distribution; infinite for a normal


def compare(
    first: "Sweep", second: "Sweep", variance: float, df: float = np.inf, level: float = 0.95
) -> Comparison:
    """Test a difference of AUCs whose `variance` is known."""
    from scipy.special import stdtr, stdtrit

    normal_quantile(level)
    difference = first.auc - second.auc
    if variance > 1e-30:
        z, reach = difference / sqrt(variance), float(stdtrit(df, 0.5 + level / 2)) * sqrt(variance)
    else:  # two scores that rank the rows alike do not differ; anything else cannot be tested
        z, reach = (0.0 if difference == 0 and variance >= 0 else nan), nan
    low, high = np.clip([difference - reach, difference + reach], -1, 1).tolist()
    p, p_greater = float(2 * stdtr(df, -abs(z))), float(stdtr(df, -z))
    return Comparison(first.auc, second.auc, difference, low, high, z, p, p_greater, df)


def compare_unpaired(first: "Sweep", second: "Sweep") -> Comparison:
    """DeLong's test for independent samples, with Welch's degrees of freedom."""
    variances = first.auc_variance, second.auc_variance
    sizes = [sum(tally.effective_size for tally in sweep.classes) for sweep in (first, second)]
    terms, classes = [*first.variance_terms, *second.variance_terms], first.classes + second.classes
    df = _small_sample_freedom(terms, classes, _welch(variances, np.subtract(sizes, 1)))
    return compare(first, second, sum(variances), df)


def compare_paired(first: "Sweep", second: "Sweep", level: float = 0.95) -> Comparison:
    """DeLong's test for two scores of the same rows; the tallies must have kept their `rows`."""
    length = max(int(_rows(tally).max()) for tally in (first.positive, first.negative)) + 1

    def term(pair: tuple[tuple[Tally, Tally], tuple[Tally, Tally]]) -> float:
        (own, other), (own2, other2) = pair
        by_row = np.empty(length)
        by_row[_rows(own2)] = each_placement(own2, other2)
        gap = each_placement(own, other) - by_row.take(_rows(own))
        gap -= dot(gap, own.masses()) / own.total
        return unbiased(dot(gap * gap, own.squared_shares()), own)

    classes = (first.positive, first.negative), (second.positive, second.negative)
    flipped = classes[0][::-1], classes[1][::-1]
    terms = in_parallel(term, [classes, flipped], rows=length)
    df = _small_sample_freedom(terms, classes[0], np.inf)
    return compare(first, second, sum(terms), df, level)


def compare_resampled(first: "Sweep", second: "Sweep", nrep: int, *, paired: bool) -> Comparison:
    """The test with a seeded bootstrap variance. Each class is resampled on its own."""
    random = np.random.default_rng(0)

    def draw(tally: Tally) -> Array:
        """Each entry's mass in a new sample of the same size."""
        if not tally.weighted:
            return random.multinomial(tally.cases, tally.masses() / tally.total)
        masses = tally.masses()
        cases = np.ones(len(tally)) if tally.counts is None else tally.counts
        return masses / cases * random.multinomial(tally.cases, cases / cases.sum())

    def auc(sweep: "Sweep", masses: list[Array]) -> float:
        positive, negative = (
            Tally(tally.values, tally.cases, mass.cumsum())
            for tally, mass in zip((sweep.positive, sweep.negative), masses, strict=True)
        )
        return replace(sweep, positive=positive, negative=negative).auc

    classes = [(first.positive, second.positive), (first.negative, second.negative)]
    # For each entry of the second score, the entry of the first that came from the same row.
    twins = [_rows(one).argsort()[_rows(two).argsort().argsort()] for one, two in classes if paired]
    differences = []
    for _ in range(nrep):
        masses = [draw(one) for one, _ in classes]
        if paired:
            others = [mass[twin] for mass, twin in zip(masses, twins, strict=True)]
        else:
            others = [draw(two) for _, two in classes]
        differences.append(auc(first, masses) - auc(second, others))
    return compare(first, second, float(np.var(differences, ddof=1)))


def _rows(tally: Tally) -> Array:
    assert tally.rows is not None
    return tally.rows
