"""The evaluation under a report, and how it is to be drawn."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from math import inf, isnan
from typing import Any, TypeVar

from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.explorer.scene import Scene, scenes_of
from wvplots_py.geometry.scales import XScale
from wvplots_py.metrics import registry
from wvplots_py.report.kinds import KINDS, Kind

R = TypeVar("R")


@dataclass(eq=False)
class Study:
    """All that a report's sections and findings are made from."""

    #: It has only the segments that a page may name.
    evaluation: Evaluation
    #: A sentence on the segments that were too small for that, if any were.
    withheld: str
    #: False for rows that an engine counted, which cannot be paired.
    can_compare: bool
    xscale: XScale
    #: Each model's colour, which it keeps in a figure that leaves others out.
    colors: Mapping[Hashable, Any]
    class_palette: Palette
    _cache: dict[str, Any] = field(default_factory=dict, init=False)

    @property
    def kind(self) -> Kind:
        return KINDS[self.evaluation.kind]

    @property
    def headline(self) -> str:
        return self.kind.headline

    @property
    def level(self) -> float:
        return self.evaluation.first.level

    @property
    def error_rate(self) -> float:
        """The share of reports that may state a false finding on any one subject."""
        return 1 - self.level

    @cached_property
    def ranked(self) -> list[Result]:
        """Each model's result on all rows, from the highest headline metric to the lowest."""

        def place(whole: Result) -> float:
            value = whole.estimate(self.headline).value
            return inf if isnan(value) else -value

        return sorted(self.evaluation.pooled, key=place)

    @cached_property
    def calibrated(self) -> list[Hashable]:
        """The models whose scores can be read as predictions of the truth."""
        return [whole.model for whole in self.evaluation.pooled if _is_prediction(whole)]

    @cached_property
    def thresholded(self) -> list[Hashable]:
        """The scores that have a threshold."""
        return [whole.model for whole in self.evaluation.pooled if whole.thresholds]

    @property
    def has_costs(self) -> bool:
        pooled = self.evaluation.pooled
        return self.evaluation.kind == "binary" and all(one.sweep.costs for one in pooled)

    @cached_property
    def scenes(self) -> list[Scene]:
        """The explorer's axis and stops for each score, which the bands share."""
        return scenes_of(self.evaluation, self.xscale)

    def segments_of(self, model: Hashable) -> list[Result]:
        """One model's result in each segment."""
        results, labels = self.evaluation.results, self.evaluation.segments
        return [results[model, label] for label in labels if (model, label) in results]

    def view(self, results: Sequence[Result], *, thresholds: bool = False) -> Evaluation:
        """Some of the results for a plot to draw, by default without their thresholds."""
        own = results if thresholds else map(_bare, results)
        return replace(
            self.evaluation,
            results={(one.model, one.segment): one for one in own},
            chosen_here=frozenset(),
        )


def once(function: Callable[[Study], R]) -> Callable[[Study], R]:
    """Keep a function's result on the study, for the tables and the findings to share."""

    @wraps(function)
    def look_up(study: Study) -> R:
        key = f"{function.__module__}.{function.__name__}"
        if key not in study._cache:
            study._cache[key] = function(study)
        return study._cache[key]

    return look_up


def predictions(result: Result) -> Result:
    """What calibration judges: of several classes, the called class's probability."""
    return result.called if isinstance(result, ClassesResult) else result


def _bare(result: Result) -> Result:
    return result.with_thresholds() if result.thresholds else result


def _is_prediction(whole: Result) -> bool:
    name = "observed_expected" if whole.kind == "amounts" else "brier"
    return whole.can_have(registry.metric(name, whole.sample.kind))
