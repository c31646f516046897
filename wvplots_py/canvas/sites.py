"""The two sites that a plot can have: a whole figure or subfigure, or a caller's Axes.

A site decides the *frame*, the box around all the panels, from the *need*: how far labels,
heading and legend reach beyond the frame at its left, bottom, right and top. Both are in pixels.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxTransform

from wvplots_py.arrays import Array
from wvplots_py.canvas.grid import Grid
from wvplots_py.canvas.labels import BOTTOM, LEFT, RIGHT, TOP

#: The pixels between the columns, and between the rows.
Gaps = tuple[Array, Array]

_SETTINGS = "left", "bottom", "right", "top", "wspace", "hspace"
_OUTWARDS = np.array([-1, -1, 1, 1])
#: In a small figure a square panel may be this much wider than tall, rather than waste the page.
_STRETCH = 2.2
#: What ticks and an axis label usually take beside an Axes, in units of the font size.
_USUAL_LABELS = 4.6
#: What labels add to the box of an Axes that is in no grid.
_LABEL_INCHES = 0.8


class Site(ABC):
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
    def survey(self, renderer: Any, em: float, title: Text) -> None:
        """See what the user and their layout have done since the last draw."""

    @abstractmethod
    def frame(self, need: Array, gaps: Gaps, *, may_stretch: bool) -> Bbox:
        """Where the panels go."""

    @abstractmethod
    def text_span(self, frame: Bbox, labels: float) -> tuple[float, float]:
        """The left and right limits of the heading and of what stands under the panels.

        The panels' `labels` reach this far to the left of `frame`.
        """

    @abstractmethod
    def companions(self) -> list[tuple[int, Axes]]:
        """Twins and colour bars, each with the number of the panel whose cell it shares."""

    def move(self, frame: Bbox, gaps: Gaps, renderer: Any) -> None:
        """Spread the panels over `frame`."""
        grid = self.grid
        lefts, rights = frame.x0 + _lanes(
            frame.width, grid.widths, gaps[0], self._spacing("wspace")
        )
        tops, bottoms = frame.y1 - _lanes(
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
            panel.apply_aspect(locator(panel, renderer) if locator else None)

    def _spacing(self, name: str) -> float | None:
        return None

    @abstractmethod
    def _set_positions(self, boxes: list[Bbox]) -> None: ...

    def _neighbours(self) -> list[Axes]:
        panels = set(self.panels)
        return [ax for ax in self.parent.axes if ax.figure is self.parent and ax not in panels]

    def _room(self, pad: float, renderer: Any, title: Text) -> Array:
        """The extents of the page, less its margin and any title or label of the figure's own."""
        room = np.array(self.page.padded(-pad).extents)
        parent = self.parent
        sides = {parent.get_supylabel(): LEFT, parent.get_supxlabel(): BOTTOM}
        sides[parent.get_suptitle()] = TOP
        for text in parent.texts:
            if text is not title and text.get_text() and text.get_text() in sides:
                side = sides[text.get_text()]
                box = text.get_window_extent(renderer).padded(max(pad / 2, 3))
                room = _cut(room, side, box.extents[side - 2])
        return room


