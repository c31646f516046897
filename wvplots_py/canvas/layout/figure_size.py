"""The size of a new figure, in inches."""

import math
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
from matplotlib.text import Text

from wvplots_py.canvas.layout.layout import Layout
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.text import CHARACTER
from wvplots_py.inputs import options

#: A larger size was meant in pixels or millimetres, and would take gigabytes to draw.
_SMALLEST_SIDE, _LARGEST_SIDE = 0.5, 100
#: A legend of at most this many lines is expected to find an empty corner: the plot's, a panel's.
_CORNER_LINES, _PANEL_CORNER_LINES = 7, 3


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
    extra_lines = max(panel.get_title().count("\n") for panel in layout.site.panels)
    return width, round(height + extra_lines * layout.grid.shape[0] * font_size(1.25) / 72, 1)


def _legends_depth(layout: Layout, width: float) -> float:
    """What the legends take under the panels, unless they are likely to stand in corners."""
    grid, panels = layout.grid, layout.site.panels
    legends = [one.artist for one in layout.legends if one.artist is not None]
    if not legends:
        return 0
    longest = max(legends, key=lambda legend: _depth(legend.get_texts(), 1, width))
    entries = longest.get_texts()
    lines = [line for text in entries for line in text.get_text().split("\n")]
    if len(layout.legends) == 1:
        is_below = len(lines) > _CORNER_LINES or (len(panels) > 1 and grid.is_even)
        room, margins = width, 0.4
    else:
        is_below = len(lines) > _PANEL_CORNER_LINES
        room, margins = width / grid.shape[1], 1.2
    if not is_below:
        return 0
    entry_width = (max(map(len, lines)) * CHARACTER + 4.6) * layout.legends[0].usual_size / 72
    columns = min(max(int(room / entry_width), 1), len(entries))
    depth = _depth(entries, 1.4, room - margins) / columns
    rows = {grid.cells[panels.index(legend.axes)][0] for legend in legends}
    return (0.15 + depth + _depth([longest.get_title()], 1.5, width)) * len(rows)


def _depth(texts: Iterable[Text], spacing: float, width: float) -> float:
    """About how deep the texts are, once wrapped to `width`."""
    points = 0.0
    for text in texts:
        size = float(text.get_fontsize())
        lengths = [len(line) * CHARACTER * size for line in text.get_text().splitlines()]
        lines = sum(math.ceil(length / max(72 * width - 12, 40)) for length in lengths)
        points += min(lines, 12) * size * spacing
    return points / 72
