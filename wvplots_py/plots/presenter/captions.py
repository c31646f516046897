"""Numbers in words, the same on every figure."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from wvplots_py import formats
from wvplots_py.canvas.text import DOT
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.methods import and_list as and_list
from wvplots_py.evaluation.thresholds import threshold_text as threshold_text
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.table import Table
from wvplots_py.metrics import registry
from wvplots_py.metrics.comparisons import Comparison
from wvplots_py.metrics.metric import Truth
from wvplots_py.sweep.sweep import Sweep


def facts(*parts: str) -> str:
    """One line of the parts that are not empty."""
    return DOT.join(part for part in parts if part)


def share(value: float, digits: int = 3) -> str:
    """A number near [0, 1], with as many digits as it takes not to be rounded to 0 or 1."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    while digits < 17 and 0 < value < 1 and round(value, digits) in (0, 1):
        digits += 1
    return signed(value, digits)


def signed(value: float, digits: int = 3) -> str:
    """A number to fixed decimals, with a real minus sign."""
    return "undefined" if math.isnan(value) else f"{value:z.{digits}f}".replace("-", "−")


def amount(value: Any) -> str:
    """A count with thousands separators, or any other number to four significant digits."""
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return re.sub("^-", "−", text)


def percent(value: float) -> str:
    """A share to two or three significant digits, such as "6.0%", never rounded to 0% or 100%."""
    return formats.number(value, "share")


def plural(count: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def p_value(p: float) -> str:
    """Such as "p = 0.012"."""
    written = formats.p_value(p)
    return f"p = {written}" if written[0].isdigit() else f"p {written}"


def metric_words(metric: str, truth: Truth = "binary") -> str:
    """A metric's name within a sentence."""
    return registry.metric(metric, truth).words


def metric_name(metric: str, truth: Truth = "binary") -> str:
    """A metric's name as a heading."""
    return sentence(metric_words(metric, truth))


def abbreviation(metric: str, truth: Truth = "binary") -> str:
    """A metric's name as the heading of a narrow panel or cell."""
    return sentence(registry.metric(metric, truth).short)


@cache
def axis_abbreviations() -> dict[str, list[str]]:
    """What an axis that is named for a metric is called where there is no room for that."""
    return {metric_name(name): [abbreviation(name)] for name in registry.metrics()}


def sentence(text: str) -> str:
    """`text` with a capital first letter."""
    return text[:1].upper() + text[1:]


def level(of: Sweep | Result) -> str:
    """The confidence level, such as "95%"."""
    return f"{100 * of.level:.6g}%"


def estimate(found: Estimate, digits: int = 3, prefix: str = "") -> str:
    """Such as "0.833 (0.808–0.858)"; `prefix` goes before the interval, if there is one."""
    is_signed = found.low < 0 or found.value < 0
    if 0 < found.value < 0.1 and not is_signed:  # a small rate keeps two significant digits
        digits = max(digits, min(1 - math.floor(math.log10(found.value)), 6))
    limits = interval(found.low, found.high, digits)
    value = signed(found.value, digits) if is_signed else share(found.value, digits)
    return f"{value} ({prefix}{limits})" if limits else value


def interval(low: float, high: float, digits: int = 3) -> str:
    """Such as "0.808–0.858" or "−0.012 to 0.034"; empty if there is none."""
    if math.isnan(low):
        return ""
    if low < 0:
        return f"{signed(low, digits)} to {signed(high, digits)}"
    ends = (
        f"{round(end)}" if min(abs(end), abs(end - 1)) < 1e-6 else share(end, digits)
        for end in (low, high)
    )
    return "–".join(ends)


def auc(sweep: Sweep, name: str = "AUC", *, say_level: bool = True) -> str:
    """Such as "AUC = 0.833 (95% CI 0.808–0.858)"."""
    if not sweep.has_both_classes:
        return "no AUC (one class)"
    limits = sweep.auc_interval()  # first, since the same pass finds the AUC
    prefix = f"{level(sweep)} CI " if say_level else ""
    return f"{name} = {estimate(Estimate(sweep.auc, *limits), prefix=prefix)}"


def left_out(n_missing: int) -> str:
    """How many rows had a missing value, if any did."""
    return f"{plural(n_missing, 'row')} with missing values left out" if n_missing else ""


def off_axis(count: int) -> str:
    """How many rows the axis cannot show, if any."""
    return f"{plural(count, 'row')} off the axis (infinite or extreme)" if count else ""


def rows(table: Table) -> str:
    """How many rows a plot shows, and how many it does not."""
    return facts(plural(table.n, "row"), left_out(table.n_missing), off_axis(table.n_infinite))


def target(sweep: Sweep) -> str:
    """Such as "sick = True"."""
    return f"{sweep.names.truth} = {sweep.names.positive}"


def class_sizes(sweep: Sweep) -> str:
    """Such as "30 positive (sick = True), 70 negative"."""
    return f"{sweep.n_positive:,} positive ({target(sweep)}), {sweep.n_negative:,} negative"


def sample(sweep: Sweep) -> str:
    """The score, the positive class and the class sizes."""
    if not sweep.n_positive + sweep.n_negative:
        return facts("Theoretical distributions", f"prevalence {sweep.prevalence:.3g}")
    return facts(f"Score: {sweep.names.score}", class_sizes(sweep))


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


def counts(point: OperatingPoint, names: Sequence[str]) -> str:
    """Such as "TP 12, FP 3"."""
    return ", ".join(f"{name.upper()} {amount(getattr(point, name))}" for name in names)


def difference(result: Comparison, prefix: str = "") -> str:
    """Such as "0.031 (−0.012 to 0.074), p = 0.16"."""
    found = Estimate(result.difference, result.low, result.high)
    return f"{estimate(found, 3, prefix)}, {p_value(result.p)}"
