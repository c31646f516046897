"""Which cell each panel takes, and how large a figure that needs."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

MAX_PANELS = 400
#: Up to this many panels are stacked, where a shared x axis is easiest to read.
_MOST_STACKED = 4


@dataclass
class Grid:
    """Which cell each panel takes, and the cells' relative sizes."""

    cells: Sequence[tuple[int, int]]
    widths: Sequence[float]
    heights: Sequence[float]
    square: bool = False
    gap: float = 0.9  #: between panels, in units of the font size
    tall: Collection[int] = ()  #: the panels that also take the cell below their own

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.heights), len(self.widths)

    @property
    def is_even(self) -> bool:
        """Whether all panels have one size, as facets do."""
        return len(set(self.widths)) == len(set(self.heights)) == 1 and not self.tall

    @property
    def last_rows(self) -> list[int]:
        """The lowest row that each panel takes."""
        return [row + 1 if index in self.tall else row for index, (row, _) in enumerate(self.cells)]

    def free_cells(self) -> list[tuple[int, int]]:
        """The cells that no panel takes."""
        lower = [(self.cells[index][0] + 1, self.cells[index][1]) for index in self.tall]
        taken = {*self.cells, *lower}
        rows, columns = self.shape
        return [cell for cell in product(range(rows), range(columns)) if cell not in taken]


def facets(count: int, ncol: int | None = None, *, square: bool = False) -> Grid:
    """Equal panels in rows of `ncol`, or else wrapped into the shape of a page."""
    if count > MAX_PANELS:
        raise ValueError(f"That would make {count:,} panels, and the limit is {MAX_PANELS}.")
    ncol = min(ncol or _page_columns(count, square), count)
    cells = [divmod(index, ncol) for index in range(count)]
    return Grid(cells, [1] * ncol, [1] * math.ceil(count / ncol), square)


def _page_columns(count: int, square: bool) -> int:
    if square:
        return count if count <= 3 else math.ceil(math.sqrt(count * 0.8))
    return 1 if count <= _MOST_STACKED else round(math.sqrt(count * 0.6))


def facet_size(grid: Grid, alone: tuple[float, float] = (7.0, 4.2)) -> tuple[float, float]:
    """Inches for a grid of equal panels; `alone` is the size of a single one."""
    rows, columns = grid.shape
    if grid.square:
        width = max(alone[0], min(3.8 * columns, 3.6 + 2.2 * columns))
        return width, (width - 0.85) / columns * rows + 0.65
    width = max(alone[0], min(3.3 * columns, 2.4 + 2.1 * columns))
    return width, max(alone[1], min(2.15 * rows + 0.4, 3.1 + 1.25 * rows))
