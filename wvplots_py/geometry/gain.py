"""Gain and lift curves, of two classes or of amounts, thinned for drawing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array, distinct
from wvplots_py.counts.points import gain_at
from wvplots_py.geometry import thinning
from wvplots_py.geometry.curves import outline
from wvplots_py.metrics.amounts.gini import share_of_best
from wvplots_py.metrics.ranking.significance import PValues
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep


@dataclass(frozen=True)
class Gain:
    """A curve from (0, 0) to (1, 1). A block of tied scores is one straight segment."""

    x: Array  #: enough of its corners to draw it, or its lift
    y: Array
    gini: float  #: the area between the whole curve and the diagonal, not doubled
    height_at: Callable[[float], float]  #: read off the whole curve

    def drawn(self, most: int) -> tuple[Array, Array]:
        """The points of the curve to draw, which are at most three times `most`."""
        return _thinned(self.x, self.y, most)

    def lift(self, most: int) -> tuple[Array, Array]:
        """The points to draw of gain / fraction, which bends within a block of ties."""
        between = np.setdiff1d(np.linspace(0, 1, 201)[1:], self.x)
        x = np.append(self.x, between)
        y = np.append(self.y, np.interp(between, self.x, self.y))
        order = x.argsort(kind="stable")[np.count_nonzero(x == 0) :]
        return _thinned(x[order], y[order] / x[order], most)


class Gains(NamedTuple):
    """A model's curve, and that of the wizard who ranks by the outcome itself."""

    model: Gain
    wizard: Gain
    #: The (fraction, gain) reached by the rows that a threshold calls positive.
    point_at: Callable[[Any], tuple[float, float]]
    #: The test of the Gini, given a number of shuffles.
    test: Callable[[int], PValues]

    @property
    def stats(self) -> dict[str, float]:
        """Each curve's Gini, and the model's as a share of the wizard's."""
        gini, best = self.model.gini, self.wizard.gini
        return {"gini": gini, "wizard_gini": best, "relative_gini": share_of_best(gini, best)}


def _thinned(x: Array, y: Array, most: int) -> tuple[Array, Array]:
    """The visible corners. Over three times `most` are cut to twice `most`."""
    keep = thinning.thin_line(x, y)
    if len(keep) > 3 * most:
        keep = keep[thinning.evenly(len(keep), 2 * most)]
    return x[keep], y[keep]


def binary_gains(sweep: Sweep, *, fine_start: bool) -> Gains:
    """The gains of a binary outcome, which are the sweep's sensitivity against its fraction."""
    points, share = outline(sweep, fine_ends=fine_start), sweep.prevalence

    def point_at(threshold: Any) -> tuple[float, float]:
        point = sweep.at(sweep.names.label(threshold))
        return point.fraction, point.sensitivity

    def test(nrep: int) -> PValues:
        found = sweep.mann_whitney(nrep)
        return PValues(found.p, found.p_greater)

    x, y = np.append(0, points.fraction), np.append(0, points.sensitivity)
    model = Gain(x, y, (sweep.auc - 0.5) * (1 - share), partial(gain_at, sweep))
    wizard = _from_corners(np.array([0, share, 1]), np.array([0.0, 1, 1]), (1 - share) / 2)
    return Gains(model, wizard, point_at, test)


def amount_gains(sweep: AmountSweep) -> Gains:
    """The gains of amounts, against the share of the rows or of their cost."""
    model, best = (_from_corners(curve.x, curve.y, curve.gini) for curve in sweep.curves)
    return Gains(model, best, sweep.point_at, sweep.test)


def _from_corners(x: Array, y: Array, gini: float) -> Gain:
    """The curve through all these corners. Of many, it keeps those a step apart in x or in y."""
    keep: Any = slice(None)
    if len(x) > 4 * thinning.STEPS:
        has_losses = (y[1:] < y[:-1]).any()
        travel = np.append(0, np.abs(np.diff(y)).cumsum()) if has_losses else y
        across, up = (v.searchsorted(np.linspace(0, v[-1], thinning.STEPS)) for v in (x, travel))
        early = np.geomspace(1, len(x), thinning.STEPS).astype(int) - 1  # where lift swings
        keep = distinct(np.r_[across, across - 1, up, up - 1, early].clip(0, len(x) - 1))
    return Gain(x[keep], y[keep], gini, lambda fraction: float(np.interp(fraction, x, y)))
