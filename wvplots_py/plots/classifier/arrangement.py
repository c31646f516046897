"""Which results share a panel, and where the panels go."""

import math
from collections.abc import Collection, Hashable
from typing import Literal

from wvplots_py.canvas.grid import Grid, facets
from wvplots_py.evaluation.evaluation import Evaluation, Result

#: What gets panels of its own. Whatever does not is told apart by colour.
Apart = Collection[Literal["model", "segment"]]


def groups_of(evaluation: Evaluation, apart: Apart | None) -> list[list[Result]]:
    """The results of each panel, or block of panels. Scores and segments never both share one."""
    if apart is None:
        return [evaluation.shown]
    if len(evaluation.models) > 1 and not apart:
        apart = ["segment"]
    groups: dict[tuple[Hashable, ...], list[Result]] = {}
    for result in evaluation.shown:
        groups.setdefault(tuple(getattr(result, name) for name in apart), []).append(result)
    return list(groups.values())


def tiled(block: Grid, count: int, ncol: int) -> Grid:
    """`count` copies of a block of panels, `ncol` to a row."""
    facets(count * len(block.cells))  # refuses too many
    ncol, height, width = min(ncol, count), len(block.heights), len(block.widths)
    cells = [
        (index // ncol * height + row, index % ncol * width + column)
        for index in range(count)
        for row, column in block.cells
    ]
    tall = {index * len(block.cells) + one for index in range(count) for one in block.tall}
    heights = [*block.heights] * math.ceil(count / ncol)
    return Grid(cells, [*block.widths] * ncol, heights, block.square, block.gap, tall)


def usual_columns(evaluation: Evaluation, count: int, block: Grid) -> int:
    """How many of `count` blocks go in a row: one for each score if that fills a table."""
    if len(evaluation.models) > 1 and count == len(evaluation.models) * len(evaluation.segments):
        return len(evaluation.models)
    if block.square or len(block.heights) > 1:
        return math.ceil(math.sqrt(count * len(block.heights) / len(block.widths)))
    return 1 if count <= 4 else 2 if count <= 8 else 3
