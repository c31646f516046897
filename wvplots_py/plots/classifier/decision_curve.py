"""The net benefit of acting on a score."""

from typing import Any, Unpack, get_args

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.geometry.scales import LINEAR, Scale, XScale
from wvplots_py.geometry.spans import Span
from wvplots_py.inference.probabilities import require_probabilities, risk
from wvplots_py.inputs import options
from wvplots_py.metrics.probabilities.benefit import net_benefit, useful_risks
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import as_lists, metric_stats
from wvplots_py.public import public

#: How many risks a curve is traced at. Each point of a band costs an interval.
_POINTS, _POINTS_WITH_BAND = 1001, 151
#: The axis is in log-odds if treating all would stop paying within this share of a linear one.
_SLIVER = 0.05


@public
def DecisionCurvePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    thresholdrange: tuple[float, float] | None = None,
    band: bool = False,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The net benefit of acting on a probability, against acting on everyone and on no one.

    At a risk threshold t the net benefit is (TP - FP t / (1 - t)) / n. With ``direction="lower"``
    the score is the chance of the *negative* class.

    Parameters
    ----------
    thresholdrange
        The (low, high) risks to show. By default, those at which acting gains anything.
    xscale
        The axis of risks: ``"linear"``, ``"log"``, ``"logit"`` or ``"auto"``, which is linear
        unless the positives are so rare that treating all pays on only a sliver of it.

    Returns
    -------
    Plot
        Given one threshold, ``stats`` has its ``net_benefit`` with ``_low`` and ``_high``; given
        several, each is a list. ``data`` has ``risk``, ``threshold`` (the score at that risk),
        ``net_benefit``, ``treat_all`` and any ``band_low`` and ``band_high``. With `folds` it has
        ``risk``, the mean ``net_benefit``, ``fold_min`` and ``fold_max``, unless the `band` takes
        their place around the curve of all rows.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(DecisionCurvePlot(frame, "risk", "sick", threshold=0.5).stats["net_benefit"], 3)
    0.167
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    scale, span = _risk_axis(evaluation, thresholdrange, shared["xscale"])
    risks = scale.spaced(span, _POINTS_WITH_BAND if band else _POINTS).round(15)
    risks = risks[risks < 1]
    x = scale.label("Risk threshold")
    figure = ClassifierFigure(evaluation, shared, x=x, y="Net benefit", rates=["net_benefit"])
    figure.add_stats(_benefits)
    heights = [_draw_curve(series, risks, band=band) for series in figure.series]
    heights += [net_benefit(one.sweep, risks[:1])["treat_all"][0] for one in figure.series]
    top = max(heights) if max(heights) > 0 else evaluation.first.sweep.prevalence
    _draw_baselines(figure, risks, top)
    set_scale(figure.canvas.ax, scale)
    lines.percent_axes(figure.canvas.ax, "x")
    figure.canvas.ax.set(xlim=span, ylim=(-0.15 * top, 1.06 * top))
    figure.methods.append(
        "At a risk threshold t, the net benefit is (TP − FP t / (1 − t)) / n (Vickers and Elkin "
        "2006). The curve is not smoothed."
    )
    if band:
        figure.notes.append(f"Band: pointwise {figure.numbers.level} interval")
        figure.methods.append(
            f"The band is the {figure.numbers.level} interval at each threshold alone."
        )
    return figure.finish(title, figure.about("Decision curve", "Decision curves"))


def _benefits(result: Result) -> dict[str, Any]:
    """The net benefit at a result's threshold, or a list of those at several."""
    found = [metric_stats(result, ["net_benefit"], at) for at in range(len(result.points))]
    return as_lists(found, unless_one=True)


def _draw_curve(series: Series, risks: Array, *, band: bool) -> float:
    """Draw a series with its thresholds and any `band`, and return its greatest height."""
    if band:
        series.area_metric = "net_benefit"  # whose interval is about all the folds' rows together
    table = series.line(lambda r: net_benefit(r.sweep, risks, band=band), "risk", "net_benefit")
    if "low" in table:
        lines.band(series.panel, risks, table["low"], table["high"], series.style.color)
        series.data = table.rename(columns={"low": "band_low", "high": "band_high"})
    for at, cutoff in enumerate(series.result.cutoffs):
        if 0 <= (cut := risk(series.sweep, cutoff)) < 1:
            series.mark(cut, series.result.estimate("net_benefit", at=at).value, at=at)
    return float(np.nanmax(table.filter(["net_benefit", "high"])))


def _draw_baselines(figure: ClassifierFigure, risks: Array, top: float) -> None:
    """Treating everyone and treating no one, once for all the scores of the same rows."""
    for series, color in figure.baselines():
        heights, shade = net_benefit(series.sweep, risks)["treat_all"], color or theme.ink(0.55)
        (line,) = series.panel.plot(risks, heights, color=shade, gid="treat all", **lines.GUIDE)
        shown = heights > 0
        places = places_along(risks[shown], heights[shown], -abs(heights[shown] - 0.3 * top))
        figure.key_baseline(line, "Treat all", color, at=places or None)
    for panel in figure.panels:
        line = panel.axhline(0, color=theme.ink(0.7), linewidth=1, gid="treat none", zorder=1.5)
    figure.canvas.key(line, "Treat none", at=places_along(risks, 0 * risks), color=theme.ink(0.7))


def _risk_axis(evaluation: Evaluation, wanted: Any, xscale: XScale) -> tuple[Scale, Span]:
    """The scale and the range of the risks. A range that the caller gives is linear by default."""
    options.one_of("xscale", xscale, get_args(XScale))
    for whole in evaluation.wholes:
        require_probabilities(whole.sweep, "DecisionCurvePlot")
    if wanted is not None:
        low, high = options.span("thresholdrange", wanted)
        if low < 0 or high > 1:
            raise ValueError(f"thresholdrange must lie within 0 and 1; got {wanted!r}.")
    else:
        spans = [useful_risks(result.sweep) for result in evaluation.shown if result.has_curve]
        marks = [risk(whole.sweep, cut) for whole in evaluation.wholes for cut in whole.cutoffs]
        ends = [*np.ravel(spans or [(0.01, 0.99)]), *(mark for mark in marks if 0 < mark < 1)]
        low, high = min(ends), max(ends)
        if xscale == "auto" and evaluation.first.sweep.prevalence < _SLIVER * high:
            xscale = "logit"
    if xscale == "auto" or xscale == "linear":
        return LINEAR, (low, high) if wanted is not None else (0.0, min(1.25 * high, 1.0))
    # An end at 0 or 1 gets a place, and any other needs none.
    return Scale(xscale, (low or high / 100) / 100, (1 - high or 0.01) / 100), (low, high)
