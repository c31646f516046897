"""The one record of a metric, and that metric applied to a sample."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, Literal

from wvplots_py.counts.design import Design
from wvplots_py.counts.sample import has_spread, usable_folds
from wvplots_py.inference.influence import Influence
from wvplots_py.inference.intervals import Estimate, log_interval, logit_interval, wilson_estimate
from wvplots_py.inference.variance import Variance, design_effect, variance

Truth = Literal["binary", "classes", "amounts"]
Need = Literal["scores", "probabilities", "predictions", "threshold", "costs", "baseline"]
#: A ``"share"`` is written as a percentage, and an ``"amount"`` is in the user's own units.
Unit = Literal["number", "share", "ratio", "count", "amount"]


def students_variance(found: "Statistic") -> Variance:
    """For a mean of skewed terms, whose variance is uncertain even among independent rows."""
    return variance(found.design, found.influence, student=True)


def wald(found: "Statistic", level: float, name: str = "Wald") -> Estimate:
    """The estimate plus or minus its margin, within the metric's bounds."""
    value, margin, (least, most) = found.value, found.variance.margin(level), found.metric.bounds
    if not margin > 1e-14 * abs(value):
        return Estimate(value)
    low, high = max(value - margin, least), min(value + margin, most)
    return Estimate.of(value, low, high, found.method(name))


def on_log_scale(found: "Statistic", level: float, name: str = "log") -> Estimate:
    """An interval that stays above 0."""
    return log_interval(found.value, found.variance.margin(level), found.method(name))


def on_logit_scale(found: "Statistic", level: float, name: str = "logit") -> Estimate:
    """An interval that stays between the metric's two bounds."""
    least, most = found.metric.bounds
    width = most - least
    share, margin = (found.value - least) / width, found.variance.margin(level) / width
    return logit_interval(share, margin, found.method(name)).mapped(lambda p: least + p * width)


def wilson(found: "Statistic", level: float) -> Estimate:
    """Wilson's interval for a share, at the number of plain cases that would vary as much.

    At 0 or 1 the rows show no variance, and that number is what the smallest class is worth.
    """
    value, known = min(max(found.value, 0.0), 1.0), found.variance
    if 1e-12 < value < 1 - 1e-12 and not known.value < 1e-24:
        size = value * (1 - value) / known.value
    else:
        tallies = [part.tally for part in found.influence if len(part.tally)]
        size = min(tally.effective_size / design_effect(found.design, tally) for tally in tallies)
    return wilson_estimate(value, size, level, known.df, found.method("Wilson"))


def wilson_of_ranking(found: "Statistic", level: float) -> Estimate:
    """`wilson`, but no interval for a constant score or a class of one case."""
    return wilson(found, level) if has_spread(found.subject) else Estimate(found.value)


