"""What a cost plot shows beside its curves: the least cost, and calling none and calling all."""

from collections.abc import Hashable, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

import numpy as np

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import ASIDE, MAIN, USUAL, Fact
from wvplots_py.canvas.ticks import Counts, as_power_of_ten
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.plots.layers.height import axis_end
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series

_BASELINES = {"none": ("Dashed", lines.GUIDE["linestyle"]), "all": ("Dotted", ":")}


def mark_least(figure: ClassifierFigure, series: Series, *, with_numbers: bool) -> None:
    """Mark the least cost and its range. Their numbers go beside the mark, or in the table."""
    panel, color, height = series.panel, series.style.color, series.stats["cost"]
    point, *ends = least_cost(series.sweep)
    places = np.array([series.result.names.value(point), *ends], np.float64)
    at, low, high = places.clip(min(panel.get_xlim()), max(panel.get_xlim()))
    (dot,) = panel.plot(at, height, "o", color=color, ms=6.5, zorder=6, clip_on=False, gid="least")
    rule = _rule(series, level := figure.numbers.level)
    cost, saved = (formats.number(series.stats[name], "amount") for name in ("cost", "saving"))
    saving = Fact(saved, "saving", priority=ASIDE)
    if sum(other.panel is panel for other in figure.series) == 1:
        panel.axvspan(low, high, color=color, alpha=0.08, linewidth=0, zorder=0.5, gid="range")
        figure.notes.append(f"Shaded: {level} range of the best threshold")
        rule = rule._replace(name="", value=f"at {rule.value}", priority=MAIN)
        words = [Fact(cost, "Least cost"), rule, saving]
        figure.canvas.note(panel, words if with_numbers else "Least cost", dot, color)
        return
    panel.hlines(height, low, high, color=color, linewidth=1, zorder=4, gid="range")
    figure.notes.append(f"Dots: least cost, with the {level} range of its threshold")
    if with_numbers:
        series.facts += [Fact(cost, "least cost", short="Cost"), rule, saving]


def _rule(series: Series, level: str) -> Fact:
    """Which rows the best threshold calls, with its range, to the digits that the range allows."""
    point, low, high = least_cost(series.sweep)
    best = series.result.names.value(point)
    rule = captions.rule(series.sweep, point.threshold, named=False)
    if low <= high and not series.result.names.grades:
        middle = _rounded(best, low, high)[0]
        rule = rule if middle == Decimal(str(best)) else f"≈ {_text(middle)}"
    rule = rule if point.tp + point.fp else "calling none"
    return Fact(rule, "threshold", range_of_least(series.result), USUAL, level=f"{level} CI")


def range_of_least(result: Result) -> str:
    """The thresholds that cannot be told from the cheapest, such as "0.031–0.058"; or nothing."""
    point, low, high = least_cost(result.sweep)
    if not low <= high:
        return ""
    if grades := result.names.grades:
        return " to ".join(str(grades[int(i)]) for i in np.clip([low, high], 0, len(grades) - 1))
    ends = _rounded(result.names.value(point), low, high)[1:]
    return (" to " if low < 0 else "–").join(map(_text, ends))


def _rounded(best: float, low: float, high: float) -> list[Decimal]:
    """All three to two digits of the range's width, or their own fewer; the ends outwards."""
    exact = [Decimal(str(value)) for value in (best, low, high)]
    finite = [value.normalize() for value in exact if value.is_finite()] or [Decimal(0)]
    size = (max(finite) - min(finite)) or finite[0]
    own = min(int(value.as_tuple().exponent) for value in finite)
    step = Decimal(1).scaleb(max(size.adjusted() - 1, own))
    roundings = ROUND_HALF_EVEN, ROUND_FLOOR, ROUND_CEILING
    return [
        value.quantize(step, rounding) if value.is_finite() else value
        for value, rounding in zip(exact, roundings, strict=True)
    ]


def _text(value: Decimal) -> str:
    written = f"{value:,f}" if abs(value.adjusted()) < 16 else f"{value.normalize():e}"
    return as_power_of_ten(written).replace("Infinity", "∞").replace("-", "−")


def fit_axes(figure: ClassifierFigure, axes: Mapping[Hashable, ScoreAxis]) -> float:
    """Limit the panels to the costs that are worth a look, and return the highest of those.

    Each score's axis of thresholds is cut where all the curves on it are higher than that.
    """
    least = min(series.stats["cost"] for series in figure.series)
    pairs = [(series.stats["cost_none"], series.stats["cost_all"]) for series in figure.series]
    highest = max(*map(max, pairs), *(one.handle.get_ydata().max() for one in figure.series))
    top = axis_end(0, max([*map(min, pairs), *figure.marked_points()[:, 1]]), highest)
    room = top - least or 1
    bottom, top = max(least - 0.3 * room, -0.03 * room), top + 0.08 * room
    figure.canvas.ax.set_ylim(bottom, top)
    figure.canvas.ax.yaxis.set_major_formatter(Counts())
    for axis in dict.fromkeys(axes.values()):
        own = [series for series in figure.series if axes[series.result.model] is axis]
        curves = [series.handle.get_xydata().T for series in own]
        # A step reaches to the next vertex on one side or the other.
        shown = np.concatenate([x[np.convolve(y <= top, [1, 1, 1])[1:-1] > 0] for x, y in curves])
        if len(shown) and not own[0].result.names.grades:
            span = axis.scale.padded((shown.min(), shown.max()), 0.04)
            own[0].panel.set_xlim(*np.clip(span, *own[0].panel.get_xlim()))
    return top


def draw_baselines(figure: ClassifierFigure, top: float) -> None:
    """Draw the costs of calling none and all. One above the `top` of the axis is only named."""
    for series, color in figure.baselines():
        panel, shade = series.panel, color or theme.ink(0.55)
        for which, (look, dashes) in _BASELINES.items():
            cost = series.stats[f"cost_{which}"]
            lines.guide(panel, cost, "y", shade, f"call {which}", linestyle=dashes)
            if color is None and len(figure.panels) == 1:
                # Its name stands at the end where the curve meets it, if there is room.
                is_right = (which == "none") == (series.result.direction == "higher")
                places = [(x, min(cost, top)) for x in sorted(panel.get_xlim(), reverse=is_right)]
                words = f"Call {which}: {formats.number(cost, 'amount')}" + " ↑" * bool(cost > top)
                figure.canvas.note(panel, words, places, shade, upwards=True)
            elif cost <= top:
                figure.notes.append(f"{look}: call {which}")
