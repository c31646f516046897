"""Where ticks go, and what is written on them."""

import math
import textwrap
from typing import Any

from matplotlib.axis import Axis
from matplotlib.ticker import Formatter, MaxNLocator

from wvplots_py.canvas.text import CHARACTER

_MOST_INTERVALS = 7
_LONGEST_WORD = 40


class RoundTicks(MaxNLocator):
    """A few round ticks, all in view; only at `whole` numbers if asked.

    Ticks are the dearest part of a small figure, and matplotlib builds even those out of view.
    """

    def __init__(self, *, whole: bool = False) -> None:
        super().__init__(steps=[1, 2, 5, 10], integer=whole)
        self._last: tuple[Any, Any] = None, None

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = sorted(axis.get_view_interval())
        # These factors undo matplotlib's, so that both sides of a square get the same ticks.
        space = axis.get_tick_space() * (0.9 if axis.axis_name == "x" else 0.6)
        intervals = min(max(round(space), 3), _MOST_INTERVALS)
        if self._last[0] != (low, high, intervals):
            self.set_params(nbins=intervals)
            ticks, slack = self.tick_values(low, high), 1e-10 * (high - low)
            self._last = (
                (low, high, intervals),
                ticks[(ticks >= low - slack) & (ticks <= high + slack)],
            )
        return self._last[1]


class Counts(Formatter):
    """Sizes with thousands separators, whichever side of zero they are drawn on."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{abs(x):,.10g}"


def name_positions(axis: Axis, names: list[str], length: float) -> None:
    """Name 0, 1, ... on an axis of `length` font sizes, wrapping, turning or skipping to fit."""
    is_y, slot = axis is axis.axes.yaxis, length / len(names)
    letters = int(slot / CHARACTER / 1.1)
    turned = not is_y and any(len(word) > letters for name in names for word in name.split())
    if is_y or turned:
        letters, lines = 26, int(min(max(slot / 2.2, 1), 3))
    else:
        letters, lines = max(letters, 1), 4
    style: dict[str, Any] = {}
    if turned:
        style = {"ha": "right", "va": "center", "rotation_mode": "anchor"}
        style["rotation"] = 90 if slot < 2 else 40
    every = math.ceil(1.1 / slot)
    shown = [_fitted(name, letters, lines) for name in names[::every]]
    axis.set_ticks(range(0, len(names), every), shown, **style)
    axis.grid(False)
    if is_y:
        axis.axes.set_ylim(len(names) - 0.4, -0.6)
    else:
        axis.axes.set_xlim(-0.6, len(names) - 0.4)


def _fitted(name: str, letters: int, lines: int) -> str:
    """Wrapped if that is enough. Otherwise cut in the middle, as names often differ at the end."""
    wrapped = textwrap.wrap(name, letters, break_long_words=False)
    if len(wrapped) <= lines and all(len(line) <= _LONGEST_WORD for line in wrapped):
        return "\n".join(wrapped)
    half = (letters * lines - 1) // 2 if lines > 1 else _LONGEST_WORD // 2
    short = name if len(name) <= 2 * half else f"{name[:half]}…{name[-half:]}"
    return textwrap.fill(short, letters) if lines > 1 else short
