"""A few words that stand by a point, on whichever side of it is clear."""

import math
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.boxes import fits_in
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.legend.obstacles import DATA, GUIDE, NOTHING, RULE, Obstacles
from wvplots_py.canvas.text import wrap
from wvplots_py.canvas.theme import Color

#: The least distance from the point, across and up, in points.
_OFFSET = 6, 5
#: The distances to try, as multiples of that. Less than 1 lets a note reach past its point.
_STEPS = 1, 0.4, -0.9, 2.5, -4, 5, -8, 8, 12, 18, 24
#: The widths to try, as shares of the panel's.
_WIDTHS = 0.7, 0.45, 0.3
#: How many steps further a note goes to keep clear of each kind of mark.
_DETOUR = {NOTHING: 0, GUIDE: 5, RULE: 20, DATA: 100}
_OVER, _UNDER = 6, 1.9


Pair = tuple[float, float]


def _distance(steps: Pair) -> float:
    return math.dist(steps, (1, 1))


def _offset(side: Pair, steps: Pair) -> Array:
    return np.multiply(side, steps) * _OFFSET


# On one side at least, the note stays clear of its point.
_NEAREST_FIRST = sorted((s for s in product(_STEPS, _STEPS) if max(s) >= 1), key=_distance)


class Note:
    """An annotation that prefers one side of its point, and leaves it rather than cover data."""

    def __init__(self, panel: Axes, text: str, at: Pair, color: Color, side: Pair) -> None:
        """`side` is the direction from the point, as signs of x and y."""
        backing = {"facecolor": theme.background(), "alpha": 0.85, "linewidth": 0, "pad": 1.5}
        self.text = panel.annotate(
            text, at, (0, 0), textcoords="offset points", color=color, bbox=backing
        )
        self.text.set(in_layout=False, fontsize=font_size(0.92))
        self._side = side
        self._put(side, (1, 1))

    def place(self, ruler: Ruler) -> None:
        """Move to the nearest clear spot, unless the user has moved or removed the note."""
        panel: Any = self.text.axes
        if panel is None or tuple(self.text.xyann) != self._offset or not self.text.get_text():
            return
        obstacles, boxes = Obstacles(panel, ruler, but=self.text), {}
        x, y = self._side
        sides = [(x, y), (x, -y), (-x, y), (-x, -y)]
        least_cost = math.inf
        best: tuple[float, Pair, Pair, int] = _WIDTHS[-1], self._side, (1, 1), DATA
        for steps in _NEAREST_FIRST:
            if _distance(steps) >= least_cost:
                break
            for width, side in product(_WIDTHS, sides):
                if (width, side) not in boxes:
                    self._shape(width, side, (0, 0), ruler)
                    box = self.text.get_window_extent(ruler)
                    boxes[width, side] = box.padded(ruler.points_to_pixels(1))
                box = boxes[width, side].translated(*ruler.points_to_pixels(_offset(side, steps)))
                if fits_in(box, panel.bbox):
                    covered = obstacles.under(box)
                    if (cost := _distance(steps) + _DETOUR[covered]) < least_cost:
                        least_cost, best = cost, (width, side, steps, covered)
                    if covered == NOTHING:
                        break
        width, side, steps, covered = best
        self._shape(width, side, steps, ruler)
        self.text.set_zorder(_UNDER if covered == DATA else _OVER)  # the data stay on top

    def _shape(self, width: float, side: Pair, steps: Pair, ruler: Ruler) -> None:
        panel: Any = self.text.axes
        least = ruler.points_to_pixels(6 * self.text.get_fontsize())
        wrap(self.text, max(width * panel.bbox.width, least), ruler)
        self._put(side, steps)

    def _put(self, side: Pair, steps: Pair) -> None:
        self.text.xyann = self._offset = tuple(_offset(side, steps))
        self.text.set_horizontalalignment("left" if side[0] > 0 else "right")
        self.text.set_verticalalignment("bottom" if side[1] > 0 else "top")
