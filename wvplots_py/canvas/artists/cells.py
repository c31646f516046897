"""Numbers written in the cells of a panel, as fully as the cells' size allows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.text import Text

from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.wrapping import set_wordings, show, wording
from wvplots_py.canvas.theme import Color

#: Texts beyond this many are made only once there is room to show them.
_AT_ONCE = 400
#: The space between the texts of two cells, in lines: as it should be, and for the last wordings.
_GAP, _LEAST_GAP = 0.7, 0.15


class CellText(NamedTuple):
    """The middle of a cell, and its wordings from the fullest to the shortest."""

    x: float
    y: float
    wordings: Sequence[str]
    color: Color


class CellTexts:
    """Texts in cells of one data unit each way. All use the first wording that all fit in."""

    def __init__(self, panel: Axes, cells: Sequence[CellText], gid: str, size: float) -> None:
        """`size` is the font's, in points."""
        self._panel, self._cells, self._gid = panel, cells, gid
        self._texts = [self._text(cell, size) for cell in cells[:_AT_ONCE]]
        #: For each wording, its longest line and its greatest number of lines.
        self._extents = []
        for step in range(max(len(cell.wordings) for cell in cells)):
            lines = [words.split("\n") for words in {c.wordings[: step + 1][-1] for c in cells}]
            longest = max((line for own in lines for line in own), key=lambda s: (len(s), s))
            self._extents.append((longest, max(map(len, lines))))

    def fit(self, ruler: Ruler, room: float) -> bool:
        """Choose the wording for the panel as it now is, and return whether any fits."""
        corners = self._panel.transData.transform([(0, 0), (1, 1)])
        width, height = abs(corners[1] - corners[0])
        font = self._texts[0].get_fontproperties()
        line = ruler.points_to_pixels(1.2 * font.get_size_in_points())
        gaps = [*[_GAP] * (len(self._extents) - 2), _LEAST_GAP, _LEAST_GAP]

        def fits(index: int) -> bool:
            longest, lines = self._extents[index]
            across = ruler.width(longest, font) + gaps[index] * line
            return bool(across <= width and lines * line <= height)

        chosen = next(filter(fits, range(len(self._extents))), None)
        if chosen is not None:
            waiting = self._cells[len(self._texts) :]
            self._texts += [self._text(cell, font.get_size_in_points()) for cell in waiting]
        for text in self._texts:
            show(text, "" if chosen is None else wording(text, chosen))
        return chosen is not None

    def _text(self, cell: CellText, size: float) -> Text:
        style: dict[str, Any] = {"ha": "center", "va": "center", "zorder": 4, "usetex": False}
        text = Text(cell.x, cell.y, color=cell.color, fontsize=size, **style)
        text.set(gid=self._gid, in_layout=False, clip_on=False)
        set_wordings(text, cell.wordings)
        self._panel.add_artist(text)
        return text
