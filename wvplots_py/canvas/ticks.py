"""Where ticks go, and what is written on them."""

import math
import re
import textwrap
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import Formatter, Locator, MaxNLocator, NullLocator, ScalarFormatter

from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.ruler import CHARACTER, DIGIT
from wvplots_py.canvas.text import show_as_typed

_MOST_INTERVALS = 7
#: The least distance between ticks, in units of their font size: up, and across beyond the digits.
_LINE, _GAP = 1.45, 1.0
#: Two labels with under this share of that distance would touch.
_TOUCHING = 0.8
#: Tick labels of more digits than this are written as powers of ten, where that is shorter.
_MOST_DIGITS = 7
_POWER = re.compile(r"(?:1|([\d.]+))e([-+]?\d+)")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class RoundTicks(MaxNLocator):
    """As many round ticks as can be read, all in view; only at `whole` numbers if asked.

    Ticks are the dearest part of a small figure, and matplotlib builds even those out of view.
    """

    def __init__(self, *, whole: bool = False) -> None:
        self._choices: dict[str, Any] = {}
        super().__init__(integer=whole)
        self._choices.clear()  # of the defaults, which matplotlib has just set

    def set_params(self, **choices: Any) -> None:
        """Keep the user's choices from ``locator_params``, in place of fitting the ticks."""
        super().set_params(**choices)
        self._choices |= choices
        self._last: tuple[Any, Any] = None, None

    def __call__(self) -> Any:
        low, high = sorted(self.axis.get_view_interval())  # type: ignore[union-attr]
        task = low, high, round(length_of(self.axis))
        if self._last[0] != task:
            self._last = task, self._choose(*task)
        return self._last[1]

    def _choose(self, low: float, high: float, length: float) -> Any:
        if self._choices:
            return self._in_view(low, high, {"nbins": _MOST_INTERVALS} | self._choices, 0)
        best = None
        for intervals in range(_MOST_INTERVALS, 0, -1):
            # Quarters are a way to keep more than 0, 0.5 and 1 on a short axis.
            steps = [1, 2, 2.5, 5, 10] if intervals == 4 else [1, 2, 5, 10]
            params = {"nbins": intervals, "steps": steps, "min_n_ticks": 2 if best is None else 1}
            ticks = self._in_view(low, high, params, 0.045)
            if len(ticks) < 2:
                break
            best = ticks
            if length * (ticks[1] - ticks[0]) / (high - low) >= self._room(ticks):
                return ticks
        if best is None:
            return ticks
        ends = best[[0, -1]]
        are_apart = length * (ends[1] - ends[0]) / (high - low) >= _TOUCHING * self._room(ends)
        return ends if are_apart else ends[1:]

    def _in_view(self, low: float, high: float, params: dict[str, Any], margin: float) -> Any:
        """The ticks from `low` to `high`, chosen as if each end lacked a `margin` of the range."""
        super().set_params(**params)
        span = high - low
        ticks = np.asarray(self.tick_values(low + margin * span, high - margin * span))
        return ticks[(ticks >= low - 1e-10 * span) & (ticks <= high + 1e-10 * span)]

    def _room(self, ticks: Any) -> float:
        """The least distance between these ticks, in units of their font size."""
        if self.axis.axis_name == "y":  # type: ignore[union-attr]
            return _LINE if len(ticks) <= 5 else 1.4 * _LINE
        formatter = self.axis.get_major_formatter()  # type: ignore[union-attr]
        is_own = isinstance(formatter, Percents | Counts)
        width = max(map(width_of, map(formatter, ticks) if is_own else number_labels(ticks)))
        return width + (_GAP if len(ticks) > 5 else _GAP / 2)


def width_of(label: str) -> float:
    """About how wide a number is, in units of its font size. A percent sign is a wide one."""
    return DIGIT * (len(label) + label.count("%") / 2)


def date_axis(axis: Axis) -> None:
    """Give an axis as many concise dates as it has room for."""
    axis.set_major_locator(locator := _DateTicks())
    axis.set_major_formatter(ConciseDateFormatter(locator))


class _DateTicks(AutoDateLocator):
    def __call__(self) -> Any:
        # A label that overhung the end would narrow the axis, and so change the choice of ticks.
        start, end = self.axis.get_view_interval()  # type: ignore[union-attr]
        last = end - 1.3 * (end - start) / length_of(self.axis)
        return [tick for tick in super().__call__() if (last - tick) * (end - start) >= 0]

    def get_locator(self, dmin: Any, dmax: Any) -> Any:
        most = int(np.clip(length_of(self.axis) / 3.5, 6, 12))
        # With the least any nearer to the most, some spans would have no interval that suits.
        ticks = AutoDateLocator(minticks=int((most - 1) / 2.4), maxticks=most)
        ticks.set_axis(self.axis)
        return ticks.get_locator(dmin, dmax)


def length_of(axis: Any) -> float:
    """The length of an axis, in units of its tick labels' font size."""
    pixels = axis.axes.bbox.height if axis.axis_name == "y" else axis.axes.bbox.width
    size = axis.get_major_ticks(1)[0].label1.get_fontsize()
    return max(pixels * 72 / axis.get_figure(root=True).dpi / size, 1)


class NumberLabels(ScalarFormatter):
    """Numbers that can each be read alone, with no offset or factor at the end of the axis.

    ``ticklabel_format`` and ``axes.formatter.use_locale`` bring matplotlib's own labels back.
    """

    def __init__(self) -> None:
        super().__init__(useOffset=False, useMathText=False, usetex=False)
        self.set_scientific(False)

    def format_ticks(self, values: Any) -> list[str]:
        usual = super().format_ticks(values)
        return usual if self.get_offset() or self.get_useLocale() else number_labels(values)


