"""Numbers and names as a report's sentences and tables give them."""

from collections.abc import Iterable, Sequence
from math import isnan
from numbers import Real
from typing import Any

from wvplots_py import formats
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.differences import Difference
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric, Unit
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.plots.presenter import captions
from wvplots_py.report.blocks import NOTHING, Cell

#: The metrics that a committee knows better by other words.
_PLAIN_WORDS = {
    "sensitivity": "share of positives caught",
    "false_positive_rate": "false alarm rate",
    "fraction": "share called positive",
}


def joined(items: Iterable[Any], most: int = 6, word: str = "and") -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    comma = "; " if any(", " in text for text in words) else ", "
    return f" {word} ".join(filter(None, [comma.join(words[:-1]), *words[-1:]]))


def record(result: Result, metric: str) -> Metric:
    """The registry's record of a metric, for this result's kind of truth."""
    return registry.metric(metric, result.sample.kind)


def applies(result: Result, metric: str) -> bool:
    """Whether a model has what a metric needs, as labels lack scores and points probabilities."""
    return result.can_have(record(result, metric))


def words(result: Result, metric: str) -> str:
    """A metric's name in the middle of a sentence."""
    return _PLAIN_WORDS.get(metric) or record(result, metric).words


def value_of(result: Result, metric: str, at: int = 0) -> str:
    """A result's metric, to the digits that a table gives it."""
    return metric_cell(result, metric, at).value


def cell(found: Estimate, unit: Unit = "number") -> Cell:
    """A number over its interval."""
    return NOTHING if isnan(found.value) else Cell(*formats.parts(found, unit))


def metric_cell(result: Result, metric: str, at: int = 0) -> Cell:
    """A result's metric over its interval; `at` is the position of a threshold."""
    return cell(result.estimate(metric, at=at), record(result, metric).unit)


def difference_cell(result: Result, metric: str, found: Difference | Estimate) -> Cell:
    """A difference in a metric over its interval. One between shares is in percentage points."""
    value, low, high = found[:3]
    if abs(value) < min((high - low) / 20, 0.0005):  # its digits would only be noise
        value = 0
    text, limits = cell(Estimate(value, low, high), record(result, metric).unit)
    return Cell(text.replace("%", " points"), limits.removesuffix("%"))


def limits_in_words(result: Result, metric: str) -> str:
    """Such as "95% CI 0.808–0.858"; empty if the metric has no interval."""
    return _confidence(result, metric_cell(result, metric))


def difference_in_words(result: Result, metric: str, found: Difference | Estimate) -> str:
    """Such as "0.023 (95% CI 0.019–0.027)"."""
    written = difference_cell(result, metric, found)
    return f"{written.value} ({_confidence(result, written)})" if written.detail else written.value


def _confidence(result: Result, written: Cell) -> str:
    return written.detail and f"{captions.level(result)} CI {written.detail}"


def rule(whole: Result, at: int = 0) -> str:
    """Such as "score ≥ 0.5". A threshold chosen among the scores loses the digits it can spare."""
    return f"{whole.model} {captions.rule_at(whole, at, named=False)}"


def cheapest(whole: Result) -> str:
    """The threshold of least cost, such as "≥ 0.042"."""
    point = least_cost(whole.sweep).point
    if not point.fraction:
        return "to call no row"
    return captions.rule(whole.sweep, point.threshold, named=False)


def prices(costs: Iterable[float | str] | None) -> str:
    """Such as "a false alarm costs 5 and a miss its amount"."""
    fp, fn = map(formats.price, costs or ())
    return f"a false alarm costs {fp} and a miss {fn}"


def label(result: Result) -> str:
    """A segment's label, after its column's name if it is a mere number or truth value."""
    is_bare = isinstance(result.segment, Real) or str(result.segment).isdecimal()
    return f"{result.names.by} {result.segment}" if is_bare else str(result.segment)


def where(results: Sequence[Result]) -> str:
    """Such as "where sex = F", "where region = north or south", or "in 12 segments"."""
    if len(results) > 3:
        return f"in {len(results)} segments"
    return f"where {results[0].names.by} = {joined((one.segment for one in results), word='or')}"
