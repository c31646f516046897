"""The evaluation under a report, and the comparisons that the report draws from it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import comb, hypot, isnan
from typing import Any, NamedTuple

from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.stats.comparisons import Comparison
from wvplots_py.stats.intervals import Estimate, normal_quantile
from wvplots_py.stats.probabilities import holds_probabilities
from wvplots_py.stats.scales import XScale


class Spread(NamedTuple):
    """The segments in which a metric is lowest and highest."""

    lowest: Result
    highest: Result
    #: Whether the gap is more than chance explains, allowing for every pair of segments.
    is_clear: bool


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
        """Some scores' results on all rows, for a plot to draw without their thresholds."""
        return replace(
            self.evaluation, results={(r.model, None): replace(r, threshold=None) for r in results}
        )

    def compare(self, first: Result, second: Result) -> Comparison:
        """The first AUC minus the second. Each pair is tested once, in whichever order."""
        if (first, second) not in self._comparisons:
            known = self._comparisons.get((second, first))
            found = self.evaluation.compare(first, second) if known is None else _reversed(known)
            self._comparisons[first, second] = found
        return self._comparisons[first, second]

    def is_significant(self, comparison: Comparison) -> bool:
        return comparison.p < 1 - self.level

    def spread(self, model: Hashable, metric: str) -> Spread | None:
        """How far a score's metric ranges over the segments that have it; None if none has."""
        known = [r for r in self.of_score(model) if not isnan(r.estimate(metric).value)]
        if not known:
            return None
        known.sort(key=lambda result: result.estimate(metric).value)
        low, high = known[0].estimate(metric), known[-1].estimate(metric)
        # Newcombe's margin for a difference, from the limits that face each other.
        margin = hypot(high.value - high.low, low.high - low.value)
        is_clear = high.value - low.value > margin * self._widening(max(comb(len(known), 2), 1))
        return Spread(known[0], known[-1], is_clear)

    def departs(self, found: Estimate, ideal: float, tests: int) -> bool:
        """Whether an estimate clearly differs from its ideal, allowing for so many `tests`."""
        limit = found.low if found.value > ideal else found.high
        return abs(found.value - ideal) > abs(found.value - limit) * self._widening(tests)

    def _widening(self, tests: int) -> float:
        """Bonferroni's factor for an interval's width."""
        return normal_quantile(1 - (1 - self.level) / tests) / normal_quantile(self.level)


def by_auc(results: Sequence[Result]) -> list[Result]:
    """Those that have an AUC, from the highest to the lowest."""
    return sorted((r for r in results if r.has_curve), key=lambda r: -r.estimate("auc").value)


def _reversed(found: Comparison) -> Comparison:
    return replace(
        found,
        auc1=found.auc2,
        auc2=found.auc1,
        difference=-found.difference,
        low=-found.high,
        high=-found.low,
        z=-found.z,
        p_greater=1 - found.p_greater,
    )