def number_labels(values: Sequence[float]) -> list[str]:
    """The labels of an axis's ticks: all with the same decimals, or else as powers of ten."""
    step = min(np.abs(np.diff(np.unique(values))), default=max(map(abs, values), default=0)) or 1
    places = 3 - math.floor(math.log10(step))  # finer digits are rounding error
    numbers = [Decimal(repr(round(float(value), places) + 0.0)).normalize() for value in values]
    decimals = max((-int(number.as_tuple().exponent) for number in numbers), default=0)
    # A year such as 2020 has no separator.
    separator = "," if any(abs(number) >= 10_000 for number in numbers) else ""
    labels = [f"{number:{separator}.{max(decimals, 0)}f}" for number in numbers]
    if decimals > 2:
        labels = [label if number else "0" for label, number in zip(labels, numbers, strict=True)]
    if any(sum(map(str.isdigit, label)) > _MOST_DIGITS for label in labels):
        powers = [as_power_of_ten(f"{number:e}") if number else "0" for number in numbers]
        labels = min(labels, powers, key=lambda texts: max(map(len, texts)))
    return [label.replace("-", "−") for label in labels]


def as_power_of_ten(text: str) -> str:
    """`text` with each number such as 2e-7 written as 2×10⁻⁷, which needs no maths mode."""

    def power(match: re.Match[str]) -> str:
        factor = f"{match[1]}×" if match[1] else ""
        return f"{factor}10{str(int(match[2])).translate(_SUPERSCRIPTS)}"

    return _POWER.sub(power, text)


class Counts(Formatter):
    """Sizes with thousands separators, whichever side of zero they are drawn on."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{abs(x):,.10g}"


class Percents(Formatter):
    """Shares as percentages. matplotlib's own formatter writes a backslash under ``usetex``."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return as_power_of_ten(f"{round(100 * x, 12):z,.10g}%").replace("-", "−")


class CategoryLabels(Formatter):
    """The names of the positions 0, 1, ..., wrapped, turned or skipped to fit their axis."""

    def __init__(self, names: list[str]) -> None:
        self.names, self.shown, self.every = names, names, math.ceil(len(names) / 100)
        self._angles: dict[Axis, float] = {}

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.shown[round(x)] if x == round(x) and 0 <= x < len(self.names) else ""

    def fit(self, axis: Axis) -> Any:
        """Fit the names to the axis's present length; return them, their step and their angle."""
        low, high = sorted(axis.get_view_interval())
        is_y, slot = axis is axis.axes.yaxis, length_of(axis) / (high - low)
        letters = int(slot / CHARACTER / 1.15)
        turned = not is_y and any(len(w) > letters for name in self.names for w in name.split())
        if is_y or turned:
            page = axis.axes.figure.bbox.size[int(not is_y)] / axis.axes.bbox.size[int(is_y)]
            letters = int(min(max(0.3 * page * length_of(axis) / CHARACTER, 10), 44))
            lines = int(min(max(slot / (1.3 if is_y else 2.2), 1), 3))
        else:
            letters, lines = max(letters, 1), 4
        self.every = math.ceil(1.25 / slot)
        self.shown = [_fitted(name, letters, lines) for name in self.names]
        angle = (90 if slot < 2 else 40) if turned else 0
        # An angle that is not the one we last set is the user's.
        ticks = axis.get_major_ticks()
        if ticks and ticks[0].label1.get_rotation() == self._angles.get(axis, 0) and not is_y:
            self._angles[axis] = angle
            for tick in internals.built_ticks(axis):
                across, up = ("right", "center") if turned else ("center", "top")
                tick.label1.set(rotation=angle, ha=across, va=up, rotation_mode="anchor")
        # A tick that is built later does not copy the maths setting of the first.
        show_as_typed(axis.get_majorticklabels(), quietly=True)
        return self.shown, self.every, angle


class _Positions(Locator):
    def __init__(self, names: CategoryLabels) -> None:
        self._names = names

    def __call__(self) -> Any:
        return np.arange(0, len(self._names.names), self._names.every)


def name_positions(axis: Axis, names: Sequence[Any]) -> None:
    """Name 0, 1, ... on an axis, from the left or from the top."""
    formatter = CategoryLabels([str(name) for name in names])
    axis.set_major_locator(_Positions(formatter))
    axis.set_major_formatter(formatter)
    axis.set_minor_locator(NullLocator())
    axis.grid(False)
    if axis is axis.axes.yaxis:
        axis.axes.set_ylim(len(names) - 0.4, -0.6)
    else:
        axis.axes.set_xlim(-0.6, len(names) - 0.4)


def _fitted(name: str, letters: int, lines: int) -> str:
    """Wrapped if that is enough. Otherwise cut in the middle, as names often differ at the end."""
    longest = max(1.5 * letters, 10)
    wrapped = textwrap.wrap(name, letters, break_long_words=False)
    if len(wrapped) <= lines and all(len(line) <= longest for line in wrapped):
        return "\n".join(wrapped)
    half = (letters * lines - 1) // 2 if lines > 1 else round(0.75 * letters)
    short = name if len(name) <= 2 * half else f"{name[:half]}…{name[-half:]}"
    return textwrap.fill(short, letters) if lines > 1 else short
