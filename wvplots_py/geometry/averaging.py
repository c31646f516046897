"""The mean of several folds' curves, and their spread."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array

#: About how many places the mean is taken at.
_MOST_POINTS = 1000


class MeanCurve(NamedTuple):
    x: Array
    y: Array
    low: Array  #: the lowest fold
    high: Array  #: the highest fold


def mean_curve(curves: Sequence[tuple[Array, Array]]) -> MeanCurve:
    """The mean height of polylines with rising x. A jump in any of them stays a jump.

    Vertical averaging: Fawcett (2006), Pattern Recognition Letters 27, 861-874.
    """
    corners = np.sort(np.concatenate([x[:: len(x) // _MOST_POINTS + 1] for x, _ in curves]))
    ends = [x[-1] for x, _ in curves]
    grid = np.union1d(corners[:: len(corners) // _MOST_POINTS + 1], ends)
    # Where x repeats, `interp` gives the last height, so the mirror image gives the first.
    before = [np.interp(-grid, -x[::-1], y[::-1]) for x, y in curves]
    after = [np.interp(grid, x, y) for x, y in curves]
    heights = np.stack([before, after], axis=-1).reshape(len(curves), -1)
    keep = np.ones(heights.shape[1], bool)
    keep[1::2] = (heights[:, ::2] != heights[:, 1::2]).any(axis=0)
    heights = heights[:, keep]
    return MeanCurve(grid.repeat(2)[keep], heights.mean(0), heights.min(0), heights.max(0))
