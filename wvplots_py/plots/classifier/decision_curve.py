"""The net benefit of acting on a score."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.density import Span
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.geometry.scales import Scale, XScale
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import require_probabilities, risk, risk_tallies
from wvplots_py.inputs import options
from wvplots_py.metrics.benefit import benefit, net_benefit, useful_risks
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public


@public
def DecisionCurvePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    thresholdrange: tuple[float, float] | None = None,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The net benefit of acting on a probability, against acting on everyone and on no one.

    At a risk threshold t the net benefit is (TP - FP t / (1 - t)) / n. With ``direction="lower"``
    the score is the chance of the *negative* class.

    Parameters
    ----------
    thresholdrange
        The (low, high) risks to show. By default, those at which acting gains anything.

    Returns
    -------
    Plot
        Given a threshold, ``stats`` has its ``net_benefit``. ``data`` has ``risk``, ``threshold``
        (the score at that risk), ``net_benefit`` and ``treat_all``; with `folds`, ``risk``, the
        mean ``net_benefit``, ``fold_min`` and ``fold_max``.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(DecisionCurvePlot(frame, "risk", "sick", threshold=0.5).stats["net_benefit"], 3)
    0.167
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    scale, span = _risk_axis(evaluation, thresholdrange, shared["xscale"])
    risks = scale.spaced(span, 1001).round(15)
    risks = risks[risks < 1]
    figure = ClassifierFigure(evaluation, shared, x=scale.label("Risk threshold"), y="Net benefit")
    for series in figure.series:
        series.line(lambda result: net_benefit(result.sweep, risks), "risk", "net_benefit")
        _mark_threshold(series)
        if figure.is_lone:
            figure.key(series.handle, f"Treat by {series.result.model}")
    for series, color in figure.baselines():
        style: dict[str, Any] = {
            "color": color or theme.ink(0.55),
            "gid": "treat all",
            **lines.GUIDE,
        }
        (everyone,) = series.panel.plot(
            risks, net_benefit(series.sweep, risks)["treat_all"], **style
        )
        figure.key_baseline(everyone, "Treat all", color)
    for panel in figure.panels:
        figure.key(
            panel.axhline(0, color=theme.ink(0.8), linewidth=1, gid="treat none"), "Treat none"
        )
    top = max(
        net_benefit(series.sweep, risks)[["net_benefit", "treat_all"]].max(axis=None)
        for series in figure.series
    )
    top = top if top > 0 else evaluation.first.sweep.prevalence
    set_scale(figure.canvas.ax, scale)
    figure.canvas.ax.set(xlim=span, ylim=(-0.15 * top, 1.06 * top))
    return figure.finish(title, "Decision curve")


def _risk_axis(evaluation: Evaluation, wanted: Any, xscale: XScale) -> tuple[Scale, Span]:
    """A range that the caller gives is linear unless they say otherwise."""
    sweeps = [whole.sweep for whole in evaluation.pooled]
    for sweep in sweeps:
        require_probabilities(sweep, "DecisionCurvePlot")
    tallies = [tally for sweep in sweeps for tally in risk_tallies(sweep)]
    scale = choose_scale(tallies, "linear" if wanted is not None and xscale == "auto" else xscale)
    if wanted is not None:
        low, high = options.span("thresholdrange", wanted)
        if low < 0 or high > 1:
            raise ValueError(f"thresholdrange must lie within 0 and 1; got {wanted!r}.")
        return scale, (low, high)
    spans = [useful_risks(result.sweep) for result in evaluation.shown if result.has_curve]
    marks = [risk(whole.sweep, whole.cutoff) for whole in evaluation.pooled if whole.point]
    ends = [*np.ravel(spans or [(0.01, 0.99)]), *(mark for mark in marks if 0 < mark < 1)]
    if scale.is_linear:
        return scale, (0.0, min(1.25 * max(ends), 1.0))
    # The range never reaches 0 or 1, so it needs none of the room that the scale keeps for them.
    return Scale(scale.kind, min(ends) / 100, (1 - max(ends)) / 100), (min(ends), max(ends))


def _mark_threshold(series: Series) -> None:
    point = series.result.point
    if point and 0 <= (cut := risk(series.sweep, point.threshold)) < 1:
        gained = series.stats["net_benefit"] = benefit(point, cut)
        series.mark(cut, gained)
        series.remarks.append(f"net benefit = {captions.estimate(Estimate(gained))}")
