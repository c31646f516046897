"""Observed rates against predicted probabilities."""

from typing import Any, Literal, Unpack

import numpy as np

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.public import public
from wvplots_py.stats import calibration
from wvplots_py.stats.bins import histogram
from wvplots_py.stats.density import extent
from wvplots_py.stats.points import require_sample
from wvplots_py.stats.probabilities import require_probabilities, risk


@public
def CalibrationPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bins: int = 10,
    strategy: Literal["quantile", "uniform"] = "quantile",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Observed rates against predicted probabilities, over a histogram of the predictions."""
    bins = options.whole("bins", bins, 1, 1000)
    options.one_of("strategy", strategy, ("quantile", "uniform"))
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    for whole in evaluation.pooled:
        require_sample(whole.sweep, "CalibrationPlot")
        require_probabilities(whole.sweep, "CalibrationPlot")
    sweep = evaluation.first.sweep
    across = f"Predicted probability ({'1 − ' * (sweep.direction == 'lower')}{sweep.names.score})"
    block = Grid([(0, 0), (1, 0)], [1], [4.4, 1])
    figure = ClassifierFigure(
        evaluation, shared, x=across, block=block, size=(6.0, 6.4), sharey=False
    )
    figure.measure(lambda result: calibration.calibration_stats(result.sweep))
    top = max(risk(sweep, np.array(extent([sweep.positive, sweep.negative]))))
    for series in figure.series:
        table = series.line(
            lambda result: calibration.reliability(result.sweep, bins, strategy),
            "predicted",
            "observed",
            markersize=5,
        )
        series.panel.vlines(
            table["predicted"],
            table["low"],
            table["high"],
            color=series.style.color,
            linewidth=1,
            gid="intervals",
        )
        top = max(top, table["high"].max())
        stats = series.stats
        figure.notes.append(
            captions.facts(
                f"Brier score {captions.share(stats['brier'])}",
                ", ".join(
                    f"{name} {captions.signed(stats[name], 2)}" for name in ("slope", "intercept")
                ),
            )
        )
    top = min(top * 1.05, 1)
    for group in figure.groups:
        main, under = group[0].panels
        lines.diagonal(main)
        main.set(
            xlim=(-0.015 * top, 1.015 * top),
            ylim=(-0.015 * top, 1.015 * top),
            ylabel="Observed rate",
        )
        edges = np.linspace(0, top, 41)
        order = slice(None, None, 1 if sweep.direction == "higher" else -1)
        cuts = risk(sweep, edges)[order]
        heights = histogram(sweep.positive, cuts) + histogram(sweep.negative, cuts)
        marks.histogram(under, edges, heights[order], theme.ink(0.35))
        marks.count_axis(under)
        under.set_ylabel("Weight" if sweep.positive.weighted else "Count")
        if point := evaluation.first.point:
            for panel in (main, under):
                lines.cutoff_line(panel, risk(sweep, point.threshold))
    return figure.finish(title, "Calibration")
