"""The precision-recall curve."""

from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.series import Series
from wvplots_py.public import public
from wvplots_py.stats import significance
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.points import best_f1_point


@public
def PRPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    nrep: int = 200,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Precision against recall, with the average precision and the best F1."""
    nrep = options.repeats(nrep)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(evaluation, shared, x="Recall", y="Precision", square=True)
    figure.measure(_best_f1)
    if estimate_sig:
        figure.measure(lambda result: significance.best_f1_test(result.sweep, nrep)._asdict())
    figure.beside.append(
        f"average precision = {captions.share(evaluation.first.sweep.average_precision)}"
    )
    for series in figure.series:
        table = series.line(_curve, "recall", "precision", drawstyle="steps-pre")
        # The first step reaches back to no recall, though no threshold lies there.
        series.panel.plot([0, table["recall"][0]], [table["precision"][0]] * 2, **series.style.line)
        series.mark_metrics("recall", "precision")
    if len(figure.series) == 1:
        _draw_guides(figure, figure.series[0])
    return figure.finish(title, "Precision and recall")


def _curve(result: Result) -> pd.DataFrame:
    return pair_curve(result.sweep, "recall", "precision", steps=True)


def _best_f1(result: Result) -> dict[str, Any]:
    best = best_f1_point(result.sweep)
    return {
        "average_precision": result.sweep.average_precision,
        "prevalence": result.sweep.prevalence,
        "best_f1": best.f1,
        "best_precision": best.precision,
        "best_recall": best.recall,
        "best_threshold": best.threshold,
    }


def _draw_guides(figure: ClassifierFigure, series: Series) -> None:
    sweep, panel, blue = series.sweep, series.panel, theme.color("#2171b5")
    best = best_f1_point(sweep)
    (square,) = panel.plot(best.recall, best.precision, "s", color=blue, zorder=4, gid="best F1")
    recall = np.geomspace(best.f1 / (2 - best.f1), 1, 200)
    precision = best.f1 * recall / (2 * recall - best.f1)
    (level,) = panel.plot(recall, precision, color=blue, gid="equal F1", **lines.GUIDE)
    rule = captions.rule(sweep, best.threshold)
    figure.key((level, square), f"Best F1 = {captions.share(best.f1)}, at {rule}")
    chance = panel.axhline(sweep.prevalence, color=theme.ink(0.55), linestyle=":", linewidth=1.2)
    figure.key(chance, f"Prevalence = {captions.share(sweep.prevalence)}")
