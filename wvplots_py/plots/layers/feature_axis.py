"""The x axis of a feature: its scale or categories, a place for missing values, and its rows."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import date2num
from matplotlib.ticker import Formatter, Locator

from wvplots_py.arrays import Array
from wvplots_py.canvas.artists import strip
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.ticks import RoundTicks, date_axis, length_of, name_positions
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.evaluation.features import Binned
from wvplots_py.geometry.scales import LINEAR, XScale
from wvplots_py.geometry.score_axis import fit_axis
from wvplots_py.inputs.features import NumericFeature
from wvplots_py.inputs.labels import Labels

MISSING = "Missing"
_STRIP_BARS = 40
#: The strip reaches no further beyond the outermost means than this share of their range.
_REACH = 0.25
#: How far beyond the values the missing ones stand, and the room after them, in spans of the axis.
_MISSING_GAP, _MISSING_MARGIN = 0.13, 0.07
#: The least distance from the word for missing values to another tick, in font sizes.
_TICK_GAP = 3.7


class CategoryAxis:
    """A place for each category that has rows, and then one for missing values."""

    scale = LINEAR

    def __init__(self, binned: Binned, labels: Labels) -> None:
        held = {code for table in binned.tables.values() for code in table.index}
        self.binned, self._codes = binned, pd.Index(sorted(held, key=lambda code: (code < 0, code)))
        self.names = [MISSING if code < 0 else str(labels.levels[code]) for code in self._codes]
        #: Whether a line may join neighbouring bins.
        self.is_ordered = labels.ordered

    def data(self, result: Result) -> pd.DataFrame:
        """A result's rows of `Plot.data`."""
        return self.binned.tables[result].reset_index(drop=True)

    def places(self, table: pd.DataFrame) -> Array:
        """Where each bin of a table is drawn."""
        return self._codes.get_indexer(table.index).astype(float)

    def show(self, panel: Axes, tables: Mapping[Hashable, pd.DataFrame], mass_name: str) -> None:
        """Set up the axis, over a strip of the rows of some segments, given their tables."""
        panel.set_xlabel(str(self.binned.feature.name))
        name_positions(panel.xaxis, self.names)
        heights = np.zeros(2 * len(self.names) - 1)
        for table in tables.values():
            heights[2 * self.places(table).astype(int)] += table["weight"]
        edges = np.add.outer(np.arange(len(self.names)), [-0.35, 0.35]).ravel()
        strip.draw(panel, edges, heights, mass_name)


class NumberAxis:
    """Numbers or dates on the scale that suits them, and any missing values beyond its end."""

    is_ordered = True
    names: Sequence[str] = ()

    def __init__(self, binned: Binned, feature: NumericFeature, xscale: XScale) -> None:
        self.binned, self._feature = binned, feature
        xscale = "linear" if feature.is_date else xscale
        axis = fit_axis([binned.values[None]], xscale, name=feature.name)
        self.scale, self._is_whole = axis.scale, axis.is_whole
        self._origin = float(date2num(np.datetime64(0, "D"))) if feature.is_date else 0.0
        means = pd.concat(table["feature"] for table in binned.tables.values())
        start, stop = self.scale.padded((means.min(), means.max()), _REACH)
        span = max(start, axis.extent[0]), min(stop, axis.extent[1])
        if self.scale.is_linear or axis.levels is not None:
            self._edges = replace(axis, span=span, extent=span).edges(_STRIP_BARS)
        else:
            self._edges = self.scale.spaced(span, _STRIP_BARS + 1)
        self._span = min(self._edges[0], means.min()), max(self._edges[-1], means.max())
        self._has_missing = bool(means.hasnans)

    def data(self, result: Result) -> pd.DataFrame:
        """A result's rows of `Plot.data`, with dates as dates."""
        table, names = self.binned.tables[result], ("feature", "bin_low", "bin_high")
        table = table.reset_index(drop=True)
        return table.assign(**{name: self._feature.shown(table[name]) for name in names})

    def places(self, table: pd.DataFrame) -> Array:
        """Where each bin of a table is drawn."""
        return table["feature"].fillna(self._beyond(_MISSING_GAP)).to_numpy() + self._origin

    def show(self, panel: Axes, tables: Mapping[Hashable, pd.DataFrame], mass_name: str) -> None:
        """Set up the axis, over a strip of the rows of some segments, given their tables."""
        axis, (start, stop) = panel.xaxis, self._span
        end = self._beyond(_MISSING_GAP + _MISSING_MARGIN) if self._has_missing else stop
        set_scale(panel, self.scale, (start + self._origin, end + self._origin))
        panel.set_xlabel(self.scale.label(self._feature.name))
        if self._feature.is_date:
            date_axis(axis)
        elif self.scale.is_linear and self._is_whole:
            axis.set_major_locator(RoundTicks(whole=True))
        # The last edge is in its bar, as in a histogram.
        edges = np.append(self._edges[:-1], np.nextafter(self._edges[-1], np.inf))
        heights = np.diff(sum(self.binned.values[segment].below(edges) for segment in tables))
        if self._has_missing:
            sides = [self._beyond(_MISSING_GAP + side / _STRIP_BARS) for side in (-0.5, 0.5)]
            missing = sum(table["weight"].get(-1, 0) for table in tables.values())
            edges, heights = np.append(edges, sides), np.append(heights, [0, missing])
            ends = stop + self._origin, self._beyond(_MISSING_GAP) + self._origin
            axis.set_major_locator(_TicksAndMissing(axis.get_major_locator(), *ends))
            axis.set_major_formatter(_LabelsAndMissing(axis.get_major_formatter(), ends[1]))
        strip.draw(panel, edges + self._origin, heights, mass_name)

    def _beyond(self, share: float) -> float:
        low, high = self.scale.forward(self._span)
        return float(self.scale.inverse(high + share * (high - low)))


FeatureAxis = CategoryAxis | NumberAxis


def feature_axis(binned: Binned, xscale: XScale) -> FeatureAxis:
    """The axis for this kind of feature."""
    feature = binned.feature
    if isinstance(feature, Labels):
        return CategoryAxis(binned, feature)
    return NumberAxis(binned, feature, xscale)


class _TicksAndMissing(Locator):
    """The ticks of another locator up to `last`, and one where missing values are drawn."""

    def __init__(self, ticks: Locator, last: float, missing: float) -> None:
        self._ticks, self._last, self._missing = ticks, last, missing

    def __call__(self) -> Any:
        axis: Any = self.axis
        forward = axis.get_transform().transform
        start, end, missing, last = forward([*axis.get_view_interval(), self._missing, self._last])
        last = min(last, missing - _TICK_GAP * (end - start) / length_of(axis))
        return [*(tick for tick in self._ticks() if forward([tick])[0] <= last), self._missing]


class _LabelsAndMissing(Formatter):
    """The labels of another formatter, and a word where missing values are drawn."""

    def __init__(self, labels: Formatter, missing: float) -> None:
        self._labels, self._missing = labels, missing

    def __call__(self, x: float, pos: int | None = None) -> str:
        return MISSING if x == self._missing else self._labels(x, pos)

    def format_ticks(self, values: Any) -> list[str]:
        numbers = [value for value in values if value != self._missing]
        labels = iter(self._labels.format_ticks(numbers) if numbers else [])
        return [MISSING if value == self._missing else next(labels) for value in values]

    def get_offset(self) -> str:
        return self._labels.get_offset()
