"""Which results share a panel, where the panels go, and how large a figure that needs."""

import math
from collections.abc import Hashable
from typing import Literal, NamedTuple

from wvplots_py.canvas.layout.grid import Grid, facet_size, facets
from wvplots_py.evaluation.evaluation import Evaluation, Result

Inches = tuple[float, float]
#: Up to this many blocks fill one row, and each gets the width that a line of its numbers needs.
_FEW, _FULL_WIDTH = 3, 3.5


class Arrangement(NamedTuple):
    """How a plot's panels are laid out. Each group of results gets one `block` of them."""

    #: What gets a block: each ``"score"``; each ``"result"``, whose colours are then left to the
    #: classes; or the ``"models"`` together, each on all its rows. By default scores share one, and
    #: so do the segments of a lone score; with both, each segment has its own. So has each model of
    #: several classes.
    per: Literal["auto", "score", "result", "models"] = "auto"
    block: Grid = facets(1)
    #: The blocks in a row.
    ncol: int | None = None
    #: The size of a lone block, and that of each of several.
    size: Inches | None = None
    size_each: Inches | None = None
    #: The axes that all panels have in common.
    share: Literal["xy", "x", "y", ""] = "xy"

    def splits_classes(self, evaluation: Evaluation) -> bool:
        """Whether each class of a model is a series of its own, against the rest."""
        return self.per == "auto" and evaluation.kind == "classes"

    def groups(self, evaluation: Evaluation) -> list[list[Result]]:
        """The results of each block."""
        if self.splits_classes(evaluation):
            return [list(result.curves) for result in evaluation.shown]
        if self.per == "result":
            return [[result] for result in evaluation.shown]
        if self.per == "models":
            return [evaluation.wholes]
        by_score = self.per == "score" or len(evaluation.models) == 1
        groups: dict[Hashable, list[Result]] = {}
        for result in evaluation.shown:
            groups.setdefault(result.model if by_score else result.segment, []).append(result)
        return list(groups.values())

    def tiled(self, evaluation: Evaluation, count: int) -> tuple[Grid, Inches]:
        """The panels of `count` blocks, and the room for them."""
        block = self.block
        facets(count * len(block.cells))  # refuses too many
        ncol = min(self.ncol or usual_columns(evaluation, count, block), count)
        nrow, (height, width) = math.ceil(count / ncol), block.shape
        cells = [
            (index // ncol * height + row, index % ncol * width + column)
            for index in range(count)
            for row, column in block.cells
        ]
        tall = {index * len(block.cells) + one for index in range(count) for one in block.tall}
        widths, heights = [*block.widths] * ncol, [*block.heights] * nrow
        grid = Grid(cells, widths, heights, block.square, block.gap, tall)

        if count == 1 and self.size:
            return grid, self.size
        if count > 1 and self.size_each:
            return grid, (self.size_each[0] * ncol, self.size_each[1] * nrow)
        if block.square:
            return grid, facet_size(grid, (6.0, 6.0))
        across, up = facet_size(grid)
        return grid, (max(across, _FULL_WIDTH * min(ncol, _FEW)), up)


#: One panel for each group, whose axes both run from 0 to 1.
SQUARE = Arrangement(block=facets(1, square=True))


def usual_columns(evaluation: Evaluation, count: int, block: Grid = SQUARE.block) -> int:
    """How many of `count` blocks go in a row: one for each score if that fills a table."""
    if len(evaluation.models) > 1 and count == len(evaluation.models) * len(evaluation.segments):
        return len(evaluation.models)
    rows, columns = block.shape
    if block.square or rows > 1:
        return count if count <= _FEW else math.ceil(math.sqrt(count * rows / columns))
    return 1 if count <= 4 else 2 if count <= 8 else 3
