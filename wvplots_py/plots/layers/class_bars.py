"""What the two histogram plots share: their counts, their scales and their marks."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from wvplots_py import formats
from wvplots_py.arrays import Array
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.histograms import Histogram, histogram_of, tails_beyond
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.plots.layers.point_masses import draw_stem, share_words
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series

#: A class with a smaller share of the rows than this gets a count scale of its own.
_RARE = 0.15
#: Stems are cut once a class's is this many times the tallest bar, and then reach that many times.
_TOWERING, _CUT = 3, 1.5
#: The histogram of each class, for each of some series that share an axis of counts.
Counted = dict[Series, dict[Hashable, Histogram]]


def count_classes(
    figure: ClassifierFigure, own: Sequence[Series], axis: ScoreAxis, edges: Array
) -> tuple[list[Counted], bool]:
    """One score's histograms, grouped by count axis; and whether each class needs its own.

    Classes or segments are set apart if one has under 15% of the rows, and half an even share.
    """
    figure.methods.append("A bin holds its upper edge, and the first its lower edge too.")
    tails = tails_beyond(edges, axis, [t for one in own for t in one.result.classes.values()])
    counted = {
        one: {label: histogram_of(t, edges, axis, tails) for label, t in one.result.classes.items()}
        for one in own
    }

    def has_rare(sizes: Array) -> bool:
        shares = sizes[sizes > 0] / sizes.sum()
        return not axis.wvplots_axis and bool(shares.min() < min(_RARE, 0.5 / len(shares)))

    sizes = np.array([[part.total for part in classes.values()] for classes in counted.values()])
    by_class = has_rare(sizes.sum(axis=0))
    if by_class or has_rare(sizes.sum(axis=1)):
        return [{series: classes} for series, classes in counted.items()], by_class
    return [counted], False


class CountScale(NamedTuple):
    """The tallest bar and the largest point mass that one axis of counts has to hold."""

    bars: float
    stems: float
    is_cut: bool

    @classmethod
    def of(cls, parts: Sequence[Histogram], shadows: Sequence[Histogram] = ()) -> "CountScale":
        """The scale for the histograms of some classes, and for any `shadows` behind them."""

        def largest(some: Sequence[Histogram]) -> float:
            return max((mass for part in some for mass in part.point_masses.values()), default=0)

        bars = max((float(part.counts.max()) for part in shadows or parts), default=0)
        return cls(bars, largest(shadows or parts), 0 < _TOWERING * bars < largest(parts))

    @property
    def top(self) -> float:
        """How high the axis must reach, with room above the bars for the labels of any stems."""
        return max(self.bars * (1.15 if self.stems else 1), self.length(self.stems)) or 1

    def length(self, mass: float) -> float:
        """A stem's count; or, of stems that would dwarf the bars, less but still in order."""
        if mass <= self.bars or not self.is_cut:
            return mass
        return self.bars * (1 + (_CUT - 1) * (mass - self.bars) / (self.stems - self.bars))


def draw_bars(
    figure: ClassifierFigure,
    panel: Axes,
    part: Histogram,
    color: Color,
    scale: CountScale,
    *,
    sign: int = 1,
    alpha: float | None = None,
) -> PolyCollection:
    """Draw a class's bars, and its point masses as stems. One that is cut says its count."""
    for tie, mass in part.point_masses.items():
        if mass:
            length, text = scale.length(mass), share_words(tie, mass / part.total)
            text += f" ({formats.number(mass, 'count')})" if length < mass else ""
            draw_stem(figure, panel, (tie.at, sign * length), text, color, is_cut=length < mass)
    return marks.histogram(panel, part.edges, sign * part.counts, color, alpha=alpha)


def count_name(result: Result) -> str:
    """What the height of a bar is."""
    return "Weighted count" if any(tally.weighted for tally in result.classes.values()) else "Count"
