"""The numbers of a plot of metrics by segment, sorted into its panels and rows."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.ticks import Counts
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.output.entries import Entry, baseline_label
from wvplots_py.evaluation.output.table import Measured
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.metric import Metric
from wvplots_py.plots.presenter import captions, lines

#: The customary limits of a small and of a large shift in the PSI.
PSI_LIMITS = 0.1, 0.25


@dataclass
class Measure:
    """What one panel shows: a metric, perhaps of one class or at one threshold."""

    metric: Metric
    #: What follows the metric's name, such as " at ≥ 0.2".
    qualifier: str
    #: For each model, the estimate in each row.
    estimates: dict[Hashable, dict[Hashable, Estimate]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return captions.sentence(self.metric.words) + self.qualifier

    @property
    def short(self) -> str:
        return captions.sentence(self.metric.short) + self.qualifier

    @property
    def has_intervals(self) -> bool:
        return any(one.method for own in self.estimates.values() for one in own.values())

    def numbers(self, model: Hashable, rows: Sequence[Hashable]) -> Array:
        """A model's values in these rows, over their low and their high limits."""
        own = self.estimates.get(model, {})
        return np.array([own.get(row, Estimate(np.nan))[:3] for row in rows], np.float64).T

    def finish_panel(self, canvas: Canvas, panel: Axes, along: str, *, is_only: bool) -> None:
        """Name the panel, and write its ``"x"`` or ``"y"`` axis in the metric's unit.

        A line marks what a calibrated score would give, or each limit of the PSI that is in reach.
        """
        metric, axis = self.metric, getattr(panel, f"{along}axis")
        if is_only:
            axis.set_label_text(self.name)
        else:
            canvas.head(panel, self.name)
        canvas.short[self.name] = self.short
        if metric.unit == "share":
            lines.percent_axes(panel, along)
        elif metric.unit in ("count", "amount") and axis.get_data_interval()[0] >= 0:
            axis.set_major_formatter(Counts())
        guides = [] if metric.ideal is None or metric.ideal in metric.bounds else [metric.ideal]
        if metric.name == "psi":
            guides = [*PSI_LIMITS[: 1 + int(axis.get_data_interval()[1] > 0.6 * PSI_LIMITS[1])]]
        for value in guides:
            lines.guide(panel, value, along, theme.ink(0.55), "reference")


def measures_of(
    evaluation: Evaluation, measured: Sequence[Measured], baseline: Any
) -> list[Measure]:
    """A panel for each metric, class and threshold. Its rows are segments, classes or models."""
    by_class = not evaluation.segments and all(one.entry.label is not None for one in measured)
    panels = {}
    for result, entry, estimate in measured:
        row = result.segment if evaluation.segments else entry.label if by_class else result.model
        key = entry._replace(label=None) if by_class else entry
        if key not in panels:
            panels[key] = Measure(entry.metric, _qualifier(evaluation, key, baseline))
        panels[key].estimates.setdefault(result.model, {})[row] = estimate
    return list(panels.values())


def _qualifier(evaluation: Evaluation, entry: Entry, baseline: Any) -> str:
    """What tells a panel from others of its metric."""
    words = "" if entry.label is None else f" of {entry.label}"
    if "baseline" in entry.metric.needs:
        label = baseline_label(evaluation.segments or evaluation.models, baseline)
        return f"{words} against {label}"
    curves = [curve for whole in evaluation.wholes for curve in whole.curves]
    if "threshold" not in entry.metric.needs or all(len(one.thresholds) < 2 for one in curves):
        return words
    having = [curve for curve in curves if entry.at < len(curve.thresholds)]
    rules = {captions.rule_at(curve, entry.at, named=False) for curve in having}
    return f"{words} at {rules.pop() if len(rules) == 1 else f'threshold {entry.at + 1}'}"
