"""The evaluation under a report, and how it is to be drawn."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, isnan
from typing import Any

from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.explorer.scene import Scene, scenes_of
from wvplots_py.geometry.scales import XScale
from wvplots_py.metrics import registry
from wvplots_py.report.kinds import TERMS, Terms


@dataclass(eq=False)
class Study:
    """All that a report's sections and findings are made from."""

    #: The results, with only the segments that a page may name.
    evaluation: Evaluation
    #: A sentence on the segments that were too small for that, if any were.
    withheld: str
    #: False for rows that an engine counted, which cannot be paired.
    can_compare: bool
    xscale: XScale
    #: Each model's colour, which it keeps in a figure that leaves others out.
    colors: Mapping[Hashable, Any]
    class_palette: Palette
    #: The evidence, which the tables and the findings share. See `cached`.
    _cache: dict[Any, Any] = field(default_factory=dict, init=False)

    @property
    def terms(self) -> Terms:
        return TERMS[self.evaluation.kind]

    @property
    def headline(self) -> str:
        return self.terms.headline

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

        return sorted(self.evaluation.wholes, key=place)

    @cached_property
    def calibrated(self) -> list[Result]:
        """The results on all rows of the models whose scores can be read as predictions."""
        kind = self.evaluation.first.sample.kind
        needed = registry.metric("observed_expected" if kind == "amounts" else "brier", kind)
        return [whole for whole in self.evaluation.wholes if whole.can_have(needed)]

    @cached_property
    def thresholded(self) -> list[Result]:
        """The results on all rows of the scores that have a threshold."""
        return [whole for whole in self.evaluation.wholes if whole.thresholds]

    @property
    def has_costs(self) -> bool:
        pooled = self.evaluation.wholes
        return self.evaluation.kind == "binary" and all(one.sweep.costs for one in pooled)

    @cached_property
    def scenes(self) -> list[Scene]:
        """The explorer's axis and stops for each score, which the table of score bands shares."""
        return scenes_of(self.evaluation, self.xscale)

    def segments_of(self, model: Hashable) -> list[Result]:
        """One model's result in each segment."""
        results, labels = self.evaluation.results, self.evaluation.segments
        return [results[model, label] for label in labels if (model, label) in results]


def predictions(result: Result) -> Result:
    """What calibration judges: of several classes, the called class's probability."""
    return result.called if isinstance(result, ClassesResult) else result
