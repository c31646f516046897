"""The numbers at a threshold, in words. The page's script writes them the same way."""

from math import isclose

from wvplots_py import formats
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint

_SHARES = "fraction", "sensitivity", "specificity", "precision"


def readout(point: OperatingPoint, cost_fp: float = 0, cost_fn: float = 0) -> dict[str, str]:
    """The four counts with their sums, the usual shares, and what the errors cost."""
    amounts = {name: getattr(point, name) for name in COUNTS}
    amounts |= {"called": point.tp + point.fp, "passed": point.tn + point.fn}
    amounts["total"] = amounts["called"] + amounts["passed"]
    amounts |= {"cost_fp": cost_fp, "cost_fn": cost_fn}
    amounts["cost"] = cost_fp * point.fp + cost_fn * point.fn
    amounts["cost_of_none"] = cost_fn * (point.tp + point.fn)
    shares = {name: formats.number(getattr(point, name), "share") for name in _SHARES}
    return shares | {name: _amount(amount) for name, amount in amounts.items()}


def _amount(value: float) -> str:
    """A sum of fractions that is whole but for rounding is written as whole."""
    return formats.number(round(value) if isclose(value, round(value)) else value, "amount")
