"""The sweep of a score against amounts: what is found at each threshold, and its test."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, dot
from wvplots_py.counts.amounts import AmountSample
from wvplots_py.counts.names import Names
from wvplots_py.counts.sample import Direction
from wvplots_py.counts.tally import Tally
from wvplots_py.inputs.scored import Rows
from wvplots_py.inputs.table import require
from wvplots_py.metrics.amounts import means
from wvplots_py.metrics.ranking.significance import PValues, permutation_test

#: Counted rows are expanded for shuffling up to this many cases.
_MAX_SHUFFLED = 1_000_000
#: Beyond that the test is normal, if no one case holds this share of the variance: our own tuning.
_MAX_LEVERAGE = 0.001


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AmountSweep(AmountSample):
    """A score judged against amounts at every threshold. Tied scores form one step."""

    def point_at(self, threshold: Any) -> tuple[float, float]:
        """The share of the rows (or of the cost) that a threshold takes, and the share it finds."""
        curve = self.curves[0]
        if self.direction == "higher":
            taken = len(curve.keys) - Tally(curve.keys[::-1], len(curve.keys)).rank(threshold)
        else:
            taken = Tally(curve.keys, len(curve.keys)).rank(threshold, "right")
        return float(curve.x[taken]), float(curve.y[taken])

    def bands(self, bins: int | Iterable[Any] = 10) -> pd.DataFrame:
        """The rows in bands of the score, best first: so many of equal weight, or between edges.

        The columns are ``band``, from 1; its cases ``n``, their ``weight`` and its ``share`` of
        all; ``score_min`` and ``score_max``; the means ``predicted`` and ``observed``, the latter
        with its limits ``low`` and ``high`` and its ``lift``; and of all bands so far, the
        ``fraction`` of the weight and the ``gain``. ``attrs["method"]`` names the intervals.
        """
        return means.bands(self, bins)

    def test(self, nrep: int) -> PValues:
        """The permutation test of the Gini, by `nrep` shuffles of the outcome."""
        curve, counts = self.curves[0], self.counts
        ahead = curve.by_row(lambda x, y, piece: 1 - x)
        weights = np.ones(len(self)) if self.weights is None else self.weights
        columns = [ahead, self.outcome, weights]
        if counts is not None:
            if self.n > max(_MAX_SHUFFLED, len(self)):
                return _normal_test(ahead, self.outcome, weights, counts)
            columns = [column.repeat(counts) for column in columns]
        return _shuffle_test(*columns, nrep=nrep)


def amount_sweep(rows: Rows, column: Hashable, direction: Direction, names: Names) -> AmountSweep:
    """The score `column` against ``rows.outcome``, with a sweep for each segment and fold."""
    sweep = AmountSweep(rows=rows, column=column, direction=direction, names=names).divided()
    require(rows.truth.name, sweep.outcome, np.isfinite(sweep.outcome), "finite amounts")
    return sweep


def _shuffle_test(ahead: Array, outcome: Array, weights: Array, *, nrep: int) -> PValues:
    """Shuffle the outcomes; costs and weights stay with the scores."""
    random, reward = np.random.default_rng(0), ahead * weights
    order = np.lexsort((outcome, weights, ahead))  # so that the rows' own order cannot matter
    outcome, weights, reward = outcome[order], weights[order], reward[order]

    def area(values: Array) -> float:
        return dot(values, reward) / dot(values, weights)

    shuffles = [area(random.permutation(outcome)) for _ in range(nrep)]
    return permutation_test(np.array(shuffles), area(outcome))


def _normal_test(ahead: Array, outcome: Array, weights: Array, counts: Array) -> PValues:
    """What shuffling very many cases would find, from the shuffles' exact mean and variance."""
    from scipy.special import ndtr

    cases = float(counts.sum())
    reward = weights * (ahead - np.average(ahead, weights=weights * counts))
    deviation = outcome - np.average(outcome, weights=counts)
    if np.ptp(ahead) == 0 or np.ptp(outcome) == 0:
        return PValues(1.0, 1.0)
    squares = dot(counts, reward**2) * dot(counts, deviation**2) / (cases - 1)
    if (np.abs(reward).max() * np.abs(deviation).max()) ** 2 > _MAX_LEVERAGE * squares:
        raise ValueError(
            f"estimate_sig can shuffle {_MAX_SHUFFLED:,} counted cases, and here are {cases:,.0f}. "
            "A few of them dominate the outcome or the ranks, so no approximation would be sound."
        )
    z = dot(counts, reward * deviation) / np.sqrt(squares)
    return PValues(float(2 * ndtr(-abs(z))), float(ndtr(-z)))
