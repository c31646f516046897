"""The difference between two AUCs, as `compare_auc` gives it, and its bootstrap test."""

from dataclasses import dataclass, replace

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.differences import Difference, t_test
from wvplots_py.inference.variance import Variance
from wvplots_py.metrics.ranking.auc import auc


@dataclass(frozen=True)
class Comparison:
    """The difference between two AUCs, with its interval and test. `compare_auc` returns one.

    Attributes
    ----------
    auc1
        The first AUC; with folds, its mean over them.
    auc2
        The second AUC; with folds, its mean over them.
    difference
        ``auc1 - auc2``.
    low
        The lower confidence limit of the difference; NaN if the rows show no variance.
    high
        Its upper limit.
    z
        The test's statistic, which is usually the difference over its standard error.
    p
        The two-sided p of no difference.
    p_greater
        The one-sided p, which is small when the first AUC is the greater.
    df
        The degrees of freedom of the reference distribution; infinite for a normal.
    method
        The test, such as ``"DeLong"``, followed by what else it allows for.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"a": [6, 5, 4, 3, 2, 1], "b": [6, 2, 4, 1, 5, 3], "y": [1, 1, 0, 1, 0, 0]}
    >>> result = wv.compare_auc(frame, "a", "b", "y")
    >>> round(result.difference, 3), result.p > 0.05
    (0.556, True)
    """

    auc1: float
    auc2: float
    difference: float
    low: float
    high: float
    z: float
    p: float
    p_greater: float
    df: float
    method: str = "DeLong"


def swapped(test: Comparison) -> Comparison:
    """The same test with the scores in the other order."""
    return replace(
        test,
        auc1=test.auc2,
        auc2=test.auc1,
        difference=-test.difference,
        low=-test.high,
        high=-test.low,
        z=-test.z,
        p_greater=test.p / 2 if test.z < 0 else 1 - test.p / 2,
    )


def comparison(first: Sample, second: Sample, found: Difference) -> Comparison:
    """The record of a difference that was `found` between these samples' AUCs."""
    greater = found.p / 2 if found.z > 0 else 1 - found.p / 2
    low, high = np.clip([found.low, found.high], -1, 1).tolist()
    numbers = found.value, low, high, found.z, found.p, greater, found.df
    return Comparison(auc(first), auc(second), *numbers, found.method)


def compare_resampled(first: Sample, second: Sample, nrep: int, *, paired: bool) -> Comparison:
    """The test with a seeded bootstrap variance. Each class is resampled on its own."""
    first, second = as_sampled(first), as_sampled(second)
    if any(sample.folds or has_clusters(sample) for sample in (first, second)):
        raise ValueError(
            "The bootstrap resamples single rows, so it cannot take cluster= or folds=. "
            "Leave out nrep to test with a formula that can."
        )
    random = np.random.default_rng(0)

    def draw(tally: Tally) -> Array:
        """Each entry's mass in a new sample of the same size."""
        cases = tally.summed_cases(None)
        drawn = random.multinomial(tally.cases, cases / cases.sum())
        return tally.masses() / cases * drawn if tally.weighted else drawn

    def auc_with(sample: Sample, masses: list[Array]) -> float:
        positive, negative = (
            Tally(tally.values, tally.cases, mass.cumsum())
            for tally, mass in zip(sample.tallies, masses, strict=True)
        )
        return auc(replace(sample, positive=positive, negative=negative))

    classes = [(first.positive, second.positive), (first.negative, second.negative)]
    # For each entry of the second score, the entry of the first that came from the same row.
    twins = [
        one.kept_rows.argsort()[two.kept_rows.argsort().argsort()] for one, two in classes if paired
    ]
    differences = []
    for _ in range(nrep):
        masses = [draw(one) for one, _ in classes]
        if paired:
            others = [mass[twin] for mass, twin in zip(masses, twins, strict=True)]
        else:
            others = [draw(two) for _, two in classes]
        differences.append(auc_with(first, masses) - auc_with(second, others))
    known = Variance(float(np.var(differences, ddof=1)))
    return comparison(
        first, second, t_test(auc(first) - auc(second), known, first.level, "bootstrap")
    )
