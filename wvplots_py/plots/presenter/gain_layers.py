"""What the gain and lift plots share: the curves, the best possible one, and the Gini."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.gain import Gain, Gains, binary_gains
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs import options
from wvplots_py.metrics.ranking import lift_estimate
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import SQUARE, Arrangement
from wvplots_py.plots.presenter.figure import UNIT, ClassifierFigure
from wvplots_py.plots.presenter.height import fit_height
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked


def gains_of(result: Result, lift: bool = False) -> Gains:
    """The gains of a result that has a curve; `lift` keeps the detail that lift needs."""
    return result.gains or binary_gains(result.sweep, fine_start=lift)


def gain_at(result: Result, fraction: float, *, best: bool = False) -> float:
    """The height of the curve that is drawn, or of the `best` possible one."""
    found = [gains_of(part) for part in result.averaged]
    return float(
        np.mean([(one.wizard if best else one.model).height_at(fraction) for one in found])
    )


def gain_figure(
    evaluation: Evaluation, shared: Mapping[str, Any], cost_var: Hashable = None
) -> ClassifierFigure:
    """The gain curves, with their Gini and its test."""
    first = evaluation.first
    found = f"total {first.names.truth}" if first.binary is None else "positives"
    figure = _draw_curves(evaluation, shared, "gain", f"Share of {found} found", cost_var)
    for panel in figure.panels:
        lines.diagonal(panel)
    if first.gains is None:
        figure.report("relative_gini")
    else:
        for series in figure.series:
            series.facts.append(f"relative Gini = {captions.signed(series.stats['relative_gini'])}")
    if shared["estimate_sig"]:
        if first.gains is not None and shared["cluster"] is not None:
            raise ValueError("Rows in clusters cannot be shuffled: drop cluster= or estimate_sig.")
        nrep = options.repeats(shared["nrep"])
        figure.measure(lambda result: gains_of(result).test(nrep)._asdict())
        figure.notes.append("p: Gini above chance, one-sided")
        for series in figure.series:
            series.remarks.append(captions.p_value(series.stats["p_greater"]))
    if figure.is_lone:
        (series,), color = figure.series, theme.color(shared["shadow_color"])
        area = marks.polygon(series.panel, *series.handle.get_xydata().T, color=color, alpha=0.25)
        area.set_zorder(0.9)  # behind everything, so that a note may stand on it
        figure.key(area, f"Area above chance = {captions.signed(series.stats['gini'])}")
    # Losses can take a curve outside the unit square.
    heights = np.concatenate(
        [[0, 1], *(s.data["gain"] for s in figure.series if s.data is not None)]
    )
    figure.canvas.ax.set_ylim(heights.min() - 0.015, heights.max() + 0.015)
    return figure


def lift_figure(evaluation: Evaluation, shared: Mapping[str, Any]) -> ClassifierFigure:
    """The lift curves, with the lift of the top tenth."""
    figure = _draw_curves(evaluation, shared, "lift", "Lift", None)
    figure.report("top_decile_lift", _top_decile_lift, digits=2)
    for panel in figure.panels:
        panel.axhline(1, color=theme.ink(), alpha=0.5, gid="baseline", **lines.GUIDE)
    heights = np.concatenate([[1], *(s.data["lift"] for s in figure.series if s.data is not None)])
    figure.canvas.ax.set_xlim(UNIT)
    fit_height(figure, base=1, ceiling=heights.max())
    return figure


def _draw_curves(
    evaluation: Evaluation, shared: Mapping[str, Any], column: str, up: str, cost_var: Hashable
) -> ClassifierFigure:
    most, lift = options.whole("large_count", shared["large_count"], 2), column == "lift"
    across = f"Share of {'rows' if cost_var is None else f'total {cost_var}'} taken, best first"
    figure = ClassifierFigure(
        evaluation,
        shared,
        Arrangement() if lift else SQUARE,
        x=across,
        y=up,
        color=shared["model_color"],
        rates=("fraction", "enrichment" if lift else "recall"),
    )
    figure.measure(_ginis)

    def table(gain: Gain) -> pd.DataFrame:
        x, y = gain.lift(most) if lift else gain.drawn(most)
        return pd.DataFrame({"fraction": x, column: y})

    curves: dict[Series, dict[Hashable, pd.DataFrame]] = {}
    for series in figure.series:
        name = series.result.model if evaluation.is_list else "model"
        own = series.line(
            lambda r: table(gains_of(r, lift).model), "fraction", column, gid=str(name)
        )
        curves[series] = {name: own}
        if series.result.cutoff is not None:
            fraction, gain = gains_of(series.result).point_at(series.result.cutoff)
            series.mark(fraction, gain / (fraction or np.nan) if lift else gain)
        if figure.is_lone and shared["wizard_color"] is not None:
            figure.key(series.handle, f"Ranked by {series.result.model}")
    if shared["wizard_color"] is not None:
        # Among several scores, the usual green would pass for one of theirs.
        is_usual = evaluation.is_list and shared["wizard_color"] == "darkgreen"
        shade = theme.ink(0.6) if is_usual else theme.color(shared["wizard_color"])
        for series, color in figure.baselines():
            best = curves[series]["wizard"] = table(gains_of(series.result).wizard)
            style = Style(color or shade, (0, (5, 1.6)), "")
            x, y = best.to_numpy().T
            if not lift:
                # With the model's vertices too, its long straight runs stay true on a log axis.
                more = np.setdiff1d(series.handle.get_xdata(), x)
                at = np.searchsorted(x, more)
                x, y = np.insert(x, at, more), np.insert(y, at, np.interp(more, x, y))
            line = lines.curve(series.panel, x, y, style, "wizard", linewidth=1.1)
            figure.key_baseline(line, "Best possible", color)
    for series, tables in curves.items():
        series.data = stacked("curve", tables)
    return figure


def _top_decile_lift(result: Result) -> Estimate:
    """Amounts have no interval."""
    if result.gains is None:
        return lift_estimate(result.sweep, 0.1)
    return Estimate(gain_at(result, 0.1) / 0.1)


def _ginis(result: Result) -> dict[str, float]:
    found = [gains_of(part).stats for part in result.averaged]
    return {key: float(np.mean([one[key] for one in found])) for key in found[0]}
