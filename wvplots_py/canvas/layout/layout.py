"""Placing a heading, a grid of panels and their legends so that nothing is clipped.

matplotlib's layout engines own a whole figure, make ``savefig`` draw it twice and do not wrap text.
This layout is an invisible artist that is drawn before any other, so it follows resizing and later
edits in one pass, and works in a subfigure or beside a caller's own engine.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from wvplots_py.arrays import Array
from wvplots_py.canvas.artists.labels import Label, place_labels
from wvplots_py.canvas.layout.additions import reach_of_additions
from wvplots_py.canvas.layout.boxes import BOTTOM, LEFT, RIGHT, TOP, grown
from wvplots_py.canvas.layout.callers_axes import CallersAxes
from wvplots_py.canvas.layout.heading import Heading
from wvplots_py.canvas.layout.panel_texts import PanelTexts
from wvplots_py.canvas.layout.region import GridGaps, Region
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import Sizes
from wvplots_py.canvas.legend.legend import LiveLegend
from wvplots_py.canvas.legend.placing import Outside, Placing

#: In units of the font size: a first guess at a panel's margins, and the space before a legend.
_USUAL_MARGINS = np.array([3.5, 3, 0, 0])
_GAP_BELOW, _GAP_AT_RIGHT = 0.3, 1.5
_MOST_ROUNDS = 4


class Fitted(Protocol):
    """A part of a plot that reshapes itself to its panel, such as a column of numbers."""

    def fit(self, ruler: Ruler, room: float) -> Hashable:
        """Fit a plot that is `room` pixels wide, and return whatever the margins depend on."""


class Layout(Artist):
    """Arranges a plot for its present size whenever it is drawn. Lengths are in pixels."""

    zorder = -np.inf

    def __init__(
        self, region: Region, sizes: Sizes, legends: Sequence[LiveLegend], kind: str | None
    ) -> None:
        """One legend is the whole plot's; if there are several, each is its own panel's."""
        super().__init__()
        self.region, self.sizes, self.legends, self.kind = region, sizes, legends, kind
        self.grid = region.grid
        #: What the calls on these panels have told `Canvas.finish` of their series.
        self.series: list[Hashable] = []
        self.notes: list[Label] = []
        self.parts: list[Fitted] = []
        panels = region.panels
        self.heading = Heading(panels, has_figure=region.is_whole)
        may_move = region.is_whole or len(panels) > 1
        self.panel_texts = PanelTexts(panels, self.grid, may_move=may_move)
        self._extent = Bbox.unit()
        spacers = [_Spacer(self, panel) for panel in (panels[:1] if region.is_whole else panels)]
        self._first_spacer = spacers[0]
        region.parent.add_artist(self)

    @staticmethod
    def of(place: Any) -> "Layout | None":
        """The layout of a plot that is already in an Axes, figure or subfigure."""
        parent = place.figure if isinstance(place, Axes) else place
        for layout in [artist for artist in parent.artists if isinstance(artist, Layout)]:
            is_here = place in layout.region.panels or (place is parent and layout.region.is_whole)
            if is_here and not layout._leave_if_cleared():
                return layout
        return None

    def draw(self, renderer: Any) -> None:
        if not self._leave_if_cleared():
            self.arrange(Ruler(renderer))

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        """All that the plot took when it was last drawn, for ``bbox_inches="tight"``."""
        others = [*self.heading.shown, *(one.artist for one in self.legends if one.is_shown)]
        boxes = [artist.get_window_extent(renderer) for artist in others]
        return Bbox.union([self._extent.transformed(self.region.parent.transSubfigure), *boxes])

    def arrange(self, ruler: Ruler, *, moving: bool = True) -> Array:
        """Lay the plot out, and return how far it reaches beyond its panels on each side.

        Unless `moving`, the panels stay where they are, as a caller's layout engine needs.
        """
        region = self.region
        self.sizes.scale_for(*region.inches(), may_grow=region.is_whole)
        self._em = ruler.points_to_pixels(self.sizes.em)
        if moving:
            region.find_limits(ruler, self._em, self.heading.title)
        self.panel_texts.share()
        self._outside: Outside = {}
        self._heading_width: float | None = None
        self._fit(ruler, moving)
        # Names on the data choose their places first, then the legends, and then the notes.
        names = [label for legend in self.legends for label in legend.labels]
        for label in [*names, *self.notes]:
            label.hide()
        for legend in self.legends:
            legend.place_names(ruler)
            legend.refresh()
        left, right = region.text_span(self._frame, self._labels_reach[LEFT])
        placing = Placing(region, self.sizes, ruler, right - left, self._frame.height)
        self._outside = placing.place(self.legends)
        if self._outside:  # the panels shrink
            self._fit(ruler, moving)
            place_labels([name for name in names if name.get_text()], ruler)
        self._put_texts(ruler)
        place_labels(self.notes, ruler, with_legend=True)
        extent = grown(self._frame, self._need)
        self._extent = extent.transformed(region.parent.transSubfigure.inverted())
        return self._need

    @property
    def _has_legends_by_panels(self) -> bool:
        """Whether legends stand outside the panels, each by its own."""
        return len(self._outside) > 1

    def _fit(self, ruler: Ruler, moving: bool) -> None:
        """Find the margins in rounds, since the ticks and the wrapping depend on them in turn."""
        region, title = self.region, self.heading.title
        self._labels_reach = _USUAL_MARGINS * self._em * region.is_whole
        if region.is_whole:
            self._fit_heading(region.page, ruler)
        else:  # its width depends on the panels
            self._heights, self._heading_width = (0.0, 0.0), None
        self._margins = np.tile(self._labels_reach, (len(region.panels), 1))
        self._place_panels(ruler, moving)
        last, width = None, region.inches()[0] * region.parent.dpi
        for _ in range(_MOST_ROUNDS):
            self._fit_heading(self._frame, ruler)
            labels = self.panel_texts.wrap(ruler, self._em, title, is_small=self.sizes.is_small)
            labels += [part.fit(ruler, width) for part in self.parts]
            for legend in self.legends:
                legend.fit_replacement(region.page, ruler)
            added = reach_of_additions(region, ruler).tolist()
            if (labels, added, self._heights) == last:
                break
            last = labels, added, self._heights
            self._margins = np.maximum(self.panel_texts.measure(ruler, title), added).round(3)
            self._place_panels(ruler, moving)

    def _place_panels(self, ruler: Ruler, moving: bool) -> None:
        """Give the panels the room that the margins leave, or only note where they are."""
        region, gaps = self.region, self._total_margins()
        if moving:
            may_stretch = self.sizes.is_small or self._has_legends_by_panels
            self._frame = region.frame(self._need, gaps, may_stretch=may_stretch)
            region.move(self._frame, gaps, ruler)
        else:
            region.cells, region.free_cells = [panel.bbox.frozen() for panel in region.panels], []
            self._frame = Bbox.union(region.cells)

    def _fit_heading(self, frame: Bbox, ruler: Ruler) -> None:
        left, right = self.region.text_span(frame, self._labels_reach[LEFT])
        if right - left != self._heading_width:
            self._heading_width = right - left
            self._heights = self.heading.fit(right - left, ruler, self._em)

    def _total_margins(self) -> GridGaps:
        """Note what is needed around the frame, and return the gaps between columns and rows."""
        grid, margins = self.grid, self._margins.copy()
        rows, columns = np.array(grid.cells).T
        if self._has_legends_by_panels:  # the legends of a row stand in line
            lowest = _widest(margins[:, BOTTOM], grid.last_rows, grid.shape[0])
            margins[:, BOTTOM] = lowest[grid.last_rows] + _GAP_BELOW * self._em
        self._inner = margins.copy()
        around = np.array([0, self._heights[1], 0, self._heights[0]])
        for legend, (side, (width, height)) in self._outside.items():
            depth, gap = (width, _GAP_AT_RIGHT) if side == RIGHT else (height, _GAP_BELOW)
            if self._has_legends_by_panels:
                margins[self._panel_beside(legend, side), side] += depth
            else:
                around[side] += depth + gap * self._em
        n_rows, n_columns = grid.shape
        left = _widest(margins[:, LEFT], columns, n_columns)
        below = _widest(margins[:, BOTTOM], grid.last_rows, n_rows)
        right = _widest(margins[:, RIGHT], columns, n_columns)
        above = _widest(margins[:, TOP], rows, n_rows)
        self._labels_reach = np.array([left[0], below[-1], right[-1], above[0]])
        self._need = self._labels_reach + around
        gap = grid.gap * self._em
        return right[:-1] + left[1:] + gap, below[:-1] + above[1:] + gap

    def _put_texts(self, ruler: Ruler) -> None:
        self.panel_texts.put()
        frame, labels, em = self._frame, self._labels_reach, self._em
        start, stop = self.region.text_span(frame, labels[LEFT])

        def left_of(width: float) -> float:
            """In line with the panels' labels, as far as the room at the right allows."""
            return max(min(frame.x0 - labels[LEFT], stop - width), start)

        top, bottom = frame.y1 + self._need[TOP], frame.y0 - self._need[BOTTOM]
        self.heading.put(left_of(self.heading.width), top, bottom)
        for legend, (side, (width, height)) in self._outside.items():
            if self._has_legends_by_panels:
                index = self._panel_beside(legend, side)
                box, own = self.region.panels[index].bbox, self._inner[index]
                under, beside = (box.x0, box.y0 - own[BOTTOM]), (box.x1 + own[RIGHT], box.y1)
            else:
                under = left_of(width), frame.y0 - labels[BOTTOM] - _GAP_BELOW * em
                middle = (frame.y0 + frame.y1) / 2
                beside = frame.x1 + labels[RIGHT] + _GAP_AT_RIGHT * em, middle + height / 2
            legend.put_at(*(under if side == BOTTOM else beside), ruler)

    def _panel_beside(self, legend: LiveLegend, side: int) -> int:
        """The panel beside which a panel's legend stands: under any strip that belongs to it."""
        panels, cells = self.region.panels, list(self.grid.cells)
        index = panels.index(legend.panel)
        under = cells[index][0] + 1, cells[index][1]
        has_strip = under in cells and not panels[cells.index(under)].get_title()
        return cells.index(under) if has_strip and side == BOTTOM else index

    def _leave_if_cleared(self) -> bool:
        """Clearing or removing the first panel ends the plot, and gives a caller's Axes back."""
        first = self.region.panels[0]
        if self._first_spacer in first.artists and first.figure is not None:
            return False
        if isinstance(self.region, CallersAxes) and first.figure is not None:
            self.region.release()
        self.remove()
        return True


class _Spacer(Artist):
    """Tells a caller's layout engine what room the plot needs around its panels."""

    def __init__(self, layout: Layout, panel: Axes) -> None:
        super().__init__()
        self._layout, self._panel = layout, panel
        self.set(clip_on=False, in_layout=not layout.region.is_whole)
        panel.add_artist(self)

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        layout, region = self._layout, self._layout.region
        if renderer is None or not isinstance(region, CallersAxes):
            return self._panel.bbox
        ruler = Ruler(renderer)
        if self._panel is region.panels[0] or region.reserved is None:  # engines ask that one first
            need = layout.arrange(ruler, moving=False)
            region.reserved = need / ruler.points_to_pixels(layout.sizes.em)
        return grown(self._panel.bbox, region.reserved * ruler.points_to_pixels(layout.sizes.em))


def _widest(margins: Array, tracks: Any, count: int) -> Array:
    """The largest margin in each row or column; `tracks` has each panel's."""
    widest = np.zeros(count)
    np.maximum.at(widest, tracks, margins)
    return widest
