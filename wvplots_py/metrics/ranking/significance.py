"""Could a score with no skill have done this well? The rank-sum test, and permutations."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.pairs import Block, map_blocks
from wvplots_py.counts.points import points_at
from wvplots_py.counts.sample import Sample, as_sampled, has_clusters, is_plain, usable_folds
from wvplots_py.counts.tally import Tally
from wvplots_py.metrics.metric import Statistic
from wvplots_py.metrics.ranking.auc import AUC, auc
from wvplots_py.metrics.ranking.average_precision import best_f1_point

#: The normal approximation needs this many cases of the smaller class to lie, by chance, away
#: from the commonest score. It is our own tuning.
_ENOUGH_CASES = 10
_SLACK = 1e-12
#: NumPy deals cases out by score only below this many; beyond it, each is placed on its own.
_MOST_DEALT = 10**9
_MOST_PLACED = 100_000


@dataclass(frozen=True)
class MannWhitney:
    """The Mann-Whitney rank-sum test of AUC = 1/2. `Sweep.mann_whitney` returns one.

    Attributes
    ----------
    u
        The AUC times the two class sizes.
    p
        The two-sided p.
    p_greater
        The one-sided p, which is small when the AUC is above 1/2.
    method
        ``"normal"`` or ``"permutation"``.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"score": range(40), "sick": [0, 1, 0, 0] * 5 + [1, 0, 1, 1] * 5}
    >>> test = wv.threshold_sweep(frame, "score", "sick").mann_whitney()
    >>> test.u, round(test.p, 3), test.method
    (300.0, 0.007, 'normal')
    """

    u: float
    p: float
    p_greater: float
    method: str


class PValues(NamedTuple):
    """The result of a test against a score with no skill."""

    p: float  #: two-sided: twice the smaller tail
    p_greater: float  #: one-sided, small when the score does better than chance


def mann_whitney(sample: Sample, nrep: int) -> MannWhitney:
    """Test AUC = 1/2, by the tie-corrected normal approximation where that is sound."""
    from scipy.special import stdtr

    sample = as_sampled(sample)
    lead, u = auc(sample) - 0.5, auc(sample) * sample.n_positive * sample.n_negative
    folds = usable_folds(sample) or [sample]
    variances, commonest = zip(*map(_null_variance, folds), strict=True)
    if min(commonest) >= 1:
        return MannWhitney(u, 1.0, 1.0, "normal")
    sizes = sample.positive.effective_size, sample.negative.effective_size
    if is_plain(sample) and not sample.folds and min(sizes) * (1 - commonest[0]) < _ENOUGH_CASES:
        shuffles = _shuffled(sample, _auc_lead, nrep)
        p = _tail(np.abs(shuffles), abs(lead))
        return MannWhitney(u, p, _tail(shuffles, lead), "permutation")
    design = sample.design
    variance, df = sum(variances) / len(folds) ** 2 * design.repeats * design.refitting, np.inf
    if has_clusters(sample):
        clustered = Statistic(AUC, sample, design).variance
        variance, df = np.maximum(variance, clustered.value), clustered.df
    error, continuity = sqrt(variance), 0.5 / (sizes[0] * sizes[1])
    p = float(np.minimum(2 * stdtr(df, (continuity - abs(lead)) / error), 1))
    return MannWhitney(u, p, float(stdtr(df, (continuity - lead) / error)), "normal")


def _null_variance(sample: Sample) -> tuple[float, float]:
    """The AUC's variance were the score to have no skill, and the commonest score's share."""
    rank_variance, commonest = _pooled_ranks(sample.positive, sample.negative)
    sizes = sample.positive.effective_size, sample.negative.effective_size
    size = sum(sizes)
    return rank_variance * size / (size - 1) * size / (sizes[0] * sizes[1]), commonest


def _pooled_ranks(positive: Tally, negative: Tally) -> tuple[float, float]:
    """The variance of a case's mid-rank on [0, 1], and the share of cases at the commonest score.

    Each class counts by its effective size, and each case within it by its squared weight.
    """
    size = positive.effective_size + negative.effective_size
    variance = commonest = 0.0
    for own, other in ((positive, negative), (negative, positive)):

        def sums(block: Block, own: Tally = own, other: Tally = other) -> tuple[float, float]:
            mine, theirs = (t.effective_size / size / t.total for t in (own, other))
            low = block.own[:-1] * mine + block.below * theirs
            high = block.own[1:] * mine + block.through * theirs
            squares = np.add.reduceat(own.squared_shares(block.piece), block.edges[:-1])
            return dot(squares, ((low + high) / 2 - 0.5) ** 2), float((high - low).max())

        parts, widths = zip(*map_blocks(own, other, sums), strict=True)
        variance += sum(parts) * own.effective_size**2 / size
        commonest = max(commonest, *widths)
    return variance, commonest + _SLACK


class _Shuffle(NamedTuple):
    """Where the smaller class's cases fell among the distinct scores, strictest first."""

    called: Array  #: the running total of all cases
    steps: Array
    drawn: Array  #: how many fell on each of `steps`
    positive: bool  #: whether the smaller class is the positive one


