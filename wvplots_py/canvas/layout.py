"""Placing a heading, a grid of panels and a legend so that nothing is clipped.

matplotlib's layout engines own a whole figure, draw it twice and do not wrap text. This layout
needs only a rectangle, so it works inside a caller's grid as well. It runs when the figure is
drawn, through each panel's axes locator, and so follows resizing and later edits.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox, offset_copy

from wvplots_py.arrays import Array
from wvplots_py.canvas.text import Wrapper

LEFT, BOTTOM, RIGHT, TOP = range(4)
#: The width of a legend entry's handle and gaps, in units of the legend's font size.
LEGEND_HANDLE = 4.6


@dataclass
class Grid:
    """Which cell each panel takes, and the cells' relative sizes."""

    cells: Sequence[tuple[int, int]]
    widths: Sequence[float]
    heights: Sequence[float]
    square: bool = False
    gap: float = 0.9  #: between panels, in units of the font size
    tall: Collection[int] = ()  #: the panels that also take the cell below their own


@dataclass(eq=False)
class Layout:
    """Lays out `panels` in their whole figure or subfigure, or else in the box of `host`."""

    panels: Sequence[Axes]
    grid: Grid
    heading: Sequence[Text]
    legend: Legend | None
    legend_columns: int
    host: Axes | None
    _wrapper: Wrapper = field(default_factory=Wrapper)
    _boxes: list[Bbox] = field(default_factory=list)
    _state: Any = None
    _shrink: float = 1.0

    def install(self) -> None:
        """Take over the positions of the panels."""
        self._parent: Any = self.panels[0].figure
        self._host_locator = None if self.host is None else self.host.get_axes_locator()
        while isinstance(self._host_locator, _Locator) and self._host_locator.layout.is_cleared:
            self._host_locator = self._host_locator.layout._host_locator
        self._em = mpl.rcParams["font.size"] / 72
        legend_texts = (
            [] if self.legend is None else [*self.legend.get_texts(), self.legend.get_title()]
        )
        labels = [text for panel in self.panels for text in _own_texts(panel)]
        self._texts = [*self.heading, *legend_texts, *labels]
        for index, panel in enumerate(self.panels):
            panel.set_axes_locator(_Locator(self, index))
        self._parent.canvas.mpl_connect("draw_event", self._forget)

    def box(self, index: int, renderer: Any) -> Bbox:
        """The position of one panel, in its parent's coordinates."""
        place = self._place(renderer)
        if self.is_cleared:
            return place.transformed(self._parent.transSubfigure.inverted())
        # Within one draw the layout is asked for many times; after it, anything may be edited.
        state = place.bounds, id(renderer), self.panels[0].viewLim.bounds
        if state != self._state:
            self._state = state
            self._arrange(place, renderer)
        return self._boxes[index]

    @property
    def is_cleared(self) -> bool:
        """Whether the caller has cleared their Axes, and so taken it back."""
        return self.host is not None and all(text.axes is None for text in self.heading)

    def _forget(self, _event: Any) -> None:
        self._state = None

    def _place(self, renderer: Any) -> Bbox:
        if self.host is None:
            return self._parent.bbox.padded(-1.1 * self._em * self._parent.dpi)
        if self._host_locator is not None:
            return self._host_locator(self.host, renderer).transformed(self._parent.transSubfigure)
        return self.host.get_position(original=True).transformed(self._parent.transSubfigure)

    def _arrange(self, place: Bbox, renderer: Any) -> None:
        em = self._em * self._parent.dpi
        # In a cramped place the texts shrink before the data do.
        shrink = float(np.clip(min(place.width / 32, place.height / 24) / em, 0.68, 1))
        self._scale_texts(shrink)
        top = self._set_heading(place, renderer, em * shrink)
        bottom = self._set_legend(place, renderer, em * shrink)
        room = Bbox.from_extents(place.x0, bottom, place.x1, max(top, bottom + em))

        self._fill(room, np.tile([3.5 * em, 3 * em, 0, 0], (len(self.panels), 1)), em)
        measured = None
        for _ in range(3):  # the margins depend on the ticks, and the ticks on the room left
            if measured == (measured := self._wrap_labels(renderer)):
                break
            self._fill(room, np.array([_margins(panel, renderer) for panel in self.panels]), em)
        self._anchor_axis_labels()

    def _scale_texts(self, shrink: float) -> None:
        change, self._shrink = shrink / self._shrink, shrink
        if change == 1:
            return
        for text in self._texts:
            text.set_fontsize(float(text.get_fontsize()) * change)
        for axis in (axis for panel in self.panels for axis in (panel.xaxis, panel.yaxis)):
            size = float(axis.get_major_ticks(1)[0].label1.get_fontsize()) * change
            axis.set_tick_params(which="both", labelsize=size)

    def _set_heading(self, place: Bbox, renderer: Any, em: float) -> float:
        top = place.y1
        for text in self.heading:
            if text.get_text() and text.get_visible() and text.figure is not None:
                self._wrapper.fit(text, place.width, renderer, most_lines=12)
                text.set_position(self._parent.transSubfigure.inverted().transform((place.x0, top)))
                top -= text.get_window_extent(renderer).height + 0.3 * em
        return top - 0.6 * em

    def _set_legend(self, place: Bbox, renderer: Any, em: float) -> float:
        if self.legend is None or self.legend is not self.panels[0].get_legend():
            return place.y0
        column = (
            place.width / self.legend_columns - LEGEND_HANDLE * self._em * self._parent.dpi * 0.9
        )
        for text in self.legend.get_texts():
            self._wrapper.fit(text, max(column, 4 * em), renderer, most_lines=5)
        self._wrapper.fit(self.legend.get_title(), place.width, renderer, most_lines=3)
        to_parent = self._parent.transSubfigure
        self.legend.set_bbox_to_anchor(place.transformed(to_parent.inverted()), to_parent)
        return place.y0 + self.legend.get_window_extent(renderer).height + 0.7 * em

    def _wrap_labels(self, renderer: Any) -> list[Any]:
        """Wrap each panel's own texts, and return all that its margins depend on."""
        facts: list[Any] = []
        for panel, width in zip(self.panels, self._widths, strict=True):
            height = max(panel.bbox.height, 6 * self._em * self._parent.dpi)
            rooms = width, max(panel.bbox.width, 0.6 * width), height
            for text, room in zip(_own_texts(panel), rooms, strict=True):
                self._wrapper.fit(text, room, renderer, most_lines=4)
                facts.append(text.get_text())
            facts += [tuple(axis.get_majorticklocs()) for axis in (panel.xaxis, panel.yaxis)]
        return facts

    def _fill(self, room: Bbox, margins: Array, em: float) -> None:
        """Share out `room` among the panels, given the margins that their labels need."""
        rows, columns = np.array(self.grid.cells).T
        lowest = rows + [index in self.grid.tall for index in range(len(rows))]
        left, right = (
            _widest(margins[:, side], columns, len(self.grid.widths)) for side in (LEFT, RIGHT)
        )
        above, below = (
            _widest(margins[:, side], lanes, len(self.grid.heights))
            for side, lanes in ((TOP, rows), (BOTTOM, lowest))
        )
        self._label_margins = left[columns], margins[:, BOTTOM]
        if self.host is not None:
            # The outer labels hang outside the host's box, as its neighbours' do.
            left, right, below = left.copy(), right.copy(), below.copy()
            across, down = self._overhang(em)
            left[0], right[-1] = max(left[0] - across, 0), max(right[-1] - across / 4, 0)
            below[-1] = max(below[-1] - down * (self.legend is None), 0)
        gap = self.grid.gap * em * self._shrink
        widths = _shares(room.width, self.grid.widths, left + right, gap)
        heights = _shares(room.height, self.grid.heights, above + below, gap)
        x = room.x0 + np.cumsum(left + widths + right + gap) - (widths + right + gap)
        # Texts wrap to the cell. Were it to a square, each new line would shrink the square again.
        self._widths = widths[columns]
        if self.grid.square:
            side = min(widths[0], heights[0])
            if self.host is None and len(widths) == 1:
                x += (widths - side) / 2
            widths, heights = np.full_like(widths, side), np.full_like(heights, side)
        y = room.y1 - np.cumsum(above + heights + below + gap) + (below + gap)
        to_parent = self._parent.transSubfigure.inverted()
        self._boxes = [
            Bbox.from_extents(
                x[column], y[last], x[column] + widths[column], y[row] + heights[row]
            ).transformed(to_parent)
            for row, last, column in zip(rows, lowest, columns, strict=True)
        ]
        for panel, box in zip(self.panels, self._boxes, strict=True):
            # The host's original position belongs to the caller's layout.
            panel.set_position(box, which="both" if self.host is None else "active")
            panel.set_in_layout(self.host is not None)

    def _overhang(self, em: float) -> Array:
        """How far labels may reach beyond the host's left and bottom edges."""
        assert self.host is not None
        usual = np.array([4.4 * em, 3.3 * em])
        if self._parent.get_layout_engine() is not None:
            return usual
        # Nothing will make room, and matplotlib's usual gap is a fifth of a subplot.
        return np.minimum(
            usual,
            np.multiply(self.host.get_position(original=True).size, 0.19 * self._parent.bbox.size),
        )

    def _anchor_axis_labels(self) -> None:
        """Line the labels up along each margin's outer edge, which also spares measuring again."""
        # In inches, a label keeps its distance if the caller resizes the panel.
        inches = np.divide(self._label_margins, self._parent.dpi)
        for panel, left, below in zip(self.panels, *inches, strict=True):
            if str(panel.yaxis.get_label_position()) == "left":
                panel.yaxis.label.set_verticalalignment("top")
                edge = offset_copy(panel.transAxes, self._parent, x=-left)
                panel.yaxis.set_label_coords(0, 0.5, edge)
            if panel.xaxis.get_label_position() == "bottom":
                panel.xaxis.label.set_verticalalignment("bottom")
                edge = offset_copy(panel.transAxes, self._parent, y=-below)
                panel.xaxis.set_label_coords(0.5, 0, edge)


