"""What was observed against what was predicted."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from wvplots_py.canvas.artists import strip
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.kinds.amounts import ginis_meanwhile
from wvplots_py.geometry.calibration_axes import CalibrationAxes, fit_calibration_axes, fitted_span
from wvplots_py.inference.probabilities import n_certain, risk_tallies
from wvplots_py.inputs import options
from wvplots_py.metrics.bands import few_scores
from wvplots_py.metrics.probabilities import calibration
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers.dots import mark_missing_intervals
from wvplots_py.plots.layers.predictions import Predictions, predictions_of
from wvplots_py.plots.presenter import captions, lines, words
from wvplots_py.plots.presenter.arrangement import SQUARE
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import metric_stats
from wvplots_py.public import public
from wvplots_py.sweep.sweep import Sweep

#: More series than this in one panel would hide each other behind their intervals.
_MOST_WITH_INTERVALS = 4
#: A smooth curve needs ten rows of each class for each of its four coefficients, and says nothing
#: if its band is anywhere wider than this. Both are our own tuning.
_FEWEST_FOR_CURVE, _WIDEST_BAND = 40, 0.5
#: The strip's bins are centred on the multiples of 2%, when the axis runs from 0 to 1.
_STRIP_BINS = 51
#: The share of the rows that may lie beyond the strip without a word.
_UNNOTED_SHARE = 0.02
_BINS = {
    "quantile": "hold equal shares of the rows",
    "uniform": "are equally wide",
    "positives": "hold equal shares of the positives",
    "negatives": "hold equal shares of the negatives",
}
_SPLINE = (
    "The curve is a logistic regression on a restricted cubic spline of the predictions' log-odds, "
    "with up to four knots and a pointwise Wald band."
)


@public
def CalibrationPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bins: int | Sequence[float] | None = None,
    strategy: Literal["auto", "quantile", "uniform", "positives", "negatives"] = "auto",
    each_class: bool = False,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """Observed rates against predicted probabilities, or mean amounts against predicted ones.

    Each bin is a point with its interval, and a calibrated model follows the diagonal. A series
    that has its panel to itself stands over a histogram of its predictions, and has a smooth curve
    if the rows are enough for one. Otherwise the points are joined. With ``direction="lower"`` the
    score is the chance of the *negative* class.

    Parameters
    ----------
    bins
        The number of bins, or their edges. By default 10, or as few as 3 where a class has under
        150 rows.
    strategy
        Whether bins hold equally many rows (``"quantile"``), are equally wide (``"uniform"``), or
        hold equally many ``"positives"`` or ``"negatives"``. ``"auto"`` counts a class that has
        under 15% of the rows, and otherwise the rows.
    each_class
        For a model of several classes, whether to draw each class's own probability. By default
        the probability of the called class is set against how often the call is right.
    xscale
        The scale of both axes. ``"auto"`` is linear, unless most rows would be squashed at one
        end; then it is log-odds for probabilities and log for amounts.

    Returns
    -------
    Plot
        For two classes, ``stats`` has ``observed_expected``, ``slope``,
        ``calibration_in_the_large``, ``ici`` and ``brier``, each with ``_low`` and ``_high``; the
        ``intercept`` that goes with the slope; and ``n_certain``, the predictions of 0 or 1. With
        `each_class`, every class has these. The called class has ``ece`` and ``accuracy``, and
        amounts have ``observed_expected`` and ``relative_gini``. ``data`` has a row per bin:
        ``predicted``, ``observed``, its limits ``low`` and ``high``, ``n``, ``bin_low`` and
        ``bin_high``.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> CalibrationPlot(frame, "risk", "sick", bins=[0, 0.5, 1]).data["observed"].round(2).tolist()
    [0.33, 0.67]
    """
    options.one_of("strategy", strategy, ("auto", *calibration.STRATEGIES))
    arguments = frame, xvar, truth_var, truth_target, shared
    evaluation = evaluate(*arguments, kinds=("binary", "classes", "amounts"))
    if each_class and evaluation.kind != "classes":
        raise ValueError("each_class= needs a truth of several classes, with a score for each.")
    is_called = evaluation.kind == "classes" and not each_class
    if is_called and evaluation.first.has_thresholds:
        raise ValueError("threshold= is on a class's own probability. Pass each_class=True.")
    with ginis_meanwhile(evaluation):
        figure = _figure(evaluation, shared, is_called=is_called)
        predictions = {one: predictions_of(one.result, bins, strategy) for one in figure.series}
    per_panel, extents = max(map(len, figure.groups)), [own.extent for own in predictions.values()]
    axes = fit_calibration_axes(
        pd.concat(own.table for own in predictions.values()),
        (np.min(extents), np.max(extents)) if per_panel == 1 else None,
        shared["xscale"],
        probabilities=evaluation.kind != "amounts",
    )
    _add_metrics(figure, is_called=is_called)
    for series, own in predictions.items():
        how = "lie between the given edges" if is_list_like(bins) else _BINS[own.strategy]
        figure.methods.append(
            f"Each point is a bin's mean outcome against its mean prediction; the bins {how}."
        )
        _draw_series(figure, series, own, axes, per_panel)
    _finish_axes(figure, axes, is_called=is_called)
    if per_panel == 1:
        strip.make_room(figure.canvas.ax)
    return figure.finish(title, figure.about("Calibration"))


def _figure(
    evaluation: Evaluation, shared: Mapping[str, Any], *, is_called: bool
) -> ClassifierFigure:
    panels = SQUARE._replace(size=(5.6, 5.2))
    if is_called:
        are_rivals = len(evaluation.models) > 1 and not evaluation.segments
        panels = panels._replace(per="models" if are_rivals else "score")
    elif evaluation.kind == "classes":  # a table of classes needs a large corner
        panels = panels._replace(size=(7.0, 6.6))
    has_one_mark = len(evaluation.shown) == len(evaluation.first.points) == 1
    rates = ("sensitivity", "specificity") if has_one_mark else ()
    needs_curve = evaluation.kind != "amounts"  # their means need no gain curve
    return ClassifierFigure(evaluation, shared, panels, rates=rates, needs_curve=needs_curve)


def _add_metrics(figure: ClassifierFigure, *, is_called: bool) -> None:
    """Add the metrics. Observed / expected leads, since all may be off with a slope near 1."""
    if is_called:
        figure.methods.append("A row is positive if its likeliest class is the true one.")
        figure.add_metric("ece")
        figure.add_metric("accuracy")
        return
    figure.add_metric("observed_expected")
    if figure.evaluation.kind == "amounts":
        figure.add_metric("relative_gini")
        return
    figure.add_stats(_further_stats)
    if all(math.isnan(series.stats["slope"]) for series in figure.series):
        return  # the classes are separated, or the predictions are all the same
    figure.add_metric("slope")
    if figure.is_lone and (certain := figure.series[0].stats["n_certain"]):
        figure.notes.append(f"{captions.plural(certain, 'prediction')} of 0 or 1 not in the fit")


def _further_stats(result: Result) -> dict[str, float]:
    stats = {"intercept": result.estimate("intercept").value, "n_certain": n_certain(result.sweep)}
    return stats | metric_stats(result, ("slope", "calibration_in_the_large", "ici", "brier"))


def _draw_series(
    figure: ClassifierFigure,
    series: Series,
    own: Predictions,
    axes: CalibrationAxes,
    per_panel: int,
) -> None:
    """Draw a series' bins and thresholds; if it is alone in a panel, also a curve and strip."""
    series.data, style, panel = own.table, series.style, series.panel
    figure.numbers.cite("each bin", own.table.attrs["method"])
    x, y, low, high = own.table[["predicted", "observed", "low", "high"]].to_numpy().T
    look: dict[str, Any] = {"marker": style.marker, "linewidth": 1.3 * style.weight}
    # A line through the few values of a tree or of grades would dwell on their noise.
    if per_panel == 1 and own.sweep is not None:
        are_values = few_scores(own.sweep, len(x)) is not None
        if are_values or _draw_smooth(figure, series, own.sweep, axes):
            look["linestyle"] = ""
    has_intervals = per_panel <= _MOST_WITH_INTERVALS
    series.handle = lines.curve(panel, x, y, style, markersize=4.5 if has_intervals else 3, **look)
    if has_intervals:
        lines.intervals(panel, x, low, high, style.color)
    figure.notes += mark_missing_intervals(series.handle, low)
    series.mark_predictions("x")
    if per_panel == 1:
        edges = axes.edges(_STRIP_BINS)
        strip.draw(panel, edges, heights := own.histogram(edges), own.mass_name)
        if (beyond := 1 - heights.sum() / own.total) > _UNNOTED_SHARE:
            some = captions.percent(beyond) if figure.is_lone else "Some"
            figure.notes.append(
                f"{some} of the predictions lie off the axis, but count in the bins"
            )


