"""How scores are tied: whether they lie on a grid, and which values are point masses.

Its constants are our own tuning.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import HUGE, Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import Scale
from wvplots_py.geometry.spans import drawable

_SHARES = (np.arange(1000) + 0.5) / 1000
#: A grid's step is read from this many of the commonest values.
_COMMONEST = 12
#: Finer steps than this, relative to the values, are only those of floating point.
_FINEST_STEP = 5e-7
#: A point mass holds at least this share of a class, and this many of its cases.
_LEAST_SHARE, FEWEST_TIED = 0.05, 10
#: This share of a class, squeezed against an end of the scale, would make a false bump there.
_SQUEEZED = 0.005


def even_quantiles(tally: Tally) -> Array:
    """A thousand values at even shares of a tally's mass, which stand for all of it."""
    return tally.values[tally.index_at(_SHARES * tally.total)].astype(np.float64)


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
        """The point so many steps from the origin."""
        return self.origin + self.step * np.asarray(index)


def find_lattice(tallies: Sequence[Tally]) -> Lattice | None:
    """The grid that most rows lie on, such as whole numbers or a forest's hundredths, if any."""
    scores = [even_quantiles(tally) for tally in drawable(tallies)]
    values, repeats = np.unique(scores, return_counts=True)
    if len(values) < 3:
        return None
    commonest = np.sort(values[np.argsort(-repeats, kind="stable")[:_COMMONEST]])
    origin = float(values[repeats.argmax()])
    size = max(abs(origin), float(np.median(np.abs(values))))
    gaps = np.sort(np.diff(commonest))
    farthest = np.abs(commonest - origin).max()
    # The least gap may be that of a stray value, so the middle one is tried first. The commonest
    # values of a small sample are seldom neighbours, so the least gap of all and 1 are tried last.
    for gap in (gaps[len(gaps) // 2], gaps[0], np.diff(values).min(), 1.0):
        if min(gap, farthest) < max(_FINEST_STEP * size, np.ptp(values) / HUGE):
            continue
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


class PointMass(NamedTuple):
    """Rows that share the score `at`, or that lie from `low` to `high` and are drawn there."""

    at: float
    low: float
    high: float

    def mass(self, tally: Tally) -> float:
        return mass_between(tally, self.low, self.high).item()


def find_point_masses(
    tallies: Sequence[Tally], scale: Scale, lattice: Lattice | None
) -> list[PointMass]:
    """The few scores that hold too much of a class to be smoothed or binned with others."""
    tied, ends = set(), set()
    for tally in (tally for tally in tallies if tally.cases):
        values, repeats = np.unique(even_quantiles(tally), return_counts=True)
        if len(values) == 1:
            continue
        shares, least = repeats / len(_SHARES), max(_LEAST_SHARE, FEWEST_TIED / tally.cases)
        ordinary = np.sort(shares)[-4] if len(shares) > 3 else 0  # three at most stand out
        for index in np.flatnonzero(shares >= least):
            value = float(values[index])
            beside = np.abs(values - value) < 1.5 * (lattice.step if lattice else 0)
            neighbour = shares[beside & (values != value)].max(initial=0)
            # An end of the scale stands for all that lies beyond it, so less is asked of it.
            is_end = value in scale.ends
            if shares[index] > (1.3 * neighbour if is_end else 3 * max(neighbour, ordinary)):
                tied.add(value)
        least = max(_SQUEEZED, FEWEST_TIED / 2 / tally.cases)
        for end in _squeezed_ends(scale):
            squeezed = np.abs(values - end.at) < (end.high - end.low) / 10
            if shares[squeezed & (values != end.at)].sum() >= least:
                ends.add(end)
    apart = [value for value in tied if not any(end.low <= value <= end.high for end in ends)]
    return sorted([*ends, *(PointMass(value, value, value) for value in apart)])


def _squeezed_ends(scale: Scale) -> list[PointMass]:
    """The stretches within an offset of 0 and 1, into which an axis squeezes many decades."""
    low, high = PointMass(0.0, 0.0, scale.offset), PointMass(1.0, 1 - scale.top_offset, 1.0)
    return {"linear": [], "log": [low], "logit": [low, high]}[scale.kind]
