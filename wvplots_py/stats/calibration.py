"""Do the scores mean what they say as probabilities, and are they worth acting on?"""

from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, chunks, dot, in_parallel
from wvplots_py.stats.intervals import wilson
from wvplots_py.stats.metrics import OperatingPoint
from wvplots_py.stats.points import points_at
from wvplots_py.stats.regression import logistic
from wvplots_py.stats.sweep import Sweep
from wvplots_py.stats.tally import Tally, pooled_quantiles

_EXACT_UP_TO = 20_000
_CELLS_PER_LOGIT = 1000


def holds_probabilities(sweep: Sweep) -> bool:
    """Whether every score lies in [0, 1]."""
    tallies = [tally for tally in (sweep.positive, sweep.negative) if len(tally)]
    return not sweep.names.grades and all(t.values[0] >= 0 and t.values[-1] <= 1 for t in tallies)


def require_probabilities(sweep: Sweep, what: str) -> None:
    """Refuse `what` for any other score."""
    if not holds_probabilities(sweep):
        ends = np.concatenate([sweep.positive.values[[0, -1]], sweep.negative.values[[0, -1]]])
        found = (
            "holds grades" if sweep.names.grades else f"runs from {ends.min():g} to {ends.max():g}"
        )
        raise ValueError(
            f"{what} needs probabilities between 0 and 1, but {sweep.names.score!r} {found}. "
            "Convert it first, for example from log-odds or percentages."
        )


def risk(sweep: Sweep, scores: Any) -> Any:
    """The predicted chance of the positive class. It also turns a risk back into a score."""
    return scores if sweep.direction == "higher" else 1 - scores


def reliability(sweep: Sweep, bins: int, strategy: str) -> pd.DataFrame:
    """For each bin of scores: its size, mean prediction, observed rate and Wilson's interval."""
    tallies, shares = [sweep.positive, sweep.negative], np.arange(1, bins + 1) / bins
    tops = shares if strategy == "uniform" else pooled_quantiles(tallies, shares, from_top=False)
    positive, negative = (_bin_sums(tally, np.unique(tops)) for tally in tallies)
    total = sweep.positive.total + sweep.negative.total
    held = positive[0] + negative[0] > 0
    positive, negative = positive[:, held], negative[:, held]
    mass, score_sum = (positive + negative)[:2]
    squares = positive[2] * sweep.prevalence**2 + negative[2] * (1 - sweep.prevalence) ** 2
    size = (mass / total) ** 2 / squares
    observed = positive[0] / mass
    if sweep.positive.weighted:
        # Kish's size misleads when the classes weigh differently, as in case-control sampling.
        spread = positive[2] * (sweep.prevalence * (1 - observed)) ** 2
        spread += negative[2] * ((1 - sweep.prevalence) * observed) ** 2
        mixed = spread > 0
        size[mixed] = (observed * (1 - observed) * (mass / total) ** 2)[mixed] / spread[mixed]
    low, high = wilson(observed, size)
    columns = {
        "predicted": risk(sweep, score_sum / mass),
        "observed": observed,
        "low": low,
        "high": high,
    }
    table = pd.DataFrame({**columns, "n": mass})
    return table.sort_values("predicted", ignore_index=True)


def _bin_sums(tally: Tally, tops: Array) -> Array:
    """Each bin's mass, mass times score, and squared shares."""
    edges = np.append(0, tally.rank(tops, "right"))

    def sums(index: int) -> list[float]:
        start = int(edges[index])
        pieces = [
            slice(start + p.start, start + p.stop) for p in chunks(int(edges[index + 1]) - start)
        ]
        scores = sum(dot(tally.values[piece], tally.masses(piece)) for piece in pieces)
        return [scores, sum(float(tally.squared_shares(piece).sum()) for piece in pieces)]

    found = np.array(in_parallel(sums, range(len(tops)), rows=len(tally))).T
    return np.array([np.diff(tally.before(edges)), *found], float)


def calibration_stats(sweep: Sweep) -> dict[str, float]:
    """The Brier score, and the logistic regression of the truth on the predictions' log-odds.

    Predictions of exactly 0 or 1 have no log-odds, so they count in the Brier score alone.
    """
    misses = sweep.positive.mean_of(lambda scores: (1 - risk(sweep, scores)) ** 2)
    alarms = sweep.negative.mean_of(lambda scores: risk(sweep, scores) ** 2)
    (ones, one_mass), (zeros, zero_mass) = map(_log_odds, (sweep.positive, sweep.negative))
    x = np.append(ones, zeros) * (1 if sweep.direction == "higher" else -1)
    data = x, np.repeat([1, 0], [len(ones), len(zeros)]), np.append(one_mass, zero_mass)
    intercept, slope = logistic(*data)
    return {
        "brier": sweep.prevalence * misses + (1 - sweep.prevalence) * alarms,
        "n_certain": sum(_certain(tally) for tally in (sweep.positive, sweep.negative)),
        "slope": slope,
        "intercept": intercept,
        "calibration_in_the_large": logistic(*data, fixed_slope=True)[0],
    }


def _certain(tally: Tally) -> int:
    return tally.cases_outside(tally.rank(0, "right"), tally.rank(1))


def _logit(p: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))


def _log_odds(tally: Tally) -> tuple[Array, Array]:
    if len(tally) <= _EXACT_UP_TO:
        scores, mass = tally.values.astype(np.float64), tally.masses()
    else:  # merging rows within 0.001 in log-odds moves the fit by about 1e-7
        scores, mass = tally.condense(lambda values: np.floor(_logit(values) * _CELLS_PER_LOGIT))
    inside = (scores > 0) & (scores < 1)
    return _logit(scores[inside]), mass[inside]


def benefit(point: OperatingPoint, cutoff: Any) -> Any:
    """True positives less false ones weighed by the cutoff's odds, per case."""
    return (point.tp - point.fp * cutoff / (1 - cutoff)) / (
        point.tp + point.fp + point.tn + point.fn
    )


def net_benefit(sweep: Sweep, cutoffs: Array) -> pd.DataFrame:
    """Net benefit at each risk cutoff: of acting on the model, and of acting on everyone.

    Vickers and Elkin (2006), Medical Decision Making 26, 565-574.
    """
    points, odds = points_at(sweep, risk(sweep, cutoffs), cdf=False), cutoffs / (1 - cutoffs)
    share = sweep.prevalence
    return pd.DataFrame(
        {
            "threshold": cutoffs,
            "net_benefit": benefit(points, cutoffs),
            "treat_all": share - odds * (1 - share),
        }
    )