class WholeFigure(Site):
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

    def survey(self, renderer: Any, em: float, title: Text) -> None:
        pad = np.interp(min(self.page.size) / em, [28, 45], [0.45, 1.1]) * em
        self._limits = self._room(pad, renderer, title)
        self._text_span = self._limits[LEFT], self._limits[RIGHT]
        settings = {name: getattr(self.parent.subplotpars, name) for name in _SETTINGS}
        self._adjusted = {name: v for name, v in settings.items() if v != self._usual[name]}
        # Settings that a layout engine made know nothing of the heading, so they only add room.
        self._is_by_hand = self.parent.get_layout_engine() is None
        self._bars = [
            ax
            for ax in self._neighbours()
            if ax.get_label() == "<colorbar>" and ax.get_subplotspec() is None
        ]
        for bar in self._bars:
            box = bar.get_tightbbox(renderer)
            assert box is not None
            middle = (box.get_points().mean(0) - self.page.p0) / self.page.size - 0.5
            across = int(box.width > box.height)
            side = across + 2 * int(middle[across] > 0)
            self._limits = _cut(self._limits, side, box.padded(em).extents[side - 2])

    def frame(self, need: Array, gaps: Gaps, *, may_stretch: bool) -> Bbox:
        if not any(panel.get_in_layout() for panel in self.panels):
            boxes = [panel.get_position(original=True) for panel in self.panels]
            return Bbox.union(boxes).transformed(self.parent.transSubfigure)
        extents = self._limits - _OUTWARDS * need
        for side, name in enumerate(_SETTINGS[:4]):
            if name in self._adjusted:
                edge = self.page.p0[side % 2] + self._adjusted[name] * self.page.size[side % 2]
                extents = _cut(extents, side, edge)
                if self._is_by_hand:
                    extents[side] = edge
        frame = _at_least(extents, 0.15 * np.array(self.page.size))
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
        bars = [(index, ax) for index, ax in self.companions() if ax.get_label() == "<colorbar>"]
        for index, ax in [*enumerate(self.panels), *bars]:
            spec, box = ax.get_subplotspec(), boxes[index]
            if spec is not None and ax.get_in_layout():
                if spec != self._specs[index]:  # a colour bar has divided the cell
                    cell = self._specs[index].get_position(self.parent)
                    box = spec.get_position(self.parent).transformed(BboxTransform(cell, box))
                _set_position(ax, box)
        frame = Bbox.union(boxes)
        for bar in self._bars:
            box = bar.get_position(original=True)
            if box.height > box.width:
                _set_position(bar, Bbox([[box.x0, frame.y0], [box.x1, frame.y1]]))