def _shuffled(sample: Sample, statistic: Callable[[_Shuffle], float], nrep: int) -> Array:
    """A statistic under `nrep` seeded shuffles of the truth."""
    points, random = points_at(sample, cdf=False), np.random.default_rng(0)
    called = points.tp + points.fp
    total, smaller = int(called[-1]), min(sample.n_positive, sample.n_negative)
    if total >= _MOST_DEALT and smaller > max(_MOST_PLACED, len(called)):
        raise ValueError(
            f"estimate_sig can shuffle fewer than {_MOST_DEALT:,} counted cases, and here are "
            f"{total:,}. ROCPlot's test takes any number."
        )

    def draw() -> tuple[Array, Array]:
        """One shuffle, drawn by score or by case, whichever there are fewer of."""
        if len(called) < smaller and total < _MOST_DEALT:
            sizes = np.diff(called, prepend=0)
            return np.arange(len(called)), random.multivariate_hypergeometric(sizes, smaller)
        places = np.sort(random.choice(total, smaller, replace=False, shuffle=False))
        return called.searchsorted(places, "right"), np.ones(smaller, int)

    positive = smaller == sample.n_positive
    return np.array([statistic(_Shuffle(called, *draw(), positive)) for _ in range(nrep)])


def _auc_lead(shuffle: _Shuffle) -> float:
    """AUC - 1/2."""
    called, steps, drawn, positive = shuffle
    middle = (called[steps] + np.where(steps > 0, called[steps - 1], 0)) / 2
    lead = (called[-1] / 2 - dot(middle, drawn) / drawn.sum()) / (called[-1] - drawn.sum())
    return float(lead if positive else -lead)


def best_f1_test(sample: Sample, nrep: int) -> PValues:
    """The permutation test of the best F1 over the thresholds."""
    if not is_plain(sample):
        raise ValueError(
            "estimate_sig shuffles rows that are independent and weigh the same, so here it cannot "
            "take weights=, cluster= or prevalence=. ROCPlot's test can."
        )
    return permutation_test(_shuffled(sample, _best_f1, nrep), best_f1_point(sample).f1)


def _best_f1(shuffle: _Shuffle) -> float:
    called, steps, drawn, positive = shuffle
    found = np.bincount(steps, drawn, len(called)).cumsum()
    tp = found if positive else called - found
    return float((2 * tp / (called + tp[-1])).max())


def permutation_test(shuffles: Array, observed: float) -> PValues:
    """Where a statistic lies among its values under shuffling."""
    greater, less = _tail(shuffles, observed), _tail(-shuffles, -observed)
    return PValues(min(2 * min(greater, less), 1.0), greater)


def _tail(shuffles: Array, observed: float) -> float:
    """(1 + shuffles at least as good) / (1 + shuffles), which is never too small."""
    return (1 + int(np.count_nonzero(shuffles >= observed - _SLACK))) / (1 + len(shuffles))
