"""Lift curves: how much richer the top of a ranking is than the whole."""

from typing import Any, Unpack

from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.evaluate import evaluate_gains
from wvplots_py.evaluation.scores import as_list
from wvplots_py.parameters import ClassifierOptions, Column, LiftOptions
from wvplots_py.plots.layers.gains import lift_figure
from wvplots_py.public import public


@public
def LiftCurvePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    include_wizard: bool = True,
    truth_target: Any = None,
    **shared: Unpack[LiftOptions],
) -> Plot:
    """Cumulative lift: the mean outcome of the top rows over the mean of all rows.

    The truth may be two classes or any amounts.

    Parameters
    ----------
    include_wizard
        Also draw the best possible curve, which ranks by the truth itself.

    Returns
    -------
    Plot
        ``stats`` is as from `GainCurvePlot`, with ``top_decile_lift`` and its ``_low`` and
        ``_high``, which are NaN for amounts. ``data`` has the columns ``curve``, ``fraction`` and
        ``lift``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> LiftCurvePlot(frame, "score", "sick")
    <Plot with 1 panel, AUC 0.7778>
    """
    evaluation = evaluate_gains(frame, xvar, truth_var, truth_target, shared)
    looks = shared if include_wizard else {**shared, "wizard_color": None}
    figure = lift_figure(evaluation, looks)
    return figure.finish(title, figure.about("Lift curve", "Lift curves"))


@public
def LiftCurvePlotList(
    frame: Any = None,
    xvars: Any = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    truth_target: Any = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """`LiftCurvePlot` of several scores, without the best possible curve.

    Returns
    -------
    Plot
        As from `LiftCurvePlot`.

    Examples
    --------
    >>> d = {"a": [9, 7, 6, 4], "b": [2, 9, 4, 1], "sick": [1, 0, 1, 0]}
    >>> LiftCurvePlotList(d, ["a", "b"], "sick").stats["auc"]
    [0.75, 0.5]
    """
    own: Any = {"truth_target": truth_target, "include_wizard": False}
    return LiftCurvePlot(frame, as_list(xvars), truth_var, title, **own, **shared)


LiftCurveListPlot = LiftCurvePlotList
