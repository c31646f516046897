"""The labels around each panel: wrapped, measured, lined up, and not repeated needlessly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import NullLocator, ScalarFormatter
from matplotlib.transforms import Bbox, offset_copy

from wvplots_py.arrays import Array
from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.boxes import BOTTOM, LEFT, OUTWARDS, RIGHT, TOP, reach
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.wrapping import cut_short, fit, set_wordings, wording
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.canvas.ticks import CategoryLabels, Counts, Percents

_SIDES = {"left": LEFT, "bottom": BOTTOM, "right": RIGHT, "top": TOP}
#: The share of a row's height that its headings shorten to fit, in a small figure and in any other.
_HEADINGS_SMALL, _HEADINGS_USUAL = 0.22, 0.45
#: Headings are cut down to their panels' names if they pass the larger share even so, or this one
#: with their numbers, or lack this width, in units of the font size, which a named number needs.
_HEADINGS_LIMIT, _NUMBER_WIDTH = 0.62, 5.3


class PanelTexts:
    """The ticks, axis labels and headings of a grid of panels. Lengths are in pixels."""

    def __init__(self, panels: Sequence[Axes], grid: Grid, *, may_move: bool) -> None:
        """Unless `may_move`, matplotlib places the axis labels as it usually does."""
        self._panels, self._grid, self._may_move = panels, grid, may_move
        self._axes: list[list[Axis]] = [[p.xaxis for p in panels], [p.yaxis for p in panels]]
        self._named = [self._main_labels(along) for along in (0, 1)]
        self._frames = {a: a.label.get_transform() for axes in self._axes for a in axes}
        self._hidden: list[Text] = []
        self._shared: dict[Axis, list[Any]] = {}
        #: For a heading's full words, the panel's name alone.
        self.names: dict[str, str] = {}

    @property
    def texts(self) -> list[Text]:
        return [text for p in self._panels for text in (p.title, p.xaxis.label, p.yaxis.label)]

    def rename(self, along: int, words: str) -> None:
        """Name the plot's x (0) or y (1) axis."""
        for label in self._named[along]:
            set_wordings(label, [words])
        show_as_typed(self._named[along])

    def share(self) -> None:
        """Where facets repeat one axis label, show it once, in the middle of them."""
        for label in self._hidden:
            label.set_visible(True)
        self._hidden, self._shared = [], {}
        if not self._grid.is_even:
            return
        for axes in self._axes:
            named = [axis for axis in axes if _is_named(axis)]
            if len(named) > 1 and len({wording(axis.label) for axis in named}) == 1:
                lowest = max(named, key=lambda axis: self._grid.cells[axes.index(axis)][0])
                shown = lowest if axes is self._axes[0] else named[0]
                self._shared[shown] = [axis.axes for axis in named]
                self._hidden += [axis.label for axis in named if axis is not shown]
        for label in self._hidden:
            label.set_visible(False)

    def wrap(self, ruler: Ruler, em: float, skip: Text, *, is_small: bool) -> list[Any]:
        """Fit the texts to the panels' present size, and return all that the margins depend on."""
        overhang = 1.8 * em if len(self._panels) == 1 else em
        share = _HEADINGS_SMALL if is_small else _HEADINGS_USUAL
        state: list[Any] = self._wrap_headings(ruler, em, skip, share)
        for panel in self._panels:
            for along, axis in enumerate((panel.xaxis, panel.yaxis)):
                if _is_named(axis):
                    room = max(self._span(axis).size[along] + overhang, 4 * em)
                    fit({axis.label: room}, ruler)
                    state.append(axis.label.get_text())
                if _has_tick_labels(axis):
                    if isinstance(names := axis.get_major_formatter(), CategoryLabels):
                        state.append(names.fit(axis))
                    state.append(tuple(axis.get_majorticklocs()))
        return state

    def _wrap_headings(self, ruler: Ruler, em: float, skip: Text, share: float) -> list[str]:
        rooms, rows = {}, set()
        for panel, (row, _) in zip(self._panels, self._grid.cells, strict=True):
            if panel.title.get_text() and panel.title is not skip:
                if panel.title.get_position()[0] == 0:
                    panel.title.set_horizontalalignment("left")  # set_title centres it again
                rooms[panel.title] = max(panel.bbox.width + em / 4, 4 * em)
                rows.add(row)
        if not rooms:
            return []
        height = Bbox.union([panel.bbox for panel in self._panels]).height / len(rows)
        lines = height / (1.2 * em)
        fit(rooms, ruler, max(int(share * lines), 1))
        ours = {title: name for title in rooms if (name := self.names.get(wording(title)))}

        def is_too_tall(title: Text) -> bool:
            limit = _HEADINGS_USUAL if wording(title) == ours[title] else _HEADINGS_LIMIT
            return bool(title.get_text().count("\n") + 1 > max(limit * lines, 1))

        if any(map(is_too_tall, ours)) or min(rooms.values()) < _NUMBER_WIDTH * em:
            for title, name in ours.items():
                cut_short(title, name, rooms[title], ruler)
        return [title.get_text() for title in rooms]

    def measure(self, ruler: Ruler, skip: Text) -> Array:
        """How far each panel's labels reach beyond its left, bottom, right and top."""
        self._ticks = np.array([_tick_reach(panel, ruler) for panel in self._panels])
        columns, rows = np.array(self._grid.cells)[:, 1], np.array(self._grid.last_rows)
        margins = self._ticks.copy()
        for index, panel in enumerate(self._panels):
            if panel.title.get_text() and panel.title is not skip:
                over = panel.title.get_window_extent(ruler).y1 - panel.bbox.y1
                margins[index, TOP] = max(margins[index, TOP], over)
            for along, axis in enumerate((panel.xaxis, panel.yaxis)):
                if _is_named(axis) and internals.shows_axes(panel):
                    side, tracks = _SIDES[axis.get_label_position()], (rows, columns)[along]
                    self._ticks[index, side] = self._ticks[tracks == tracks[index], side].max()
                    thickness = ruler.size(axis.label)[1 - along]
                    pad = ruler.points_to_pixels(axis.labelpad)
                    margins[index, side] = self._ticks[index, side] + pad + thickness
        return margins

    def put(self) -> None:
        """Line the axis labels up beyond the ticks, which also spares matplotlib measuring them."""
        if not self._may_move:
            return
        for axes in self._axes:
            for axis, panel, ticks in zip(axes, self._panels, self._ticks, strict=True):
                if axis.label.get_transform() is not self._frames[axis]:
                    continue  # the user has placed it
                side, figure = _SIDES[axis.get_label_position()], panel.get_figure(root=True)
                assert figure is not None
                edge = 1 if side in (RIGHT, TOP) else 0
                inches = (ticks[side] / figure.dpi + axis.labelpad / 72) * OUTWARDS[side]
                x, y = axis.label.get_position()
                if axis in self._shared:
                    middle = self._span(axis).get_points().mean(0)
                    x, y = panel.transAxes.inverted().transform(middle)
                elif self._grid.is_even and len(axes) > 1:
                    x = y = 0.5
                if axis is panel.xaxis:
                    y, shift = edge, (0, inches)
                else:
                    x, shift = edge, (inches, 0)
                self._frames[axis] = offset_copy(panel.transAxes, figure, *shift)
                axis.set_label_coords(float(x), float(y), self._frames[axis])

    def _span(self, axis: Axis) -> Bbox:
        return Bbox.union([panel.bbox for panel in self._shared.get(axis, [axis.axes])])

    def _main_labels(self, along: int) -> list[Text]:
        labels = [axis.label for axis in self._axes[along]]
        named = [label for label in labels if label.get_text()]
        if not named:
            return [labels[0 if along else -1]]
        return [n for n in named if self._grid.is_even or n.get_text() == named[0].get_text()]


