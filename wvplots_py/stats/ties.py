"""How scores are tied: whether they lie on a grid, and which values are heavy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.stats.tally import Tally

_PROBES = (np.arange(1000) + 0.5) / 1000
#: A grid's step is read from this many of the commonest values.
_COMMONEST = 12
#: Finer steps than this, relative to the values, are only those of floating point.
_FINEST_STEP = 5e-7


def probe(tally: Tally) -> Array:
    """A thousand finite values at even shares of the mass, which stand for the whole tally."""
    finite = tally.finite
    if not len(finite):
        return np.empty(0)
    return finite.values[finite.index_at(_PROBES * finite.total)].astype(np.float64)


def mass_between(tally: Tally, low: Array | float, high: Array | float) -> Array:
    """The mass from `low` to `high`, both included."""
    return tally.below(high, "right") - tally.below(low)


class Lattice(NamedTuple):
    """The evenly spaced values that rounded scores take: `origin` plus multiples of `step`."""

    origin: float
    step: float

    def index(self, values: Array | float) -> Array:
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
    index = lattice.index(values)
    on_grid = np.abs(values - lattice.value(index)) < 0.02 * lattice.step
    if len(np.unique(index[on_grid])) < min(len(values), 5):
        return False
    others = index != 0  # the origin lies on any grid through it, so it is no evidence
    share = repeats[on_grid & others].sum() / repeats[others].sum()
    common = np.median(np.sort(repeats[on_grid])[-_COMMONEST:])
    return bool(share > 0.95 or (share > 0.3 and repeats[~on_grid].max() < common / 2))
