"""How well a score ranks amounts: its Gini as a share of the best possible.

Frees, Meyers and Cummings (2011), Journal of the American Statistical Association 106, 1085-1098.
"""

from dataclasses import replace
from functools import partial
from math import nan

import numpy as np

from wvplots_py.arrays import Array, in_parallel
from wvplots_py.counts.amounts import AmountSample, GainCurve
from wvplots_py.counts.sample import cached
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.amounts.means import MANY_AMOUNTS, has_many_amounts
from wvplots_py.metrics.metric import Metric, Statistic, wald
from wvplots_py.metrics.skewed import variance_relative_to

#: A best Gini below this is the rounding error of amounts that are all equal.
_NO_GINI = 1e-14


def relative_gini(sample: AmountSample) -> float:
    """The score's Gini over the best possible; NaN if the amounts are all equal."""
    if not (sample := _with_gains(sample)).has_gains:
        return nan
    model, best = sample.curves
    return share_of_best(model.gini, best.gini)


def share_of_best(gini: float, best: float) -> float:
    """A Gini over the `best` possible; NaN if there is none to be had."""
    return gini / best if best > _NO_GINI else nan


def _with_gains(sample: AmountSample) -> AmountSample:
    """`sample`, or for a net loss, its amounts over the least: that changes no relative Gini."""
    return sample if sample.has_gains or sample.cost is not None else _above_least(sample)


@cached
def _above_least(sample: AmountSample) -> AmountSample:
    outcome = sample.rows.outcome - sample.outcome.min()
    return replace(sample, rows=replace(sample.rows, outcome=outcome))


def _area_influence(sample: AmountSample, curve: GainCurve) -> Array:
    """A row's amount lifts the curve from its own step on, and its cost widens that step."""
    area, mean = curve.gini + 0.5, sample.mean(sample.outcome)
    mean_cost = 1 if sample.cost is None else sample.mean(sample.cost)

    def of_rows(x: Array, y: Array, piece: slice) -> Array:
        cost = 1 if curve.cost is None else curve.cost[piece] / mean_cost
        return (1 - area - x) * (curve.outcome[piece] / mean) + (y - area) * cost

    return curve.by_row(of_rows)


@cached
def influence(sample: AmountSample) -> list[Influence]:
    """Each row's influence on the relative Gini."""
    ranked = _with_gains(sample)
    values, of_best = in_parallel(partial(_area_influence, ranked), ranked.curves, rows=len(ranked))
    of_best *= relative_gini(sample)
    values -= of_best
    values /= ranked.curves[1].gini or 1
    return [Influence(sample.tally, None, values)]


def _interval(found: Statistic, level: float) -> Estimate:
    if not has_many_amounts(found.subject):
        return Estimate(found.value)
    return wald(found, level, "Satterthwaite")


class _Gini(Metric):
    def folds(self, sample: AmountSample) -> list[AmountSample]:
        """Folds of few amounts are pooled, since the mean of their Ginis is too low."""
        folds = super().folds(sample)
        return (
            folds
            if all(fold.n_amounts >= MANY_AMOUNTS and np.ptp(fold.outcome) for fold in folds)
            else []
        )


METRICS = (
    _Gini(
        "relative_gini",
        "relative Gini",
        truth="amounts",
        value=relative_gini,
        influence=influence,
        interval=_interval,
        variance=lambda found: variance_relative_to(found.subject.outcome, found),
        is_skewed=True,
        abbreviation="Gini",
        bounds=(-1, 1),
        ideal=1,
        fewest_per_fold=2,
        usual=0,
    ),
)
