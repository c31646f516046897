"""Gain curves: how much of an outcome is found by working down a ranking."""

from collections.abc import Callable
from typing import Any, Unpack

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import Percents
from wvplots_py.evaluation.evaluate import evaluate_gains
from wvplots_py.evaluation.scores import as_list
from wvplots_py.inputs import options
from wvplots_py.parameters import ClassifierOptions, Column, GainOptions
from wvplots_py.plots.layers.gains import drawn_gain_at, gain_figure
from wvplots_py.public import public


@public
def GainCurvePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    **shared: Unpack[GainOptions],
) -> Plot:
    """The share of the outcome found against the share of rows taken, best score first.

    The truth may be two classes or any amounts. The best possible curve, which R calls the
    wizard's, ranks by the truth itself. With `weights`, such as exposure, the x axis is the share
    of the weight.

    Returns
    -------
    Plot
        ``stats`` has ``gini``, the area between the curve and the diagonal, not doubled;
        ``wizard_gini``, that of the best possible curve; and ``relative_gini``, their ratio, which
        for two classes is 2 AUC - 1, with ``_low`` and ``_high``. A test adds ``p`` and
        ``p_greater``. Amounts have no AUC or classes. ``data`` has the columns ``curve``,
        ``fraction`` and ``gain``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(GainCurvePlot(frame, "score", "sick").stats["relative_gini"], 3)
    0.556
    """
    evaluation = evaluate_gains(frame, xvar, truth_var, truth_target, shared)
    figure = gain_figure(evaluation, shared)
    return figure.finish(title, figure.about("Gain curve", "Gain curves"))


@public
def GainCurvePlotC(
    frame: Any = None,
    xvar: Column = None,
    cost_var: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    **shared: Unpack[GainOptions],
) -> Plot:
    """`GainCurvePlot` against the share of total cost. The best ranking is by outcome per cost.

    Parameters
    ----------
    cost_var
        The column of what it costs to take each row.

    Returns
    -------
    Plot
        As from `GainCurvePlot`; ``fraction`` is the share of the cost.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.4, 0.1], "visit": [1, 3, 2, 2], "sale": [50, 0, 30, 0]}
    >>> round(GainCurvePlotC(frame, "score", "visit", "sale").stats["relative_gini"], 3)
    0.617
    """
    if cost_var is None:
        raise TypeError("GainCurvePlotC needs cost_var, the column of each row's cost.")
    evaluation = evaluate_gains(frame, xvar, truth_var, truth_target, shared, cost_var)
    figure = gain_figure(evaluation, shared, cost_var)
    return figure.finish(title, figure.about("Gain curve", "Gain curves"))


@public
def GainCurvePlotWithNotation(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    gainx: float = 0.2,
    labelfun: Callable[[float, float], str] | None = None,
    *,
    sort_by_model: bool = True,
    truth_target: Any = None,
    crosshair_color: Color = "red",
    text_color: Color = "black",
    **shared: Unpack[GainOptions],
) -> Plot:
    """`GainCurvePlot` with labelled cross hairs at one point of the curve.

    Parameters
    ----------
    gainx
        The share of the rows at which to read the curve.
    labelfun
        Writes the label from `gainx` and the gain there, which is rounded to two decimals.
    sort_by_model
        Read the score's curve, rather than the best possible one.
    crosshair_color
        The colour of the cross hairs.
    text_color
        The colour of the cross hairs' label.

    Returns
    -------
    Plot
        As from `GainCurvePlot`; ``stats["gainy"]`` is the gain at `gainx`.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4], "sick": [1, 0, 1, 0]}
    >>> GainCurvePlotWithNotation(frame, "score", "sick", gainx=0.25).stats["gainy"]
    0.5
    """
    gainx = options.number("gainx", gainx, 0, 1)
    evaluation = evaluate_gains(frame, xvar, truth_var, truth_target, shared)
    figure = gain_figure(evaluation, shared)
    hair: dict[str, Any] = {"color": theme.color(crosshair_color), "alpha": 0.5, "linewidth": 1}
    figure.add_stats(lambda result: {"gainy": drawn_gain_at(result, gainx, best=not sort_by_model)})
    for panel in figure.panels:
        panel.axvline(gainx, gid="cross hair", **hair)
    for series in figure.series:
        gainy = series.stats["gainy"]
        series.panel.axhline(gainy, gid="cross hair", **hair)
        top, found = Percents()(gainx), formats.number(gainy, "share")
        label = None if labelfun is None else str(labelfun(gainx, round(gainy, 2)))
        if figure.is_lone:
            text = f"The top {top} hold {found}" if label is None else label
            figure.canvas.note(series.panel, text, (gainx, gainy), theme.color(text_color))
        else:
            series.facts.append(Fact(label or found, f"at {top}"))
    return figure.finish(title, figure.about("Gain curve", "Gain curves"))


@public
def GainCurvePlotList(
    frame: Any = None,
    xvars: Any = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """`GainCurvePlot` of several scores, without the best possible curve.

    Returns
    -------
    Plot
        As from `GainCurvePlot`.

    Examples
    --------
    >>> d = {"a": [9, 7, 6, 4], "b": [2, 9, 4, 1], "sick": [1, 0, 1, 0]}
    >>> GainCurvePlotList(d, ["a", "b"], "sick").stats["relative_gini"]
    [0.5, 0.0]
    """
    own: Any = {"truth_target": truth_target, "wizard_color": None}
    return GainCurvePlot(frame, as_list(xvars), truth_var, title, **own, **shared)


GainCurveListPlot = GainCurvePlotList
