"""A few words that stand by a point, on whichever side of it is clear."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from wvplots_py.canvas import theme
from wvplots_py.canvas.obstacles import DATA, NOTHING, Obstacles, fits_in
from wvplots_py.canvas.sizes import font_size
from wvplots_py.canvas.text import Wrapper
from wvplots_py.canvas.theme import Color

#: In points, across and up.
_OFFSET = 6, 5
_OVER, _UNDER = 6, 1.9
#: The widths to try, as shares of the panel's, and the distances, as multiples of the offset.
_WIDTHS = 0.7, 0.45, 0.3
_DISTANCES = (1, 1), (1, 0.4), (2.5, 2.5), (5, 1), (5, 5), (10, 1), (18, 1), (1, -0.9)


class Note:
    """An annotation that prefers one side of its point, and leaves it rather than cover data."""

    def __init__(
        self, panel: Axes, text: str, at: tuple[float, float], color: Color, side: tuple[int, int]
    ) -> None:
        """`side` is the direction from the point, as signs of x and y."""
        backing = {"facecolor": theme.background(), "alpha": 0.85, "linewidth": 0, "pad": 1.5}
        self.text = panel.annotate(
            text, at, (0, 0), textcoords="offset points", color=color, bbox=backing
        )
        self.text.set(in_layout=False, fontsize=font_size(0.92))
        self._side = side
        self._wrapper = Wrapper()
        self._put(side, _DISTANCES[0])

    def place(self, renderer: Any) -> None:
        """Move to the nearest clear spot, unless the user has moved or removed the note."""
        panel: Any = self.text.axes
        if panel is None or tuple(self.text.xyann) != self._offset or not self.text.get_text():
            return
        obstacles = Obstacles(panel, renderer, but=self.text)
        x, y = self._side
        sides = [(x, y), (x, -y), (-x, y), (-x, -y)]
        spots = [(w, side, d) for d in _DISTANCES for w in _WIDTHS for side in sides]
        faults = []
        self.text.set_zorder(_OVER)
        for spot in spots:
            box = self._try(spot, panel, renderer)
            faults.append(obstacles.under(box) if fits_in(box, panel.bbox) else DATA + 1)
            if faults[-1] == NOTHING:
                return
        self._try(spots[faults.index(min(faults))], panel, renderer)
        if min(faults) >= DATA:
            self.text.set_zorder(_UNDER)  # where nothing is clear, the data stay on top

    def _try(self, spot: Any, panel: Axes, renderer: Any) -> Bbox:
        width, side, distance = spot
        least = renderer.points_to_pixels(6 * self.text.get_fontsize())
        self._wrapper.fit(self.text, max(width * panel.bbox.width, least), renderer)
        self._put(side, distance)
        return self.text.get_window_extent(renderer).padded(renderer.points_to_pixels(1))

    def _put(self, side: tuple[int, int], distance: Any) -> None:
        self._offset = side[0] * _OFFSET[0] * distance[0], side[1] * _OFFSET[1] * distance[1]
        self.text.xyann = self._offset
        self.text.set_horizontalalignment("left" if side[0] > 0 else "right")
        self.text.set_verticalalignment("bottom" if side[1] > 0 else "top")