@dataclass
class _Locator:
    layout: Layout
    index: int

    def __call__(self, _panel: Any, renderer: Any) -> Bbox:
        return self.layout.box(self.index, renderer)

    def get_subplotspec(self) -> Any:
        """`tight_layout` asks a locator for this, and warns if it has none."""
        return self.layout.panels[self.index].get_subplotspec()


def _own_texts(panel: Axes) -> tuple[Text, Text, Text]:
    return panel.title, panel.xaxis.label, panel.yaxis.label


def _widest(margins: Array, lanes: Array, count: int) -> Array:
    widest = np.zeros(count)
    np.maximum.at(widest, lanes, margins)
    return widest


def _shares(room: float, ratios: Sequence[float], margins: Array, gap: float) -> Array:
    free = max(room - margins.sum() - gap * (len(ratios) - 1), 0.1 * room, 1)
    return free * np.array(ratios) / sum(ratios)


def _margins(panel: Axes, renderer: Any) -> list[float]:
    """How far the panel's labels reach beyond it on each side, in pixels."""
    if not panel.axison:
        return [0.0] * 4
    points = panel.figure.dpi / 72
    frame = panel.bbox
    boxes = [
        text.get_window_extent(renderer)
        for axis in (panel.xaxis, panel.yaxis)
        for text in _tick_texts(axis)
    ]
    outer = Bbox.union([frame, *boxes])
    reach = [frame.x0 - outer.x0, frame.y0 - outer.y0, outer.x1 - frame.x1, outer.y1 - frame.y1]
    line = 1.3 * mpl.rcParams["font.size"] * points
    x_offset, y_offset = (line * _has_offset(axis) for axis in (panel.xaxis, panel.yaxis))
    reach[TOP] = max(reach[TOP], y_offset)
    reach[BOTTOM] += x_offset
    if panel.title.get_text():
        reach[TOP] = max(reach[TOP], panel.title.get_window_extent(renderer).y1 - frame.y1)
    for axis, sides in (
        (panel.xaxis, {"bottom": BOTTOM, "top": TOP}),
        (panel.yaxis, {"left": LEFT, "right": RIGHT}),
    ):
        if axis.label.get_text():
            box = axis.label.get_window_extent(renderer)
            thickness = box.height if axis is panel.xaxis else box.width
            reach[sides[axis.get_label_position()]] += thickness + (axis.labelpad + 1) * points
    return reach


def _tick_texts(axis: Axis) -> list[Text]:
    """The tick labels that will be drawn."""
    labels = axis.get_majorticklabels()
    if not isinstance(axis.get_minor_locator(), NullLocator):
        labels += axis.get_minorticklabels()
    low, high = sorted(axis.get_view_interval())
    along, slack = axis is axis.axes.yaxis, 1e-9 * (high - low)
    return [
        t for t in labels if t.get_text() and low - slack <= t.get_position()[along] <= high + slack
    ]


def _has_offset(axis: Axis) -> bool:
    return axis.offsetText.get_visible() and bool(axis.get_major_formatter().get_offset())
