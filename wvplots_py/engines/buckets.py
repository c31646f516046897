"""How finely scores must be bucketed for the AUC to be known, and for the curves to be smooth.

A positive and a negative in one bucket count as tied, which is wrong by at most half a pair. So a
bucket that holds shares p and n of the two classes can move the AUC by at most p n / 2. The sum of
these over the buckets bounds the AUC's error. The constants that plan the buckets are our own
tuning, and move an AUC only within that bound.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, ratio

#: The bound on the AUC's error that must be reached.
TOLERANCE = 1e-5
#: No bucket of several scores should hold more of a class, or of the axis, than this.
_LARGEST_SHARE = 1 / 2000
#: A plan aims a little under the tolerance, as it is made from coarser counts.
_AIM = 0.85 * TOLERANCE
#: The most buckets that one pass should make, and the most widths that they may have.
_BUDGET, _MAX_WIDTHS = 300_000, 64
#: The first rows show how the classes overlap if they hold this many of each.
_ENOUGH_TO_PLAN = 1000


class EvenBuckets(NamedTuple):
    """Equal buckets, `scale` to a unit of the score or of its log position."""

    scale: float
    logarithmic: bool
    span: tuple[float, float]


class ErrorBounds(NamedTuple):
    """How far each bucket can move each reported AUC, with an entry for each pair that can."""

    auc: Array  #: a number for the AUC
    bucket: Array
    size: Array

    def bound(self, pieces: Array | None = None) -> float:
        """The largest error of any AUC, if each bucket were cut into so many even `pieces`."""
        sizes = self.size if pieces is None else self.size / pieces[self.bucket]
        return float(np.bincount(self.auc, sizes, 1).max())

    def worst_buckets(self) -> Array:
        """For each AUC beyond the tolerance, all buckets but those that add up to half of it."""
        beyond = np.flatnonzero(np.bincount(self.auc, self.size)[self.auc] >= TOLERANCE)
        order = beyond[self.size[beyond].argsort()]
        running = pd.Series(self.size[order]).groupby(self.auc[order]).cumsum().to_numpy()
        return self.bucket[order[running > TOLERANCE / 2]]


def merge(low: Array, high: Array, key: Array) -> tuple[Array, Array, Array]:
    """Join ranges that share a `key` or overlap: each one's bucket, and the buckets' ends."""
    keys, group = np.unique(key, return_inverse=True)
    lows, highs = np.full(len(keys), high.max()), np.full(len(keys), low.min())
    np.minimum.at(lows, group, low)
    np.maximum.at(highs, group, high)
    order = lows.argsort()
    lows, highest = lows[order], np.maximum.accumulate(highs[order])
    starts = np.append(True, lows[1:] > highest[:-1])
    bucket = np.empty(len(keys), int)
    bucket[order] = starts.cumsum() - 1
    return bucket[group], lows[starts], highest[np.append(starts[1:], True)]


class Buckets:
    """Disjoint ranges of scores, in order, and the error that each may cause."""

    def __init__(
        self,
        low: Array,
        high: Array,
        bucket: Array,
        classes: Array,
        groups: Sequence[Array],
        rows: Array,
        mass: Array,
        is_partial: bool,
    ) -> None:
        """The buckets of an engine's counts, each with its bucket, class, rows and mass.

        `groups` holds the codes of any segments and folds. Each of those has its own AUC, as has
        each fold of each segment.

        If the table `is_partial`, it counts only the first rows, and the rest may be far more.
        Where it has few of a class, the classes are taken to overlap fully.
        """
        size, mixed = len(low), low < high
        partitions = [np.zeros(len(bucket), int), *(codes.astype(int) for codes in groups)]
        if len(groups) == 2:
            partitions.append(partitions[1] * (partitions[2].max() + 1) + partitions[2])
        found, share, aucs = [], np.zeros(size), 0
        for part in partitions:
            auc, where, own, rest = _shares(part, classes, bucket, mass)
            np.maximum.at(share, where, own * mixed[where])
            found.append((auc + aucs, where, own * rest * mixed[where] / 2))
            aucs += auc.max() + 1
        if is_partial and np.bincount(classes, rows, 2).min() < _ENOUGH_TO_PLAN:
            pooled = np.bincount(bucket, mass, size) / mass.sum()
            found.append((np.full(size, aucs), np.arange(size), mixed * pooled**2 / 2))
        auc, where, error = map(np.concatenate, zip(*found, strict=True))
        self.low, self.high = low, high
        self.rows = np.bincount(bucket, rows, size) * (1000 if is_partial else 1)
        self.bounds = ErrorBounds(auc[error > 0], where[error > 0], error[error > 0])
        #: Each bucket's largest share of any class; 0 for a bucket of one score.
        self.share = share

    @property
    def has_crowded_end(self) -> bool:
        """Whether an end bucket holds too much for cutting it evenly to be safe."""
        finite = np.flatnonzero(np.isfinite(self.low))
        return bool(len(finite) and self.share[finite[[0, -1]]].max() > _LARGEST_SHARE)

    def even_buckets(self, log_position: Callable[[Array], Array], margin: float) -> EvenBuckets:
        """The grid that reaches the tolerance in the fewest buckets, if these are evenly filled.

        It spans the scores, and `margin` times their range on each side.
        """
        finite, mixed = np.isfinite(self.low), self.low < self.high
        ends = [end[finite].astype(float).clip(-1e300, 1e300) for end in (self.low, self.high)]
        options = []
        for logarithmic in (False, True):
            low, high = map(log_position, ends) if logarithmic else ends
            bound, count, scale = self._scale_for((high - low)[mixed[finite]].clip(1e-290), mixed)
            extra = margin * (high[-1] - low[0])
            grid = EvenBuckets(scale, logarithmic, (low[0] - extra, high[-1] + extra))
            # A log is slower to compute, so it must halve the number of buckets.
            cost = 2 * count if logarithmic else count
            options.append((max(bound, 1.1 * _AIM), cost, grid))
        return min(options)[2]

    def _scale_for(self, width: Array, mixed: Array) -> tuple[float, float, float]:
        """The expected bound, number of buckets and scale of the coarsest grid that will do."""

        def outcome(power: float) -> tuple[float, float, float]:
            pieces = np.ones(len(mixed))
            with np.errstate(over="ignore"):
                pieces[mixed] = (width * 2.0**power).clip(1, 1e30)
            count = np.minimum(pieces, self.rows)[mixed].sum()
            return self.bounds.bound(pieces), float(count), float((self.share / pieces).max())

        low, high = -990.0, 990.0
        for _ in range(24):
            middle = (low + high) / 2
            bound, count, largest = outcome(middle)
            enough = bound <= _AIM and largest <= _LARGEST_SHARE / 4
            low, high = (low, middle) if enough or count > _BUDGET / 2 else (middle, high)
        return *outcome(high)[:2], 2.0**high

    def finer_steps(self, allowed: Array) -> dict[int, Array]:
        """Which of the `allowed` buckets to cut again, by the power e of their steps 2^-e."""
        mixed = self.low < self.high
        finite = np.isfinite(self.low)
        breadth = np.zeros(len(mixed))
        breadth[finite] = self.high[finite] / 2 - self.low[finite] / 2
        breadth /= self.high[finite][-1] / 2 - self.low[finite][0] / 2 or 1
        visible = np.maximum(self.share, breadth)
        wanted = visible > _LARGEST_SHARE
        wanted[self.bounds.worst_buckets()] = True
        crowded = self.rows >= 4
        if np.count_nonzero(crowded & mixed) < np.count_nonzero(crowded & ~mixed):
            wanted = mixed  # the score takes few values, so it can be counted exactly
        chosen = np.flatnonzero(wanted & allowed)
        if not len(chosen):
            return {}
        low, high = self.low[chosen].astype(float), self.high[chosen].astype(float)
        largest = np.zeros(len(mixed))
        np.maximum.at(largest, self.bounds.bucket, self.bounds.size)
        need = np.sqrt(largest[chosen]) + visible[chosen] / 10
        pieces = 8 + _BUDGET * need / need.sum()
        finest = 53 - np.frexp(np.maximum(np.abs(low), np.abs(high)))[1]
        powers = (
            np.minimum(np.ceil(np.log2(pieces) - np.log2((high - low).clip(1e-290))), finest)
            .clip(-990, 990)
            .astype(int)
        )
        tiers = sorted(np.unique(powers).tolist(), key=lambda power: -need[powers == power].sum())
        return {power: chosen[powers == power] for power in tiers[:_MAX_WIDTHS]}


def _shares(part: Array, classes: Array, bucket: Array, mass: Array) -> tuple[Array, ...]:
    """How each class of each part, such as a segment, is shared among the buckets.

    For each bucket that holds some of a class, the arrays have a number for that class of that
    part, the bucket, its share of the class, and its share of the part's other classes.
    """
    kinds, size = classes.max() + 1, bucket.max() + 1
    cell, cells = pd.factorize((part * kinds + classes) * size + bucket)
    own = np.bincount(cell, mass)
    group, where = np.divmod(cells, size)

    def total(key: Array) -> Array:
        codes = pd.factorize(key)[0]
        return np.bincount(codes, own)[codes]

    of_class, of_part = total(group), total(group // kinds)
    rest = ratio(total(group // kinds * size + where) - own, of_part - of_class)
    return pd.factorize(group)[0], where, own / of_class, np.where(of_part > of_class, rest, 0)
