"""Scores as probabilities: the check, and the scores in narrow cells of log-odds."""

from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.sample import ROUNDING_ERROR, Sample, cached, present_tallies
from wvplots_py.counts.tally import Tally
from wvplots_py.inference.influence import Influence

#: A class of up to this many entries is not merged into cells. It is our own tuning.
_EXACT_UP_TO = 20_000
#: Merging rows within 0.004 in log-odds moves a fit by about 1e-6.
_CELL_WIDTH = 0.004


def holds_probabilities(sample: Sample) -> bool:
    """Whether every score lies in [0, 1], give or take rounding error."""
    low, high = _extremes(sample)
    return not sample.names.grades and low >= -ROUNDING_ERROR and high <= 1 + ROUNDING_ERROR


def require_probabilities(sample: Sample, what: str) -> None:
    """Refuse `what` for any other score."""
    if not holds_probabilities(sample):
        low, high = _extremes(sample)
        found = "holds grades" if sample.names.grades else f"runs from {low:.7g} to {high:.7g}"
        raise ValueError(
            f"{what} needs probabilities between 0 and 1, but {sample.names.score!r} {found}. "
            "Convert it first, for example from log-odds or percentages."
        )


def _extremes(sample: Sample) -> tuple[float, float]:
    tallies = present_tallies(sample)
    return float(min(t.values[0] for t in tallies)), float(max(t.values[-1] for t in tallies))


def n_certain(sample: Sample) -> int:
    """How many predictions are exactly 0 or 1."""
    return sum(
        tally.cases_outside(tally.rank(0, "right"), tally.rank(1)) for tally in sample.tallies
    )


def risk(sample: Sample, scores: Any) -> Any:
    """The predicted chance of the positive class. It also turns a risk back into a score."""
    return scores if sample.direction == "higher" else 1 - scores


def risk_tallies(sample: Sample) -> list[Tally]:
    """Both classes' predicted chances of the positive class, for drawing."""
    tallies = [sample.positive, sample.negative]
    if sample.direction == "higher":
        return tallies
    return [
        Tally(1 - t.values[::-1], t.cases, None if t.running is None else t.masses()[::-1].cumsum())
        for t in tallies
    ]


class RiskCells(NamedTuple):
    """Runs of nearly equal predictions: the positive class's, then the negative's."""

    outcome: Array  #: 1 or 0
    risk: Array
    log_odds: Array  #: infinite for predictions of 0 or 1
    mass: Array
    edges: tuple[Array, Array]  #: of the runs in each tally

    @property
    def share(self) -> Array:
        return self.mass / self.mass.sum()

    def influence(self, sample: Sample, values: Array) -> list[Influence]:
        """The influence on a mean over all the cases, from each cell's deviation from it."""
        positive, negative = np.split(values, [len(self.edges[0]) - 1], axis=-1)
        return [
            Influence(sample.positive, self.edges[0], positive * sample.prevalence),
            Influence(sample.negative, self.edges[1], negative * (1 - sample.prevalence)),
        ]


@cached
def cells_of(sample: Sample) -> RiskCells:
    """The predictions, one by one if they are few."""
    from scipy.special import logit

    edges, means, masses = zip(*map(_tally_cells, sample.tallies), strict=True)
    scores = np.concatenate(means).clip(0, 1)
    log_odds = logit(scores) if sample.direction == "higher" else -logit(scores)
    outcome = np.repeat([1, 0], [len(part) for part in means])
    return RiskCells(outcome, risk(sample, scores), log_odds, np.concatenate(masses), edges)


def _tally_cells(tally: Tally) -> tuple[Array, Array, Array]:
    from scipy.special import expit, logit

    if len(tally) <= _EXACT_UP_TO:
        return np.arange(len(tally) + 1), tally.values.astype(np.float64), tally.masses()
    start, stop = tally.rank(0, "right"), tally.rank(1)
    inner = np.array([], int)
    if start < stop:
        low, high = logit(tally.values[[start, stop - 1]].astype(np.float64))
        inner = tally.rank(expit(np.arange(low, high, _CELL_WIDTH)))
    edges = np.unique(np.r_[0, start, inner, stop, len(tally)])
    mass = tally.summed_masses(edges)
    # Rounding must not carry a mean out of its cell, least of all to 0 or 1.
    means = tally.sums(edges) / np.where(mass > 0, mass, 1)
    return edges, means.clip(tally.values[edges[:-1]], tally.values[edges[1:] - 1]), mass
