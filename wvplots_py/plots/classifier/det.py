"""The detection error tradeoff curve."""

from functools import cache
from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.geometry.deviates import ERROR_RATES, NormalDeviates, det_curve
from wvplots_py.geometry.spans import Span
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.arrangement import SQUARE
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.public import public

#: How many standard deviations past the worst equal error rate the axes may reach.
_REACH = 1.5
#: The axes reach down to this rate at least.
_LOW_END = 0.05


@public
def DETPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    curve_color: Color = "darkblue",
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """The detection error tradeoff: misses against false alarms, on normal-deviate axes.

    These axes spread out the small error rates, and so tell apart strong scores whose ROC curves
    all hug the corner. Lower and further left is better. A curve crosses the diagonal at its equal
    error rate (EER).

    Parameters
    ----------
    curve_color
        The colour of a lone curve.

    Returns
    -------
    Plot
        ``stats`` has ``eer`` with ``eer_low`` and ``eer_high``. ``data`` has a row per threshold
        drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn``, ``false_positive_rate`` and
        ``false_negative_rate``. Like the EER, the curve pools any `folds`.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(DETPlot(frame, "score", "sick").stats["eer"], 3)
    0.333
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, kinds=("binary", "classes"))
    x, y = "False positive rate", "False negative rate"
    figure = ClassifierFigure(
        evaluation, shared, SQUARE, x=x, y=y, color=curve_color, rates=ERROR_RATES
    )
    figure.add_metric("eer")
    scale = NormalDeviates.for_samples([series.sweep for series in figure.series])
    curve_of = cache(lambda result: det_curve(result.sweep, scale))
    for series in figure.series:
        series.area_metric = "eer"
        series.line(lambda result: curve_of(result).line, *ERROR_RATES, marker=None)
        series.data = curve_of(series.result).table
        series.mark_metrics(*ERROR_RATES)
    span = _rates_to_show(figure, scale)
    for axis in "xy":
        set_scale(figure.canvas.ax, scale, span, axis)
    lines.percent_axes(figure.canvas.ax)
    for panel in figure.panels:
        grey = theme.ink(0.55)
        line = marks.guide(panel, (0, 1), (0, 1), color=grey, gid="equal errors", **lines.GUIDE)
    if len(figure.panels) == 1:
        places = [(rate, rate) for rate in scale.spaced(span, 12)[-2:0:-1]]
        figure.canvas.key(line, "Equal errors", at=places, color=grey)
    else:
        figure.notes.append("Dashed: equal errors")
    figure.methods.append(
        "Both axes are normal deviates (Martin et al. 1997). The equal error rate is where the two "
        "rates meet, with tied scores crossed in proportion."
    )
    return figure.finish(title, figure.about("DET curve", "DET curves"))


def _rates_to_show(figure: ClassifierFigure, scale: NormalDeviates) -> Span:
    """The range of both axes: to a little past the worst EER, and down to the least rate there.

    It reaches 0 only for a mark or an EER that lies there.
    """
    eers = [series.stats["eer"] for series in figure.series]
    needed = np.append(eers, figure.marked_points())
    high = np.max([0.5, scale.inverse(scale.forward(max(eers)) + _REACH), *needed])
    points = np.concatenate([series.handle.get_xydata() for series in figure.series])
    shown = points[(points <= high).all(axis=1)]
    least = shown[shown >= scale.offset].min(initial=_LOW_END)
    return float(min(least, needed.min())), float(high)
