"""Arithmetic on rectangles. *Extents* are a box's left, bottom, right and top, in that order."""

from collections.abc import Iterable

import numpy as np
from matplotlib.transforms import Bbox

from wvplots_py.arrays import Array

LEFT, BOTTOM, RIGHT, TOP = range(4)
#: The direction in which each side moves as a box grows.
OUTWARDS = np.array([-1, -1, 1, 1])


def grown(box: Bbox, margins: Array) -> Bbox:
    """`box` with a margin added at each side."""
    return Bbox.from_extents(*(box.extents + OUTWARDS * margins))


def cut(extents: Array, side: int, edge: float) -> Array:
    """The extents with one side moved in to `edge`, if it lies beyond."""
    extents = extents.copy()
    extents[side] = (min if side in (RIGHT, TOP) else max)(extents[side], edge)
    return extents


def clear_of(extents: Array, box: Bbox, side: int) -> Array:
    """The extents, less a `box` that stands at one side of them."""
    return cut(extents, side, box.extents[(side + 2) % 4])


def at_least(extents: Array, size: Array) -> Bbox:
    """The box of these extents, widened about its middle if it is smaller than `size`."""
    lacking = np.maximum(size - (extents[2:] - extents[:2]), 0) / 2
    return Bbox([extents[:2] - lacking, extents[2:] + lacking])


def fits_in(box: Bbox, frame: Bbox) -> bool:
    """Whether `box` lies within `frame`, to a pixel."""
    return bool(np.all(np.subtract(box.extents, frame.extents) * OUTWARDS < 1))


def reach(boxes: Iterable[Bbox], frame: Bbox) -> Array:
    """How far the boxes stick out of `frame` at each side."""
    extents = np.array([frame.extents, *(box.extents for box in boxes)])
    return ((extents - frame.extents) * OUTWARDS).max(axis=0)
