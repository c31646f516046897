"""The precision-recall curve."""

from typing import Any, Unpack

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.curves import pair_curve
from wvplots_py.inputs import options
from wvplots_py.metrics.ranking.average_precision import best_f1_point
from wvplots_py.metrics.ranking.significance import best_f1_test
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.layers.height import fit_height
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import SQUARE
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.numbers import p_fact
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

    Only real thresholds are drawn, joined by the steps whose area is the average precision. A model
    of several classes gets a curve for each class against the rest, as in `ROCPlot`.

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
    nrep = options.resamples(nrep)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, kinds=("binary", "classes"))
    figure = ClassifierFigure(evaluation, shared, SQUARE, x="Recall", y="Precision", rates=_AXES)
    figure.add_metric("average_precision")
    figure.add_stats(_best_f1)
    if estimate_sig:
        figure.add_stats(lambda result: best_f1_test(result.sweep, nrep)._asdict())
        figure.methods.append(f"The one-sided p value compares the best F1 with {nrep:,} shuffles.")
    for series in figure.series:
        series.area_metric = "average_precision"
        table = series.line(
            lambda r: pair_curve(r.sweep, *_AXES, steps=True), *_AXES, drawstyle="steps-pre"
        )
        # The first step reaches back to no recall, though no threshold lies there.
        start = [0, table["recall"][0]], [table["precision"][0]] * 2
        series.panel.plot(*start, **series.style.line)
        series.mark_metrics(*_AXES)
        if estimate_sig:
            series.facts.append(p_fact(series.stats["p_greater"], "p of best F1"))
    if figure.is_lone and not (evaluation.first.folds or evaluation.first.thresholds):
        _draw_best_f1(figure, figure.series[0])
    for series, color in figure.baselines():
        _draw_prevalence(figure, series, color)
    fit_height(figure, base=0, ceiling=1)
    lines.percent_axes(figure.canvas.ax)
    figure.methods.append(
        "Average precision is the area under the curve's steps, with no interpolation between "
        "thresholds."
    )
    return figure.finish(title, figure.about("Precision and recall"))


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
    """The point of the best F1, with its rule."""
    best, color = best_f1_point(series.sweep), series.style.color
    (square,) = series.panel.plot(
        best.recall, best.precision, "s", color=color, zorder=4, gid="best F1"
    )
    words = f"Best F1 = {formats.number(best.f1)}", captions.rule(series.sweep, best.threshold)
    figure.canvas.note(series.panel, words, square, color, upwards=True)


def _draw_prevalence(figure: ClassifierFigure, series: Series, color: Color | None) -> None:
    """The precision of a score with no skill."""
    share, shade = series.sweep.prevalence, color or theme.ink(0.6)
    line = lines.guide(series.panel, share, "y", shade, "prevalence")
    if color is None:
        along = [(recall, share) for recall in (0, 0.2, 0.4, 0.6)]
        figure.canvas.note(series.panel, f"Prevalence {captions.percent(share)}", along, shade)
    else:
        figure.key_baseline(line, "Prevalence", color)
