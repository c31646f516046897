"""Error rates on normal-deviate axes, on which two normal classes give a straight line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array, distinct
from wvplots_py.counts.points import as_table, points_at, strictest_first
from wvplots_py.geometry.scales import Scale
from wvplots_py.geometry.spans import Span
from wvplots_py.sweep.sweep import Sweep

ERROR_RATES = "false_positive_rate", "false_negative_rate"
#: No axis shows smaller rates apart from 0.
_LEAST_RATE = 1e-6
#: The steps in which a curve is traced along each axis.
_STEPS = 2000
#: A tie that spans more standard deviations than this is drawn as the curve that it is.
_STRAIGHT = 0.05
_ALONG_A_TIE = (1 - np.cos(np.linspace(0, np.pi, 41)[1:-1])) / 2


@dataclass(frozen=True)
class NormalDeviates(Scale):
    """A rate's quantile of the standard normal.

    Within `offset` of 0 and of 1 it goes on in a straight line, which gives those two a place.
    """

    @classmethod
    def for_samples(cls, sweeps: Sequence[Sweep]) -> "NormalDeviates":
        """The scale that is exact down to one case of the largest class."""
        cases = max(max(sweep.n_positive, sweep.n_negative) or np.inf for sweep in sweeps)
        least = float(np.clip(1 / cases, _LEAST_RATE, 0.1))
        return cls("logit", least, least)  # the kind that runs from 0 to 1

    def forward(self, scores: Any) -> Array:
        from scipy.special import ndtri

        rates = np.asarray(scores, np.float64)
        inside = rates.clip(self.offset, 1 - self.offset)
        return ndtri(inside) + (rates - inside) / self._density_at_ends

    def inverse(self, positions: Any) -> Array:
        from scipy.special import ndtr, ndtri

        positions, last = np.asarray(positions, np.float64), -ndtri(self.offset)
        inside = positions.clip(-last, last)
        return ndtr(inside) + (positions - inside) * self._density_at_ends

    @cached_property
    def _density_at_ends(self) -> float:
        from scipy.special import ndtri

        return float(np.exp(-(ndtri(self.offset) ** 2) / 2) / np.sqrt(2 * np.pi))

    def _tick_candidates(self, span: Span) -> Iterator[list[float]]:
        small = [rate for rate in (0.1, 0.01, 1e-3, 1e-4, 1e-5, 0.05, 0.2) if rate >= self.offset]
        yield [0.5, 0.0, 1.0, *(one for rate in small for one in (rate, 1 - rate))]
        yield from super()._tick_candidates(span)  # for an axis that the user has zoomed in on


class DetCurve(NamedTuple):
    """The two error rates from the strictest threshold to the loosest, thinned for drawing."""

    #: A row for each threshold that is drawn.
    table: pd.DataFrame
    #: The line through them: from calling no row, and bending across each block of tied scores.
    line: pd.DataFrame


def det_curve(sweep: Sweep, scale: NormalDeviates) -> DetCurve:
    """The curve of a sweep, true to a pixel at 300 dpi on `scale`."""
    thresholds = _thresholds(sweep, scale)[strictest_first(sweep)]
    before, points = (points_at(sweep, thresholds, cdf=False, inclusive=i) for i in (False, True))
    rates = [np.ravel([getattr(before, rate), getattr(points, rate)], "F") for rate in ERROR_RATES]
    across, up = (np.abs(np.diff(scale.forward(rate))) for rate in rates)
    ties = np.flatnonzero((np.minimum(across, up) > 0) & (np.maximum(across, up) > _STRAIGHT))
    moves = np.flatnonzero(np.append(1, across + up))
    at, rows = np.sort(np.append(moves, ties[:, None] + _ALONG_A_TIE)), np.arange(len(rates[0]))
    line = {name: np.interp(at, rows, rate) for name, rate in zip(ERROR_RATES, rates, strict=True)}
    return DetCurve(as_table(sweep, points, ERROR_RATES), pd.DataFrame(line))


def _thresholds(sweep: Sweep, scale: NormalDeviates) -> Array:
    """Rising scores between which neither rate moves by more than a step of the axis."""
    shares, marks = scale.spaced((0, 1), _STEPS), []
    for tally in sweep.tallies:
        rows = slice(None) if len(tally) <= _STEPS else tally.index_at(shares * tally.total)
        marks += [tally.values[rows], tally.values[[0, -1]]]
    return distinct(*marks)
