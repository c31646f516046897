"""The evaluation under a report, and the comparisons that the report draws from it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import comb, hypot, isnan
from typing import Any

from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.scales import XScale
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import holds_probabilities
from wvplots_py.metrics.comparisons import Comparison, swapped
from wvplots_py.metrics.estimates import estimate


@dataclass(eq=False)
class Study:
    """An evaluation, and how it is to be drawn."""

    evaluation: Evaluation
    #: False for rows that an engine counted, which cannot be paired.
    can_compare: bool
    xscale: XScale
    #: Each score's colour, which it keeps in a figure that leaves others out.
    colors: Mapping[Hashable, Any]
    class_palette: Palette
    _comparisons: dict[tuple[Result, Result], Comparison] = field(default_factory=dict)

    @property
    def level(self) -> float:
        return self.evaluation.first.sweep.level

    @property
    def probabilities(self) -> list[Hashable]:
        """The scores that can be read as probabilities."""
        return [whole.model for whole in self.evaluation.pooled if holds_probabilities(whole.sweep)]

    @property
    def thresholded(self) -> list[Hashable]:
        """The scores that have a threshold."""
        return [whole.model for whole in self.evaluation.pooled if whole.threshold is not None]

    def whole(self, result: Result) -> Result:
        """The same score on all rows."""
        return self.evaluation.results[result.model, None]

    def in_segment(self, segment: Hashable) -> list[Result]:
        """Every score's result in one segment, or with None on all rows."""
        return [r for (_, label), r in self.evaluation.results.items() if label == segment]

    def of_score(self, model: Hashable) -> list[Result]:
        """One score's result in each segment, or on all rows if there are none."""
        return [result for result in self.evaluation.shown if result.model == model]

    def view(self, results: Sequence[Result]) -> Evaluation:
        """Some of the results, for a plot to draw without their thresholds."""
        bare = {(r.model, r.segment): replace(r, threshold=None) for r in results}
        return replace(self.evaluation, results=bare)

    def compare(self, first: Result, second: Result) -> Comparison:
        """The first AUC minus the second. Each pair is tested once, in whichever order."""
        if (first, second) not in self._comparisons:
            known = self._comparisons.get((second, first))
            found = self.evaluation.compare(first, second) if known is None else swapped(known)
            self._comparisons[first, second] = found
        return self._comparisons[first, second]

    def is_significant(self, comparison: Comparison) -> bool:
        return comparison.p < 1 - self.level

    def ordered(self, model: Hashable, metric: str) -> list[Result]:
        """A score's results in the segments that have a metric, from its lowest to its highest."""
        known = [r for r in self.of_score(model) if not isnan(r.estimate(metric).value)]
        return sorted(known, key=lambda result: result.estimate(metric).value)

    def clear_gap(self, model: Hashable, metric: str, metrics: int) -> tuple[Result, Result] | None:
        """The low and the high segment that are furthest apart, of those that clearly differ.

        That allows for every pair of segments on so many `metrics`. The extremes alone would not
        do: a tiny segment is often one of them, and would hide the gap between two large ones.
        """
        results = self.ordered(model, metric)
        tests = max(metrics * comb(len(results), 2), 1)
        found = {result: self.strict_estimate(result, metric, tests) for result in results}
        gaps = {}
        for pair in combinations(results, 2):
            low, high = found[pair[0]], found[pair[1]]
            # Newcombe's margin for a difference, from the limits that face each other.
            if high.value - low.value > hypot(high.value - high.low, low.high - low.value):
                gaps[pair] = high.value - low.value
        return max(gaps, key=gaps.__getitem__, default=None)

    def strict_estimate(self, result: Result, metric: str, tests: int) -> Estimate:
        """A metric with Bonferroni's interval for one of so many `tests`."""
        level = 1 - (1 - self.level) / tests
        return estimate(result.sweep, metric, threshold=result.threshold, level=level)


def by_auc(results: Sequence[Result]) -> list[Result]:
    """Those that have an AUC, from the highest to the lowest."""
    return sorted((r for r in results if r.has_curve), key=lambda r: -r.estimate("auc").value)
