"""What to call each band of a score."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.counts.amounts import AmountSample
from wvplots_py.counts.sample import Sample
from wvplots_py.geometry.scales import score_text


def band_names(
    sample: Sample | AmountSample, table: pd.DataFrame, edges: Sequence[Any] | None
) -> list[str]:
    """For each row of `Sweep.deciles`: the `edges` around it if given, or else its own range."""
    lows, highs = table["score_min"].tolist(), table["score_max"].tolist()
    if sample.names.grades:
        return [_range(str(low), str(high)) for low, high in zip(lows, highs, strict=True)]
    if edges is not None:
        values = sorted({sample.names.value(edge) for edge in edges})
        return [_between(sample, values, cut) for cut in table["threshold"].tolist()]
    ends = np.array(sorted({*lows, *highs}), np.float64)
    if all(float(end).is_integer() or math.isinf(end) for end in ends):
        return [_range(_exact(low), _exact(high)) for low, high in zip(lows, highs, strict=True)]
    order = slice(None, None, -1 if sample.direction == "higher" else 1)
    return _rounded_ranges(lows[order], highs[order])[order]


def _rounded_ranges(lows: list[float], highs: list[float]) -> list[str]:
    """Rising bands. Both sides of a boundary are rounded alike, finely enough for both bands."""
    middles = [low / 2 + high / 2 for low, high in zip(lows, highs, strict=True)]
    widths = [high - low for low, high in zip(lows, highs, strict=True)]
    steps = []
    for boundary in range(len(lows) + 1):
        beside = slice(max(boundary - 1, 0), boundary + 1)
        gaps = [*widths[beside], middles[beside][-1] - middles[beside][0]]
        steps.append(min((gap for gap in gaps if 0 < gap < math.inf), default=math.inf))
    names = []
    for index, (low, high) in enumerate(zip(lows, highs, strict=True)):
        below, above = steps[index : index + 2]
        if low == high:
            below = above = min(below, above)
        names.append(_range(_rounded(low, below), _rounded(high, above)))
    return names


def _rounded(value: float, step: float) -> str:
    """At least two digits, and enough to show a change of half a `step`."""
    if not 0 < abs(value) < 1e308:  # rounding a larger one up could overflow
        return _exact(value)
    decimals = -math.floor(math.log10(max(min(abs(value) / 10, step / 2), 1e-320)))
    while round(value, decimals) == 1 != value:
        decimals += 1
    short = round(value, decimals)
    text = score_text(short)
    # Bands may be narrower than the digits that an axis would ever need.
    return text if step > 1e-8 * abs(value) or "1−" in text else _exact(short)


def _exact(value: Any) -> str:
    whole = abs(value) < 1e21 and float(value).is_integer()
    return f"{int(value) if whole else value:,}".replace("-", "−").replace("inf", "∞")


def _range(low: str, high: str) -> str:
    if low == high:
        return low
    return f"{low} to {high}" if "−" in low + high or "-" in low + high else f"{low}–{high}"


def _between(sample: Sample | AmountSample, edges: list[Any], cut: Any) -> str:
    """The band that ends at `cut`. An edge belongs to the band that is called positive first."""
    higher = sample.direction == "higher"
    place = bisect_right(edges, cut) if higher else bisect_left(edges, cut)
    if place == 0:
        return f"{'<' if higher else '≤'} {_exact(edges[0])}"
    if place == len(edges):
        return f"{'≥' if higher else '>'} {_exact(edges[-1])}"
    low, high = _exact(edges[place - 1]), _exact(edges[place])
    return f"{low} to <{high}" if higher else f">{low} to {high}"
