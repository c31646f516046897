"""Measuring text alike at every resolution, so that a preview and a file get one layout."""

import copy
import functools
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform

from wvplots_py.arrays import Array
from wvplots_py.canvas import internals

#: The width of an average character, and of a digit, in units of the font size.
CHARACTER, DIGIT = 0.56, 0.64
#: Text that is fitted to a grid of pixels comes out up to about this much wider, and taller.
_WIDER, _TALLER = 1.04, 1.12


class Ruler(RendererBase):
    """Stands in for a renderer while a plot is laid out. It measures, and cannot draw."""

    def __init__(self, renderer: RendererBase) -> None:
        super().__init__()
        self._pixels_per_point: Any = renderer.points_to_pixels(1)

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._pixels_per_point

    def width(self, line: str, font: FontProperties) -> float:
        """The width of one line of plain text, in pixels."""
        return self.get_text_width_height_descent(line, font, False)[0]

    def size(self, text: Text) -> Array:
        """The width and height of `text`, free of the rounding error that its position adds."""
        twin = copy.copy(text)
        twin.set_transform(IdentityTransform())
        twin.set_position((0, 0))
        return np.array(Text.get_window_extent(twin, self).size)

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath == "TeX":
            return super().get_text_width_height_descent(s, prop, ismath)
        font = prop.copy()  # the caches keep it, and the text's own may change
        width, height, descent = _in_points(s, font, ismath, findfont(font))
        more = (_TALLER - 1) * height if s == internals.LINE_PROBE else 0
        scale = self._pixels_per_point
        return scale * width * _WIDER, scale * (height + more), scale * (descent + more)


@functools.lru_cache(maxsize=4096)
def _in_points(line: str, font: FontProperties, is_maths: bool, _file: str) -> Any:
    """The file is part of the key because rcParams decide what a family such as "serif" means."""
    return text_to_path.get_text_width_height_descent(line, font, is_maths)
