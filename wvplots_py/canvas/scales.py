"""Putting an axis on a `Scale`, with round ticks in the score's own units."""

import sys
from functools import partial
from itertools import pairwise
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.scale import FuncScale
from matplotlib.ticker import (
    AutoMinorLocator,
    Formatter,
    Locator,
    MaxNLocator,
    NullFormatter,
    NullLocator,
)

from wvplots_py.canvas import internals
from wvplots_py.canvas.ticks import Counts, Percents, as_power_of_ten, length_of, width_of
from wvplots_py.geometry.scales import LEAST_DECIMAL, LINEAR, Scale, score_text
from wvplots_py.geometry.spans import Span

#: The space between two labels, in font sizes.
_GAP = 0.9
#: Where any tick is written as a power of ten, so is every tick under this.
_BESIDE_POWERS = 0.01
#: A mirrored axis with room for fewer ticks than this has only its outermost ones.
_FEWEST_MIRRORED = 3


def set_scale(panel: Axes, scale: Scale, span: Span | None = None, axis: str = "x") -> None:
    """Put the panel's ``"x"`` or ``"y"`` axis, and those shared with it, on `scale`.

    If a `span` is given, the axis shows it with a small margin.
    """
    if not scale.is_linear:
        panel.set(**{f"{axis}scale": _ScoreScale(scale)})
    if span is not None:
        panel.set(**{f"{axis}lim": scale.padded(span)})


def set_log_scale(panel: Axes) -> None:
    """Make both axes logarithmic, with several round ticks even within one power of ten."""
    panel.set(xscale="log", yscale="log")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_locator(_ScoreTicks(Scale("log", sys.float_info.min)))
        axis.set_major_formatter(_ScoreLabels())
        axis.set_minor_locator(NullLocator())
        axis.set_minor_formatter(NullFormatter())


class _ScoreScale(FuncScale):
    def __init__(self, scale: Scale) -> None:
        super().__init__(None, (scale.forward, scale.inverse))
        self._scale = scale

    def set_default_locators_and_formatters(self, axis: Axis) -> None:
        axis.set_major_locator(_ScoreTicks(self._scale))
        axis.set_major_formatter(_ScoreLabels())
        _allow_minor_ticks(axis, self._scale)


def _allow_minor_ticks(axis: Axis, scale: Scale) -> None:
    """Give an uneven axis a few minor ticks, if the style or the user asks for any."""
    internals.replace_auto_minor_locator(axis, _MinorTicks(scale))
    name: Any = "xtick.minor.visible" if axis is axis.axes.xaxis else "ytick.minor.visible"
    axis.set_minor_locator(AutoMinorLocator() if mpl.rcParams[name] else NullLocator())
    axis.set_minor_formatter(NullFormatter())


class _MinorTicks(Locator):
    """A few round values between each two major ticks, however far apart those are."""

    def __init__(self, scale: Scale) -> None:
        self._scale = scale

    def __call__(self) -> Any:
        axis: Any = self.axis
        gaps = pairwise(sorted(axis.get_majorticklocs()))
        return [tick for gap in gaps for tick in self._within(*gap) if gap[0] < tick < gap[1]]

    def _within(self, low: float, high: float) -> Any:
        if self._scale.is_linear:
            return MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
        return self._scale.ticks((low, high), lambda _: 0.17)


class _ScoreTicks(Locator):
    """As many round ticks as have room for their labels, at the size that the axis now has."""

    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        self._last: tuple[Any, Any] = None, None

    def __call__(self) -> Any:
        axis: Any = self.axis
        return self.tick_values(*axis.get_view_interval())

    def tick_values(self, vmin: float, vmax: float) -> Any:
        axis: Any = self.axis
        name, length, formatter = axis.axis_name, length_of(axis), axis.get_major_formatter()

        def room(least: float, tick: float) -> float:
            label = formatter(tick) if isinstance(formatter, Percents) else score_text(tick, least)
            width = width_of(label) if name == "x" else 1.2
            return max((width + _GAP) / length, 0.06)

        span = min(vmin, vmax), max(vmin, vmax)
        if self._last[0] != (span, length):
            # Powers of ten are the shorter labels, so they are tried first.
            ticks = self._scale.ticks(span, partial(room, _BESIDE_POWERS))
            if _least_decimal(ticks) != _BESIDE_POWERS:
                ticks = self._scale.ticks(span, partial(room, LEAST_DECIMAL))
            self._last = (span, length), ticks
        return self._last[1]


class _ScoreLabels(Formatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return as_power_of_ten(score_text(x))

    def format_ticks(self, values: Any) -> list[str]:
        return [as_power_of_ten(score_text(value, _least_decimal(values))) for value in values]

    def format_data_short(self, value: float) -> str:
        return f"{value:.6g}"


def _least_decimal(ticks: Any) -> float:
    has_power = any(0 < abs(tick) < LEAST_DECIMAL for tick in ticks)
    return _BESIDE_POWERS if has_power else LEAST_DECIMAL


def mirror_counts(panel: Axes, below: float, above: float) -> None:
    """A y axis whose halves reach to counts of `below` and `above`, each on its own scale."""
    forward, inverse = partial(_stretch, 1 / below, 1 / above), partial(_stretch, below, above)
    panel.set_yscale("function", functions=(forward, inverse))
    panel.yaxis.set_major_locator(_MirroredTicks())
    panel.yaxis.set_major_formatter(Counts())
    _allow_minor_ticks(panel.yaxis, LINEAR)
    panel.set_ylim(-1.07 * below, 1.07 * above)


def _stretch(below: float, above: float, values: Any) -> Any:
    return values * np.where(np.asarray(values) < 0, below, above)


class _MirroredTicks(Locator):
    """Round counts on each side of zero."""

    def __call__(self) -> Any:
        axis: Any = self.axis
        steps = MaxNLocator(int(np.clip(axis.get_tick_space() / 2, 2, 5)), steps=[1, 2, 5, 10])
        is_short = axis.get_tick_space() < _FEWEST_MIRRORED
        ticks = [] if is_short else [0.0]
        for end in axis.get_view_interval():
            side = [np.sign(end) * t for t in steps.tick_values(0, abs(end)) if 0 < t <= abs(end)]
            ticks += side[-1:] if is_short else side
        return sorted(tick for tick in ticks if float(tick).is_integer() or max(ticks) < 2)