def _draw_smooth(
    figure: ClassifierFigure, series: Series, sweep: Sweep, axes: CalibrationAxes
) -> bool:
    """Draw the spline across the bins, broken where they are empty; False if it is too unsure."""
    table = series.data
    if len(table) < 3 or min(sweep.n_positive, sweep.n_negative) < _FEWEST_FOR_CURVE:
        return False
    at = axes.scale.spaced(fitted_span(table, risk_tallies(sweep)), 100)
    x, y, low, high = calibration.smooth_curve(sweep, at).to_numpy().T
    if not len(x) or not (high - low).max() <= _WIDEST_BAND:
        return False
    bin_of = table["bin_high"].to_numpy().searchsorted(x).clip(max=len(table) - 1)
    y, low, high = np.where(x < table["bin_low"].to_numpy()[bin_of], np.nan, [y, low, high])
    lines.curve(series.panel, x, y, series.style, "smooth", marker=None, linewidth=1.3)
    lines.band(series.panel, x, low, high, series.style.color)
    figure.methods.append(_SPLINE)
    return True


def _finish_axes(figure: ClassifierFigure, axes: CalibrationAxes, *, is_called: bool) -> None:
    main, first, ends = figure.canvas.ax, figure.evaluation.first, (0.0, 1.0)
    for along in "yx":
        set_scale(main, axes.scale, axes.span, along)
    across, up = "Predicted probability", "Observed rate"
    if is_called:
        across, up = "Probability of the called class", "Share of calls that are right"
    if first.kind == "amounts":
        across, up, ends = f"Predicted {first.names.truth}", words.mean_outcome(first), axes.span
    else:
        lines.percent_axes(main)
    for panel in figure.panels:
        lines.diagonal(panel, ends=ends)
    figure.canvas.label(axes.scale.label(across), up)
    if not axes.scale.is_linear:
        kind = "log-odds" if axes.scale.kind == "logit" else "log"
        figure.methods.append(f"Both axes are on a {kind} scale.")