class CallersAxes(Site):
    """The box that the caller's layout gives to their Axes, which becomes the first panel.

    The panels give way within that box only where their labels would otherwise be cut off or run
    into a neighbour, as happens when no layout engine makes room.
    """

    is_whole = False

    def __init__(self, host: Axes, grid: Grid, shared: list[str]) -> None:
        super().__init__(host.figure, grid)
        self._host, self._given = host, host.get_position(original=True)
        self._placed = self._given
        self._locator = None
        #: The need that a layout engine was last told of.
        self.reserved: Array | None = None
        spec, links = host.get_subplotspec(), dict.fromkeys(shared, host)
        add = self.parent.add_axes if spec is None else self.parent.add_subplot
        more = [add(spec or self._given.bounds, **links) for _ in grid.cells[1:]]
        self.panels = (host, *more)
        if more:
            self._locator = host.get_axes_locator()
            host.set_axes_locator(None)  # type: ignore[arg-type]

    def release(self) -> None:
        """Give the Axes back as it was."""
        _set_position(self._host, self._given_now())
        if self._locator is not None:
            self._host.set_axes_locator(self._locator)
        for panel in self.panels[1:]:
            if panel in self.parent.axes:
                panel.remove()

    def inches(self) -> Array:
        spec = self._host.get_subplotspec()
        if spec is None or not self._host.get_in_layout():
            box = self._given_box() if self._host.get_axes_locator() is None else self._host.bbox
            return np.divide(box.size, self.parent.dpi) + _LABEL_INCHES
        pars = self.parent.subplotpars
        used = pars.right - pars.left, pars.top - pars.bottom
        return (
            np.divide(spec.get_position(self.parent).size, used) * self.page.size / self.parent.dpi
        )

    def survey(self, renderer: Any, em: float, title: Text) -> None:
        locator = self._locator or self._host.get_axes_locator()
        if locator is None:
            self._given = self._given_now()
        else:
            self._given = locator(self._host, renderer).frozen()
        given, self._limits = self._given_box(), self._room(0.28 * em, renderer, title)
        ours = [ax for _, ax in self.companions()]
        # The room that another plot has given up is for its own labels.
        sites = [getattr(artist, "site", None) for artist in self.parent.artists]
        taken = {ax: one for one in sites if isinstance(one, CallersAxes) for ax in one.panels}
        for ax in self._neighbours():
            box = taken[ax]._given_now() if ax in taken else ax.get_position(original=True)
            box = box.transformed(self.parent.transSubfigure)
            if ax in ours or not ax.get_visible() or box.overlaps(given):
                continue
            gaps = (np.roll(box.extents, 2) - given.extents) * _OUTWARDS
            side = int(gaps.argmax())
            if (gaps >= 0).sum() == 1:  # and so straight beside this one
                self._limits = _cut(self._limits, side, self._share_of(gaps[side], side, em))

    def _share_of(self, gap: float, side: int, em: float) -> float:
        """How far our labels may go into a gap, of which the neighbour's labels need a part."""
        usual = _USUAL_LABELS * em
        shares = gap - 0.8 * em, min(gap, usual), max(gap - usual, 0.8 * em), max(gap - usual, 0)
        ours = shares[side]
        if self.reserved is not None:
            ours = max(ours, min(self.reserved[side] * em + 0.5 * em, gap))
        return self._given_box().extents[side] + _OUTWARDS[side] * ours

    def frame(self, need: Array, gaps: Gaps, *, may_stretch: bool) -> Bbox:
        given = self._given_box()
        if self._host.get_axes_locator() is not None:
            return given
        extents = np.array(given.extents)
        for side, edge in enumerate(self._limits - _OUTWARDS * need):
            extents = _cut(extents, side, edge)
        return _at_least(extents, 0.25 * np.array(given.size))

    def text_span(self, frame: Bbox, labels: float) -> tuple[float, float]:
        return frame.x0 - labels, frame.x1

    def companions(self) -> list[tuple[int, Axes]]:
        return [
            (index, ax)
            for index, panel in enumerate(self.panels)
            for ax in {*panel.get_shared_x_axes().get_siblings(panel)}
            | {*panel.get_shared_y_axes().get_siblings(panel)}
            if ax not in self.panels and _is_twin(ax, panel)
        ]

    def _set_positions(self, boxes: list[Bbox]) -> None:
        if self._host.get_axes_locator() is not None:
            return
        for panel, box in zip(self.panels, boxes, strict=True):
            if panel is self._host or panel.get_in_layout():
                _set_position(panel, box)
        self._placed = boxes[0]

    def _given_box(self) -> Bbox:
        return self._given.transformed(self.parent.transSubfigure)

    def _given_now(self) -> Bbox:
        """The caller's box, which is a new one unless the Axes is where we left it."""
        box = self._host.get_position(original=True)
        return self._given if box.bounds == self._placed.bounds else box


def _lanes(length: float, ratios: Any, gaps: Array, spacing: float | None) -> Array:
    """Where each column or row starts and stops. A `spacing` is as in ``subplots_adjust``."""
    if spacing is not None:
        gaps = np.full(len(gaps), spacing * length / (len(ratios) + spacing * len(gaps)))
    elif gaps.sum() > 0.9 * length:
        gaps = gaps * 0.9 * length / gaps.sum()
    sizes = (length - gaps.sum()) * np.divide(ratios, sum(ratios))
    stops = np.cumsum(sizes + np.r_[0, gaps])
    return np.array([stops - sizes, stops])


def _is_twin(ax: Axes, panel: Axes) -> bool:
    spec = ax.get_subplotspec()
    if spec is not None:
        return spec == panel.get_subplotspec()
    return ax.get_axes_locator() is not None and ax in panel.figure.axes


def _set_position(ax: Axes, box: Bbox) -> None:
    was_in_layout = ax.get_in_layout()
    ax.set_position(box)
    ax.set_in_layout(was_in_layout)


def _cut(extents: Array, side: int, edge: float) -> Array:
    """The extents with one side moved in to `edge`, if it lies beyond."""
    extents = extents.copy()
    extents[side] = (min if side in (RIGHT, TOP) else max)(extents[side], edge)
    return extents


def _at_least(extents: Array, size: Array) -> Bbox:
    lacking = np.maximum(size - (extents[2:] - extents[:2]), 0) / 2
    return Bbox([extents[:2] - lacking, extents[2:] + lacking])
