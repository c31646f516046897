"""The numbers at a threshold, in words. The page's script writes them the same way."""

from math import isclose

from wvplots_py import formats
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint

SHARES = "fraction", "sensitivity", "specificity", "precision"


def readout(point: OperatingPoint) -> dict[str, str]:
    """The four counts, their sums by column, and the `SHARES`."""
    counts = {name: getattr(point, name) for name in COUNTS}
    counts |= {"called": point.tp + point.fp, "passed": point.tn + point.fn}
    counts["total"] = counts["called"] + counts["passed"]
    return {
        **{name: _amount(count) for name, count in counts.items()},
        **{name: formats.number(getattr(point, name), "share") for name in SHARES},
    }


def prices(point: OperatingPoint, cost_fp: float, cost_fn: float) -> dict[str, str]:
    """The two costs, their total at the threshold, and the total of calling no row positive."""
    amounts = {
        "cost_fp": cost_fp,
        "cost_fn": cost_fn,
        "cost": cost_fp * point.fp + cost_fn * point.fn,
        "cost_of_none": cost_fn * (point.tp + point.fn),
    }
    return {name: _amount(amount) for name, amount in amounts.items()}


def _amount(value: float) -> str:
    """A sum of fractions that is whole but for rounding is written as whole."""
    return formats.number(round(value) if isclose(value, round(value)) else value, "amount")
