"""The net benefit of acting on a score."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.public import public
from wvplots_py.stats.benefit import benefit, net_benefit
from wvplots_py.stats.density import extent
from wvplots_py.stats.probabilities import require_probabilities, risk


@public
def DecisionCurvePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    thresholdrange: tuple[float, float] | None = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The net benefit of acting on the model, against acting on everyone and on no one."""
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    sweep = evaluation.first.sweep
    require_probabilities(sweep, "DecisionCurvePlot")
    highest = max(risk(sweep, np.array(extent([sweep.positive, sweep.negative]))))
    low, high = options.span("thresholdrange", thresholdrange or (0, min(1.25 * highest, 1) or 1))
    if low < 0 or high > 1:
        raise ValueError(f"thresholdrange must lie within 0 and 1; got {thresholdrange!r}.")
    cutoffs = np.linspace(low, high, 1001).round(15)
    figure = ClassifierFigure(evaluation, shared, x="Risk threshold", y="Net benefit")
    for series in figure.series:
        table = series.line(
            lambda result: net_benefit(result.sweep, cutoffs[cutoffs < 1]),
            "threshold",
            "net_benefit",
        )
        figure.key(series.handle, "Model")
        (everyone,) = series.panel.plot(
            table["threshold"],
            table["treat_all"],
            color=theme.ink(0.55),
            gid="treat all",
            **lines.GUIDE,
        )
        point = series.result.point
        if point and 0 <= (cut := risk(series.sweep, point.threshold)) < 1:
            series.stats["net_benefit"] = benefit(point, cut)
            series.mark(cut, series.stats["net_benefit"])
    figure.key(everyone, "Treat all")
    for panel in figure.panels:
        figure.key(
            panel.axhline(0, color=theme.ink(0.8), linewidth=1, gid="treat none"), "Treat none"
        )
    top = max(series.sweep.prevalence for series in figure.series)
    figure.canvas.ax.set(xlim=(low, high), ylim=(-0.2 * top, 1.06 * top))
    return figure.finish(title, "Decision curve")
