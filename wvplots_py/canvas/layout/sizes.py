"""Text, lines and marks that suit the size at which a plot is drawn."""

from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text

from wvplots_py.canvas.artists.points import PointCloud

#: In points. Journals ask for no less.
SMALLEST_TEXT = 7.0
_USUAL_FONT, _SMALLEST_FACTOR, _LARGEST_FACTOR = 10.0, 0.78, 1.5
_SCALED: dict[type, tuple[str, ...]] = {
    Text: ("fontsize",),
    Axis: ("fontsize",),
    Line2D: ("linewidth", "markersize", "markeredgewidth"),
    LineCollection: ("linewidth",),
    PathCollection: ("sizes",),
    PointCloud: ("diameter",),
}


def font_size(relative: float) -> float:
    """A multiple of the style's font size that is still legible."""
    usual = mpl.rcParams["font.size"]
    return max(relative * usual, min(usual, SMALLEST_TEXT))


class Sizes:
    """Scales the artists that it follows, except for any size that the user has since set."""

    def __init__(self, natural: tuple[float, float]) -> None:
        """`natural` is the size in inches that the plot takes if left to itself."""
        self.factor = self._by_size = 1.0
        self._font = mpl.rcParams["font.size"]
        self._natural = float(np.sqrt(np.prod(natural)))
        #: For each artist and property: its usual size, and the one that it was last given.
        self._sizes: dict[tuple[Artist, str], tuple[Any, Any]] = {}

    @property
    def em(self) -> float:
        """The present font size, in points."""
        return self.text(self._font)

    @property
    def is_small(self) -> bool:
        """Whether the place is as cramped as a journal's column."""
        return self._by_size < 0.9

    @property
    def is_large(self) -> bool:
        """Whether the place is a slide or a poster."""
        return self._by_size > 1.1

    def text(self, usual: float) -> float:
        """The font size that a `usual` one has at the present scale."""
        return max(round(usual * self.factor, 1), min(usual, SMALLEST_TEXT))

    def follow(self, artists: Iterable[Artist]) -> None:
        """Take the artists' present sizes as their usual ones."""
        for artist in artists:
            for name in next((v for kind, v in _SCALED.items() if isinstance(artist, kind)), ()):
                self._sizes.setdefault((artist, name), (_read(artist, name),) * 2)

    def scale_for(self, width: float, height: float, *, may_grow: bool) -> None:
        """Scale everything for a place of this many inches."""
        factor = self._factor_for(min(np.sqrt(width * height), 1.4 * min(width, height)), may_grow)
        if factor == self.factor == 1:
            return
        self.factor = factor
        for (artist, name), (usual, last) in self._sizes.items():
            power = 2 if name == "sizes" else 1  # those are areas
            wanted = self.text(usual) if name == "fontsize" else usual * factor**power
            now = _read(artist, name)
            is_ours = np.array_equal(now, last) or np.array_equal(now, usual)
            if is_ours and not np.array_equal(now, wanted):
                _write(artist, name, wanted)
                self._sizes[artist, name] = usual, wanted

    def _factor_for(self, side: float, may_grow: bool) -> float:
        """The scale for a place of this `side`, which is smaller where many panels share it."""
        by_page = np.interp(side, [3.3, 5.2, 7.5, 10], [_SMALLEST_FACTOR, 1, 1, _LARGEST_FACTOR])
        by_room = np.interp(
            side / self._natural, [0.5, 0.85, 1.15, 1.55], [0, 1, 1, _LARGEST_FACTOR]
        )
        factor = self._by_size = round(float(max(min(by_page, by_room), _SMALLEST_FACTOR)), 2)
        # A font that the user has already made small, or large, has gone that way far enough.
        chosen = self._font / _USUAL_FONT
        if factor < 1:
            return min(max(factor, _SMALLEST_FACTOR / chosen), 1)
        return max(factor / chosen, 1) if may_grow and chosen >= 1 else 1


def _read(artist: Artist, name: str) -> Any:
    source = artist.get_major_ticks(1)[0].label1 if isinstance(artist, Axis) else artist
    return getattr(source, f"get_{name}")()


def _write(artist: Artist, name: str, size: Any) -> None:
    if isinstance(artist, Axis):
        artist.set_tick_params(which="both", labelsize=size)
        artist = artist.get_offset_text()
    getattr(artist, f"set_{name}")(size)
