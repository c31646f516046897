"""The total cost of the errors at a threshold, and the saving against calling no row."""

from math import inf
from typing import Any

import numpy as np

from wvplots_py.counts.costs import priced, prices, typical_errors
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.counts.sample import Sample
from wvplots_py.inference.influence import Influence
from wvplots_py.metrics.metric import Metric, on_log_scale, students_variance
from wvplots_py.metrics.thresholds.calls import Calls

#: How each of a class's cases counts: (called, not called) for a positive, then for a negative.
_Signs = tuple[tuple[int, int], tuple[int, int]]


def _metric(name: str, signs: _Signs, better: int, **more: Any) -> Metric:
    """A total over the rows at hand. Its interval is for the expected total over as many."""

    def along(sample: Sample, points: OperatingPoint) -> Any:
        money = priced(sample, points)
        (tp, fn), (fp, tn) = signs
        return tp * money.tp + fn * money.fn + fp * money.fp + tn * money.tn

    def value(calls: Calls) -> float:
        return float(along(calls.sample, calls.table))

    def influence(calls: Calls) -> list[Influence]:
        sample, parts = calls.sample, []
        mean = value(calls) / sample.total
        classes = sample.tallies, (calls.positive, calls.negative), prices(sample), signs
        for tally, stretch, price, (called, passed) in zip(*classes, strict=True):
            part = Influence(
                tally, np.array([0, *stretch, len(tally)]), np.array([passed, called, passed])
            )
            if np.ndim(price):
                part = part.expanded()
            parts.append(part._replace(values=(part.values * price - mean) * tally.total))
        return parts

    return Metric(
        name,
        name,
        value=value,
        influence=influence,
        variance=students_variance,
        along=along,
        per_error=lambda sample: -better * typical_errors(sample),
        needs=("threshold", "costs"),
        unit="amount",
        **more,
    )


COST = _metric(
    "cost", ((0, 1), (1, 0)), -1, interval=on_log_scale, bounds=(0, inf), ideal=0, usual=40
)
METRICS = (COST, _metric("saving", ((1, 0), (-1, 0)), 1, ideal=inf, usual=41))
