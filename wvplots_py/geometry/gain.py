"""Gain curves: the share of an outcome that is found by taking rows in a score's order."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import call
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import CHUNK, Array, chunks, dot, in_parallel, ratio, run_edges
from wvplots_py.counts.points import gain_at, outline
from wvplots_py.counts.sorting import sort_rows
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry import thinning
from wvplots_py.metrics.significance import PValues, permutation_test
from wvplots_py.sweep.sweep import Sweep

#: Counted rows are expanded for shuffling up to this many cases.
_MAX_SHUFFLED = 1_000_000
#: Beyond that the test is normal, provided that no one case holds this share of the variance.
_MAX_LEVERAGE = 0.001


@dataclass(frozen=True)
class Gain:
    """A curve from (0, 0) to (1, 1). A block of tied scores is one straight segment."""

    x: Array  #: enough of its corners to draw it, or its lift
    y: Array
    gini: float  #: the area between the whole curve and the diagonal, not doubled
    height_at: Callable[[float], float]  #: read off the whole curve

    def drawn(self, most: int) -> tuple[Array, Array]:
        """The points to draw; over three times `most` are cut to twice that."""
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
        gini, best = self.model.gini, self.wizard.gini
        relative = gini / best if best > 1e-14 else np.nan
        return {"gini": gini, "wizard_gini": best, "relative_gini": relative}


def _thinned(x: Array, y: Array, most: int) -> tuple[Array, Array]:
    keep = thinning.thin_line(x, y)
    if len(keep) > 3 * most:
        keep = keep[thinning.evenly(len(keep), 2 * most)]
    return x[keep], y[keep]


def binary_gains(sweep: Sweep, *, fine_start: bool) -> Gains:
    """The gains of a binary outcome, which are the sweep's sensitivity against its fraction."""
    points, share = outline(sweep, fine_ends=fine_start), sweep.prevalence

    def height_at(fraction: float) -> float:
        return gain_at(sweep, fraction)

    def point_at(threshold: Any) -> tuple[float, float]:
        point = sweep.at(sweep.names.label(threshold))
        return point.fraction, point.sensitivity

    def test(nrep: int) -> PValues:
        found = sweep.mann_whitney(nrep)
        return PValues(found.p, found.p_greater)

    x, y = np.append(0, points.fraction), np.append(0, points.sensitivity)
    model = Gain(x, y, (sweep.auc - 0.5) * (1 - share), height_at)
    wizard = _from_corners(np.array([0, share, 1]), np.array([0.0, 1, 1]))
    return Gains(model, wizard, point_at, test)


def amount_gains(
    scores: Array,
    outcome: Array,
    cost: Array | None,
    weights: Array | None,
    counts: Array | None,
    *,
    higher: bool,
) -> Gains:
    """The gains of any amounts, against the share of rows or of `cost`."""
    mass = _product(weights, counts)
    value, spent = _product(outcome, mass), _product(cost, mass)
    assert value is not None

    def by_score() -> tuple[Gain, Array, Array, Array, Array]:
        order, step = np.arange(len(scores)), -1 if higher else 1
        keys = sort_rows(scores, order)[::step]
        cuts, x, y = _corners(keys, order[::step], spent, value)
        return _from_corners(x, y), cuts, x, y, order[::step]

    jobs: list[Callable[[], Any]] = [by_score, lambda: _best_gain(outcome, cost, spent, value)]
    (model, cuts, x, y, order), wizard = in_parallel(call, jobs, rows=len(scores))

    def point_at(threshold: Any) -> tuple[float, float]:
        steps = Tally(cuts[::-1] if higher else cuts, len(cuts))
        taken = len(cuts) - steps.rank(threshold) if higher else steps.rank(threshold, "right")
        return float(x[taken]), float(y[taken])

    def test(nrep: int) -> PValues:
        ahead = (1 - (x[1:] + x[:-1]) / 2).repeat(np.diff(run_edges(scores[order])))
        row_weights = np.ones(len(order)) if weights is None else weights[order]
        columns = [ahead, outcome[order], row_weights]
        if counts is not None:
            if counts.sum() > max(_MAX_SHUFFLED, len(counts)):
                return _normal_test(ahead, outcome[order], row_weights, counts[order])
            columns = [column.repeat(counts[order]) for column in columns]
        return _shuffle_test(*columns, nrep=nrep)

    return Gains(model, wizard, point_at, test)


