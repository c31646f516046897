"""Translucent colours for PostScript, which would paint them at full strength."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from wvplots_py.canvas.points import PointCloud
from wvplots_py.canvas.theme import flattened


@contextmanager
def opaque_colors(figure: Figure) -> Iterator[None]:
    """Mix each translucent colour with its panel's background, for the time being."""
    with ExitStack() as undo:
        for panel in figure.axes:
            paper = flattened(panel.get_facecolor(), flattened(figure.get_facecolor(), np.ones(3)))
            notes = [text.get_bbox_patch() for text in panel.texts]
            for artist in [*panel.findobj(), *notes]:
                if isinstance(artist, PointCloud):
                    artist.paper = paper
                    undo.callback(setattr, artist, "paper", None)
                elif isinstance(artist, Line2D | Patch | Collection):
                    _flatten(artist, paper, undo)
        yield


def _flatten(artist: Any, paper: Any, undo: ExitStack) -> None:
    alpha = artist.get_alpha()
    if isinstance(artist, Line2D):
        names = ["color", "markerfacecolor", "markeredgecolor"]
    else:
        names = ["facecolor", "edgecolor"]
    old = {name: getattr(artist, f"get_{name}")() for name in names}
    new = {}
    for name, given in old.items():
        shades = to_rgba_array(given, alpha if isinstance(artist, Line2D) else None)
        if ((shades[:, 3] > 0) & (shades[:, 3] < 1)).any():
            mixed = flattened(shades, paper)
            new[name] = mixed if isinstance(artist, Collection) else to_rgba(mixed[0])
    if new:
        undo.callback(artist.set, alpha=alpha, **{name: old[name] for name in new})
        artist.set(alpha=None, **new)
