"""Columns of numbers at the right of panels, with a row beside each of the panel's own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout.layout import Layout
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.layout.wrapping import set_wordings, show, wording, wordings_of
from wvplots_py.canvas.theme import Color

#: In units of the font size: the space before a column, and the least that a panel needs.
_GAP, _LEAST_PANEL = 1.1, 9
#: The most that the columns of one panel take of the plot's width, which the layout will reserve.
_WIDEST = 0.44


class ColumnRow(NamedTuple):
    """One row of a column: its height, and its wordings from the fullest to the shortest."""

    y: float
    wordings: Sequence[str]
    color: Color


class _Column(NamedTuple):
    panel: Axes
    heading: Annotation
    cells: list[Annotation]


class Columns:
    """All columns use the first of their wordings that leaves the panels enough room.

    A column whose wordings are empty is not shown, and none is once the rows would overprint.
    """

    def __init__(self, row: Sequence[Axes]) -> None:
        """`row` is the widest row of panels, of which the first has the rows' names."""
        self._row = row
        self._columns: list[_Column] = []

    def add(self, panel: Axes, name: str, lines: Sequence[ColumnRow], gid: str) -> None:
        """Add a column headed `name` after those that the panel has."""

        def write(wordings: Sequence[str], y: float, frame: str, **style: Any) -> Annotation:
            style |= {"ha": "right", "fontsize": font_size(0.9), "annotation_clip": False}
            text = panel.annotate(
                "", (1, y), (0, 0), ("axes fraction", frame), "offset points", **style
            )
            set_wordings(text, wordings)
            return text

        heading = write([name], 1, "axes fraction", va="bottom", color=theme.ink(0.6))
        cells = [
            write(line.wordings, line.y, "data", va="center", color=line.color, gid=gid)
            for line in lines
        ]
        for cell in cells[1:]:  # the first reaches as far as any, and measuring is slow
            cell.set_in_layout(False)
        self._columns.append(_Column(panel, heading, cells))

    def fit(self, ruler: Ruler, room: float) -> int | None:
        """Choose the wording for a plot that is `room` pixels wide, and return its number."""
        first, row = self._columns[0], self._row
        font = first.cells[0].get_fontproperties()
        em = ruler.points_to_pixels(font.get_size_in_points())

        def width(words: Sequence[str]) -> float:
            return ruler.width(max("\n".join(words).split("\n"), key=len), font)

        def column_width(column: _Column, step: int) -> float:
            words = [wording(cell, step) for cell in column.cells]
            widest = max(width(words), width([column.heading.get_text()]))
            return widest + _GAP * em if any(words) else 0

        names = width([label.get_text() for label in row[0].get_yticklabels()])
        reach = {one.panel: _reach_of_companions(one.panel, ruler) for one in self._columns}
        spare = min(room - names - _LEAST_PANEL * em * len(row), _WIDEST * room * len(row))
        spare -= sum(reach[panel] for panel in row)
        heights = np.sort(first.panel.transData.transform([cell.xy for cell in first.cells])[:, 1])
        fitting = (
            step
            for step in range(max(len(wordings_of(c)) for one in self._columns for c in one.cells))
            if sum(column_width(one, step) for one in self._columns if one.panel in row) <= spare
        )
        chosen = next(fitting, None) if np.diff(heights).min(initial=np.inf) >= em else None
        for column in self._columns:
            taken = 0 if chosen is None else column_width(column, chosen)
            reach[column.panel] += taken
            offset = reach[column.panel] / ruler.points_to_pixels(1)
            column.heading.set(visible=taken > 0, position=(offset, 4))
            for cell in column.cells:
                cell.set(visible=taken > 0, position=(offset, 0))
                show(cell, wording(cell, chosen or 0))
        return chosen


def _reach_of_companions(panel: Axes, ruler: Ruler) -> float:
    """How far the twins and colour bars that a user gave the panel stand out at its right."""
    layout = Layout.of(panel)
    assert layout is not None
    region = layout.region
    own = [ax for index, ax in region.companions() if region.panels[index] is panel]
    edges = [box.x1 for ax in own if (box := ax.get_tightbbox(ruler))]
    return max([panel.bbox.x1, *edges]) - panel.bbox.x1
