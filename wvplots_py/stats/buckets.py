"""How finely scores must be bucketed for the AUC to be known, and for the curves to be smooth.

A positive and a negative in one bucket count as tied, which is wrong by at most half a pair. So a
bucket that holds shares p and n of the two classes can move the AUC by at most p n / 2: its *risk*.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array

#: The bound on the AUC's error that must be reached.
TOLERANCE = 1e-5
#: No bucket of several scores should hold more of a class, or of the axis, than this.
_LARGEST_SHARE = 1 / 2000
_AIM = 0.85 * TOLERANCE
_BUDGET = 300_000
_MAX_TIERS = 64
_ENOUGH_TO_PLAN = 1000


class Grid(NamedTuple):
    """Equal buckets, `scale` to a unit of the score or of its log position."""

    scale: float
    logarithmic: bool
    span: tuple[float, float]


def merge(low: Array, high: Array, key: Array) -> tuple[Array, Array, Array]:
    """Join ranges that share a `key` or overlap: each one's bucket, and the buckets' ends."""
    keys, group = np.unique(key, return_inverse=True)
    lows, highs = np.full(len(keys), high.max()), np.full(len(keys), low.min())
    np.minimum.at(lows, group, low)
    np.maximum.at(highs, group, high)
    order = lows.argsort()
    lows, reach = lows[order], np.maximum.accumulate(highs[order])
    starts = np.append(True, lows[1:] > reach[:-1])
    bucket = np.empty(len(keys), int)
    bucket[order] = starts.cumsum() - 1
    return bucket[group], lows[starts], reach[np.append(starts[1:], True)]


@dataclass(frozen=True)
class Buckets:
    """Disjoint ranges of scores, in order, and what each could hide."""

    low: Array
    high: Array
    rows: Array
    risks: Array  #: a row for each AUC that will be reported; 0 for a bucket of one score
    share: Array  #: the largest share of any class; 0 for a bucket of one score

    @classmethod
    def assess(
        cls,
        low: Array,
        high: Array,
        bucket: Array,
        classes: Array,
        segments: Array | None,
        rows: Array,
        mass: Array,
        tentative: bool = False,
    ) -> "Buckets":
        """From summary rows, each with its bucket, class, segment, number of rows and mass.

        If they are a `tentative` sample with too few of a class, the classes may overlap fully.
        The whole data may also be far longer than the sample.
        """
        size, kinds, mixed = len(low), int(classes.max()) + 1, low < high
        parts: list[Any] = [slice(None)]
        if segments is not None:
            parts += [segments == code for code in np.unique(segments)]
        risks, share = [np.zeros(size)], np.zeros(size)
        for part in parts:
            cells = classes[part] * size + bucket[part]
            table = np.bincount(cells, mass[part], kinds * size).reshape(kinds, size)
            table, pooled = table[table.any(axis=1)], table.sum(axis=0)
            for own in table:
                share = np.maximum(share, mixed * own / own.sum())
            for own in table[: len(table) if len(table) > 2 else len(table) - 1]:
                rest = pooled - own
                risks.append(mixed * (own / own.sum()) * (rest / rest.sum()) / 2)
        if tentative and np.bincount(classes, rows, 2).min() < _ENOUGH_TO_PLAN:
            risks.append(mixed * (np.bincount(bucket, mass, size) / mass.sum()) ** 2 / 2)
        lengths = np.bincount(bucket, rows, size) * (1000 if tentative else 1)
        return cls(low, high, lengths, np.array(risks), share)

    @property
    def error_bound(self) -> float:
        return float(self.risks.sum(axis=1).max())

    @property
    def spilled(self) -> bool:
        """Whether an end bucket holds too much for cutting it evenly to be safe."""
        finite = np.flatnonzero(np.isfinite(self.low))
        return bool(len(finite) and self.share[finite[[0, -1]]].max() > _LARGEST_SHARE)

    def even_grid(self, log_position: Callable[[Array], Array], margin: float) -> Grid:
        """The grid that reaches the tolerance in the fewest buckets, if these are evenly filled.

        It spans the scores, and `margin` times their range on each side.
        """
        finite, mixed = np.isfinite(self.low), self.low < self.high
        ends = [end[finite].astype(float).clip(-1e300, 1e300) for end in (self.low, self.high)]
        options = []
        for logarithmic in (False, True):
            low, high = map(log_position, ends) if logarithmic else ends
            bound, count, scale = self._scale_for((high - low)[mixed[finite]].clip(1e-290), mixed)
            reach = margin * (high[-1] - low[0])
            grid = Grid(scale, logarithmic, (low[0] - reach, high[-1] + reach))
            # A log takes time to compute, so it has to earn its place.
            options.append((max(bound, 1.1 * _AIM), count * (1 + logarithmic), grid))
        return min(options)[2]

    def _scale_for(self, width: Array, mixed: Array) -> tuple[float, float, float]:
        """The expected bound, number of buckets and scale of the coarsest grid that will do."""
        risks, share, rows = self.risks[:, mixed], self.share[mixed], self.rows[mixed]

        def outcome(power: float) -> tuple[float, float, float]:
            with np.errstate(over="ignore"):
                pieces = (width * 2.0**power).clip(1, 1e30)
            return (
                float((risks / pieces).sum(axis=1).max()),
                float(np.minimum(pieces, rows).sum()),
                float((share / pieces).max()),
            )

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
        for risk in self.risks[self.risks.sum(axis=1) >= TOLERANCE]:
            order = risk.argsort()
            wanted[order[risk[order].cumsum() > TOLERANCE / 2]] = True
        crowded = self.rows >= 4
        if np.count_nonzero(crowded & mixed) < np.count_nonzero(crowded & ~mixed):
            wanted = mixed  # the score takes few values, so it can be counted exactly
        chosen = np.flatnonzero(wanted & allowed)
        if not len(chosen):
            return {}
        low, high = self.low[chosen].astype(float), self.high[chosen].astype(float)
        need = np.sqrt(self.risks[:, chosen].max(axis=0)) + visible[chosen] / 10
        pieces = 8 + _BUDGET * need / need.sum()
        finest = 53 - np.frexp(np.maximum(np.abs(low), np.abs(high)))[1]
        powers = (
            np.minimum(np.ceil(np.log2(pieces) - np.log2((high - low).clip(1e-290))), finest)
            .clip(-990, 990)
            .astype(int)
        )
        tiers = sorted(np.unique(powers).tolist(), key=lambda power: -need[powers == power].sum())
        return {power: chosen[powers == power] for power in tiers[:_MAX_TIERS]}
