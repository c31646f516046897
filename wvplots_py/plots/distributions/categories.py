"""An axis of categories, along the bottom or down the side."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.ticks import name_positions

#: The most categories that get a box or a bar each.
MAX_CATEGORIES = 500


def room_for(categories: int, *, horizontal: bool, each: float = 0.22) -> tuple[float, float]:
    """A panel's size in inches, growing to give `each` category its inches."""
    length = each * categories + 1
    if horizontal:
        return 7.0, float(np.clip(length, 3.2, 16))
    return float(np.clip(length, 7, 16)), 4.2


def label_categories(
    canvas: Canvas, levels: Sequence[Any], name: Hashable, measure: Hashable, *, horizontal: bool
) -> None:
    """Name the `levels` at 0, 1, ... on every panel, and name both axes."""
    for panel in canvas.axes:
        name_positions(panel.yaxis if horizontal else panel.xaxis, levels)
    if horizontal:
        canvas.label(measure, name)
    else:
        canvas.label(name, measure)
