"""The one way to write a number, a share and an interval, in figures, tables and pages."""

import math
from collections.abc import Callable

import numpy as np

from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Unit

#: The usual number of decimals. It and the limits below are our own tuning.
_DECIMALS = {"number": 3, "share": 1, "ratio": 2}
#: Beyond these sizes, a number is written with an exponent.
_SMALLEST, _LARGEST = 1e-7, 1e12
_MOST_DECIMALS = 15


def number(value: float, unit: Unit = "number") -> str:
    """Such as "0.833", "6.0%" or "13,080". A number or share is never rounded to 0 or 1."""
    return parts(Estimate(value), unit)[0]


def estimate(found: Estimate, unit: Unit = "number") -> str:
    """Such as "0.833 (0.808–0.858)" or "48.0% (42.8–53.2%)"."""
    value, limits = parts(found, unit)
    return f"{value} ({limits})" if limits else value


def parts(found: Estimate, unit: Unit = "number") -> tuple[str, str]:
    """An estimate and its interval, which is empty if it has none, both to one precision.

    That is the unit's usual precision, or as much more as it takes to tell the limits apart.
    """
    if math.isnan(found.value):
        return "undefined", ""
    scale, sign = (100, "%") if unit == "share" else (1, "")
    value, low, high = (scale * float(one) for one in found[:3])
    write = _writer(value, low, high, unit)
    if math.isnan(low) or math.isnan(high):
        return write(value) + sign, ""
    between = " to " if low < 0 else "–"
    return write(value) + sign, f"{write(low)}{between}{write(high)}{sign}"


def whole_percent(share: float) -> str:
    """A share where room is short, such as "48%". It is 0% or 100% only if the share is."""
    if math.isnan(share):
        return "–"
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def typed(value: float) -> str:
    """A threshold in all its digits, as it could be typed: "0.00008" or "500", but "1e-12"."""
    if _SMALLEST <= abs(value) < _LARGEST:
        return np.format_float_positional(value, trim="-")
    return repr(value).removesuffix(".0")


def price(cost: float | str) -> str:
    """What an error costs: such as "5", or for the name of a column, "its amount"."""
    return f"its {cost}" if isinstance(cost, str) else f"{cost:,.10g}"


def p_value(p: float) -> str:
    """Such as "0.012" or "< 0.001", as journals ask."""
    if math.isnan(p):
        return "undefined"
    if p < 0.001:
        return "< 0.001"
    decimals = 3 if p < 0.095 else 2
    while p < 0.05 <= round(p, decimals):  # a significant p is never written as 0.050
        decimals += 1
    return f"{p:.{decimals}f}"


def _writer(value: float, low: float, high: float, unit: Unit) -> Callable[[float], str]:
    size = abs(value) if 0 < abs(value) < math.inf else max(abs(high), abs(low))
    if not 0 < size < math.inf:
        size = 1
    is_tiny = size < _SMALLEST
    decimals = 1 if is_tiny else _usual_decimals(value, size, unit)

    def write(one: float) -> str:
        if math.isinf(one):
            return "∞" if one > 0 else "−∞"
        if one and (is_tiny or abs(one) >= _LARGEST):
            return f"{one:.{max(decimals, 1)}e}".replace("-", "−")
        return f"{one:z,.{0 if is_tiny else decimals}f}".replace("-", "−")

    whole = {"number": 1, "share": 100}.get(unit, 0)
    while decimals < _MOST_DECIMALS and (
        (0 < value < whole and write(value) == write(whole))
        or (low < high and write(low) == write(high))
    ):
        decimals += 1
    return write


def _usual_decimals(value: float, size: float, unit: Unit) -> int:
    """Enough for two significant digits of a small number, and no more than four of a large one."""
    magnitude = math.floor(math.log10(size))
    if unit in ("count", "amount"):
        return 0 if value.is_integer() else max(2 - magnitude, 0)
    if unit == "share":
        return max(_DECIMALS[unit], 1 - magnitude)
    return max(min(_DECIMALS[unit], 3 - magnitude), 1 - magnitude, 0)
