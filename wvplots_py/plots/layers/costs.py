"""What a cost plot shows beside its curves: the least cost, and calling none and calling all."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

import numpy as np

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import ASIDE, MAIN, USUAL, Fact
from wvplots_py.canvas.ticks import Counts, as_power_of_ten
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.scales import Scale
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series

#: The y axis reaches at least this multiple of the cost of the better of calling none and all.
_HEADROOM = 1.4
_BASELINES = {"none": ("Dashed", lines.GUIDE["linestyle"]), "all": ("Dotted", ":")}


def mark_least(figure: ClassifierFigure, series: Series, *, with_numbers: bool) -> None:
    """Mark the least cost and its range. Their numbers go beside the mark, or in the table."""
    panel, color, height = series.panel, series.style.color, series.stats["cost"]
    point, *ends = least_cost(series.sweep)
    places = np.array([series.result.names.value(point), *ends], np.float64)
    at, low, high = places.clip(min(panel.get_xlim()), max(panel.get_xlim()))
    (dot,) = panel.plot(at, height, "o", color=color, ms=6.5, zorder=6, clip_on=False, gid="least")
    rule = _rule(series, figure.numbers.level)
    cost, saving = (formats.number(series.stats[name], "amount") for name in ("cost", "saving"))
    if sum(other.panel is panel for other in figure.series) == 1:
        panel.axvspan(low, high, color=color, alpha=0.08, linewidth=0, zorder=0.5, gid="range")
        figure.notes.append(f"Shaded: {figure.numbers.level} range of the best threshold")
        rule = rule._replace(name="", value=f"at {rule.value}", priority=MAIN)
        words = [Fact(cost, "Least cost"), rule, Fact(saving, "saving", priority=ASIDE)]
        figure.canvas.note(panel, words if with_numbers else "Least cost", dot, color)
        return
    panel.hlines(height, low, high, color=color, linewidth=1, zorder=4, gid="range")
    figure.notes.append(f"Dots: least cost, with the {figure.numbers.level} range of its threshold")
    if with_numbers:
        series.facts += [
            Fact(cost, "least cost", short="Cost"),
            rule,
            Fact(saving, "saving", priority=ASIDE),
        ]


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


def fit_costs(figure: ClassifierFigure) -> float:
    """Limit the y axis to the costs that are worth a look, and return its top."""
    least = min(series.stats["cost"] for series in figure.series)
    pairs = [(series.stats["cost_none"], series.stats["cost_all"]) for series in figure.series]
    wanted = float(max([_HEADROOM * max(map(min, pairs)), *figure.marked_points()[:, 1]]))
    highest = max(*map(max, pairs), *(one.handle.get_ydata().max() for one in figure.series))
    # It goes a little further, if that shows everything.
    top = highest if highest <= _HEADROOM * wanted or not wanted else wanted
    room = top - least or 1
    figure.canvas.ax.set_ylim(max(least - 0.3 * room, -0.03 * room), top + 0.08 * room)
    figure.canvas.ax.yaxis.set_major_formatter(Counts())
    return top + 0.08 * room


def fit_thresholds(own: Sequence[Series], scale: Scale, top: float) -> None:
    """Cut the x axis of some series where all their curves are above the `top` of the panel."""
    low, high = own[0].panel.get_xlim()
    shown = []
    for series in own:
        x, y = series.handle.get_xydata().T
        # A step reaches to the next vertex on one side or the other.
        shown.append(x[np.convolve(y <= top, np.ones(3))[1:-1] > 0])
    x = np.concatenate(shown)
    if len(x) and not own[0].result.names.grades:
        first, last = scale.padded((x.min(), x.max()), 0.04)
        own[0].panel.set_xlim(max(low, first), min(high, last))


def draw_baselines(figure: ClassifierFigure, top: float) -> None:
    """Draw the costs of calling none and all. One above the `top` of the axis is only named."""
    for series, color in figure.baselines():
        panel, shade = series.panel, color or theme.ink(0.55)
        for which, (look, dashes) in _BASELINES.items():
            cost, style = series.stats[f"cost_{which}"], lines.GUIDE | {"linestyle": dashes}
            panel.axhline(cost, color=shade, gid=f"call {which}", **style)
            if color is None and len(figure.panels) == 1:
                # Its name stands at the end where the curve meets it, if there is room.
                is_right = (which == "none") == (series.result.direction == "higher")
                places = [(x, min(cost, top)) for x in sorted(panel.get_xlim(), reverse=is_right)]
                words = (
                    f"Call {which}: {formats.number(cost, 'amount')}{' ↑' if cost > top else ''}"
                )
                figure.canvas.note(panel, words, places, shade, upwards=True)
            elif cost <= top:
                figure.notes.append(f"{look}: call {which}")
