"""Observed rates against predicted probabilities."""

from collections.abc import Sequence
from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas.artists import strip
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.ticks import Percents
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.summary import with_limits
from wvplots_py.geometry.calibration_axes import CalibrationAxes, fit_calibration_axes, fitted_span
from wvplots_py.geometry.density import extent
from wvplots_py.inference.probabilities import require_probabilities, risk, risk_tallies
from wvplots_py.inputs import options
from wvplots_py.metrics import calibration
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public
from wvplots_py.sweep.sweep import Sweep

#: Below this prevalence, bins of equally many rows would leave most of them without a positive.
_RARE = 0.15
_PANELS = Arrangement(block=facets(1, square=True), size=(5.4, 5.2))


@public
def CalibrationPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bins: int | Sequence[float] | None = None,
    strategy: Literal["auto", "quantile", "uniform", "positives"] = "auto",
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """Observed rates against predicted probabilities, over a histogram of the predictions.

    Each bin is a point with its interval, and the line is a four-knot spline on the log-odds. A
    calibrated model has a slope of 1, observed / expected of 1, and calibration in the large of 0.
    With ``direction="lower"`` the score is the chance of the *negative* class.

    Parameters
    ----------
    bins
        The number of bins, or their edges. By default 10, or fewer for few positives.
    strategy
        Whether bins hold equally many rows (``"quantile"``), are equally wide (``"uniform"``), or
        hold equally many ``"positives"``. ``"auto"`` takes the last for a prevalence under 15%, and
        otherwise the first.

    Returns
    -------
    Plot
        ``stats`` has ``slope``, ``calibration_in_the_large``, ``observed_expected``, ``ici`` and
        ``brier``, each with ``_low`` and ``_high``; the ``intercept`` that goes with the slope; and
        ``n_certain``, the predictions of 0 or 1. ``data`` has a row per bin: ``predicted``,
        ``observed``, its limits ``low`` and ``high``, ``n``, ``bin_low`` and ``bin_high``.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> CalibrationPlot(frame, "risk", "sick", bins=[0, 0.5, 1]).data["observed"].round(2).tolist()
    [0.33, 0.67]
    """
    options.one_of("strategy", strategy, ("auto", *calibration.STRATEGIES))
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    for whole in evaluation.pooled:
        require_sample(whole.sweep, "CalibrationPlot")
        require_probabilities(whole.sweep, "CalibrationPlot")
    figure = ClassifierFigure(evaluation, shared, _PANELS)
    _report(figure)
    tables = [_binned(series.sweep, bins, strategy) for series in figure.series]
    risks = [tally for whole in evaluation.pooled for tally in risk_tallies(whole.sweep)]
    axes = fit_calibration_axes(pd.concat(tables), extent(risks), shared["xscale"])
    alone = len(figure.groups[0]) == 1
    for series, table in zip(figure.series, tables, strict=True):
        _draw_bins(series, table, joined=not alone)
        if alone:
            _draw_smooth(series, table, axes)
            edges, heights = axes.histogram(risk_tallies(series.sweep), 51)
            strip.histogram(series.panel, edges, heights, "Rows")
    for panel in figure.panels:
        lines.diagonal(panel)
    main = figure.canvas.ax
    set_scale(main, axes.scale, axes.y, "y")
    set_scale(main, axes.scale, axes.x)
    for axis in (main.xaxis, main.yaxis):
        axis.set_major_formatter(Percents())
    if alone:
        strip.make_room(main)
    figure.canvas.label(axes.scale.label("Predicted probability"), "Observed rate")
    return figure.finish(title, "Calibration")


def _report(figure: ClassifierFigure) -> None:
    figure.measure(lambda result: calibration.calibration_stats(result.sweep))
    figure.report("observed_expected", digits=2)
    figure.report("slope", digits=2)
    for name in ("calibration_in_the_large", "ici", "brier"):
        figure.measure(lambda result, name=name: with_limits(name, result.estimate(name)))  # type: ignore[misc]
    for whole in figure.evaluation.pooled:
        if certain := figure.result_stats[whole].get("n_certain"):
            text = f"{captions.plural(certain, 'prediction')} of 0 or 1 not in the fit"
            figure.note_on(whole, text)


def _binned(sweep: Sweep, bins: Any, strategy: str) -> pd.DataFrame:
    if strategy == "auto":
        strategy = "positives" if sweep.prevalence < _RARE else "quantile"
    if bins is None:
        bins = int(np.clip(min(sweep.n_positive, sweep.n_negative) // 8, 3, 10))
    return calibration.reliability(sweep, bins, strategy)


def _draw_bins(series: Series, table: pd.DataFrame, *, joined: bool) -> None:
    """Points that no line joins, since there may be no rows between two of them."""
    x, style = table["predicted"], series.style
    dots: dict[str, Any] = {
        "linestyle": "-" if joined else "",
        "marker": style.marker,
        "markersize": 5,
        "zorder": 3.5,
    }
    series.handle = lines.curve(series.panel, x, table["observed"], style, **dots)
    series.panel.vlines(
        x, table["low"], table["high"], color=style.color, linewidth=1, gid="intervals"
    )
    series.data = table
    if point := series.result.point:
        for panel in series.panels:
            series.threshold_handle = lines.cutoff_line(panel, risk(series.sweep, point.threshold))


def _draw_smooth(series: Series, table: pd.DataFrame, axes: CalibrationAxes) -> None:
    """The spline across the bins, broken where they are empty, and lightly that of each fold."""
    if len(table) < 3:
        return
    at = axes.scale.spaced(fitted_span(table, risk_tallies(series.sweep)), 150)
    curve = calibration.smooth_curve(series.sweep, at)
    bin_of = table["bin_high"].searchsorted(curve["predicted"]).clip(max=len(table) - 1)
    curve.loc[curve["predicted"] < table["bin_low"].to_numpy()[bin_of], "observed":] = np.nan
    if not (curve["high"] - curve["low"]).max() <= 0.5:
        series.handle.set_linestyle("-")
        return
    x, color = curve["predicted"], series.style.color
    lines.curve(
        series.panel, x, curve["observed"], series.style, "smooth", marker=None, linewidth=1.4
    )
    lines.band(series.panel, x, curve["low"], curve["high"], color)
    for fold in (fold for fold in series.result.folds if fold.has_curve):
        own = calibration.smooth_curve(fold.sweep, at)
        series.panel.plot(
            own["predicted"], own["observed"], color=color, alpha=0.3, linewidth=0.6, gid="folds"
        )
