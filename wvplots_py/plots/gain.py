"""Gain and lift: how much of an outcome is found by working down a ranking."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request
from wvplots_py.plots.gain_parts import GainFigure
from wvplots_py.public import public
from wvplots_py.rankings import rankings_of
from wvplots_py.stats.sweep import Direction


@public
def GainCurvePlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    nrep: int = 200,
    large_count: int = 1000,
    truth_target: Any = None,
    model_color: Color = "darkblue",
    wizard_color: Color = "darkgreen",
    shadow_color: Color = "darkgray",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The share of the outcome found against the share of rows taken, best score first.

    The truth may be two classes or any amounts. The *wizard* ranks by the truth itself.
    ``stats["gini"]`` is the area between the curve and the diagonal, not doubled;
    ``stats["relative_gini"]`` divides it by the wizard's, and for two classes is 2 AUC - 1.

    The arguments not listed here are as in `ROCPlot`; `by` gives a panel per segment.

    Parameters
    ----------
    estimate_sig
        Test the Gini: by Mann-Whitney for two classes, otherwise against `nrep` shuffles.
    large_count
        A curve of over three times this many corners is drawn with twice this many.
    """
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    figure = GainFigure(ax, rankings_of(frame, [xvar], request), threshold, large_count=large_count)
    _draw_against_wizard(
        figure, model_color, wizard_color, shadow_color, nrep if estimate_sig else None
    )
    return figure.finish(title or "Gain curve")


@public
def GainCurvePlotC(
    frame: Any,
    xvar: Hashable,
    cost_var: Hashable,
    truth_var: Hashable,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    nrep: int = 200,
    large_count: int = 1000,
    truth_target: Any = None,
    model_color: Color = "darkblue",
    wizard_color: Color = "darkgreen",
    shadow_color: Color = "darkgray",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """`GainCurvePlot` against the share of total cost. The wizard ranks by outcome per cost."""
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    rankings = rankings_of(frame, [xvar], request, cost_var)
    figure = GainFigure(ax, rankings, threshold, large_count=large_count, cost_var=cost_var)
    shuffles = nrep if estimate_sig else None
    _draw_against_wizard(
        figure, model_color, wizard_color, shadow_color, shuffles, f" / {cost_var}"
    )
    return figure.finish(title or "Gain curve by cost")


@public
def GainCurvePlotWithNotation(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    gainx: float = 0.2,
    labelfun: Callable[[float, float], str] | None = None,
    *,
    sort_by_model: bool = True,
    estimate_sig: bool = False,
    nrep: int = 200,
    large_count: int = 1000,
    truth_target: Any = None,
    model_color: Color = "darkblue",
    wizard_color: Color = "darkgreen",
    shadow_color: Color = "darkgray",
    crosshair_color: Color = "red",
    text_color: Color = "black",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """`GainCurvePlot` with cross hairs on the model's curve, or the wizard's, at `gainx`.

    They are labelled with ``labelfun(gainx, gainy)``, where gainy is rounded to two decimals.
    """
    gainx = options.number("gainx", gainx, 0, 1)
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    figure = GainFigure(ax, rankings_of(frame, [xvar], request), threshold, large_count=large_count)
    _draw_against_wizard(
        figure, model_color, wizard_color, shadow_color, nrep if estimate_sig else None
    )
    hair: dict[str, Any] = {
        "color": theme.color(crosshair_color),
        "alpha": 0.5,
        "linewidth": 1,
        "gid": "cross hair",
    }
    for label, panel, part in figure.parts_of(figure.first):
        assert part.gains is not None
        gainy = (part.gains.model if sort_by_model else part.gains.wizard).height_at(gainx)
        (figure.stats if label is None else figure.stats["segments"][label])["gainy"] = gainy
        panel.axvline(gainx, **hair)
        panel.axhline(gainy, **hair)
        text = (
            str(labelfun(gainx, round(gainy, 2)))
            if labelfun
            else f"The top {gainx:.0%} hold {gainy:.0%}"
        )
        figure.canvas.note(
            panel,
            text,
            (gainx, gainy),
            theme.color(text_color),
            leftwards=gainx > 0.6,
            upwards=gainy < 0.1,
        )
    return figure.finish(title or "Gain curve")


@public
def GainCurvePlotList(
    frame: Any,
    xvars: Sequence[Hashable],
    truth_var: Hashable,
    title: str | None = None,
    *,
    truth_target: Any = None,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The gain curves of several scores. The arguments are as in `GainCurvePlot`."""
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    figure = GainFigure(ax, rankings_of(frame, options.several("xvars", xvars), request), threshold)
    _draw_each(figure, palette)
    return figure.finish(title or "Gain curves", several=True)


GainCurveListPlot = GainCurvePlotList


@public
def LiftCurvePlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    title: str | None = None,
    *,
    large_count: int = 1000,
    include_wizard: bool = True,
    truth_target: Any = None,
    model_color: Color = "darkblue",
    wizard_color: Color = "darkgreen",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Cumulative lift: the mean outcome of the top rows over the mean of all rows.

    The arguments are as in `GainCurvePlot`.
    """
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    rankings = rankings_of(frame, [xvar], request, lift=True)
    figure = GainFigure(ax, rankings, threshold, lift=True, large_count=large_count)
    _draw_against_wizard(figure, model_color, wizard_color if include_wizard else None)
    return figure.finish(title or "Lift curve")


@public
def LiftCurvePlotList(
    frame: Any,
    xvars: Sequence[Hashable],
    truth_var: Hashable,
    title: str | None = None,
    *,
    truth_target: Any = None,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The lift curves of several scores. The arguments are as in `GainCurvePlot`."""
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    rankings = rankings_of(frame, options.several("xvars", xvars), request, lift=True)
    figure = GainFigure(ax, rankings, threshold, lift=True)
    _draw_each(figure, palette)
    return figure.finish(title or "Lift curves", several=True)


LiftCurveListPlot = LiftCurvePlotList


def _draw_against_wizard(
    figure: GainFigure,
    model_color: Color,
    wizard_color: Color,
    shadow_color: Color = None,
    nrep: int | None = None,
    per: str = "",
) -> None:
    """One score's curve, and whichever of the wizard, the shading and the test are given."""
    names, style = figure.first.names, Style(theme.color(model_color))
    figure.add_model(figure.first, style, f"Model: sort by {names.score}", "model", shadow_color)
    if wizard_color is not None:
        figure.add_wizard(wizard_color, f"Wizard: sort by {names.truth}{per}")
    if nrep is not None:
        figure.add_test(nrep)


def _draw_each(figure: GainFigure, palette: Palette) -> None:
    """A curve per score, each with its statistic in the legend."""
    for ranking, style in zip(
        figure.rankings, theme.styles(palette, len(figure.rankings)), strict=True
    ):
        score = ranking.names.score
        figure.add_model(ranking, style, f"{score}, {figure.brief(ranking)}", score)
