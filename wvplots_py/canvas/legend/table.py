"""The numbers of a legend's series, in aligned columns beside their names."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.legend import Legend
from matplotlib.offsetbox import DrawingArea, OffsetBox
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from wvplots_py.canvas import internals
from wvplots_py.canvas.facts import ASIDE, Fact, reductions
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.legend.keys import LegendEntry
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.canvas.theme import Color

#: The gap between columns, and the height of the headings, in units of the font size.
_GAP, _HEADING = 1.1, 1.2


class LegendTable:
    """A column for each fact that the entries state. Each later step shows less of them."""

    def __init__(self, entries: Sequence[LegendEntry]) -> None:
        self._entries = entries
        first: dict[str, Fact] = {}
        for fact in (fact for entry in entries for fact in entry.facts):
            if fact.name not in first or (fact.interval and not first[fact.name].interval):
                first[fact.name] = fact
        #: The columns at each step, each as the first fact in it.
        self.steps = reductions(list(first.values()), drop_main=True) if first else [()]
        #: The legend that has its columns, and their width in units of its font size.
        self.legend: Legend | None = None
        self.width = 0.0
        self._blocks: list[_Block] = []

    def n_complete(self, *, with_interval: bool) -> int:
        """How many steps have every column but the asides and, if asked, still an interval."""
        wanted = {fact.name for fact in self.steps[0] if fact.priority != ASIDE}
        with_interval &= any(fact.interval for fact in self.steps[0])
        return sum(
            wanted <= {fact.name for fact in step}
            and (not with_interval or any(fact.interval for fact in step))
            for step in self.steps
        )

    def columns(self, step: int) -> list[list[str]]:
        """The heading and then the cells of each column at a step, or at the last one."""
        shown = self.steps[min(step, len(self.steps) - 1)]
        with_level = next((fact for fact in shown if fact.interval), None)
        return [
            [
                fact.shown_name + (f" ({fact.level})" if fact is with_level and fact.level else ""),
                *(_cell(entry, fact) for entry in self._entries),
            ]
            for fact in shown
        ]

    def add_to(self, legend: Legend, ink: Color, faint_ink: Color) -> None:
        """Give the columns their room in a legend that has the entries' names."""
        self.legend, self._blocks, start = legend, [], 0
        for stack in internals.legend_blocks(legend) if self.steps[0] else ():
            rows = range(start, start := start + len(stack.get_children()))
            block = _Block(legend, rows, len(self.steps[0]), [faint_ink, *[ink] * len(rows)])
            internals.extend_legend_block(legend, stack, above=block.heading_room, beside=block)
            block.set_figure(legend.figure)
            self._blocks.append(block)
        self.show(0)
        show_as_typed([text for one in self._blocks for text in one.get_children()], quietly=True)

    def show(self, step: int) -> None:
        """Have the legend show the columns of a step."""
        if not self._blocks:
            return
        columns, in_points = self.columns(step), Ruler(RendererBase())
        font = self._blocks[0].get_children()[0].get_fontproperties()
        widths = [max(in_points.width(cell, font) for cell in column) for column in columns]
        edges = [edge - _GAP for edge in accumulate(w / font.get_size() + _GAP for w in widths)]
        self.width = edges[-1]
        for block in self._blocks:
            block.write(columns, edges)


def _cell(entry: LegendEntry, column: Fact) -> str:
    own = {fact.name: fact for fact in entry.facts}.get(column.name, Fact(""))
    return f"{own.value} ({own.interval})" if own.interval and column.interval else own.value


class _Block(OffsetBox):
    """The columns beside one stack of names. Each cell is drawn level with its name."""

    def __init__(self, legend: Legend, rows: range, n_columns: int, colors: list[Color]) -> None:
        super().__init__()
        self._rows, self._spacing = rows, legend.labelspacing
        self._names = [legend.get_texts()[row] for row in rows]
        #: An empty line to go over the names, which the columns' headings stand level with.
        self.heading_room = DrawingArea(0, 0)
        style: dict[str, Any] = {"ha": "right", "va": "top", "linespacing": 1.15}
        self._texts = [
            [Text(color=color, fontproperties=legend.prop.copy(), **style) for color in colors]
            for _ in range(n_columns)
        ]

    def get_children(self) -> list[Any]:
        return [text for column in self._texts for text in column]

    def write(self, columns: list[list[str]], edges: list[float]) -> None:
        """Take its rows of the `columns`, which end at `edges`, in units of the font size."""
        # The numbers follow the names, whose size the user may change.
        self._edges, self._size = edges, float(self._names[0].get_fontsize())
        self.heading_room.height = _HEADING * self._size
        for index, texts in enumerate(self._texts):
            for text, row in zip(texts, [-1, *self._rows], strict=True):
                text.set_text(columns[index][row + 1] if index < len(columns) else "")
                text.set_fontsize(self._size)

    def get_bbox(self, renderer: Any) -> Bbox:
        return Bbox.from_bounds(0, 0, renderer.points_to_pixels(self._edges[-1] * self._size), 0)

    def draw(self, renderer: Any) -> None:
        left, _ = self.get_offset(self.get_bbox(renderer), renderer)
        em = renderer.points_to_pixels(self._size)
        tops = [name.get_window_extent(renderer).y1 for name in self._names]
        tops.insert(0, tops[0] + (_HEADING + self._spacing) * em)
        for texts, right in zip(self._texts, self._edges, strict=False):
            for text, top in zip(texts, tops, strict=True):
                text.set_position((left + right * em, top))
                text.draw(renderer)