def _corners(
    keys: Array, order: Array | None, spent: Array | None, value: Array
) -> tuple[Array, Array, Array]:
    """The distinct `keys`, and the shares spent and found before each and after the last."""
    y = _running_shares(value, order)
    if spent is None:
        x = np.arange(len(y), dtype=np.float64)
        x /= x[-1]
    else:
        x = _running_shares(spent, order)
    if not (keys[1:] == keys[:-1]).any():
        return keys, x, y
    edges = run_edges(keys)
    return keys[edges[:-1]], x.take(edges), y.take(edges)


def _running_shares(amounts: Array, order: Array | None) -> Array:
    """From 0 to 1, as the rows are taken in `order`, or else as they stand."""
    running = np.zeros(len(amounts) + 1)

    def fill(piece: slice) -> None:
        running[1:][piece] = amounts[piece] if order is None else amounts.take(order[piece])

    in_parallel(fill, chunks(len(amounts), 8 * CHUNK), rows=len(amounts))
    np.cumsum(running, out=running)
    running /= running[-1]
    return running


def _best_gain(outcome: Array, cost: Array | None, spent: Array | None, value: Array) -> Gain:
    """The curve of ranking by outcome per cost."""
    if spent is None:
        keys = np.sort(value)[::-1]
        return _from_corners(*_corners(keys, None, None, keys)[1:])
    # The rows without an outcome, which are often most, rank together as one last row.
    rows = np.flatnonzero(outcome)
    worth = outcome.take(rows) if cost is None else ratio(outcome.take(rows), cost.take(rows))
    worth, value = np.append(worth, 0), np.append(value.take(rows), 0)
    spent = np.append(spent.take(rows), dot(spent, outcome == 0))
    order = np.arange(len(worth))
    return _from_corners(*_corners(sort_rows(worth, order)[::-1], order[::-1], spent, value)[1:])


def _shuffle_test(ahead: Array, outcome: Array, weights: Array, *, nrep: int) -> PValues:
    """Shuffle the outcomes; costs and weights stay with the scores."""
    random, reward = np.random.default_rng(0), ahead * weights
    order = np.lexsort((outcome, weights, ahead))  # so that the rows' own order cannot matter
    outcome, weights, reward = outcome[order], weights[order], reward[order]

    def area(values: Array) -> float:
        return dot(values, reward) / dot(values, weights)

    shuffles = [area(random.permutation(outcome)) for _ in range(nrep)]
    return permutation_test(np.array(shuffles), area(outcome))


def _normal_test(ahead: Array, outcome: Array, weights: Array, counts: Array) -> PValues:
    """What shuffling very many cases would find, from the shuffles' exact mean and variance."""
    from scipy.special import ndtr

    cases = float(counts.sum())
    reward = weights * (ahead - np.average(ahead, weights=weights * counts))
    deviation = outcome - np.average(outcome, weights=counts)
    if np.ptp(ahead) == 0 or np.ptp(outcome) == 0:
        return PValues(1.0, 1.0)
    squares = dot(counts, reward**2) * dot(counts, deviation**2) / (cases - 1)
    if (np.abs(reward).max() * np.abs(deviation).max()) ** 2 > _MAX_LEVERAGE * squares:
        raise ValueError(
            f"estimate_sig can shuffle {_MAX_SHUFFLED:,} counted cases, and here are {cases:,.0f}. "
            "A few of them dominate the outcome or the ranks, so no approximation would be sound."
        )
    z = dot(counts, reward * deviation) / np.sqrt(squares)
    return PValues(float(2 * ndtr(-abs(z))), float(ndtr(-z)))


def _product(first: Array | None, second: Array | None) -> Array | None:
    return first if second is None else second if first is None else first * second


def _from_corners(x: Array, y: Array) -> Gain:
    keep: Any = slice(None)
    if len(x) > 4 * thinning.STEPS:
        falls = (y[1:] < y[:-1]).any()
        climb = np.append(0, np.abs(np.diff(y)).cumsum()) if falls else y
        marks = np.concatenate(
            [v.searchsorted(np.linspace(0, v[-1], thinning.STEPS)) for v in (x, climb)]
        )
        first = np.geomspace(1, len(x), thinning.STEPS).astype(int) - 1
        keep = np.unique(np.concatenate([marks, marks - 1, first]).clip(0, len(x) - 1))
    pieces = [slice(piece.start, piece.stop + 1) for piece in chunks(len(x) - 1)]
    gini = sum(float(np.trapezoid(y[piece], x[piece])) for piece in pieces) - 0.5
    return Gain(x[keep], y[keep], gini, lambda fraction: float(np.interp(fraction, x, y)))
