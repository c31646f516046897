"""The region of a plot that has a figure or subfigure to itself."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxTransform

from wvplots_py.arrays import Array
from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.boxes import LEFT, OUTWARDS, RIGHT, at_least, clear_of, cut, fits_in
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.layout.region import GridGaps, Region, set_position
from wvplots_py.canvas.layout.ruler import Ruler

_SETTINGS = "left", "bottom", "right", "top", "wspace", "hspace"
#: In a small figure a square panel may be this much wider than tall, rather than waste the page.
_STRETCH = 2.2


class WholeFigure(Region):
    """A whole figure or subfigure. What ``subplots_adjust`` or ``set_position`` fixes holds."""

    is_whole = True

    def __init__(self, parent: Any, grid: Grid, shared: list[str]) -> None:
        super().__init__(parent, grid)
        gridspec = parent.add_gridspec(
            *grid.shape, width_ratios=grid.widths, height_ratios=grid.heights
        )
        self._specs = [
            gridspec[row : last + 1, column]
            for (row, column), last in zip(grid.cells, grid.last_rows, strict=True)
        ]
        first = parent.add_subplot(self._specs[0])
        links = dict.fromkeys(shared, first)
        self.panels = (first, *(parent.add_subplot(spec, **links) for spec in self._specs[1:]))
        self._usual = {name: getattr(parent.subplotpars, name) for name in _SETTINGS}

    def inches(self) -> Array:
        return self.page.size / self.parent.dpi

    def find_limits(self, ruler: Ruler, em: float, title: Text) -> None:
        pad = np.interp(min(self.page.size) / em, [28, 45], [0.45, 1.1]) * em
        self._limits = self._room(pad, ruler, title)
        self._text_span = self._limits[LEFT], self._limits[RIGHT]
        settings = {name: getattr(self.parent.subplotpars, name) for name in _SETTINGS}
        self._adjusted = {name: v for name, v in settings.items() if v != self._usual[name]}
        # Settings that a layout engine made know nothing of the heading, so they only add room.
        self._is_by_hand = self.parent.get_layout_engine() is None
        self._colorbars = [
            ax
            for ax in self._neighbours()
            if internals.is_colorbar(ax) and ax.get_subplotspec() is None
        ]
        for bar in self._colorbars:
            self._give_way(bar.get_tightbbox(ruler).padded(em))  # type: ignore[union-attr]
        for legend in self.parent.legends:
            box = legend.get_window_extent(ruler)
            is_at_edge = not fits_in(box, self.page.padded(-1.5 * em))
            if is_at_edge and legend.get_visible() and legend.get_in_layout():
                self._give_way(box.padded(em / 2))

    def _give_way(self, box: Bbox) -> None:
        """Keep the plot clear of something that stands at a side of the figure."""
        off_centre = (box.get_points().mean(0) - self.page.p0) / self.page.size - 0.5
        side = int((np.tile(off_centre, 2) * OUTWARDS).argmax())
        self._limits = clear_of(self._limits, box, side)

    def frame(self, need: Array, gaps: GridGaps, *, may_stretch: bool) -> Bbox:
        if not any(panel.get_in_layout() for panel in self.panels):
            boxes = [panel.get_position(original=True) for panel in self.panels]
            return Bbox.union(boxes).transformed(self.parent.transSubfigure)
        extents = self._limits - OUTWARDS * need
        for side, name in enumerate(_SETTINGS[:4]):
            if name in self._adjusted:
                edge = self.page.p0[side % 2] + self._adjusted[name] * self.page.size[side % 2]
                if self._is_by_hand:
                    extents[side] = edge
                else:
                    extents = cut(extents, side, edge)
        frame = at_least(extents, 0.15 * np.array(self.page.size))
        self.spare_width = 0.0
        if not self.grid.square or (self._adjusted and self._is_by_hand):
            return frame
        counts = np.array(self.grid.shape[::-1])
        between = np.array([gap.sum() for gap in gaps])
        cell = np.maximum(frame.size - between, 1) / counts
        size = np.minimum(cell, cell.min() * np.array([_STRETCH if may_stretch else 1, 1]))
        square = Bbox.from_bounds(0, 0, *(size * counts + between))
        self.spare_width = frame.width - square.width
        return square.anchored("C", container=frame)

    def text_span(self, frame: Bbox, labels: float) -> tuple[float, float]:
        return self._text_span

    def companions(self) -> list[tuple[int, Axes]]:
        found = []
        for ax in self._neighbours():
            spec = ax.get_subplotspec()
            if spec is not None and spec.get_topmost_subplotspec() in self._specs:
                found.append((self._specs.index(spec.get_topmost_subplotspec()), ax))
            elif spec is None and ax.get_axes_locator() is not None:  # as axes_grid1 appends them
                found.append((len(self.panels) - 1, ax))
        return found

    def _spacing(self, name: str) -> float | None:
        return self._adjusted.get(name) if self._is_by_hand else None

    def _set_positions(self, boxes: list[Bbox]) -> None:
        # Twins follow their panels, and set_position takes an Axes out of the layout.
        bars = [(index, ax) for index, ax in self.companions() if internals.is_colorbar(ax)]
        for index, ax in [*enumerate(self.panels), *bars]:
            spec, box = ax.get_subplotspec(), boxes[index]
            if spec is not None and ax.get_in_layout():
                if spec != self._specs[index]:  # a colour bar has divided the cell
                    cell = self._specs[index].get_position(self.parent)
                    box = spec.get_position(self.parent).transformed(BboxTransform(cell, box))
                set_position(ax, box)
        frame = Bbox.union(boxes)
        for bar in self._colorbars:
            box = bar.get_position(original=True)
            if box.height > box.width:
                set_position(bar, Bbox([[box.x0, frame.y0], [box.x1, frame.y1]]))