@dataclass(frozen=True, eq=False)
class Metric:
    """All that is particular to a metric. The registry finds those in any module's ``METRICS``.

    Its functions take its *subject*: the sample, or the sample's `Calls` if it needs a threshold,
    or the sample and the baseline as a pair.
    """

    name: str
    words: str  #: as in the middle of a sentence
    _: KW_ONLY
    value: Callable[[Any], float]
    #: Without one, the metric has no test of a difference and, by default, no interval.
    influence: Callable[[Any], list[Influence]] | None = None
    #: For a metric that has a quicker or better variance than that of its influence.
    variance: Callable[["Statistic"], Variance] | None = None
    interval: Callable[["Statistic", float], Estimate] = wald
    #: The most that a sample's noise adds to the value, as it does to a maximum or a distance.
    bias: Callable[[Any], float] | None = None
    #: A variance, from cases that a sample often lacks, that paired tests add to the influence's.
    unseen_variance: Callable[["Statistic"], float] | None = None
    #: The values at many thresholds at once, from the sample and an array-valued `OperatingPoint`.
    along: Callable[[Any, Any], Any] | None = None
    #: For a total in money: how much it changes with one more error in each class.
    per_error: Callable[[Any], Any] | None = None
    abbreviation: str = ""
    truth: Truth = "binary"
    needs: tuple[Need, ...] = ()
    unit: Unit = "number"
    bounds: tuple[float, float] = (-inf, inf)
    #: The best that the value can be: a bound, or a value such as 1 for a slope. None if none is.
    ideal: float | None = None
    #: With folds it is their mean, if each has this many cases of each class. None pools the rows.
    fewest_per_fold: int | None = None
    #: Whether it is a mean of skewed terms, whose variance a small sample tends to understate.
    is_skewed: bool = False
    #: Its place in a table of the usual metrics, which leaves out those that have none.
    usual: int | None = None
    #: Likewise among each class's own rows, where the truth has several classes.
    usual_by_class: int | None = None

    @property
    def short(self) -> str:
        """Its name at the head of a narrow column."""
        return self.abbreviation or self.words

    def rescaled(
        self, name: str, words: str, times: float, plus: float = 0, **more: Any
    ) -> "Metric":
        """The metric that is this one `times` a positive number, `plus` another."""

        def scaled(value: Any) -> Any:
            return value * times + plus

        def original(found: Statistic) -> Statistic:
            return Statistic(self, found.subject, found.design)

        def own_variance(found: Statistic) -> Variance:
            known = original(found).variance
            return known._replace(value=known.value * times**2)

        influence, along = self.influence, self.along
        assert influence is not None
        more.setdefault("usual_by_class", None)
        return replace(
            self,
            name=name,
            words=words,
            value=lambda subject: scaled(self.value(subject)),
            influence=lambda subject: [part.scaled(times) for part in influence(subject)],
            variance=own_variance,
            interval=lambda found, level: original(found).estimate(level).mapped(scaled),
            along=along and (lambda sample, points: scaled(along(sample, points))),
            bounds=(scaled(self.bounds[0]), scaled(self.bounds[1])),
            ideal=None if self.ideal is None else scaled(self.ideal),
            **more,
        )

    def folds(self, sample: Any) -> list[Any]:
        """The folds that it is the mean over; none if it pools the rows."""
        return [] if self.fewest_per_fold is None else usable_folds(sample, self.fewest_per_fold)


@dataclass(frozen=True, eq=False)
class Statistic:
    """A metric of one sample. Each part is computed when it is first asked for."""

    metric: Metric
    subject: Any
    design: Design

    @cached_property
    def subjects(self) -> list[Any]:
        """What the value is the mean over: the folds, or else the subject alone."""
        return self.metric.folds(self.subject) or [self.subject]

    @cached_property
    def value(self) -> float:
        return sum(map(self.metric.value, self.subjects)) / len(self.subjects)

    @cached_property
    def influence(self) -> list[Influence]:
        assert self.metric.influence is not None
        parts = [part for subject in self.subjects for part in self.metric.influence(subject)]
        count = len(self.subjects)
        return parts if count == 1 else [part.scaled(1 / count) for part in parts]

    @cached_property
    def variance(self) -> Variance:
        if self.metric.variance is not None:
            return self.metric.variance(self)
        return variance(self.design, self.influence)

    @property
    def unseen_variance(self) -> float:
        """The part of its variance that its influence does not show."""
        own = self.metric.unseen_variance
        return 0.0 if own is None else own(self)

    @cached_property
    def bias(self) -> float:
        return 0.0 if self.metric.bias is None else self.metric.bias(self.subject)

    def method(self, name: str) -> str:
        """The `name` of an interval, followed by those of what its variance allows for."""
        return ", ".join([name, *self.variance.allowances])

    def estimate(self, level: float) -> Estimate:
        """The value with its interval, of which one side is widened by any bias."""
        value, metric = self.value, self.metric
        if not abs(value) < inf or (metric.influence is None and metric.interval is wald):
            return Estimate(value)
        _, low, high, method = metric.interval(self, level)
        if not method:
            return Estimate(value)
        if self.bias:
            method += ", bias allowance"
            if metric.unit == "ratio" and value > 0:
                factor = max(1 - self.bias / value, 0)
                low, high = low * min(factor, 1), high * max(factor, 1)
            else:
                low, high = low - max(self.bias, 0), high - min(self.bias, 0)
        least, most = metric.bounds
        return Estimate.of(value, min(max(low, least), value), max(min(high, most), value), method)
