"""What the two histogram plots share: their counts, and when a class needs its own scale."""

from collections.abc import Hashable

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.histograms import Histogram, histogram_of
from wvplots_py.geometry.score_axis import Bins, ScoreAxis
from wvplots_py.geometry.ties import Pile
from wvplots_py.plots.presenter.class_panels import draw_stem, pile_words
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series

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
        figure.notes.append("Heights adjusted for bin width")
    classes = series.result.classes
    return {label: histogram_of(tally, bins, axis.piles) for label, tally in classes.items()}


def need_own_scales(
    axis: ScoreAxis, counted: list[dict[Hashable, Histogram]], tallest: list[float]
) -> bool:
    """Whether any class's bars would vanish beside the `tallest` of its segment, or of another."""
    within = _VISIBLE if len(counted[0]) <= 2 else _VISIBLE_OF_MANY
    return not axis.classic and any(
        0 < part.tallest < max(within * own, _VISIBLE_OF_MANY * max(tallest))
        for classes, own in zip(counted, tallest, strict=True)
        for part in classes.values()
    )


def draw_bars(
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
            draw_stem(panel, pile, sign * mass, color, limit)
    return marks.histogram(panel, part.bins.edges, sign * part.heights, color, alpha=alpha)


def pile_labels(part: Histogram) -> dict[Pile, str]:
    """The words for each pile that the class has rows in."""
    return {pile: pile_words(pile, mass / part.total) for pile, mass in part.piles.items() if mass}


def top_of(parts: list[Histogram], shadow: float = 0) -> float:
    """How high an axis must reach for these histograms, and for a `shadow` behind them."""
    bars = max((part.tallest for part in parts), default=0)
    stems = max((mass for part in parts for mass in part.piles.values()), default=0)
    return max(bars, min(stems, _LONGEST_STEM * bars), min(shadow, _TALLEST_SHADOW * bars)) or 1


def count_name(result: Result) -> str:
    """What the height of a bar is."""
    return "Weighted count" if any(tally.weighted for tally in result.classes.values()) else "Count"
