"""Scatter layers that stay quick to draw and small to store, however many rows they have."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array, chunks
from wvplots_py.canvas.theme import RGBA, flattened

#: A figure with more points than this draws them as pixels rather than as shapes.
_MOST_SHAPES = 5000
#: Opacities and colour mixes are rounded to this many steps, which keeps files small.
_LEVELS = 15


def scatter(
    panel: Axes,
    x: Array,
    y: Array,
    colors: Sequence[RGBA],
    alpha: float,
    codes: Array | None = None,
    *,
    panels: int = 1,
    on_top: bool = False,
) -> None:
    """Points in the one colour, or in ``colors[code]``, on one of a figure's `panels`.

    A few points may lie `on_top` of the panel's lines.
    """
    diameter = float(np.interp(np.log10(len(x) * panels), [2, 3, 5], [5, 4, 1.8]))
    if len(x) * panels <= _MOST_SHAPES:
        shades = colors[0] if codes is None else np.array(colors)[codes]
        dots = panel.scatter(x, y, s=diameter**2, color=shades, alpha=alpha, linewidths=0)
        dots.set(gid="points", zorder=4 if on_top else 1)
        return
    panel.add_artist(PointCloud(x, y, np.array(colors)[:, :3], alpha, codes, diameter))
    panel.update_datalim([(x.min(), y.min()), (x.max(), y.max())])
    panel.autoscale_view()


def dot_handle(color: RGBA) -> Line2D:
    """A legend handle for points."""
    return Line2D([], [], color=color, marker="o", linestyle="")


class PointCloud(Artist):
    """Every point, counted into pixels at each draw, so zooming and resizing still work.

    A lone point has opacity `alpha`, and a pile darkens with the log of its depth. Where groups
    overlap their colours mix, so the order of the rows cannot hide one behind another.
    """

    zorder = 1.8
    #: The colour to mix the points with, for a format that has no transparency.
    paper: Array | None = None

    def __init__(
        self, x: Array, y: Array, colors: Array, alpha: float, codes: Array | None, diameter: float
    ) -> None:
        super().__init__()
        self.x, self.y, self.colors, self.codes, self.diameter = x, y, colors, codes, diameter
        self.set(alpha=alpha, gid="points", in_layout=False)

    def get_diameter(self) -> float:
        """The width of a point, in points."""
        return self.diameter

    def set_diameter(self, diameter: float) -> None:
        """Set the width of a point, in points."""
        self.diameter = diameter

    def occupied(self) -> Array:
        """The middle of each pixel of the panel that holds a point."""
        panel: Any = self.axes
        width, height = (np.ceil(panel.bbox.size) + 1).astype(int)
        rows, columns = np.nonzero(self._sums(panel.bbox.p0, (width, height), 1)[0])
        return np.column_stack([columns, rows]) + panel.bbox.p0 + 0.5

    def _sums(self, corner: Any, size: tuple[int, int], zoom: float, *shades: Array) -> Array:
        """Images of the number of points in each pixel, and of their sum of each of `shades`.

        Each of `shades` has a number for each group.
        """
        panel: Any = self.axes
        (left, bottom), (width, height) = corner, size
        sums = np.zeros((1 + len(shades), width * height + 1))  # the last is outside
        for piece in chunks(len(self.x)):
            x, y = panel.transData.transform(np.column_stack([self.x[piece], self.y[piece]])).T
            column, row = np.floor((x - left) * zoom), np.floor((y - bottom) * zoom)
            inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
            pixels = np.where(inside, row * width + column, -1).astype(np.intp)
            np.add.at(sums[0], pixels, 1.0)
            if self.codes is not None:
                for total, shade in zip(sums[1:], shades, strict=True):
                    np.add.at(total, pixels, shade[self.codes[piece]])
        return sums[:, :-1].reshape(-1, height, width)

    def draw(self, renderer: Any) -> None:
        panel: Any = self.axes
        zoom = renderer.get_image_magnification()
        left, bottom = np.floor(panel.bbox.p0)
        width, height = (np.ceil(panel.bbox.size * zoom) + 1).astype(int)
        if not self.get_visible() or min(width, height) < 2:
            return
        channels = () if self.codes is None else self.colors.T
        radius = renderer.points_to_pixels(self.diameter) * zoom / 2
        sums = self._sums((left, bottom), (width, height), zoom, *channels).astype(np.float32)
        depth, *totals = (_blurred(one, radius) for one in sums)
        alpha = self.get_alpha() or 0
        image = np.empty((height, width, 4), np.uint8)
        image[..., :3] = np.round(255 * self.colors[0])
        for channel, total in enumerate(totals):
            image[..., channel] = np.round(total / depth.clip(1e-9) * _LEVELS) * (255 // _LEVELS)
        piled = np.log(depth.clip(1)) / np.log(max(depth.max(), 8))
        opacity = alpha * depth.clip(max=1) + (1 - alpha) * piled
        image[..., 3] = np.ceil(opacity.clip(0, 1) * _LEVELS - 0.25).clip(0) * (255 // _LEVELS)
        if self.paper is not None:
            image = np.round(255 * flattened(image / 255, self.paper)).astype(np.uint8)
        context = renderer.new_gc()
        context.set_clip_rectangle(panel.bbox)
        renderer.draw_image(context, left, bottom, image)
        context.restore()
        self.stale = False


def _blurred(counts: Array, radius: float) -> Array:
    """Each count spread over a disc with a soft edge."""
    from scipy.ndimage import convolve

    reach = np.arange(-int(radius + 0.5), int(radius + 0.5) + 1)
    disc = (radius + 0.5 - np.hypot(reach[:, None], reach)).clip(0, 1)
    return convolve(counts, disc, mode="constant")
