"""Numbers and names as a report's sentences and tables give them."""

from collections.abc import Iterable
from math import isnan
from typing import Any

from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.comparisons import Comparison
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report.blocks import Cell

NOTHING = Cell("–")


def joined(items: Iterable[Any], most: int = 6, word: str = "and") -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    comma = "; " if any(", " in text for text in words) else ", "
    return f" {word} ".join(filter(None, [comma.join(words[:-1]), *words[-1:]]))


def estimate_cell(found: Estimate, digits: int = 3) -> Cell:
    """A number over its interval."""
    if isnan(found.value):
        return NOTHING
    return Cell(_number(found.value, digits), _limits(found, digits))


def percent_cell(found: Estimate) -> Cell:
    """A share over its interval."""
    if isnan(found.value):
        return NOTHING
    limits = "" if isnan(found.low) else f"{percent(found.low)[:-1]}–{percent(found.high)}"
    return Cell(percent(found.value), limits)


def difference_cell(found: Comparison) -> Cell:
    """A difference of AUCs over its interval, with digits enough to show both."""
    sizes = [abs(found.difference), abs(found.low), abs(found.high)]
    digits = 4 if any(0 < size < 0.0005 for size in sizes) else 3
    value, low, high = (
        captions.signed(number, digits) if number == 0 or round(number, digits) else _tiny(number)
        for number in (found.difference, found.low, found.high)
    )
    return Cell(value, "" if isnan(found.low) else f"{low} to {high}")


def in_words(cell: Cell, result: Result) -> str:
    """Such as "0.833, 95% CI 0.808–0.858"."""
    if not cell.detail:
        return cell.value
    return f"{cell.value}, {captions.level(result.sweep)} CI {cell.detail}"


def rule(whole: Result) -> str:
    """Such as "score ≥ 0.5". A threshold chosen among the scores loses the digits it can spare."""
    assert whole.point is not None
    return f"{whole.model} {captions.rule(whole.sweep, whole.point.threshold, named=False)}"


def segment(result: Result) -> str:
    """Such as "sex = F"."""
    return f"{result.names.by} = {result.segment}"


def _number(value: float, digits: int) -> str:
    if 0 < value < 10**-digits or value >= 1e5:
        return f"{value:.2g}"
    return captions.share(value, digits) if digits > 2 else captions.signed(value, digits)


def _limits(found: Estimate, digits: int) -> str:
    if isnan(found.low):
        return ""
    return (" to " if found.low < 0 else "–").join(
        _number(end, digits) for end in (found.low, found.high)
    )


def _tiny(number: float) -> str:
    return captions.amount(float(f"{number:.1g}"))
