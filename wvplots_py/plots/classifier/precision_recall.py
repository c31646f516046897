"""The precision-recall curve."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.points import best_f1_point
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.curves import pair_curve
from wvplots_py.inputs import options
from wvplots_py.metrics.significance import best_f1_test
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import SQUARE
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.height import fit_height
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

_AXES = "recall", "precision"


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
    """Precision against recall, with the average precision (AP) and the prevalence.

    Only real thresholds are drawn, joined by the steps whose area is the average precision.

    Parameters
    ----------
    estimate_sig
        Test the best F1 against shuffles of the truth.
    nrep
        The number of seeded shuffles.

    Returns
    -------
    Plot
        ``stats`` has ``average_precision`` with ``_low`` and ``_high``, ``prevalence``,
        ``best_f1``, ``best_precision``, ``best_recall``, ``best_threshold`` and, from the test,
        ``p`` and ``p_greater``. ``data`` has ``threshold``, ``tp``, ``fp``, ``tn``, ``fn``,
        ``recall`` and ``precision``; with `folds`, the last two of the mean curve, ``fold_min`` and
        ``fold_max``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(PRPlot(frame, "score", "sick").stats["average_precision"], 3)
    0.806
    """
    nrep = options.repeats(nrep)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(evaluation, shared, SQUARE, x="Recall", y="Precision", rates=_AXES)
    figure.report("average_precision")
    figure.measure(_best_f1)
    if estimate_sig:
        figure.measure(lambda result: best_f1_test(result.sweep, nrep)._asdict())
        figure.notes.append(f"p: best F1 against {nrep:,} shuffles, one-sided")
    for series in figure.series:
        table = series.line(
            lambda r: pair_curve(r.sweep, *_AXES, steps=True), *_AXES, drawstyle="steps-pre"
        )
        # The first step reaches back to no recall, though no threshold lies there.
        series.panel.plot([0, table["recall"][0]], [table["precision"][0]] * 2, **series.style.line)
        series.mark_metrics(*_AXES)
        if estimate_sig:
            series.remarks.append(captions.p_value(series.stats["p_greater"]))
    if figure.is_lone and not evaluation.first.folds:
        _draw_best_f1(figure, figure.series[0])
    for series, color in figure.baselines():
        _draw_prevalence(figure, series, color)
    fit_height(figure, base=0, ceiling=1)
    return figure.finish(title, "Precision and recall")


def _best_f1(result: Result) -> dict[str, Any]:
    best = best_f1_point(result.sweep)
    return {
        "prevalence": result.sweep.prevalence,
        "best_f1": best.f1,
        "best_precision": best.precision,
        "best_recall": best.recall,
        "best_threshold": best.threshold,
    }


def _draw_best_f1(figure: ClassifierFigure, series: Series) -> None:
    """The point of the best F1, on the line of all points that are as good."""
    best, blue = best_f1_point(series.sweep), theme.color("#2171b5")
    (square,) = series.panel.plot(
        best.recall, best.precision, "s", color=blue, zorder=4, gid="best F1"
    )
    recall = np.geomspace(best.f1 / (2 - best.f1), 1, 200)
    precision = best.f1 * recall / (2 * recall - best.f1)
    series.panel.plot(recall, precision, color=blue, alpha=0.6, gid="equal F1", **lines.GUIDE)
    rule = captions.rule(series.sweep, best.threshold)
    figure.key(square, f"Best F1 = {captions.share(best.f1)} at {rule}")


def _draw_prevalence(figure: ClassifierFigure, series: Series, color: Color | None) -> None:
    """The precision of a score with no skill."""
    share, shade = series.sweep.prevalence, color or theme.ink(0.6)
    line = series.panel.axhline(share, color=shade, gid="prevalence", **lines.GUIDE)
    if color is None:
        figure.canvas.note(series.panel, f"Prevalence {captions.percent(share)}", (0, share), shade)
    else:
        figure.key_baseline(line, "Prevalence", color)
