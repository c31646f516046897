"""Checks of plain options, with messages that name them."""

from collections.abc import Collection, Hashable, Iterable
from math import inf
from numbers import Real
from typing import Any, Literal, TypeVar

from pandas.api.types import is_hashable

T = TypeVar("T")
Bounds = tuple[float, float] | Literal["auto"] | None


def one_of(name: str, value: T, choices: Collection[Any]) -> T:
    """`value`, if it is among `choices`."""
    if not is_hashable(value) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")
    return value


def number(name: str, value: Any, low: float = -inf, high: float = inf) -> float:
    """`value`, if it is a finite number from `low` to `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high or abs(value) == inf:
        limits = "" if (low, high) == (-inf, inf) else f" from {low:,} to {high:,}"
        raise ValueError(f"{name} must be a finite number{limits}; got {value!r}.")
    return float(value)


def positive(name: str, value: Any) -> float:
    """`value`, if it is a finite number above 0."""
    if number(name, value) <= 0:
        raise ValueError(f"{name} must be above 0; got {value!r}.")
    return float(value)


def probability(name: str, value: Any, example: float) -> float:
    """`value`, if it lies strictly between 0 and 1."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(
            f"{name} must lie strictly between 0 and 1, such as {example}; got {value!r}."
        )
    return float(value)


def whole(name: str, value: Any, low: int = 1, high: float = inf) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if not number(name, value).is_integer() or not low <= value <= high:
        limit = "" if high == inf else f", and the limit is {high:,}"
        raise ValueError(f"{name} must be a whole number of at least {low}{limit}; got {value!r}.")
    return int(value)


def resamples(nrep: Any, least: int = 1) -> int:
    """`nrep`, if it is a sensible number of shuffles or resamples."""
    return whole("nrep", nrep, least, 1_000_000)


def span(name: str, value: Any) -> tuple[float, float]:
    """`value`, if it is two increasing numbers."""
    pair = list(value) if isinstance(value, Iterable) else []
    if len(pair) != 2 or not all(isinstance(end, Real) for end in pair) or not pair[0] < pair[1]:
        raise ValueError(f"{name} must be two increasing numbers (low, high); got {value!r}.")
    return float(pair[0]), float(pair[1])


def several(name: str, value: Any, most: int = 100) -> list[Any]:
    """A list of distinct names, from a sequence of them or, as in R, a single one."""
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not 1 <= len(items) <= most or any(items.count(item) > 1 for item in items):
        raise ValueError(f"{name} must list from 1 to {most} different names; got {value!r}.")
    return items


def resolve_bounds(
    bounds: Bounds, extent: tuple[float, float], column: Hashable
) -> tuple[float, float] | None:
    """The limits of the values: (0, 1) for ``"auto"`` if the data lie within them."""
    if bounds is None:
        return None
    if isinstance(bounds, str) and bounds == "auto":
        return (0.0, 1.0) if extent[0] >= 0 and extent[1] <= 1 else None
    low, high = span("bounds", bounds)
    if extent[0] < low or extent[1] > high:
        raise ValueError(
            f"Column {column!r} runs from {extent[0]:g} to {extent[1]:g}, "
            f"outside bounds={bounds!r}."
        )
    return low, high
