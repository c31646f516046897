"""What the gain and lift plots share: the curves, the best possible one, and the Gini."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inputs import options
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.tables import stacked
from wvplots_py.stats.gain import Gain, Gains, binary_gains


def gains_of(result: Result, lift: bool = False) -> Gains:
    """The gains of a result that has a curve; `lift` keeps the detail that lift needs."""
    return result.gains or binary_gains(result.sweep, fine_start=lift)


def draw_gains(
    evaluation: Evaluation,
    shared: Mapping[str, Any],
    *,
    lift: bool = False,
    cost_var: Hashable = None,
) -> ClassifierFigure:
    large_count, model_color, wizard_color = (
        shared["large_count"],
        shared["model_color"],
        shared["wizard_color"],
    )
    shadow_color = None if evaluation.is_list else shared.get("shadow_color")
    nrep = shared["nrep"] if shared.get("estimate_sig") else None
    most, first = options.whole("large_count", large_count, 2), evaluation.first
    across = f"Fraction of {'rows' if cost_var is None else f'total {cost_var}'}, best first"
    found = f"total {first.names.truth}" if first.binary is None else "positives"
    up, column = ("Lift", "lift") if lift else (f"Fraction of {found} found", "gain")
    figure = ClassifierFigure(
        evaluation, shared, x=across, y=up, color=model_color, apart=["segment"], square=not lift
    )
    figure.measure(lambda result: gains_of(result).stats)
    if nrep is not None:
        figure.measure(lambda result: gains_of(result).test(options.repeats(nrep))._asdict())

    def table(gain: Gain) -> pd.DataFrame:
        return pd.DataFrame(
            dict(
                zip(
                    ("fraction", column), gain.lift(most) if lift else gain.drawn(most), strict=True
                )
            )
        )

    for panel in figure.panels:
        if lift:
            panel.axhline(1, color=theme.ink(), alpha=0.5, **lines.GUIDE)
            panel.set_xlim(-0.015, 1.015)
        else:
            lines.diagonal(panel)
    for series in figure.series:
        gains, name = (
            gains_of(series.result, lift),
            str(series.result.model) if evaluation.is_list else "model",
        )
        own = series.line(
            lambda result: table(gains_of(result, lift).model), "fraction", column, gid=name
        )
        curves = {name: own}
        if shadow_color is not None:
            marks.polygon(
                series.panel,
                own["fraction"],
                own[column],
                color=theme.color(shadow_color),
                alpha=0.25,
            )
        if series.result.cutoff is not None:
            fraction, gain = gains.point_at(series.result.cutoff)
            series.mark(fraction, gain / (fraction or np.nan) if lift else gain)
        if not evaluation.is_list:
            figure.key(series.handle, f"Model: sort by {first.model}")
        if wizard_color is not None:
            best = curves["wizard"] = table(gains.wizard)
            line = lines.curve(
                series.panel,
                best["fraction"],
                best[column],
                Style(theme.color(wizard_color), (0, (5, 1.6)), ""),
                gid="wizard",
            )
            figure.key(
                line,
                f"Wizard: sort by {first.names.truth}"
                + ("" if cost_var is None else f" / {cost_var}"),
            )
        series.data = stacked("curve", curves)
    heights = pd.concat([series.data[column] for series in figure.series])
    if lift:
        figure.canvas.ax.set_ylim(bottom=min(heights.min(), 0))
    else:  # losses can take a curve outside the unit square
        figure.canvas.ax.set_ylim(min(heights.min(), 0) - 0.015, max(heights.max(), 1) + 0.015)
    if not evaluation.is_list:
        stats, sweep = gains_of(first).stats, first.binary
        name = "Relative Gini"
        if sweep is not None and cost_var is None:
            name += " (2 AUC − 1)"
        area = f"area over the diagonal (undoubled Gini) = {captions.signed(stats['gini'])}"
        ginis = captions.facts(
            f"{name} = {captions.signed(stats['relative_gini'])}", "" if lift else area
        )
        if sweep is None:
            figure.about = [
                ginis,
                captions.facts(
                    f"{first.names.truth} ranked by {first.model}",
                    captions.plural(first.n, "row"),
                    captions.left_out(evaluation.n_missing),
                ),
            ]
        else:
            figure.about = [captions.auc(sweep), ginis, captions.sample(sweep)]
    return figure
