"""Which cases are called positive: the subject of every metric at a threshold."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.operating_point import COUNTS, OperatingPoint
from wvplots_py.counts.points import operating_point
from wvplots_py.counts.sample import Sample
from wvplots_py.counts.tally import Side
from wvplots_py.inference.influence import Influence

_STEP = 1e-30


@dataclass(frozen=True)
class Calls:
    """One stretch of each class's sorted entries, called positive: a tail, or a bin."""

    sample: Sample
    positive: tuple[int, int]  #: the start and stop of the stretch
    negative: tuple[int, int]
    #: The counts, where the stretches are those of a threshold.
    point: OperatingPoint | None = None

    @classmethod
    def at(cls, sample: Sample, threshold: Any, direction: str | None = None) -> "Calls":
        """The calls at a threshold, in the sample's own direction unless another is given."""
        point = operating_point(sample, threshold)
        higher = (direction or sample.direction) == "higher"
        side: Side = "left" if higher else "right"
        ranks = [int(tally.rank(sample.names.value(point), side)) for tally in sample.tallies]
        positive, negative = (
            (rank, len(tally)) if higher else (0, rank)
            for rank, tally in zip(ranks, sample.tallies, strict=True)
        )
        return cls(sample, positive, negative, point if direction is None else None)

    @cached_property
    def table(self) -> OperatingPoint:
        """The four counts."""
        if self.point is not None:
            return self.point
        positive, negative = self.sample.tallies
        tp = positive.summed_masses(np.array(self.positive)).item()
        fp = negative.summed_masses(np.array(self.negative)).item()
        return OperatingPoint(None, tp, fp, negative.total - fp, positive.total - tp)

    @cached_property
    def shares(self) -> Array:
        """The four `COUNTS`, as shares of all the mass."""
        counts = np.array([getattr(self.table, name) for name in COUNTS], np.float64)
        return counts / counts.sum()

    def gradient(self, metric: str) -> Array:
        """The derivative of an `OperatingPoint`'s metric by each of `shares`.

        An imaginary step finds it exactly: Squire and Trapp (1998), SIAM Review 40, 110-112.
        """
        stepped = OperatingPoint(None, *(self.shares[:, None] + _STEP * 1j * np.eye(4)))
        return getattr(stepped, metric).imag / _STEP

    def influence(self, gradient: Array) -> list[Influence]:
        """The influence on the function of `shares` that has this gradient."""
        sample, (tp, fp, tn, fn) = self.sample, gradient
        classes = [
            (sample.positive, self.positive, np.array([fn, tp, fn]) * sample.prevalence),
            (sample.negative, self.negative, np.array([tn, fp, tn]) * (1 - sample.prevalence)),
        ]
        return [
            Influence(tally, np.array([0, *stretch, len(tally)]), values)
            for tally, stretch, values in classes
        ]

    def influence_on(self, metric: str) -> list[Influence]:
        """The influence on an `OperatingPoint`'s metric."""
        return self.influence(self.gradient(metric))
