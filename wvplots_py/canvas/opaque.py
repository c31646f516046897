"""Translucent colours for PostScript, which would paint them at full strength."""

import copy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path

from wvplots_py.canvas import internals
from wvplots_py.canvas.artists.points import PointCloud
from wvplots_py.canvas.theme import flattened

#: Each pair of a panel's fills costs a shape, so only this many of the topmost are mixed.
_MOST_FILLS = 8


@contextmanager
def opaque_colors(figure: Figure) -> Iterator[None]:
    """Mix each translucent colour with what lies under it, for the time being.

    A panel changes only while it is being drawn, so its layout is the same as in other formats.
    """
    with ExitStack() as cleanup:
        undo = cleanup.enter_context(ExitStack())
        for panel in figure.axes:
            paper = flattened(panel.get_facecolor(), flattened(figure.get_facecolor(), np.ones(3)))
            overlaps = list(_overlaps(panel, paper))
            start = _Step(partial(_flatten_panel, panel, overlaps, paper, undo), -np.inf)
            for artist in [start, *overlaps, _Step(undo.close, np.inf)]:
                cleanup.callback(panel.add_artist(artist).remove)
        yield


class _Step(Artist):
    """Calls a function when its turn comes to be drawn."""

    def __init__(self, function: Callable[[], None], zorder: float) -> None:
        super().__init__()
        self._function = function
        self.set(zorder=zorder, in_layout=False)

    def draw(self, renderer: Any) -> None:
        self._function()


def _overlaps(panel: Axes, paper: Any) -> Iterator[Artist]:
    """For each pair of translucent fills, a hidden shape for their overlap, in the mixed colour."""
    shapes: list[Any] = [one for one in panel.collections if isinstance(one, PolyCollection)]
    fills = [
        one
        for one in sorted(shapes, key=Artist.get_zorder)
        if one.get_visible() and len(one.get_facecolor()) == 1 and 0 < one.get_facecolor()[0, 3] < 1
    ]
    for lower, upper in combinations(fills[-_MOST_FILLS:], 2):
        mixed = flattened(upper.get_facecolor(), flattened(lower.get_facecolor()[0], paper))
        overlap = copy.copy(upper)
        overlap.set(alpha=None, facecolor=mixed, label="", visible=False)
        overlap.set_clip_path(Path.make_compound_path(*lower.get_paths()), lower.get_transform())
        yield overlap


def _flatten_panel(panel: Axes, overlaps: list[Artist], paper: Any, undo: ExitStack) -> None:
    for overlap in overlaps:
        overlap.set_visible(True)
        undo.callback(overlap.set_visible, False)
    for artist in [*panel.findobj(), *(text.get_bbox_patch() for text in panel.texts)]:
        if isinstance(artist, PointCloud):
            artist.paper = paper
            undo.callback(setattr, artist, "paper", None)
        elif isinstance(artist, Line2D | Patch | Collection):
            _flatten(artist, paper, undo)


def _flatten(artist: Any, paper: Any, undo: ExitStack) -> None:
    """Mix an artist's translucent colours with the `paper`, until `undo` is closed."""
    alpha = artist.get_alpha()
    if isinstance(artist, Line2D):
        names = ["color", "markerfacecolor", "markeredgecolor"]
    else:
        names = ["facecolor", "edgecolor"]
    new = {}
    for name in names:
        given = getattr(artist, f"get_{name}")()
        shades = to_rgba_array(given, alpha if isinstance(artist, Line2D) else None)
        if ((shades[:, 3] > 0) & (shades[:, 3] < 1)).any():
            mixed = flattened(shades, paper)
            new[name] = mixed if isinstance(artist, Collection) else to_rgba(mixed[0])
    if new:
        undo.callback(internals.restorer(artist))
        artist.set(alpha=None, **new)
