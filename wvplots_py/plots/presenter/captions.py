"""Numbers in words, the same on every figure."""

from functools import cache
from typing import Any

from wvplots_py import formats
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.output.methods import and_list as and_list
from wvplots_py.evaluation.thresholds import threshold_text as threshold_text
from wvplots_py.metrics import registry
from wvplots_py.sweep.sweep import Sweep


def percent(value: float) -> str:
    """A share to two or three significant digits, such as "6.0%", never rounded to 0% or 100%."""
    return formats.number(value, "share")


def plural(count: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


@cache
def axis_abbreviations() -> dict[str, str]:
    """What an axis that is named for a metric is called where there is no room for that."""
    return {sentence(one.words): sentence(one.short) for one in registry.metrics().values()}


def sentence(text: str) -> str:
    """`text` with a capital first letter."""
    return text[:1].upper() + text[1:]


def level(of: Sweep | Result) -> str:
    """The confidence level, such as "95%"."""
    return f"{100 * of.level:.6g}%"


def left_out(n_missing: int) -> str:
    """How many rows had a missing value, if any did."""
    return f"{plural(n_missing, 'row')} with missing values left out" if n_missing else ""


def target(sweep: Sweep) -> str:
    """Such as "sick = True"."""
    return f"{sweep.names.truth} = {sweep.names.positive}"


def plain_rule(score: str, direction: str, threshold: Any) -> str:
    """Such as "score ≥ 0.5"."""
    return f"{score} {'≥' if direction == 'higher' else '≤'} {threshold}".lstrip()


def rule(sweep: Sweep, threshold: Any, *, named: bool = True) -> str:
    """`plain_rule`, with no more digits than the counts need."""
    score = sweep.names.score if named else ""
    return plain_rule(score, sweep.direction, threshold_text(sweep, threshold))


def rule_at(whole: Result, at: int, *, named: bool = True) -> str:
    """The `rule` of one of a score's thresholds, by its position. `whole` is of all its rows."""
    if whole.points:
        return rule(whole.sweep, whole.points[at].threshold, named=named)
    return plain_rule(whole.names.score if named else "", whole.direction, whole.thresholds[at])


def counts(point: OperatingPoint) -> str:
    """Such as "TP 12, FP 3"."""
    return f"TP {formats.number(point.tp, 'count')}, FP {formats.number(point.fp, 'count')}"
