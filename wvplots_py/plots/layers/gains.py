"""What the gain and lift plots share: the curves, the best possible one, and the Gini."""

from collections.abc import Hashable, Mapping
from functools import cache, partial
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.gain import Gain, Gains, binary_gains
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.plots.layers.height import fit_height
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.arrangement import SQUARE, Arrangement
from wvplots_py.plots.presenter.figure import UNIT, ClassifierFigure
from wvplots_py.plots.presenter.numbers import p_fact
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked

#: A curve with at most this many corners has a marker on each.
_MARKED_CORNERS = 61


def _gains_of(result: Result, lift: bool = False) -> Gains:
    """The gains of a result that has a curve; `lift` keeps the detail that lift needs."""
    return result.gains or binary_gains(result.sweep, fine_start=lift)


def drawn_gain_at(result: Result, fraction: float, *, best: bool = False) -> float:
    """The height of the curve that is drawn, or of the `best` possible one."""
    curves = [one.wizard if best else one.model for one in map(_gains_of, result.averaged)]
    return fmean(curve.height_at(fraction) for curve in curves)


def gain_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], cost_var: Hashable = None
) -> ClassifierFigure:
    """The gain curves, with their Gini and its test."""
    first = evaluation.first
    found = "positives" if first.kind == "binary" else f"total {first.names.truth}"
    if first.kind != "binary" and first.names.weights is not None:
        found = f"{first.names.truth} × {first.names.weights}"  # the amounts are per unit of weight
    figure = _draw_curves(evaluation, shared, "gain", f"Share of {found} found", cost_var)
    lines.percent_axes(figure.canvas.ax, "y")
    for panel in figure.panels:
        lines.diagonal(panel)
    figure.add_metric("relative_gini", _relative_gini)
    figure.methods.append(
        "The relative Gini is the area between the curve and the diagonal, as a share of that of "
        "the best possible curve."
    )
    if shared["estimate_sig"]:
        _add_test(figure, shared)
    if figure.is_lone:
        (series,), color = figure.series, theme.color(shared["shadow_color"])
        area = marks.polygon(series.panel, *series.handle.get_xydata().T, color=color, alpha=0.15)
        area.set_zorder(0.9)  # behind everything, so that a note may stand on it
    # Losses can take a curve outside the unit square.
    heights = np.concatenate([[0, 1], *(series.data["gain"] for series in figure.series)])
    figure.canvas.ax.set_ylim(heights.min() - 0.015, heights.max() + 0.015)
    return figure


def lift_figure(evaluation: Evaluation, shared: Mapping[str, Any]) -> ClassifierFigure:
    """The lift curves, with the lift of the top tenth."""
    figure = _draw_curves(evaluation, shared, "lift", "Lift", None)
    figure.add_metric("top_decile_lift", _top_decile_lift)
    figure.methods.append("Lift is the mean outcome of the rows taken, over that of all rows.")
    for panel in figure.panels:
        lines.guide(panel, 1, "y", theme.ink(), "baseline", alpha=0.5)
    heights = np.concatenate([[1], *(series.data["lift"] for series in figure.series)])
    figure.canvas.ax.set_xlim(UNIT)
    fit_height(figure, base=1, ceiling=heights.max())
    return figure