def _is_named(axis: Axis) -> bool:
    return bool(axis.label.get_text()) and axis.label.get_visible()


def _has_tick_labels(axis: Axis) -> bool:
    tick = axis.get_major_ticks(1)[0]
    return axis.get_visible() and (tick.label1.get_visible() or tick.label2.get_visible())


def _tick_reach(panel: Axes, ruler: Ruler) -> Array:
    axes = [
        axis
        for axis in (panel.xaxis, panel.yaxis)
        if internals.shows_axes(panel) and _has_tick_labels(axis)
    ]
    boxes = [text.get_window_extent(ruler) for axis in axes for text in _tick_texts(axis)]
    margins = reach(boxes, panel.bbox)
    for axis in axes:
        if axis.get_offset_text().get_visible() and axis.get_major_formatter().get_offset():
            line = ruler.points_to_pixels(1.4 * float(axis.get_offset_text().get_fontsize()))
            margins[BOTTOM if axis is panel.xaxis else TOP] += line
    return margins


def _tick_texts(axis: Axis) -> list[Text]:
    """Of the tick labels that will be drawn, those that may reach furthest."""
    labels = axis.get_majorticklabels()
    if not isinstance(axis.get_minor_locator(), NullLocator):
        labels += axis.get_minorticklabels()
    low, high = sorted(axis.get_view_interval())
    along, slack = 1 if axis is axis.axes.yaxis else 0, 1e-9 * (high - low)
    shown = [
        t for t in labels if t.get_text() and low - slack <= t.get_position()[along] <= high + slack
    ]
    are_numbers = isinstance(axis.get_major_formatter(), ScalarFormatter | Counts | Percents)
    if len(shown) < 3 or not are_numbers:
        return shown
    return list({shown[0], shown[-1], max(shown, key=lambda text: len(text.get_text()))})
