"""Observed rates against predicted probabilities."""

from collections.abc import Sequence
from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.summary import with_limits
from wvplots_py.geometry.bins import histogram
from wvplots_py.geometry.calibration_axes import CalibrationAxes, fit_calibration_axes, fitted_span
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
_MOST_BANDS = 3
_PANELS = Arrangement(
    block=Grid([(0, 0), (1, 0)], [1], [5, 1], gap=0.5),
    size=(6.0, 6.4),
    size_each=(4.0, 4.4),
    share="x",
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
    tallies = [tally for whole in evaluation.pooled for tally in risk_tallies(whole.sweep)]
    axes = fit_calibration_axes(pd.concat(tables), tallies, shared["xscale"])
    for series, table in zip(figure.series, tables, strict=True):
        _draw_bins(series, table)
        _draw_smooth(series, table, axes, band=len(figure.groups[0]) <= _MOST_BANDS)
    for group in figure.groups:
        main, under = group[0].panels
        lines.diagonal(main)
        _draw_predictions(under, [series for series in group if series.result.has_curve], axes)
    figure.link(figure.panels, "y", "Observed rate")
    set_scale(figure.canvas.ax, axes.scale, axes.y, "y")
    set_scale(figure.canvas.ax, axes.scale, axes.x)
    strips = [group[0].panels[1] for group in figure.groups]
    figure.link(strips, "y", "Weight" if evaluation.first.sweep.positive.weighted else "Rows")
    marks.count_axis(strips[0])
    figure.canvas.label(x=axes.scale.label("Predicted probability"))
    return figure.finish(title, "Calibration")


def _report(figure: ClassifierFigure) -> None:
    figure.measure(lambda result: calibration.calibration_stats(result.sweep))
    figure.report("slope", digits=2)
    figure.report("observed_expected", leading=False, digits=2)
    figure.report("calibration_in_the_large", leading=False, digits=2)
    figure.report("ici", leading=False)
    if figure.is_lone:
        figure.report("brier", leading=False)
    else:  # the legend is long enough
        figure.measure(lambda result: with_limits("brier", result.estimate("brier")))
    for whole in figure.evaluation.pooled:
        if certain := figure.result_stats[whole].get("n_certain"):
            text = f"{captions.plural(certain, 'prediction')} of 0 or 1 not in the fit"
            figure.note_on(whole, text)


def _binned(sweep: Sweep, bins: Any, strategy: str) -> pd.DataFrame:
    if strategy == "auto":
        strategy = "positives" if sweep.prevalence < _RARE else "quantile"
    if bins is None:
        bins = int(np.clip(sweep.n_positive // 8, 3, 10)) if strategy == "positives" else 10
    return calibration.reliability(sweep, bins, strategy)


def _draw_bins(series: Series, table: pd.DataFrame) -> None:
    """Points that no line joins, since there may be no rows between two of them."""
    x, style = table["predicted"], series.style
    dots: dict[str, Any] = {"linestyle": "", "marker": style.marker, "markersize": 5, "zorder": 3.5}
    series.handle = lines.curve(series.panel, x, table["observed"], style, **dots)
    series.panel.vlines(
        x, table["low"], table["high"], color=style.color, linewidth=1, gid="intervals"
    )
    series.data = table
    if point := series.result.point:
        for panel in series.panels:
            series.threshold_handle = lines.cutoff_line(panel, risk(series.sweep, point.threshold))


def _draw_smooth(series: Series, table: pd.DataFrame, axes: CalibrationAxes, *, band: bool) -> None:
    """The spline across the bins, broken where they are empty, and lightly that of each fold."""
    if len(table) < 3:
        return
    at = axes.scale.spaced(fitted_span(table, risk_tallies(series.sweep)), 150)
    curve = calibration.smooth_curve(series.sweep, at)
    bin_of = table["bin_high"].searchsorted(curve["predicted"]).clip(max=len(table) - 1)
    curve.loc[curve["predicted"] < table["bin_low"].to_numpy()[bin_of], "observed":] = np.nan
    x, color = curve["predicted"], series.style.color
    lines.curve(
        series.panel, x, curve["observed"], series.style, "smooth", marker=None, linewidth=1.4
    )
    if band:
        lines.band(series.panel, x, curve["low"], curve["high"], color)
    for fold in (fold for fold in series.result.folds if fold.has_curve):
        own = calibration.smooth_curve(fold.sweep, at)
        series.panel.plot(
            own["predicted"], own["observed"], color=color, alpha=0.3, linewidth=0.6, gid="folds"
        )


def _draw_predictions(panel: Axes, group: list[Series], axes: CalibrationAxes) -> None:
    """A histogram of the predictions: bars for a lone series, and otherwise an outline each."""
    for series in group:
        tallies = risk_tallies(series.sweep)
        edges, widths, _ = axes.bins(tallies)
        heights = np.sum([histogram(tally, edges) for tally in tallies], axis=0) / widths
        if len(group) == 1:
            marks.histogram(panel, edges, heights, theme.ink(0.35))
        else:
            x, y = edges.repeat(2), np.pad(heights.repeat(2), 1)
            lines.curve(panel, x, y, series.style, "predictions", marker=None, linewidth=1)
