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
    name: str
    lines: Sequence[ColumnRow]
    texts: list[Annotation]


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

        def write(words: str, y: float, frame: str, **style: Any) -> Annotation:
            style |= {"ha": "right", "fontsize": font_size(0.9), "annotation_clip": False}
            return panel.annotate(
                words, (1, y), (0, 0), ("axes fraction", frame), "offset points", **style
            )

        heading = write(name, 1, "axes fraction", va="bottom", color=theme.ink(0.6))
        texts = [
            write(line.wordings[0], line.y, "data", va="center", color=line.color, gid=gid)
            for line in lines
        ]
        for text in texts[1:]:  # the first reaches as far as any, and measuring is slow
            text.set_in_layout(False)
        self._columns.append(_Column(panel, heading, name, lines, texts))

    def fit(self, ruler: Ruler, room: float) -> int | None:
        """Choose the wording for a plot that is `room` pixels wide, and return its number."""
        first = self._columns[0]
        font = first.texts[0].get_fontproperties()
        em = ruler.points_to_pixels(font.get_size_in_points())

        def width(words: Sequence[str]) -> float:
            longest = max((part for one in words for part in one.split("\n")), key=len, default="")
            return ruler.width(longest, font)

        def column_width(column: _Column, index: int) -> float:
            words = [line.wordings[index] for line in column.lines]
            return max(width(words), width([column.name])) + _GAP * em if any(words) else 0

        names = width([label.get_text() for label in self._row[0].get_yticklabels()])
        reach = {
            column.panel: _reach_of_companions(column.panel, ruler) for column in self._columns
        }
        spare = min(
            room - names - _LEAST_PANEL * em * len(self._row), _WIDEST * room * len(self._row)
        )
        spare -= sum(reach[panel] for panel in self._row)
        heights = np.sort([first.panel.transData.transform((0, one.y))[1] for one in first.lines])
        fitting = (
            index
            for index in range(len(first.lines[0].wordings))
            if sum(column_width(c, index) for c in self._columns if c.panel in self._row) <= spare
        )
        chosen = next(fitting, None) if np.diff(heights).min(initial=np.inf) >= em else None
        for column in self._columns:
            taken = 0 if chosen is None else column_width(column, chosen)
            reach[column.panel] += taken
            offset = reach[column.panel] / ruler.points_to_pixels(1)
            column.heading.set(visible=taken > 0, position=(offset, 4))
            for text, line in zip(column.texts, column.lines, strict=True):
                text.set(visible=taken > 0, position=(offset, 0))
                if chosen is not None and text.get_text() in line.wordings:
                    text.set_text(line.wordings[chosen])
        return chosen


def _reach_of_companions(panel: Axes, ruler: Ruler) -> float:
    """How far the twins and colour bars that a user gave the panel stand out at its right."""
    layout = Layout.of(panel)
    assert layout is not None
    region = layout.region
    own = [ax for index, ax in region.companions() if region.panels[index] is panel]
    edges = [box.x1 for ax in own if (box := ax.get_tightbbox(ruler))]
    return max([panel.bbox.x1, *edges]) - panel.bbox.x1
