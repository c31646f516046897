"""What the two histogram plots share: their counts, and when a class needs its own scale."""

from collections.abc import Hashable

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from wvplots_py.canvas import marks
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.plots.classifier.class_panels import Stem, draw_pile, pile_shares
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.series import Series
from wvplots_py.stats.histograms import Histogram, histogram_of
from wvplots_py.stats.score_axis import Bins, ScoreAxis

#: Bars need this share of the tallest height to share its scale: a third of a panel with margins.
#: Of many classes each is a small part, which is the point of the picture, so less is asked.
_VISIBLE, _VISIBLE_OF_MANY = 0.36, 0.08
#: Stems and shadows are cut off at these multiples of the tallest bar, so that bars can be read.
_LONGEST_STEM, _TALLEST_SHADOW = 1.35, 2.5


def count_classes(
    figure: ClassifierFigure, series: Series, axis: ScoreAxis, bins: Bins
) -> dict[Hashable, Histogram]:
    """The histogram of each of the series' classes."""
    if bins.are_uneven:
        figure.notes.append("Heights are adjusted for the widths of the bins")
    series.stats["point_masses"] = pile_shares(series.result, axis)
    classes = series.result.classes
    return {label: histogram_of(tally, bins, axis.piles) for label, tally in classes.items()}


def would_vanish(parts: list[Histogram], tallest: float) -> bool:
    """Whether the bars of any class would be too low beside the `tallest`."""
    least = tallest * (_VISIBLE if len(parts) <= 2 else _VISIBLE_OF_MANY)
    return any(0 < part.tallest < least for part in parts)


def draw_bars(
    figure: ClassifierFigure,
    panel: Axes,
    part: Histogram,
    color: Color,
    limit: float,
    *,
    sign: int = 1,
    alpha: float | None = None,
) -> PolyCollection:
    """Draw a class's bars, and its piles as stems no longer than `limit`."""
    for pile, mass in part.piles.items():
        if mass:
            draw_pile(figure, panel, pile, [Stem(mass / part.total, sign * mass, color)], limit)
    return marks.histogram(panel, part.bins.edges, sign * part.heights, color, alpha=alpha)


def top_of(parts: list[Histogram], shadow: float = 0) -> float:
    """How high an axis must reach for these histograms, and for a `shadow` behind them."""
    bars = max((part.tallest for part in parts), default=0)
    stems = max((mass for part in parts for mass in part.piles.values()), default=0)
    return max(bars, min(stems, _LONGEST_STEM * bars), min(shadow, _TALLEST_SHADOW * bars)) or 1


def count_name(result: Result) -> str:
    """What the height of a bar is."""
    return "Weighted count" if any(tally.weighted for tally in result.classes.values()) else "Count"
