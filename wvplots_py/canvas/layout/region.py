"""The region that a plot is drawn in: a whole figure or subfigure, or else a caller's Axes.

A region decides the *frame*, the box around all the panels, from the *need*: how far labels,
heading and legend reach beyond the frame at its left, bottom, right and top. Both are in pixels.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.arrays import Array
from wvplots_py.canvas.layout.boxes import BOTTOM, LEFT, TOP, clear_of
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.layout.ruler import Ruler

#: The pixels between the columns, and between the rows.
GridGaps = tuple[Array, Array]


class Region(ABC):
    """The panels of a grid, and the means to move them."""

    is_whole: bool
    panels: tuple[Axes, ...]

    def __init__(self, parent: Any, grid: Grid) -> None:
        self.parent, self.grid = parent, grid
        #: What square panels leave of the width.
        self.spare_width = 0.0
        self.cells: list[Bbox] = []
        self.free_cells: list[Bbox] = []

    @property
    def page(self) -> Bbox:
        # While a tight picture is saved, this keeps the figure's size and ``parent.bbox`` does not.
        return Bbox.unit().transformed(self.parent.transSubfigure)

    @abstractmethod
    def inches(self) -> Array:
        """The width and height of the place, whatever the labels take of it."""

    @abstractmethod
    def find_limits(self, ruler: Ruler, em: float, title: Text) -> None:
        """Find how far the plot may reach, given what the user has added or moved around it."""

    @abstractmethod
    def frame(self, need: Array, gaps: GridGaps, *, may_stretch: bool) -> Bbox:
        """The box around all the panels, within the limits, that leaves them their `need`."""

    @abstractmethod
    def text_span(self, frame: Bbox, labels: float) -> tuple[float, float]:
        """The left and right limits of the heading and of what stands under the panels.

        The panels' `labels` reach this far to the left of `frame`.
        """

    @abstractmethod
    def companions(self) -> list[tuple[int, Axes]]:
        """Twins and colour bars, each with the number of the panel whose cell it shares."""

    def move(self, frame: Bbox, gaps: GridGaps, ruler: Ruler) -> None:
        """Spread the panels over `frame`."""
        grid = self.grid
        lefts, rights = frame.x0 + _tracks(
            frame.width, grid.widths, gaps[0], self._spacing("wspace")
        )
        tops, bottoms = frame.y1 - _tracks(
            frame.height, grid.heights, gaps[1], self._spacing("hspace")
        )
        self.cells = [
            Bbox([[lefts[column], bottoms[last]], [rights[column], tops[row]]])
            for (row, column), last in zip(grid.cells, grid.last_rows, strict=True)
        ]
        self.free_cells = [
            Bbox([[lefts[column], bottoms[row]], [rights[column], tops[row]]])
            for row, column in grid.free_cells()
        ]
        to_parent = self.parent.transSubfigure.inverted()
        self._set_positions([cell.transformed(to_parent) for cell in self.cells])
        for panel in self.panels:
            locator: Any = panel.get_axes_locator()
            panel.apply_aspect(locator(panel, ruler) if locator else None)

    def _spacing(self, name: str) -> float | None:
        """The ``wspace`` or ``hspace`` that the user has set, if any."""
        return None

    @abstractmethod
    def _set_positions(self, boxes: list[Bbox]) -> None: ...

    def _neighbours(self) -> list[Axes]:
        panels = set(self.panels)
        return [ax for ax in self.parent.axes if ax.figure is self.parent and ax not in panels]

    def _room(self, pad: float, ruler: Ruler, title: Text) -> Array:
        """The extents of the page, less its margin and any title or label of the figure's own."""
        room = np.array(self.page.padded(-pad).extents)
        parent = self.parent
        sides = {parent.get_supylabel(): LEFT, parent.get_supxlabel(): BOTTOM}
        sides[parent.get_suptitle()] = TOP
        for text in parent.texts:
            if text is not title and text.get_text() and text.get_text() in sides:
                box = text.get_window_extent(ruler).padded(max(pad / 2, ruler.points_to_pixels(2)))
                room = clear_of(room, box, sides[text.get_text()])
        return room


def _tracks(length: float, ratios: Any, gaps: Array, spacing: float | None) -> Array:
    """Where each column or row starts and stops. A `spacing` is as in ``subplots_adjust``."""
    if spacing is not None:
        gaps = np.full(len(gaps), spacing * length / (len(ratios) + spacing * len(gaps)))
    elif gaps.sum() > 0.9 * length:
        gaps = gaps * 0.9 * length / gaps.sum()
    sizes = (length - gaps.sum()) * np.divide(ratios, sum(ratios))
    stops = np.cumsum(sizes + np.r_[0, gaps])
    return np.array([stops - sizes, stops])


def set_position(ax: Axes, box: Bbox) -> None:
    """Move an Axes without marking it as placed by hand, as ``Axes.set_position`` does."""
    was_in_layout = ax.get_in_layout()
    ax.set_position(box)
    ax.set_in_layout(was_in_layout)
