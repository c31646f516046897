"""What a report is made of, whether it is then written as HTML or as PDF."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from PIL.Image import Image

#: The characters that fit across a phone's screen, in a table's type.
_PHONE_CHARACTERS = 44
#: A longer word in a cell is prose, and may be broken to fit.
LONGEST_NUMBER = 20
#: The size of a cell's second line, as a share of its value's.
_DETAIL_SIZE = 0.85


class Line(NamedTuple):
    """A paragraph of a sentence or a few, whose first words may be stressed."""

    lead: str
    rest: str

    def __str__(self) -> str:
        return f"{self.lead} {self.rest}".strip()


class Topics(dict[str, list[Line]]):
    """Paragraphs under short headings."""


class Cell(NamedTuple):
    value: str
    detail: str = ""  #: a smaller second line, such as the interval

    @property
    def is_prose(self) -> bool:
        """Whether it has a word too long to be a number, which may be broken to fit."""
        return any(len(word) > LONGEST_NUMBER for word in self.value.split())


NOTHING = Cell("–")


class Row(NamedTuple):
    label: str
    cells: Sequence[Cell]
    group: str = ""  #: the heading that it shares with the rows next to it


class Table(NamedTuple):
    caption: str
    corner: str  #: what the rows' labels are
    columns: Sequence[str]
    rows: Sequence[Row]
    reading: str = ""  #: how to read it

    @property
    def groups(self) -> list[tuple[str, list[Row]]]:
        return [(group, list(rows)) for group, rows in groupby(self.rows, lambda row: row.group)]

    @property
    def widths(self) -> list[int]:
        """The characters that each column needs so that no word or number is broken."""
        widths = []
        for index, name in enumerate(self.columns):
            cells = [Cell(name), *(row.cells[index] for row in self.rows)]
            values, details = (" ".join(texts).split() for texts in zip(*cells, strict=True))
            lengths = [*map(len, values), *(int(_DETAIL_SIZE * len(word)) for word in details)]
            widths.append(1 + max(lengths, default=0))
        return widths

    @property
    def fits_phone(self) -> bool:
        return sum(self.widths) <= _PHONE_CHARACTERS


class Picture(NamedTuple):
    """A figure as pixels. A vector one would hold the scores at full precision."""

    caption: str
    reading: str  #: how to read it
    draw: Callable[[], Image]
    #: The width in inches of one that has a row to itself, and its version for a phone.
    width: float | None = None
    draw_narrow: Callable[[], Image] | None = None


class Pictures(list[Picture]):
    """Figures that go two to a row where there is room."""


class Interactive(NamedTuple):
    """A part of the HTML page that has controls."""

    html: Callable[[], Markup]


Block = Line | Topics | Table | Pictures | Interactive


class Section(NamedTuple):
    title: str
    blocks: list[Block]

    @property
    def is_printed(self) -> bool:
        """Controls are of no use on paper."""
        return not any(isinstance(block, Interactive) for block in self.blocks)


class Document(NamedTuple):
    title: str
    subtitle: str
    verdict: Topics
    overview: Table
    sections: Sequence[Section]
