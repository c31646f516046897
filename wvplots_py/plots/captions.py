"""Numbers in words, the same on every figure."""

import decimal
import math
from collections.abc import Hashable
from itertools import product
from typing import Any

from wvplots_py.canvas.text import DOT
from wvplots_py.inputs.table import Table
from wvplots_py.stats.comparisons import Comparison
from wvplots_py.stats.metrics import OperatingPoint
from wvplots_py.stats.sweep import Sweep

_METRIC_NAMES = {
    "fraction": "Fraction called positive",
    "cdf": "CDF",
    "npv": "NPV",
    "f1": "F1",
    "mcc": "MCC",
    "youden": "Youden's J",
}


def facts(*parts: str) -> str:
    """One line of the parts that are not empty."""
    return DOT.join(part for part in parts if part)


def share(value: float, digits: int = 3) -> str:
    """A number near [0, 1], with as many digits as it takes not to be rounded to 0 or 1."""
    if math.isnan(value):
        return "undefined"
    while digits < 17 and 0 < value < 1 and round(value, digits) in (0, 1):
        digits += 1
    return signed(value, digits)


def signed(value: float, digits: int = 3) -> str:
    """A number to fixed decimals, with a real minus sign."""
    return "undefined" if math.isnan(value) else f"{value:z.{digits}f}".replace("-", "−")


def amount(value: Any) -> str:
    """A count with thousands separators, or any other number to four significant digits."""
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return text.replace("-", "−", text.startswith("-"))


def plural(count: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def p_value(p: float) -> str:
    """Such as "p = 0.012"."""
    if math.isnan(p):
        return "p undefined"
    return "p < 1e-300" if p < 1e-300 else f"p = {p:.3g}"


def metric_name(metric: str) -> str:
    """A metric's name as a heading."""
    return _METRIC_NAMES.get(metric, metric.replace("_", " ").capitalize())


def auc(sweep: Sweep) -> str:
    """Such as "AUC = 0.833 (95% CI 0.808–0.858)"."""
    if not sweep.has_both_classes:
        return "no AUC (one class)"
    return _with_interval(f"AUC = {share(sweep.auc)}", auc_interval(sweep))


def _with_interval(estimate: str, interval: str) -> str:
    return f"{estimate} (95% CI {interval})" if interval else estimate


def auc_interval(sweep: Sweep) -> str:
    """Such as "0.808–0.858"; empty where the interval is degenerate."""
    low, high = sweep.auc_interval()
    if math.isnan(low):
        return ""
    return f"{share(low) if low > 1e-6 else '0'}–{share(high) if high < 1 - 1e-9 else '1'}"


def segment(label: Hashable, sweep: Sweep, *more: str) -> str:
    """A segment's name, size and AUC."""
    return facts(f"{label}: n = {sweep.n_positive + sweep.n_negative:,}", auc(sweep), *more)


def left_out(n_missing: int) -> str:
    """How many rows had a missing value, if any did."""
    return f"{plural(n_missing, 'row')} with missing values left out" if n_missing else ""


def off_axis(count: int) -> str:
    """How many rows the axis cannot show, if any."""
    return f"{plural(count, 'row')} off the axis (infinite or extreme)" if count else ""


def rows(table: Table) -> str:
    """How many rows a plot shows, and how many it does not."""
    return facts(plural(table.n, "row"), left_out(table.n_missing), off_axis(table.n_infinite))


def sample(sweep: Sweep, score: str | None = None) -> str:
    """The positive class, the class sizes and whatever else shaped the sample."""
    names = sweep.names
    if not sweep.n_positive + sweep.n_negative:
        return facts("Theoretical distributions", f"prevalence {sweep.prevalence:.3g}")
    return facts(
        f"{score or names.score} predicting {names.truth} = {names.positive}",
        f"{sweep.n_positive:,} positive, {sweep.n_negative:,} negative",
        "weighted" * sweep.positive.weighted,
        "lower scores mean positive" * (sweep.direction == "lower"),
        left_out(sweep.n_missing),
    )


def reversed_hint(sweep: Sweep) -> str:
    """What to do about an AUC below 1/2."""
    if not sweep.auc < 0.5 or not sweep.n_positive:
        return ""
    other = "lower" if sweep.direction == "higher" else "higher"
    return f'Positives tend to score {other}; if that is by design, pass direction="{other}"'


def rule(sweep: Sweep, threshold: Any) -> str:
    """Such as "score ≥ 0.5"."""
    if isinstance(sweep, Sweep) and isinstance(threshold, float) and not sweep.names.grades:
        threshold = _shortened(sweep, threshold)
    return f"{sweep.names.score} {'≥' if sweep.direction == 'higher' else '≤'} {threshold}"


def _shortened(sweep: Sweep, threshold: float) -> str:
    """`threshold` to six digits, or as many more as it takes to call the same rows positive."""
    exact = sweep.at(threshold)
    looser = decimal.ROUND_FLOOR if sweep.direction == "higher" else decimal.ROUND_CEILING
    for digits, rounding in product(range(6, 16), (decimal.ROUND_HALF_EVEN, looser)):
        short = float(decimal.Context(digits, rounding).create_decimal(threshold))
        point = sweep.at(short)
        if (point.threshold, point.tp, point.fp) == (short, exact.tp, exact.fp):
            return f"{short:.{digits}g}"
    return str(threshold)


def operating_point(sweep: Sweep, point: OperatingPoint) -> str:
    """The counts and rates at a threshold."""
    counts = ", ".join(
        f"{name} {amount(getattr(point, name.lower()))}" for name in ("TP", "FP", "FN", "TN")
    )
    rates = ", ".join(
        f"{name} {share(getattr(point, name))}"
        for name in ("sensitivity", "specificity", "precision")
    )
    return facts(f"At {rule(sweep, point.threshold)}: {counts}", rates)


def difference_interval(result: Comparison) -> str:
    """Such as "−0.012 to 0.034"; empty where the interval is degenerate."""
    return "" if math.isnan(result.low) else f"{signed(result.low)} to {signed(result.high)}"


def comparison(result: Comparison, test: str) -> str:
    """The difference of two AUCs, and its test."""
    estimate = f"AUC difference = {signed(result.difference)}"
    difference = _with_interval(estimate, difference_interval(result))
    return facts(difference, f"{test} {p_value(result.p)}, two-sided")
