"""A two-valued outcome against a number, with a fitted curve."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.canvas.ticks import name_positions
from wvplots_py.counts.tally import Tally
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.kinds.binary import binary_sweep
from wvplots_py.evaluation.results import BinaryResult
from wvplots_py.evaluation.sweeps import ScoreRows
from wvplots_py.geometry import smoothers
from wvplots_py.geometry.spans import drawable
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.scored import Request, read_rows
from wvplots_py.inputs.truth import usual_positive
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.general import infinite_rows, xy_table
from wvplots_py.plots.presenter import lines, words
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.plots.relationships.smooth import LOESS_METHOD
from wvplots_py.public import public
from wvplots_py.sweep.sweep import Sweep

#: With at most this many distinct x in each class, points are spread sideways too.
_FEW_VALUES = 200
_LOGISTIC_METHOD = "The curve is a logistic regression, fitted by maximum likelihood."


@public
def BinaryYScatterPlot(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    title: str | None = None,
    *,
    se: bool = False,
    use_glm: bool = True,
    point_color: Color = "black",
    smooth_color: Color = "blue",
    truth_target: Any = None,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A two-valued y against x, with a curve of the positive class's chance, and the AUC.

    Rows with an infinite x count in the AUC, as in `ROCPlot`, but not in the curve.

    Parameters
    ----------
    se
        Shade a pointwise 95% confidence band around the curve.
    use_glm
        Fit a logistic regression, rather than loess.
    smooth_color
        The colour of the curve.
    truth_target
        The positive class. By default it is true, or the larger of two numbers.

    Returns
    -------
    Plot
        ``stats`` has ``auc``, ``auc_low``, ``auc_high``, ``n``, ``n_positive``, ``n_negative``,
        ``n_missing``, ``positive_class`` and, with `use_glm`, the ``intercept`` and ``slope``,
        which are NaN if x separates the classes. ``data`` has ``layer`` (``"points"`` or
        ``"smooth"``), ``x``, ``y`` and, with `se`, the band's ``low`` and ``high``.

    Examples
    --------
    >>> exam = {"hours": [1, 3, 4, 6, 7, 9], "passed": [0, 0, 1, 1, 0, 1]}
    >>> BinaryYScatterPlot(exam, "hours", "passed")
    <Plot with 1 panel, AUC 0.7778>
    """
    sweep = _read_sweep(frame, xvar, yvar, truth_target)
    evaluation = Evaluation.of([BinaryResult(model=xvar, sample=sweep)], is_list=False)
    zeros, ones = _drawable_classes(sweep)
    x, y = np.append(zeros.values, ones.values), np.repeat([0.0, 1.0], [len(zeros), len(ones)])
    figure = ClassifierFigure(evaluation, {**shared, "palette": None}, x=str(xvar))
    canvas, stats = figure.canvas, figure.stats
    figure.notes.append(infinite_rows(evaluation.first.n - len(x)))
    if use_glm:
        curve, stats["intercept"], stats["slope"] = smoothers.logistic_curve(ones, zeros, band=se)
        if not len(curve.x):
            figure.notes.append(f"No logistic curve: {xvar} is constant or separates the classes")
    else:
        at = np.linspace(x.min(), x.max(), 80)
        curve = smoothers.loess(smoothers.bin_means(x, y), at, band=se)
    figure.methods.append(_LOGISTIC_METHOD if use_glm else LOESS_METHOD)

    # The rows are in sorted order, so their jitter does not depend on the order they came in.
    random, reach = np.random.default_rng(0), 0.4 * _least_gap(zeros, ones)
    across = x + random.uniform(-reach, reach, len(x)) if reach else x
    up = random.uniform(-0.025, 0.025, len(x)) + y
    points.scatter(canvas.ax, across, up, [theme.color(point_color)], 0.35)
    style, smooth = Style(theme.color(smooth_color)), xy_table(curve.x, curve.y)
    lines.curve(canvas.ax, curve.x, curve.y, style, "smooth", linewidth=1.8, marker=None)
    if se and len(curve.x):
        lines.band(canvas.ax, curve.x, curve.low, curve.high, style.color)
        smooth = smooth.assign(low=curve.low, high=curve.high)
        figure.notes.append("Shaded: 95% interval")
        figure.methods.append("Its pointwise 95% band comes from the fit's standard errors.")
    if sweep.names.grades:
        name_positions(canvas.ax.xaxis, sweep.names.grades)
    canvas.label(y=f"Chance of {words.outcome_name(evaluation.first)}")
    lines.percent_axes(canvas.ax, "y")
    figure.methods.append("Points are jittered.")
    figure.data = stacked("layer", {"points": xy_table(x, y), "smooth": smooth})
    return figure.finish(title, f"{yvar} against {xvar}")


def _read_sweep(frame: Any, xvar: Hashable, yvar: Hashable, target: Any) -> Sweep:
    """The sweep of x against y. Of any two numbers, the larger is positive by default."""
    request = Request(yvar, target)
    rows = read_rows(frame, [xvar], request)
    levels = rows.truth.levels
    if len(levels) > 2:
        raise ValueError(
            f"Column {yvar!r} has the values {listing(levels)}, but exactly two are needed."
        )
    if target is None and len(levels) == 2 and usual_positive(levels) is None:
        numbers = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce")
        if not numbers.hasnans:
            request = replace(request, truth_target=levels[numbers.argmax()])
    return binary_sweep(ScoreRows(xvar, xvar, "higher", rows), request)


def _drawable_classes(sweep: Sweep) -> list[Tally]:
    """The negative and the positive class, as floats and without infinite values."""
    classes = drawable([sweep.negative, sweep.positive])
    if len(classes) < 2:
        raise ValueError(
            f"Column {sweep.names.score!r} is infinite in every row of one class, so no curve fits."
        )
    return [Tally(own.values.astype(np.float64, copy=False), len(own)) for own in classes]


def _least_gap(zeros: Tally, ones: Tally) -> float:
    """The least distance between two values of x if it has few, and otherwise 0."""
    low, high = zeros.distinct(_FEW_VALUES), ones.distinct(_FEW_VALUES)
    if low is None or high is None:
        return 0
    return min(np.diff(np.union1d(low, high)), default=0)
