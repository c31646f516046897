"""The axis that a score is drawn on: linear, log or log-odds, always in the score's own units."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.geometry.spans import Span

XScale = Literal["auto", "linear", "log", "logit"]
#: Smaller numbers are written as powers of ten.
LEAST_DECIMAL = 1e-4
#: The margins of a log axis stop here, short of overflow.
_LARGEST = 1e307


@dataclass(frozen=True)
class Scale:
    """A rising map from scores to positions on an axis.

    ``"log"`` is log(x + offset), and ``"logit"`` is log((p + offset) / (1 - p + top_offset)). The
    offsets give exact 0 and 1 a place: within an offset of its end, the axis is nearly linear.
    Beyond the ends it is mirrored, so that every number has a position.
    """

    kind: Literal["linear", "log", "logit"] = "linear"
    offset: float = 0.0
    top_offset: float = 0.0

    @property
    def is_linear(self) -> bool:
        return self.kind == "linear"

    @property
    def ends(self) -> Span:
        """The limits of the scores that the scale is meant for."""
        return -np.inf if self.is_linear else 0.0, 1.0 if self.kind == "logit" else np.inf

    def label(self, name: Any) -> str:
        """An axis's `name`, with the scale if it is not linear."""
        if self.is_linear:
            return str(name)
        return f"{name} ({'log-odds' if self.kind == 'logit' else 'log'} scale)"

    @property
    def formula(self) -> str:
        """How a log or log-odds axis places a score x, for a paragraph of methods."""
        low, high = (score_text(offset) for offset in (self.offset, self.top_offset))
        if self.kind == "log":
            return f"logarithmic, log(x + {low})"
        return f"in log-odds, log((x + {low}) / (1 − x + {high}))"

    def forward(self, scores: Any) -> Array:
        """The position of each score."""
        scores = np.asarray(scores, np.float64)
        if self.is_linear:
            return scores
        inside = scores.clip(*self.ends)
        position = np.log(inside + self.offset)
        position -= _log_ratio(np.maximum(-scores, 0), self.offset)
        if self.kind == "logit":
            position -= np.log(1 - inside + self.top_offset)
            position += _log_ratio(np.maximum(scores - 1, 0), self.top_offset)
        return position

    def inverse(self, positions: Any) -> Array:
        """The score at each position."""
        positions = np.asarray(positions, np.float64)
        if self.is_linear:
            return positions
        first, last = self.forward(self.ends)
        with np.errstate(over="ignore", invalid="ignore"):
            under = self.offset - np.exp(2 * np.log(self.offset) - positions)
            if self.kind != "logit":
                inside = (np.exp(positions) - self.offset).clip(0, _LARGEST)
                return np.where(positions < first, under, inside)
            # Each half is measured from its own end, where the digits are needed.
            near = (1 + self.offset + self.top_offset) / (1 + np.exp(np.abs(positions)))
            inside = np.where(positions < 0, near - self.offset, 1 - (near - self.top_offset))
            under = -self.offset * np.expm1(first - positions)
            over = 1 + self.top_offset * np.expm1(positions - last)
        return np.select([positions <= first, positions >= last], [under + 0.0, over], inside)

    def slope(self, scores: Any) -> Array:
        """The units of the axis to a unit of the score, at scores between the ends."""
        scores = np.asarray(scores, np.float64)
        if self.is_linear:
            return np.ones_like(scores)
        slope = 1 / (np.abs(scores) + self.offset)
        return slope + 1 / (1 - scores + self.top_offset) if self.kind == "logit" else slope

    def spaced(self, span: Span, count: int) -> Array:
        """`count` scores evenly spaced on the axis, from one end of `span` to the other."""
        low, high = self.forward(span)
        scores = self.inverse(np.linspace(low, high, count))
        scores[[0, -1]] = span
        return scores

    def padded(self, span: Span, margin: float = 0.015) -> Span:
        """`span` with a `margin` of its length on each side; it may be a single value."""
        low, high = self.forward(span)
        pad = max(margin * (high - low) or 0.5, 1e-12 * abs(low))
        low, high = self.inverse([low - pad, high + pad]).tolist()
        return low, high

    def ticks(self, span: Span, room: Callable[[float], float], enough: int = 4) -> Array:
        """Rising round scores within `span`, with 0 and 1 if they are there.

        `room` gives the share of the axis that a tick's label needs. Ticks between the powers of
        ten are added only while there are fewer than `enough`.
        """
        low, high = self.forward(span)
        taken: dict[float, tuple[float, float]] = {}
        for candidates in self._tick_candidates(span):
            if len(taken) >= enough:
                break
            places = (self.forward(candidates) - low) / (high - low)
            for tick, place in zip(candidates, places.tolist(), strict=True):
                if not -1e-9 <= place <= 1 + 1e-9:
                    continue
                half = room(tick) / 2
                if all(abs(place - other) >= half + theirs for other, theirs in taken.values()):
                    taken[tick] = place, half
        return np.array(sorted(taken))

    def _tick_candidates(self, span: Span) -> Iterator[list[float]]:
        """Lists of ticks, from the roundest to the least round."""
        top = int(np.log10(max(span[1], self.offset))) + 1 if self.kind == "log" else 0
        bottom = int(np.log10(min(self.offset, self.top_offset or self.offset))) - 1
        powers = sorted(range(bottom, min(top, 308)), key=abs)
        ends = [0.0] if self.kind == "log" else [0.0, 1.0, 0.5]
        yield [*ends, *self._multiples([1], _strided(powers, self.forward(span)))]
        for digits in ([1.0], [5.0, 2.0], [3.0, 7.0, 1.5]):
            yield self._multiples(digits, powers)
        for count in (3, 6):
            yield [roundest(*pair) for pair in pairwise(self.spaced(span, count + 1).tolist())]

    def _multiples(self, digits: list[float], powers: list[int]) -> list[float]:
        """Digits times powers of ten, and their complements, where the axis tells them apart."""
        values = [float(f"{digit}e{power}") for digit in digits for power in powers]
        ticks = [value for value in values if value >= self.offset]
        if self.kind == "logit":
            ticks += [1 - value for value in values if value >= self.top_offset]
        return ticks


