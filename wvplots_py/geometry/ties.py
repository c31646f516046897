"""How scores are tied: whether they lie on a grid, and which values are heavy."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import Scale

_PROBES = (np.arange(1000) + 0.5) / 1000
#: A grid's step is read from this many of the commonest values.
_COMMONEST = 12
#: Finer steps than this, relative to the values, are only those of floating point.
_FINEST_STEP = 5e-7
#: A pile holds at least this share of a class, and this many of its cases.
_PILE = 0.05
_PILE_CASES = 10
#: A score with more values than this is a measurement, whose range says what is plausible.
_MEASURED = 25
#: Probabilities further than this from 1 are never taken for a pile there.
_NEAR_CERTAIN = 0.01


def probe(tally: Tally) -> Array:
    """A thousand finite values at even shares of the mass, which stand for the whole tally."""
    finite = tally.finite
    if not len(finite):
        return np.empty(0)
    return finite.values[finite.index_at(_PROBES * finite.total)].astype(np.float64)


def mass_between(tally: Tally, low: Array | float, high: Array | float) -> Array:
    """The mass from `low` to `high`, both included."""
    return tally.below(high, "right") - tally.below(low)


def cases_outside(tallies: Iterable[Tally], low: float, high: float) -> int:
    """How many cases score under `low` or over `high`."""
    return sum(t.cases_outside(t.rank(low), t.rank(high, "right")) for t in tallies)


class Lattice(NamedTuple):
    """The evenly spaced values that rounded scores take: `origin` plus multiples of `step`."""

    origin: float
    step: float

    def steps_to(self, values: Array | float) -> Array:
        """The number of steps from the origin to the nearest point."""
        return np.round((np.asarray(values) - self.origin) / self.step)

    def value(self, index: Array | float) -> Array:
        return self.origin + self.step * np.asarray(index)


def find_lattice(tallies: Sequence[Tally]) -> Lattice | None:
    """The grid that most rows lie on, such as whole numbers or a forest's hundredths, if any."""
    probes = np.concatenate([probe(tally) for tally in tallies])
    values, repeats = np.unique(probes, return_counts=True)
    if len(values) < 3:
        return None
    commonest = np.sort(values[np.argsort(-repeats, kind="stable")[:_COMMONEST]])
    origin = float(values[repeats.argmax()])
    size = max(abs(origin), float(np.median(np.abs(values))))
    gaps = np.sort(np.diff(commonest))
    # The least gap may be that of a stray value, so the middle one is tried too.
    for gap in (gaps[len(gaps) // 2], gaps[0], np.diff(values).min(), 1.0):
        if gap < _FINEST_STEP * size:
            continue
        farthest = np.abs(commonest - origin).max()
        lattice = Lattice(origin, float(f"{farthest / max(round(farthest / gap), 1):.6g}"))
        if _fits(lattice, values, repeats):
            return lattice
    return None


def _fits(lattice: Lattice, values: Array, repeats: Array) -> bool:
    """Whether nearly all rows lie on the grid, or many do and no other value is common.

    The second is true of a forest, whose mixed leaves put some rows between its steps.
    """
    index = lattice.steps_to(values)
    on_grid = np.abs(values - lattice.value(index)) < 0.02 * lattice.step
    if len(np.unique(index[on_grid])) < min(len(values), 5):
        return False
    others = index != 0  # the origin lies on any grid through it, so it is no evidence
    share = repeats[on_grid & others].sum() / repeats[others].sum()
    common = np.median(np.sort(repeats[on_grid])[-_COMMONEST:])
    return bool(share > 0.95 or (share > 0.3 and repeats[~on_grid].max() < common / 2))


class Pile(NamedTuple):
    """Rows that share one score, or that the axis cannot tell from 0 or 1: a point mass."""

    at: float
    low: float
    high: float

    def mass(self, tally: Tally) -> float:
        return mass_between(tally, self.low, self.high).item()


def without_sentinels(tallies: Sequence[Tally]) -> Sequence[Tally]:
    """The tallies without a special code at either end, such as -9999 among scorecard points.

    That is a repeated value, of a minority of each class, which lies further from the other scores
    than twice their range.
    """
    held = [tally.finite for tally in tallies if len(tally.finite) and tally.cases]
    if not held or all(tally.distinct(_MEASURED) is not None for tally in held):
        return tallies
    low, high = min(t.values[0] for t in held), max(t.values[-1] for t in held)
    inner = [t.values[t.rank(low, "right") : t.rank(high)] for t in held]
    first = float(min(values[0] for values in inner if len(values)))
    last = float(max(values[-1] for values in inner if len(values)))
    if low >= 0 and high <= 1:  # a probability's 0 and 1 are scores like any other
        return tallies

    def is_code(value: Any, gap: float) -> bool:
        repeats = [t.cases - cases_outside([t], value, value) for t in held]
        is_minority = all(count < t.cases / 2 for count, t in zip(repeats, held, strict=True))
        return gap > 2 * (last - first) and sum(repeats) >= _PILE_CASES and is_minority

    below = low if is_code(low, first - float(low)) else -np.inf
    above = high if is_code(high, float(high) - last) else np.inf
    if np.isinf([below, above]).all():
        return tallies
    return [tally.between(below, above) for tally in tallies]


def find_piles(tallies: Sequence[Tally], scale: Scale, lattice: Lattice | None) -> list[Pile]:
    """The few scores that hold so much of a class that no density or bar would do them justice."""
    piles: dict[float, Pile] = {}
    for tally in (tally.finite for tally in tallies if tally.finite.cases):
        values, repeats = np.unique(probe(tally), return_counts=True)
        if len(values) == 1:
            continue
        shares = repeats / len(_PROBES)
        least = max(_PILE, _PILE_CASES / tally.cases)
        ordinary = np.sort(shares)[-4] if len(shares) > 3 else 0
        for index in np.flatnonzero(shares >= least):
            value = float(values[index])
            beside = np.abs(values - value) < 1.5 * (lattice.step if lattice else 0)
            neighbour = shares[beside & (values != value)].max(initial=0)
            # A probability's 0 or 1 stands for all that lies beyond it, so less is asked of it.
            certain = value in (0, 1) and 0 <= values[0] <= values[-1] <= 1
            if shares[index] > (1.3 * neighbour if certain else 3 * max(neighbour, ordinary)):
                piles.setdefault(value, Pile(value, value, value))
        for end in _ends(scale):
            squeezed = np.abs(values - end.at) < (end.high - end.low) / 10
            if shares[squeezed & (values != end.at)].sum() >= least / 2:
                piles[end.at] = end
    wide = [pile for pile in piles.values() if pile.low < pile.high]
    apart = [p for p in piles.values() if not any(w.low <= p.at <= w.high for w in wide)]
    return sorted(wide + apart)


def _ends(scale: Scale) -> list[Pile]:
    """The stretches within an offset of 0 and 1, into which an axis squeezes many decades."""
    low = Pile(scale.origin, scale.origin, scale.origin + scale.offset)
    high = Pile(1.0, 1 - scale.top_offset, 1.0)
    if scale.kind == "logit":
        return [low, high] if scale.top_offset <= _NEAR_CERTAIN else [low]
    return [low] if scale.kind == "log" else []