def _draw_curves(
    evaluation: Evaluation, shared: Mapping[str, Any], column: str, up: str, cost_var: Hashable
) -> ClassifierFigure:
    most, lift = options.whole("large_count", shared["large_count"], 2), column == "lift"
    whole = evaluation.first.names.weights if cost_var is None else cost_var
    across = f"Share of {'rows' if whole is None else f'total {whole}'} taken"
    figure = ClassifierFigure(
        evaluation,
        shared,
        Arrangement() if lift else SQUARE,
        x=f"{across}, best first",
        y=up,
        color=shared["model_color"],
        rates=("fraction", "enrichment" if lift else "recall"),
    )
    figure.canvas.short[f"{across}, best first"] = across
    lines.percent_axes(figure.canvas.ax, "x")
    figure.methods.append("Rows are taken best score first, and tied scores in proportion.")
    gains = cache(partial(_gains_of, lift=lift))
    figure.add_stats(lambda result: _mean_stats([gains(part) for part in result.averaged]))

    def table(gain: Gain) -> pd.DataFrame:
        x, y = gain.lift(most) if lift else gain.drawn(most)
        return pd.DataFrame({"fraction": x, column: y})

    curves: dict[Series, dict[Hashable, pd.DataFrame]] = {}
    for series in figure.series:
        name = series.result.model if evaluation.is_list else "model"
        own = series.line(
            lambda r: table(gains(r).model), "fraction", column, gid=str(name), marker=None
        )
        curves[series] = {name: own}
        _mark_points(series, gains(series.result), lift=lift)
    if shared["wizard_color"] is not None:
        # Among several scores, the usual green would pass for one of theirs.
        is_usual = evaluation.is_list and shared["wizard_color"] == "darkgreen"
        shade = theme.ink(0.6) if is_usual else theme.color(shared["wizard_color"])
        for series, color in figure.baselines():
            best = curves[series]["wizard"] = table(gains(series.result).wizard)
            _draw_best(figure, series, best, color, shade)
    for series, tables in curves.items():
        series.data = stacked("curve", tables)
    return figure


def _mark_points(series: Series, gains: Gains, *, lift: bool) -> None:
    """Put a ring at each threshold, and a marker on each corner if there are few."""
    for at, cutoff in enumerate(series.result.cutoffs):
        fraction, gain = gains.point_at(cutoff)
        series.mark(fraction, gain / (fraction or np.nan) if lift else gain, at=at)
    if len(gains.model.x) <= _MARKED_CORNERS and not series.folds():
        corners = np.flatnonzero(np.isin(series.handle.get_xdata(), gains.model.x))
        series.handle.set(marker=series.style.marker, markevery=corners.tolist())


def _draw_best(
    figure: ClassifierFigure, series: Series, best: pd.DataFrame, own: Color | None, usual: Color
) -> None:
    """Draw the `best` possible curve: in a series' `own` colour if the panel has several."""
    x, y = best.to_numpy().T
    if "gain" in best:
        # With the model's vertices too, its long straight runs stay true on a log axis.
        more = np.setdiff1d(series.handle.get_xdata(), x)
        at = np.searchsorted(x, more)
        x, y = np.insert(x, at, more), np.insert(y, at, np.interp(more, x, y))
    style = Style(own or usual, (0, (5, 1.6)), "")
    line = lines.curve(series.panel, x, y, style, "wizard", linewidth=1.1)
    along = np.linspace(0.02, 0.9, 45)
    heights = np.interp(along, x, y)
    places = places_along(along, heights, heights - np.interp(along, *series.handle.get_data()))
    figure.key_baseline(line, "Best possible", own, at=places)


def _add_test(figure: ClassifierFigure, shared: Mapping[str, Any]) -> None:
    """State the one-sided p value of each Gini against chance."""
    is_shuffled = figure.evaluation.first.gains is not None
    if is_shuffled and shared["cluster"] is not None:
        raise ValueError("Rows in clusters cannot be shuffled: drop cluster= or estimate_sig.")
    nrep = options.resamples(shared["nrep"])
    figure.add_stats(lambda result: _gains_of(result).test(nrep)._asdict())
    for series in figure.series:
        series.facts.append(p_fact(series.stats["p_greater"]))
    test = "a permutation test" if is_shuffled else "the Mann-Whitney test"
    figure.methods.append(f"The p value is from {test} that the Gini is above 0, and is one-sided.")


def _relative_gini(result: Result) -> Estimate:
    """The relative Gini, which for two classes against a cost has no interval."""
    if result.kind == "binary" and result.gains is not None:
        return Estimate(_mean_stats([_gains_of(part) for part in result.averaged])["relative_gini"])
    return result.estimate("relative_gini")


def _top_decile_lift(result: Result) -> Estimate:
    """The lift of the top tenth, which for amounts has no interval."""
    if result.gains is None:
        return result.estimate("top_decile_lift")
    return Estimate(drawn_gain_at(result, 0.1) / 0.1)


def _mean_stats(folds: list[Gains]) -> dict[str, float]:
    return {key: fmean(fold.stats[key] for fold in folds) for key in folds[0].stats}
