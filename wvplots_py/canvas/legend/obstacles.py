"""What is drawn on a panel, so that a legend or a label can keep clear of it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection, PolyCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, Transform

from wvplots_py.arrays import Array
from wvplots_py.canvas import internals
from wvplots_py.canvas.artists.points import PointCloud
from wvplots_py.canvas.layout.ruler import Ruler

#: What a box would cover, from best to worst. Shading lies behind matplotlib's usual fills, and a
#: rule crosses the whole panel, as at a threshold.
NOTHING, SHADE, GUIDE, RULE, DATA, TEXT = range(6)
#: A fill this faint only tints the background.
_TINT = 0.1
_MOST_PATHS, _LONG_PATH = 300, 1000


def is_guide(artist: Artist) -> bool:
    """Whether it is a line of reference, which is drawn under the data."""
    return isinstance(artist, Line2D) and artist.get_zorder() < 2


def _kind(artist: Any) -> int:
    if artist.get_zorder() < 1:
        return SHADE
    if is_guide(artist):
        return GUIDE
    rules = artist.axes.get_xaxis_transform(), artist.axes.get_yaxis_transform()
    return RULE if isinstance(artist, Line2D) and artist.get_transform() in rules else DATA


def _in_pixels(path: Path, transform: Transform, filled: bool) -> Path:
    """`path` as it is drawn. A long line keeps only the vertices that a pixel could tell apart."""
    path = transform.transform_path(path)
    if filled or len(path) < _LONG_PATH:
        return path
    simple = path.cleaned(simplify=True, remove_nans=True)
    return Path(np.asarray(simple.vertices)[:-1], np.asarray(simple.codes)[:-1])  # less its STOP


class Obstacles:
    """The marks and words of a panel as they now lie, in pixels."""

    def __init__(self, panel: Axes, ruler: Ruler, *, with_legend: bool = False) -> None:
        self._paths: list[tuple[Path, bool, int]] = []
        self._points: list[Array] = []
        self._marker_radius = ruler.points_to_pixels(2)
        marks = [*panel.lines, *panel.collections, *panel.patches, *panel.artists, *panel.images]
        # The heading is out of the layout, and may not be in its place yet.
        texts = [t for t in panel.texts if t.get_in_layout() or isinstance(t, Annotation)]
        for artist in [*marks, *texts]:
            self.add(artist, ruler)
        for inset in internals.insets(panel):
            self._add_box(inset.bbox)
        legend = panel.get_legend()
        if with_legend and legend is not None and legend.get_visible():
            self._add_box(legend.get_window_extent(ruler))
        self._paths.sort(key=lambda path: -path[2])  # the worst first

    def under(self, box: Bbox) -> int:
        """The worst that `box` would cover."""
        hits = (kind for path, filled, kind in self._paths if path.intersects_bbox(box, filled))
        worst = next(hits, NOTHING)
        if worst >= DATA or not self._points:
            return worst
        padded = box.padded(self._marker_radius)
        return DATA if any(map(padded.count_contains, self._points)) else worst

    def add(self, artist: Any, ruler: Ruler) -> None:
        """Count in an artist, such as a label that has just been placed."""
        if not artist.get_visible() or (isinstance(artist, Text) and not artist.get_text()):
            return
        if isinstance(artist, PointCloud):
            self._points.append(artist.occupied())
        elif isinstance(artist, Line2D) and artist.get_linestyle() == "None":
            self._points.append(artist.get_transform().transform(artist.get_xydata()))
        elif isinstance(artist, Line2D | Patch):
            self._add_paths(artist, [artist.get_path()], filled=isinstance(artist, Patch))
        elif isinstance(artist, Collection) and (
            isinstance(artist, PathCollection) or len(artist.get_offsets()) > 1  # type: ignore[arg-type]
        ):
            self._points.append(artist.get_offset_transform().transform(artist.get_offsets()))
        elif isinstance(artist, Text | AxesImage):
            self._add_box(artist.get_window_extent(ruler))
        elif isinstance(artist, Collection):
            opacity = np.reshape(artist.get_facecolor(), (-1, 4))[:, 3].max(initial=0)
            if opacity > _TINT or not isinstance(artist, PolyCollection):
                filled = opacity > 0 and not isinstance(artist, LineCollection)
                self._add_paths(artist, list(artist.get_paths()), filled=filled)

    def _add_paths(self, artist: Artist, paths: list[Path], *, filled: bool) -> None:
        to_pixels, kind = artist.get_transform(), _kind(artist)
        if len(paths) > _MOST_PATHS:
            self._points.append(to_pixels.transform(np.concatenate([p.vertices for p in paths])))
        else:
            self._paths += [
                (_in_pixels(p, to_pixels, filled), filled, kind) for p in paths if len(p)
            ]

    def _add_box(self, box: Bbox) -> None:
        self._paths.insert(0, (Path(box.corners()[[0, 1, 3, 2, 0]]), True, TEXT))
