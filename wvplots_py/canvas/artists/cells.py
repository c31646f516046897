"""Numbers written in cells of a panel, as fully as the cells' size allows when they are drawn."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size


class Cells:
    """Texts that each have a box of one size. All use the first of their wordings that all fit."""

    def __init__(self, panel: Axes, width: float | None, height: float, gid: str) -> None:
        """The box is in data units. With no `width` it is as wide as the panel."""
        self._panel, self._width, self._height, self._gid = panel, width, height, gid
        self._texts: list[_CellText] = []
        self._fitted: Any = None

    def write(
        self, x: float, y: float, wordings: Sequence[str], *, above: bool = False, **style: Any
    ) -> None:
        """Add a text at a point or `above` it, with wordings from the fullest to the shortest."""
        if above:
            figure = self._panel.get_figure(root=True)
            lifted = offset_copy(self._panel.transData, figure, y=3, units="points")
            style |= {"va": "bottom", "transform": lifted}
        style = {"ha": "center", "va": "center", "fontsize": font_size(0.9), "zorder": 4, **style}
        text = _CellText(x, y, wordings[0], gid=self._gid, in_layout=False, **style)
        text.cells, text.wordings, text.anchor = self, wordings, x
        self._texts.append(text)
        self._panel.add_artist(text).set_clip_on(False)

    def fit(self, ruler: Ruler) -> None:
        """Choose the wording for the panel as it now is. A text that the user changed is left."""
        panel = self._panel
        corners = panel.transData.transform([(0, 0), (self._width or 0, self._height)])
        width, height = abs(corners[1] - corners[0])
        width = panel.bbox.width if self._width is None else width
        task = width, height, panel.viewLim.bounds, self._texts[0].get_fontsize()
        texts = [text for text in self._texts if text.get_text() in (*text.wordings, "")]
        if task == self._fitted or not texts:
            return
        self._fitted = task
        for wordings in zip(*([*text.wordings, ""] for text in texts), strict=True):
            for text, wording in zip(texts, wordings, strict=True):
                text.set_text(wording)
            widest = max(texts, key=lambda text: max(map(len, text.get_text().split("\n"))))
            tallest = max(texts, key=lambda text: text.get_text().count("\n"))
            across = widest.get_window_extent(ruler).width
            if across <= 0.96 * width and tallest.get_window_extent(ruler).height <= height:
                break
        if self._width is None:
            self._keep_inside(texts, across / 2 + 0.02 * width)

    def _keep_inside(self, texts: list["_CellText"], margin: float) -> None:
        box, to_data = self._panel.bbox, self._panel.transData.inverted()
        ends = to_data.transform([(box.x0 + margin, box.y0), (box.x1 - margin, box.y0)])
        low, high = sorted(ends[:, 0])
        for text in texts:
            text.set_x(min(max(text.anchor, low), high))


class _CellText(Text):
    cells: Cells
    wordings: Sequence[str]
    anchor: float

    def draw(self, renderer: Any) -> None:
        self.cells.fit(Ruler(renderer))
        super().draw(renderer)
