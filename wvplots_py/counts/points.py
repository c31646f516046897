"""The confusion counts of a sample, at any thresholds and at the ones that matter."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, distinct, run_values
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint, select
from wvplots_py.counts.pairs import Block, map_blocks
from wvplots_py.counts.sample import Sample, cached, present_tallies
from wvplots_py.counts.tally import Side, Tally, pooled_quantiles

R = TypeVar("R")


def points_at(
    sample: Sample, thresholds: Array | None = None, *, cdf: bool = True, inclusive: bool = True
) -> OperatingPoint:
    """An array-valued point at `thresholds`, by default each distinct score, strictest first.

    Unless `inclusive`, scores equal to the threshold are called negative.
    """
    if thresholds is None:
        return select(points_at(sample, distinct_scores(sample), cdf=cdf), strictest_first(sample))
    side: Side = "left" if (sample.direction == "higher") == inclusive else "right"
    tallies = sample.tallies
    point = _from_lower_masses(sample, thresholds, *(t.below(thresholds, side) for t in tallies))
    if not cdf:
        return point
    through = sum(tally.below(thresholds, "right") for tally in tallies)
    return replace(point, cdf=through / sample.total)


def operating_point(sample: Sample, threshold: Any) -> OperatingPoint:
    """The point at one threshold, given as a user may give it."""
    value = sample.names.value(threshold)
    if sample.buckets is not None:
        value = _out_of_bucket(sample, value)
    point = points_at(sample, np.asarray([value]))
    numbers = {name: getattr(point, name).item() for name in (*COUNTS, "cdf")}
    return OperatingPoint(sample.names.label(value), **numbers)


def _out_of_bucket(sample: Sample, value: Any) -> Any:
    """`value`, or the next stricter threshold if `value` would cut through a bucket."""
    assert sample.buckets is not None
    lows, highs = (Tally(ends, len(ends)) for ends in sample.buckets)
    higher = sample.direction == "higher"
    side: Side = "left" if higher else "right"
    index = highs.rank(value, side)
    if lows.rank(value, side) == index:
        return value
    end, way = (highs.values[index], 1) if higher else (lows.values[index], -1)
    return (np.nextafter(end, way * np.inf) if end.dtype.kind == "f" else end + way).item()


def distinct_scores(sample: Sample) -> Array:
    """Every score that occurs, rising."""
    scores = np.concatenate([sample.positive.values, sample.negative.values])
    scores.sort(kind="stable")  # merges the two sorted runs
    return run_values(scores)


def none_called(sample: Sample) -> OperatingPoint:
    """The point beyond the strictest score, at which no row is called positive."""
    higher = sample.direction == "higher"
    totals = sample.negative.total, sample.positive.total
    return OperatingPoint(np.inf if higher else -np.inf, 0, 0, *totals, cdf=float(higher))


def fine_scores(tally: Tally) -> Array:
    """A class's rising scores, or if they are many, those a tenth of a standard error apart."""
    # On the arcsine scale a rate's standard error is the same everywhere. The number of scores is
    # our own tuning.
    count = max(int(32 * len(tally) ** 0.5), 5000)
    if len(tally) <= count:
        return tally.values
    shares = np.sin(np.linspace(0, np.pi / 2, count)) ** 2
    return tally.values[tally.index_at(shares * tally.total)]


@cached
def fine_points(sample: Sample) -> OperatingPoint:
    """Points about a tenth of a rate's standard error apart, from `none_called` to the loosest."""
    marks = [fine_scores(tally) for tally in present_tallies(sample)]
    found = points_at(sample, distinct(*marks))
    points, start = select(found, strictest_first(sample)), none_called(sample)
    names = "threshold", *COUNTS, "cdf"
    columns: list[Any] = [np.append([getattr(start, n)], getattr(points, n)) for n in names]
    return OperatingPoint(*columns)


def strictest_first(sample: Sample) -> slice:
    """The slice that puts rising scores in the order of ever looser thresholds."""
    return slice(None, None, -1 if sample.direction == "higher" else 1)


def roc_vertices(sample: Sample) -> tuple[Array, Array]:
    """False and true positive rates at every corner of the ROC curve, from (0, 0) to (1, 1)."""
    order = strictest_first(sample)

    def corners(at: OperatingPoint, before: OperatingPoint) -> Array:
        rates = np.array([[p.false_positive_rate, p.sensitivity] for p in (before, at)])
        return rates.transpose(2, 0, 1)[order].reshape(-1, 2)

    x, y = np.concatenate([[[0.0, 0.0]], *map_rises(sample, corners)[order], [[1.0, 1.0]]]).T
    return x, y


def gain_at(sample: Sample, fraction: float) -> float:
    """The share of the positives in the top `fraction` of the rows. A tie counts in proportion."""
    from_top = sample.direction == "higher"
    cut = pooled_quantiles(sample.tallies, np.array([fraction]), from_top=from_top)
    ends = [points_at(sample, cut, inclusive=inclusive) for inclusive in (False, True)]
    fractions, recalls = [p.fraction[0] for p in ends], [p.recall[0] for p in ends]
    return float(np.interp(fraction, fractions, recalls))


def as_table(sample: Sample, points: OperatingPoint, metrics: Iterable[str]) -> pd.DataFrame:
    """A row per threshold: the threshold or its grade, the four counts and `metrics`."""
    columns = {name: getattr(points, name) for name in ("threshold", *COUNTS, *metrics)}
    columns["threshold"] = labelled(sample, points.threshold)
    return pd.DataFrame(columns, copy=False)


def labelled(sample: Sample, scores: Array) -> Any:
    """A column of scores as the user knows them: their grades, if they have grades."""
    if not sample.names.grades:
        return scores
    return pd.Categorical.from_codes(scores, list(sample.names.grades), ordered=True)


def require_sample(sample: Sample, what: str) -> None:
    """Refuse `what` unless both classes hold observed cases."""
    if not (sample.n_positive and sample.n_negative):
        raise ValueError(f"{what} needs observed cases of both classes.")


def _from_lower_masses(
    sample: Sample, thresholds: Array, positive: Array, negative: Array
) -> OperatingPoint:
    """Counts from each class's mass on the low side of the cut."""
    high = sample.positive.total - positive, sample.negative.total - negative
    if sample.direction == "higher":
        return OperatingPoint(thresholds, *high, tn=negative, fn=positive)
    return OperatingPoint(thresholds, positive, negative, tn=high[1], fn=high[0])


def map_rises(sample: Sample, work: Callable[[OperatingPoint, OperatingPoint], R]) -> list[R]:
    """Apply `work`, in blocks of rising score, at and just before each positive's score.

    The ROC curve is level everywhere else, so these points settle areas and best thresholds.
    """

    def both_sides(block: Block) -> R:
        under = _from_lower_masses(sample, block.values, block.own[:-1], block.below)
        over = _from_lower_masses(sample, block.values, block.own[1:], block.through)
        return work(under, over) if sample.direction == "higher" else work(over, under)

    return map_blocks(sample.positive, sample.negative, both_sides)
