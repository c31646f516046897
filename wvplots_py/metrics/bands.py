"""Cutting the scores into bands: deciles, given edges and the bins of a calibration plot."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, ratio
from wvplots_py.counts.points import labelled, operating_point, points_at
from wvplots_py.counts.sample import Sample, present_tallies
from wvplots_py.counts.tally import Side, Tally, pooled_quantiles
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.metrics.thresholds.calls import Calls
from wvplots_py.metrics.thresholds.rates import rate_estimate

MAX_BANDS = 10_000


def few_scores(sample: Sample, limit: int) -> Array | None:
    """The distinct scores of both classes in rising order, or None if there are over `limit`."""
    found = []
    for tally in present_tallies(sample):
        values = tally.distinct(limit)
        if values is None:
            return None
        found.append(values)
    values = np.unique(np.concatenate(found))
    return values if len(values) <= limit else None


def equal_cuts(sample: Sample, groups: int, *, from_top: bool, by: Sequence[Tally] = ()) -> Array:
    """The last score of each of at most `groups` bands, counting from the lowest or the highest.

    Where there are no more distinct scores than `groups`, each is a band. Otherwise the bands hold
    equal shares of all the cases, or of the tallies `by`. A tie is never split. A cut moves on to
    the end of its tie, unless the tie is as large as a band and its start is nearer: so a large
    tie does not swallow the few scores before it.
    """
    values = few_scores(sample, groups)
    if values is not None:
        return values[::-1] if from_top else values
    tallies = present_tallies(sample)
    by, shares = by or tallies, np.arange(1, groups) / groups
    cuts = pooled_quantiles(by, shares, from_top=from_top)
    total = sum(tally.total for tally in by)
    start = sum(tally.below(cuts, "left") for tally in by) / total
    end = sum(tally.below(cuts, "right") for tally in by) / total
    if from_top:
        start, end = 1 - end, 1 - start
    large = (end - start) * groups > 1 - 1e-9
    back = large & (shares - start < end - shares - 1e-12)
    # Each tally's last value before the tie, and of those the nearest to it.
    for index in np.flatnonzero(back):
        tie = cuts[index]
        if from_top:
            before = np.concatenate([t.values[t.rank(tie, "right") :][:1] for t in tallies])
            cuts[index] = before.min() if len(before) else tie
        else:
            before = np.concatenate([t.values[: t.rank(tie)][-1:] for t in tallies])
            cuts[index] = before.max() if len(before) else tie
    ends = np.concatenate([tally.values[[0, -1]] for tally in tallies])
    rising = np.unique(np.append(cuts, ends.min() if from_top else ends.max()))
    return rising[::-1] if from_top else rising


class Bands(NamedTuple):
    """The bands that hold cases, in the order of their cuts."""

    place: Array  #: each one's position among the cuts
    mass: Array
    score_min: Array
    score_max: Array
    mean_score: Array
    #: The share of positives, its limits, and the method of those.
    rate: Array
    low: Array
    high: Array
    method: str


def bands_between(sample: Sample, cuts: Array, *, from_top: bool) -> Bands:
    """Each cut is the last score that its band may hold; the last band takes all that is left."""
    order = slice(None, None, -1 if from_top else 1)
    tallies = sample.tallies
    side: Side = "left" if from_top else "right"
    inner = cuts[:-1][order]
    edges = np.array([np.r_[0, tally.rank(inner, side), len(tally)] for tally in tallies])
    positives, negatives = (t.summed_masses(e) for t, e in zip(tallies, edges, strict=True))
    mass = positives + negatives
    with np.errstate(invalid="ignore", over="ignore"):  # scores may be huge or infinite
        sums = sum(t.sums(e) for t, e in zip(tallies, edges, strict=True))
    held, rates = np.flatnonzero(mass > 0)[order], ratio(positives, mass)
    extremes, estimates = [], []
    for index in held:
        stretches = [(own[index], own[index + 1]) for own in edges]
        ends = [
            t.values[i]
            for t, (a, b) in zip(tallies, stretches, strict=True)
            if a < b
            for i in (a, b - 1)
        ]
        extremes.append((min(ends), max(ends)))
        calls = Calls(sample, stretches[0], stretches[1])
        estimates.append(rate_estimate(calls, "precision") if sample.n else Estimate(rates[index]))
    _, low, high, methods = zip(*estimates, strict=True)
    lowest, highest = np.array(extremes).T
    return Bands(
        place=len(cuts) - 1 - held if from_top else held,
        mass=mass[held],
        score_min=lowest,
        score_max=highest,
        mean_score=ratio(sums, mass)[held],
        rate=rates[held],
        low=np.minimum(low, rates[held]),
        high=np.maximum(high, rates[held]),
        method=max(methods, key=len),
    )


def deciles(sample: Sample, groups: int | Iterable[Any]) -> pd.DataFrame:
    """The table for `Sweep.deciles`."""
    higher = sample.direction == "higher"
    if isinstance(groups, Iterable) and not isinstance(groups, str):
        cuts = _given_cuts(sample, list(groups))
    else:
        cuts = equal_cuts(sample, options.whole("groups", groups, 1, MAX_BANDS), from_top=higher)
    bands = bands_between(sample, cuts, from_top=higher)
    points = points_at(sample, cuts[bands.place], cdf=False)
    cases, positives = np.diff(points.tp + points.fp, prepend=0), np.diff(points.tp, prepend=0)
    table = pd.DataFrame(
        {
            "band": np.arange(len(cases)) + 1,
            "threshold": labelled(sample, points.threshold),
            "n": cases,
            "positives": positives,
            "rate": ratio(positives, cases),
            "lift": ratio(positives, cases * sample.prevalence),
            "fraction": points.fraction,
            "gain": points.sensitivity,
            "cumulative_lift": points.enrichment,
            "ks": points.youden,
            "share": cases / cases.sum(),
            "score_min": labelled(sample, bands.score_min),
            "score_max": labelled(sample, bands.score_max),
            "mean_score": np.nan if sample.names.grades else bands.mean_score,
            "rate_low": bands.low,
            "rate_high": bands.high,
        }
    )
    table.attrs["method"] = bands.method
    return table


def _given_cuts(sample: Sample, edges: list[Any]) -> Array:
    """The edges as thresholds, strictest first, and the loosest score if it lies beyond them."""
    if not 1 <= len(edges) <= MAX_BANDS:
        raise ValueError(f"Give from 1 to {MAX_BANDS:,} edges; got {len(edges):,}.")
    values = [sample.names.value(operating_point(sample, edge)) for edge in edges]
    if sample.names.grades:
        values = [value for value in values if np.isfinite(value)]
    higher = sample.direction == "higher"
    loosest = equal_cuts(sample, 1, from_top=higher)
    # As the scores' own type compares them: in float32, 0.7 is not beyond the edge 0.7.
    if not values or points_at(sample, np.array(values)).fraction.max() < 1:
        values.append(loosest.item())
    return np.unique(values)[:: -1 if higher else 1]
