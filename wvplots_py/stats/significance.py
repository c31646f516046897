"""Could a score with no skill have done this well? The rank-sum test, and permutations."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array, dot
from wvplots_py.stats.auc import auc
from wvplots_py.stats.pairs import Block, map_blocks
from wvplots_py.stats.points import best_f1_point, points_at
from wvplots_py.stats.sample import Sample
from wvplots_py.stats.tally import Tally

#: The normal approximation needs this many cases of the smaller class to lie, by chance, away
#: from the commonest score.
_ENOUGH_CASES = 10
_SLACK = 1e-12


@dataclass(frozen=True)
class MannWhitney:
    """The Mann-Whitney rank-sum test."""

    u: float  #: AUC times the two class sizes
    p: float  #: two-sided
    p_greater: float  #: one-sided, small when the AUC is above 1/2
    method: str  #: ``"normal"`` or ``"permutation"``


def mann_whitney(sweep: Sample, nrep: int) -> MannWhitney:
    """Test AUC = 1/2, by the tie-corrected normal approximation where that is sound."""
    from scipy.special import ndtr

    u = auc(sweep) * sweep.n_positive * sweep.n_negative
    sizes = sweep.positive.effective_size, sweep.negative.effective_size
    rank_variance, commonest = _pooled_ranks(sweep.positive, sweep.negative)
    if commonest >= 1:
        return MannWhitney(u, 1.0, 1.0, "normal")
    if min(sizes) * (1 - commonest) < _ENOUGH_CASES and not sweep.positive.weighted:
        lead = _shuffled(sweep, _auc_lead, nrep)
        observed = auc(sweep) - 0.5
        p = permutation_p(np.abs(lead), abs(observed))
        return MannWhitney(u, p, permutation_p(lead, observed), "permutation")
    pairs, size = sizes[0] * sizes[1], sum(sizes)
    error = sqrt(rank_variance * size / (size - 1) * size / pairs)
    continuity = 0.5 / pairs
    p = min(1.0, 2 * float(ndtr((continuity - abs(auc(sweep) - 0.5)) / error)))
    return MannWhitney(u, p, float(ndtr((continuity + 0.5 - auc(sweep)) / error)), "normal")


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

        spreads, widths = zip(*map_blocks(own, other, sums), strict=True)
        variance += sum(spreads) * own.effective_size**2 / size
        commonest = max(commonest, *widths)
    return variance, commonest + _SLACK


class _Shuffle(NamedTuple):
    """Where the smaller class's cases fell among the distinct scores, strictest first."""

    called: Array  #: the running total of all cases
    steps: Array
    drawn: Array  #: how many fell on each of `steps`
    positive: bool  #: whether the smaller class is the positive one


def _shuffled(sweep: Sample, statistic: Callable[[_Shuffle], float], nrep: int) -> Array:
    """A statistic under `nrep` seeded shuffles of the truth."""
    points, random = points_at(sweep, cdf=False), np.random.default_rng(0)
    called = points.tp + points.fp
    total, smaller = int(called[-1]), min(sweep.n_positive, sweep.n_negative)

    def draw() -> tuple[Array, Array]:
        """By score or by case, whichever there are fewer of."""
        if len(called) < smaller and total < 10**9:  # NumPy's limit
            sizes = np.diff(called, prepend=0)
            return np.arange(len(called)), random.multivariate_hypergeometric(sizes, smaller)
        places = np.sort(random.choice(total, smaller, replace=False, shuffle=False))
        return called.searchsorted(places, "right"), np.ones(smaller, int)

    positive = smaller == sweep.n_positive
    return np.array([statistic(_Shuffle(called, *draw(), positive)) for _ in range(nrep)])


def _auc_lead(shuffle: _Shuffle) -> float:
    """AUC - 1/2."""
    called, steps, drawn, positive = shuffle
    middle = (called[steps] + np.where(steps > 0, called[steps - 1], 0)) / 2
    lead = (called[-1] / 2 - dot(middle, drawn) / drawn.sum()) / (called[-1] - drawn.sum())
    return float(lead if positive else -lead)


def best_f1_p(sweep: Sample, nrep: int) -> float:
    """The permutation p of the best F1 over the thresholds."""
    if sweep.positive.weighted:
        raise ValueError(
            "Rows with sampling weights cannot be shuffled: drop weights= or estimate_sig."
        )
    observed = best_f1_point(sweep).f1
    return permutation_p(_shuffled(sweep, _best_f1, nrep), observed)


def _best_f1(shuffle: _Shuffle) -> float:
    called, steps, drawn, positive = shuffle
    found = np.bincount(steps, drawn, len(called)).cumsum()
    tp = found if positive else called - found
    return float((2 * tp / (called + tp[-1])).max())


def permutation_p(shuffles: Array, observed: float) -> float:
    """(1 + shuffles at least as good) / (1 + shuffles), which is never too small."""
    return (1 + int(np.count_nonzero(shuffles >= observed - _SLACK))) / (1 + len(shuffles))