LINEAR = Scale()


def _log_ratio(distance: Array, offset: float) -> Array:
    """log(1 + distance / offset), which does not overflow for a tiny offset."""
    return np.log(distance + offset) - np.log(offset)


def _strided(powers: list[int], positions: Array) -> list[int]:
    """The powers of ten that are round enough for an axis between these two positions."""
    decades = (positions[1] - positions[0]) / np.log(10)
    stride = (1, 2, 5, 10, 20, 50)[int(np.searchsorted([10, 20, 50, 100, 200], decades))]
    return [power for power in powers if power % stride == 0]


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` to `high`; the most central of several."""
    if low <= 0 <= high:
        return 0.0
    middle = low / 2 + high / 2
    for digits in range(-int(np.log10(max(abs(low), abs(high)))) - 1, 324):
        fives = round(round(middle * 2, digits) / 2, digits + 1)
        for value in (round(middle, digits), fives):
            if low <= value <= high:
                return value
    return middle


def score_text(score: float, least: float = LEAST_DECIMAL) -> str:
    """A round score in few characters: 0.001, 2e-7 (under `least`), 0.9999, 1−1e-9 or 50,000."""
    if 0 < 1 - score < 0.99e-5:
        return f"1−{score_text(float(f'{1 - score:.2g}'))}"
    if score == 0 or least <= abs(score) < 1e7:
        return f"{score + 0.0:,.12g}".replace("-", "−")
    digits, power = f"{score:.9e}".split("e")
    return f"{digits.rstrip('0').rstrip('.').replace('-', '−')}e{int(power)}"
