"""Any metric against any other."""

from typing import Any, Unpack

import pandas as pd

from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.points import points_at
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.geometry.curves import pair_curve, values_at
from wvplots_py.inputs import options
from wvplots_py.metrics import registry
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

_PANEL = Arrangement(size=(6.4, 5.0))


@public
def MetricPairPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    x_metric: str = "false_positive_rate",
    y_metric: str = "true_positive_rate",
    truth_target: Any = None,
    points_to_plot: int | None = None,
    linecolor: Color = "black",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Any metric against any other, joined in threshold order. The defaults give the ROC curve.

    Parameters
    ----------
    x_metric
        The metric on the x axis: any that needs a threshold, such as ``"f1"`` or ``"cost"``.
    y_metric
        The metric on the y axis: any that needs a threshold, such as ``"f1"`` or ``"cost"``.
    points_to_plot
        The most thresholds to draw. By default, as many as the eye could tell apart.
    linecolor
        The colour of a lone curve.

    Returns
    -------
    Plot
        ``data`` has a row per threshold drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn`` and
        the two metrics, by default ``false_positive_rate`` and ``true_positive_rate``. With `folds`
        it has the folds' mean of each metric at each ``threshold``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> MetricPairPlot(frame, "score", "sick", x_metric="recall", y_metric="f1")
    <Plot with 1 panel, AUC 0.7778>
    """
    known = tuple(registry.metrics(needing="threshold"))
    x, y = options.one_of("x_metric", x_metric, known), options.one_of("y_metric", y_metric, known)
    most = None if points_to_plot is None else options.whole("points_to_plot", points_to_plot, 3)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    across, up = (captions.sentence(registry.metric(name).words) for name in (x, y))
    figure = ClassifierFigure(
        evaluation, shared, _PANEL, x=across, y=up, color=linecolor, rates=(x, y)
    )
    for series in figure.series:
        if series.folds():
            _draw_mean_of_folds(series, x, y, most)
        else:
            series.line(lambda result: pair_curve(result.sweep, x, y, most), x, y)
        series.mark_metrics(x, y)
    for axis, name in (("x", x), ("y", y)):
        if registry.metric(name).unit == "share":
            lines.percent_axes(figure.canvas.ax, axis)
    if any(series.folds() for series in figure.series):
        figure.notes.append("Thin lines: each fold")
    return figure.finish(title, figure.about(f"{up} against {registry.metric(x).words}"))


def _draw_mean_of_folds(series: Series, x: str, y: str, most: int | None) -> None:
    """Draw the folds and their mean at each threshold, since neither metric need rise with it."""
    table = pair_curve(series.sweep, x, y, most)
    cuts = table["threshold"]
    cuts = cuts[cuts.notna()].cat.codes if series.result.names.grades else cuts
    folds = [(fold.sweep, points_at(fold.sweep, cuts.to_numpy())) for fold in series.folds()]
    across, up = (pd.DataFrame([values_at(*fold, name) for fold in folds]) for name in (x, y))
    series.panel.plot(
        across.T, up.T, color=series.style.color, alpha=0.3, linewidth=0.6, gid="folds"
    )
    series.data = table.loc[cuts.index, ["threshold"]].assign(
        **{x: across.mean().array, y: up.mean().array}
    )
    series.handle = lines.curve(series.panel, series.data[x], series.data[y], series.style)
