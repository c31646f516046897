"""The numbers of a legend's series, in aligned columns beside their names."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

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
        self.names = [entry.name for entry in entries]
        self._rows = [{fact.name: fact for fact in entry.facts} for entry in entries]
        first: dict[str, Fact] = {}
        for fact in (fact for entry in entries for fact in entry.facts):
            if fact.name not in first or (fact.interval and not first[fact.name].interval):
                first[fact.name] = fact
        self._steps = reductions(list(first.values()), drop_main=True) if first else [()]
        self._blocks: list[_Block] = []
        self.legend: Legend | None = None
        self.show(0)

    @property
    def n_steps(self) -> int:
        return len(self._steps)

    @property
    def has_every_column(self) -> bool:
        """Whether nothing but asides and intervals is left out at the present step."""
        wanted = {fact.name for fact in self._steps[0] if fact.priority != ASIDE}
        return wanted <= {fact.name for fact in self._shown}

    @property
    def has_an_interval(self) -> bool:
        """Whether the present step shows an interval, or there is none to show."""
        return any(f.interval for f in self._shown) or not any(f.interval for f in self._steps[0])

    @property
    def compact_length(self) -> int:
        """The characters across its narrowest step that has every column and an interval."""
        length = 0
        for step in range(self.n_steps):
            self.show(step)
            if self.has_every_column and self.has_an_interval:
                length = sum(max(map(len, column)) + 2 for column in self.columns)
        self.show(0)
        return length

    def add_to(self, legend: Legend, ink: Color, faint_ink: Color) -> None:
        """Give the columns their room in a legend that has the entries' names."""
        self.legend, self._blocks = legend, []
        if not self.columns:
            return
        start = 0
        for stack in internals.legend_blocks(legend):
            rows = range(start, start := start + len(stack.get_children()))
            block = _Block(self, rows, len(self._steps[0]), ink, faint_ink)
            above = _HeadingRoom(legend.get_texts()[0])
            internals.extend_legend_block(legend, stack, above=above, beside=block)
            block.set_figure(legend.figure)
            self._blocks.append(block)
        self.show(0)
        show_as_typed([text for one in self._blocks for text in one.get_children()], quietly=True)

    def show(self, step: int) -> None:
        """Show the columns of a step, or of the last one."""
        self._shown = self._steps[min(step, self.n_steps - 1)]
        with_level = next((fact for fact in self._shown if fact.interval), None)
        #: Each column's heading and then its cells.
        self.columns = [
            [_heading(fact, fact is with_level), *(_cell(row, fact) for row in self._rows)]
            for fact in self._shown
        ]
        for block in self._blocks:
            block.write()

    def width(self, ruler: Ruler) -> float:
        """The width of the columns that are shown, in pixels."""
        return self._blocks[0].right_edges(ruler)[-1] if self._blocks else 0


def _heading(fact: Fact, with_level: bool) -> str:
    name = fact.shown_name
    return f"{name} ({fact.level})" if with_level and fact.level else name


def _cell(row: dict[str, Fact], column: Fact) -> str:
    own = row.get(column.name)
    if own is None:
        return ""
    return f"{own.value} ({own.interval})" if own.interval and column.interval else own.value


class _HeadingRoom(DrawingArea):
    """An empty line over a block of names, which the columns' headings stand level with."""

    def __init__(self, name: Text) -> None:
        super().__init__(0, 0)
        self._name = name

    def get_bbox(self, renderer: Any) -> Bbox:
        height = renderer.points_to_pixels(_HEADING * float(self._name.get_fontsize()))
        return Bbox.from_bounds(0, 0, 0, height)


class _Block(OffsetBox):
    """The columns beside one stack of names. Each cell is drawn level with its name."""

    def __init__(
        self, table: LegendTable, rows: range, n_columns: int, ink: Color, faint: Color
    ) -> None:
        super().__init__()
        assert table.legend is not None
        self._table, self._rows, self._legend = table, rows, table.legend
        self._names = [self._legend.get_texts()[row] for row in rows]
        self._measured_at: Any = None
        style: dict[str, Any] = {"ha": "right", "va": "top", "linespacing": 1.15}
        self._texts = [
            [
                Text(color=shade, fontproperties=self._legend.prop.copy(), **style)
                for shade in [faint, *[ink] * len(rows)]
            ]
            for _ in range(n_columns)
        ]

    def get_children(self) -> list[Any]:
        return [text for column in self._texts for text in column]

    def write(self) -> None:
        """Copy this block's rows from the table's columns."""
        columns = self._table.columns
        for index, texts in enumerate(self._texts):
            for text, row in zip(texts, [-1, *self._rows], strict=True):
                text.set_text(columns[index][row + 1] if index < len(columns) else "")

    def right_edges(self, ruler: Ruler) -> list[float]:
        """Where each column ends, in pixels from the block's left."""
        em = ruler.points_to_pixels(self._size)
        if self._measured_at != (em, self._table.columns):
            font = self._texts[0][0].get_fontproperties().copy()
            font.set_size(self._size)
            widths = [max(ruler.width(cell, font) for cell in one) for one in self._table.columns]
            self._edges = [
                edge + index * _GAP * em for index, edge in enumerate(accumulate(widths))
            ]
            self._measured_at = em, self._table.columns
        return self._edges

    def get_bbox(self, renderer: Any) -> Bbox:
        return Bbox.from_bounds(0, 0, self.right_edges(Ruler(renderer))[-1], 0)

    def draw(self, renderer: Any) -> None:
        left, _ = self.get_offset(self.get_bbox(renderer), renderer)
        tops = [name.get_window_extent(renderer).y1 for name in self._names]
        over = renderer.points_to_pixels((_HEADING + self._legend.labelspacing) * self._size)
        for texts, right in zip(self._texts, self.right_edges(Ruler(renderer)), strict=False):
            for text, top in zip(texts, [tops[0] + over, *tops], strict=True):
                text.set_fontsize(self._size)
                text.set_position((left + right, top))
                text.draw(renderer)

    @property
    def _size(self) -> float:
        """The numbers follow the names, whose size the user may change."""
        return float(self._names[0].get_fontsize())
