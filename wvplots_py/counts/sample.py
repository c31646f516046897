"""The data under a sweep: what every statistic in this package is a function of."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, cast

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.design import Design, Interval
from wvplots_py.counts.names import Names
from wvplots_py.counts.tally import Tally

Direction = Literal["higher", "lower"]
#: A probability may lie this far outside [0, 1]: a few rounding errors of float32.
ROUNDING_ERROR = 1e-6
R = TypeVar("R")
S = TypeVar("S", bound="Sample")


class Costs(NamedTuple):
    """What a false positive and a false negative cost: a number, or the name of a column.

    A column's values are in the `costs` of the negative and of the positive tally.
    """

    fp: float | str
    fn: float | str


class Adjustment(NamedTuple):
    """What a sample was before it was reweighted to a population's prevalence."""

    positive: Tally
    negative: Tally
    prevalence: float
    #: Whether the sample's own prevalence is now known exactly. A segment's is still an estimate.
    fixed: bool


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """The sorted scores of a positive and a negative class."""

    kind: ClassVar = "binary"

    positive: Tally
    negative: Tally
    direction: Direction = "higher"
    names: Names = field(default_factory=Names)
    #: How many rows were left out for a missing value.
    n_missing: int = 0
    #: With ``by=``, a sweep for each segment.
    segments: Mapping[Hashable, Self] = field(default_factory=dict)
    #: The lowest and highest score of each bucket that holds several scores, as two sorted rows.
    buckets: Array | None = None
    #: With ``folds=``, a sweep for each fold. A segment has its own.
    folds: Mapping[Hashable, Self] = field(default_factory=dict)
    #: The confidence level of every interval.
    level: float = 0.95
    #: Which family of intervals to use.
    interval: Interval = "auto"
    #: How many times the cross-validation was repeated.
    repeats: int = 1
    costs: Costs | None = None
    _adjustment: Adjustment | None = None
    _cache: dict[Any, Any] = field(default_factory=dict, init=False)

    @property
    def n_positive(self) -> int:
        """The number of positive cases."""
        return self.positive.cases

    @property
    def n_negative(self) -> int:
        """The number of negative cases."""
        return self.negative.cases

    @property
    def n(self) -> int:
        """The number of cases; 0 for theoretical distributions."""
        return self.positive.cases + self.negative.cases

    @property
    def total(self) -> Any:
        """The number of cases, or the sum of their weights."""
        return self.positive.total + self.negative.total

    @property
    def prevalence(self) -> float:
        """The positive class's share of the cases, or of the weight."""
        return self.positive.total / self.total

    @property
    def population_prevalence(self) -> float | None:
        """The ``prevalence=`` that the rows were reweighted to, if any."""
        return None if self._adjustment is None else self._adjustment.prevalence

    @property
    def has_both_classes(self) -> bool:
        """False only for a segment or fold in which one class never occurs; its AUC is NaN."""
        return bool(len(self.positive) and len(self.negative))

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """The positive and the negative class."""
        return self.positive, self.negative

    @cached_property
    def unweighted(self) -> "Sample":
        """The same cases, each counting once."""
        positive, negative = (
            Tally(tally.values, tally.cases, tally.summed_cases(None).cumsum(dtype=np.int64))
            for tally in self.tallies
        )
        return Sample(positive, negative, self.direction)

    @property
    def design(self) -> Design:
        """What its variances must allow for."""
        fixed = self._adjustment is not None and self._adjustment.fixed
        return Design(self.interval, len(self.folds), self.repeats, fixed)


def cached(function: Callable[[Any], R]) -> Callable[[Any], R]:
    """Keep a function's result on the sample, for the next plot that asks for it."""

    @wraps(function)
    def look_up(sample: Any) -> R:
        key = function.__module__, function.__name__
        if key not in sample._cache:
            sample._cache[key] = function(sample)
        return sample._cache[key]

    return look_up


def peek(function: Callable[[Sample], R], sample: Sample) -> R | None:
    """The result of a `cached` function, if it has been computed."""
    return sample._cache.get((function.__module__, function.__name__))


def as_sampled(sample: S) -> S:
    """The sample before ``prevalence=``, for statistics that no prevalence can change."""
    return sample if sample._adjustment is None else cast(S, _unadjusted(sample))


@cached
def _unadjusted(sample: Sample) -> Sample:
    assert sample._adjustment is not None
    return replace(
        sample,
        positive=sample._adjustment.positive,
        negative=sample._adjustment.negative,
        folds={label: as_sampled(fold) for label, fold in sample.folds.items()},
        _adjustment=None,
    )


def has_clusters(sample: Any) -> bool:
    """Whether a sample of any kind of truth has clusters, such as the visits of one patient."""
    return sample.tallies[0].clusters is not None


def is_plain(sample: Sample) -> bool:
    """Whether the cases are independent and weigh the same, as textbook formulas assume."""
    return not (sample.positive.weighted or sample.negative.weighted or has_clusters(sample))


def has_spread(sample: Sample) -> bool:
    """Whether each class has two cases and the score two values, as a ranking's interval needs."""
    if min(sample.n_positive, sample.n_negative) < 2:
        return False
    ends = np.append(sample.positive.values[[0, -1]], sample.negative.values[[0, -1]])
    return bool(ends.min() < ends.max())


def n_clusters(sample: Sample) -> int:
    """How many clusters the sample has rows of."""
    codes = [tally.clusters for tally in sample.tallies if tally.clusters is not None]
    return int(np.count_nonzero(np.bincount(np.concatenate(codes))))


def present_tallies(sample: Sample) -> list[Tally]:
    """The positive and the negative class, without one that has no rows."""
    return [tally for tally in sample.tallies if len(tally)]


def usable_folds(sample: Any, fewest: int = 2) -> list[Any]:
    """The folds to average a metric over, or none where they are too small and must be pooled.

    A fold that lacks a class is left out. Each other one needs the `fewest` cases of every class,
    from two clusters or more, and their mean must be worth at least half of each class's cases.
    That half is our own tuning.
    """
    folds = [fold for fold in sample.folds.values() if all(map(len, fold.tallies))]
    if not folds:
        return []
    if not all(t.cases >= fewest and t.spans_clusters for fold in folds for t in fold.tallies):
        return []
    for index, tally in enumerate(sample.tallies):
        if size_of_mean([fold.tallies[index].cases for fold in folds]) < tally.cases / 2:
            return []
    return folds


def size_of_mean(sizes: Any) -> Any:
    """How many cases the plain mean over some folds is worth, from a row of sizes for each."""
    return len(sizes) ** 2 / np.sum(1 / np.asarray(sizes), axis=0)


def mean_over_folds(function: Callable[[Sample], float], sample: Sample) -> float:
    """The mean of `function` over the usable folds, or its value on the sample if there is none."""
    parts = usable_folds(sample) or [sample]
    return sum(map(function, parts)) / len(parts)
