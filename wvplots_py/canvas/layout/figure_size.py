"""The size of a new figure, in inches."""

import math
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
from matplotlib.text import Text

from wvplots_py.canvas.layout.layout import Layout
from wvplots_py.canvas.layout.ruler import CHARACTER
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.legend.legend import FEW_ROWS
from wvplots_py.inputs import options

#: A larger size was meant in pixels or millimetres, and would take gigabytes to draw.
_SMALLEST_SIDE, _LARGEST_SIDE = 0.5, 100
#: A legend whose width and height add up to less than this share of the width that it is given is
#: expected to find an empty corner, as under a diagonal.
_CORNER_SIZE = 0.92
#: A figure grows for no more lines of a legend than this.
_MOST_LINES = 16


def checked_size(name: str, size: Any) -> tuple[float, float]:
    """`size`, if it is a sensible width and height."""
    try:
        width, height = (options.number(name, v, _SMALLEST_SIDE, _LARGEST_SIDE) for v in size)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be a width and a height in inches, each from {_SMALLEST_SIDE} to "
            f"{_LARGEST_SIDE}; got {size!r}."
        ) from None
    return width, height


def chosen_size(figsize: Any) -> tuple[float, float] | None:
    """The size that the user asked for, in the call or in rcParams."""
    if figsize is None and mpl.rcParams["figure.figsize"] != mpl.rcParamsDefault["figure.figsize"]:
        figsize = mpl.rcParams["figure.figsize"]
    return None if figsize is None else checked_size("figsize", figsize)


def usual_size(layout: Layout, width: float, height: float) -> tuple[float, float]:
    """The size that leaves this much to the panels, going by the lengths of the texts."""
    height += 0.1 + _depth(layout.heading.texts, 1.35, width) + _legends_depth(layout, width)
    extra_lines = max(panel.get_title().count("\n") for panel in layout.region.panels)
    return width, round(height + extra_lines * layout.grid.shape[0] * font_size(1.25) / 72, 1)


def _legends_depth(layout: Layout, width: float) -> float:
    """What the legends take under the panels, unless they are likely to stand in corners."""
    grid, panels = layout.grid, layout.region.panels
    legends = [one for one in layout.legends if one.is_shown]
    if not legends:
        return 0
    legend = max(legends, key=lambda one: len(one.texts))
    names = [text.get_text() for text in legend.texts]
    table = legend.artist.table
    columns = table.columns(table.n_complete(with_interval=True) - 1)
    characters = max(map(len, names)) + sum(max(map(len, column)) + 2 for column in columns)
    block = (characters * CHARACTER + 3.6) * legend.usual_size / 72
    is_shared = len(layout.legends) == 1
    room = width if is_shared else width / grid.shape[1]
    has_corner = not (is_shared and len(panels) > 1 and grid.is_even)
    size = block / room + (len(names) + bool(columns)) * 1.5 * legend.usual_size / 72 / room
    if has_corner and size < _CORNER_SIZE:
        return 0
    blocks = 1 if columns and len(names) <= FEW_ROWS else max(int(room / block), 1)
    lines = min(math.ceil(len(names) / blocks), _MOST_LINES) + bool(columns) + bool(legend.title)
    rows = {grid.cells[panels.index(one.panel)][0] for one in legends}
    return (0.15 + lines * 1.5 * legend.usual_size / 72) * len(rows)


def _depth(texts: Iterable[Text], spacing: float, width: float) -> float:
    """About how deep the texts are, once wrapped to `width`."""
    points = 0.0
    for text in texts:
        size = float(text.get_fontsize())
        lengths = [len(line) * CHARACTER * size for line in text.get_text().splitlines()]
        lines = sum(math.ceil(length / max(72 * width - 12, 40)) for length in lengths)
        points += min(lines, 12) * size * spacing
    return points / 72
