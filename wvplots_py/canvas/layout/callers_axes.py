"""The region of a plot that was given one Axes of the caller's."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.arrays import Array
from wvplots_py.canvas.layout.boxes import BOTTOM, LEFT, OUTWARDS, RIGHT, TOP, at_least, cut
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.layout.region import GridGaps, Region, set_position
from wvplots_py.canvas.layout.ruler import Ruler

#: What ticks and an axis label usually take beside an Axes, in units of the font size.
_USUAL_LABELS = 4.6
#: What labels add to the box of an Axes that is in no grid.
_LABEL_INCHES = 0.8


class CallersAxes(Region):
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
        #: The need that a layout engine was last told of, in units of the font size.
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
        set_position(self._host, self._given_now())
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

    def find_limits(self, ruler: Ruler, em: float, title: Text) -> None:
        locator = self._locator or self._host.get_axes_locator()
        if locator is None:
            self._given = self._given_now()
        else:
            self._given = locator(self._host, ruler).frozen()
        given, self._limits = self._given_box(), self._room(0.28 * em, ruler, title)
        # The room that another plot has given up is for its own labels.
        regions = [getattr(artist, "region", None) for artist in self.parent.artists]
        taken = {ax: one for one in regions if isinstance(one, CallersAxes) for ax in one.panels}
        for ax in self._neighbours():
            box = taken[ax]._given_now() if ax in taken else ax.get_position(original=True)
            box = box.transformed(self.parent.transSubfigure)
            if not ax.get_visible() or box.overlaps(given):
                continue
            gaps = (np.roll(box.extents, 2) - given.extents) * OUTWARDS
            side = int(gaps.argmax())
            if (gaps >= 0).sum() == 1:  # and so straight beside this one
                self._limits = cut(self._limits, side, self._share_of(gaps[side], side, em))

    def _share_of(self, gap: float, side: int, em: float) -> float:
        """How far our labels may go into a gap, of which the neighbour's labels need a part."""
        usual = _USUAL_LABELS * em
        ours = {
            LEFT: gap - 0.8 * em,
            BOTTOM: min(gap, usual),
            RIGHT: max(gap - usual, 0.8 * em),
            TOP: max(gap - usual, 0),
        }[side]
        if self.reserved is not None:
            ours = max(ours, min(self.reserved[side] * em + 0.5 * em, gap))
        return self._given_box().extents[side] + OUTWARDS[side] * ours

    def frame(self, need: Array, gaps: GridGaps, *, may_stretch: bool) -> Bbox:
        given = self._given_box()
        if self._host.get_axes_locator() is not None:
            return given
        extents = np.array(given.extents)
        for side, edge in enumerate(self._limits - OUTWARDS * need):
            extents = cut(extents, side, edge)
        return at_least(extents, 0.25 * np.array(given.size))

    def text_span(self, frame: Bbox, labels: float) -> tuple[float, float]:
        return frame.x0 - labels, frame.x1

    def companions(self) -> list[tuple[int, Axes]]:
        """matplotlib keeps a twin where its panel is."""
        places = {p.get_position(original=True).bounds: i for i, p in enumerate(self.panels)}
        others = [(ax.get_position(original=True).bounds, ax) for ax in self._neighbours()]
        return [(places[place], ax) for place, ax in others if place in places]

    def _set_positions(self, boxes: list[Bbox]) -> None:
        if self._host.get_axes_locator() is not None:
            return
        for panel, box in zip(self.panels, boxes, strict=True):
            if panel is self._host or panel.get_in_layout():
                set_position(panel, box)
        self._placed = boxes[0]

    def _given_box(self) -> Bbox:
        return self._given.transformed(self.parent.transSubfigure)

    def _given_now(self) -> Bbox:
        """The caller's box, which is a new one unless the Axes is where we left it."""
        box = self._host.get_position(original=True)
        return self._given if box.bounds == self._placed.bounds else box
