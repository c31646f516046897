"""The ROC curve."""

from typing import Any, Unpack

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.inputs import options
from wvplots_py.parameters import Column, RocOptions
from wvplots_py.plots.layers.roc import add_hull, add_ideal_curve, roc_figure
from wvplots_py.plots.layers.roc_tests import add_test
from wvplots_py.public import public


@public
def ROCPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    return_scores: bool = False,
    nrep: int | None = None,
    curve_color: Color = "darkblue",
    fill_color: Color = "black",
    diag_color: Color = "black",
    add_beta_ideal_curve: bool = False,
    beta_ideal_curve_color: Color = "#fd8d3c",
    add_beta1_ideal_curve: bool = False,
    beta1_ideal_curve_color: Color = "#f03b20",
    add_symmetric_ideal_curve: bool = False,
    symmetric_ideal_curve_color: Color = "#bd0026",
    add_convex_hull: bool = False,
    convex_hull_color: Color = "#404040",
    ideal_plot_step_size: float = 0.001,
    **shared: Unpack[RocOptions],
) -> Plot:
    """The ROC curve: true against false positive rate, over every threshold.

    A model of several classes gets a panel, with a curve for each class against the rest. Of more
    than twelve classes, the six of lowest AUC are named and the others are grey.

    Parameters
    ----------
    estimate_sig
        Test one score against chance, by Mann-Whitney. Test several against the first, by DeLong:
        paired if they score the same rows.
    return_scores
        Put the unthinned `Sweep.table` in ``stats["scores"]``; a list of them for several scores.
    nrep
        For one score, the permutations to use where the approximation is poor (2,000). For several,
        take the test's variance from this many seeded bootstrap samples.
    curve_color
        The colour of a lone curve.
    fill_color
        The colour of the area under a lone curve.
    diag_color
        The colour of the line of chance.
    add_beta_ideal_curve
        Add the curve of a beta distribution fitted to each class.
    add_beta1_ideal_curve
        Add the curve of the best Beta(a, 1) and Beta(1, b).
    add_symmetric_ideal_curve
        Add the curve of the symmetric family that has the same AUC.
    beta_ideal_curve_color
        The colour of the curve of two beta distributions.
    beta1_ideal_curve_color
        The colour of the curve of Beta(a, 1) and Beta(1, b).
    symmetric_ideal_curve_color
        The colour of the symmetric curve.
    add_convex_hull
        Add the upper hull, which mixing two thresholds at random could reach.
    convex_hull_color
        The colour of the hull.
    ideal_plot_step_size
        The step in which the ideal curves are traced.

    Returns
    -------
    Plot
        ``data`` has a row per threshold drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn``,
        ``false_positive_rate``, ``true_positive_rate`` and any ``band_low`` and ``band_high``.
        With `folds` it has the two rates of the mean curve, ``fold_min`` and ``fold_max``.
        Options add to ``stats``: ``partial_auc`` with ``_low``, ``_high`` and ``_standardized``;
        ``hull_area``; and each ideal curve's parameters under its name. The test of one score adds
        ``u``, ``p``, ``p_greater`` and ``p_method``, and that of several adds ``comparisons``: the
        first score minus each later one. Two scores have ``auc1`` and ``auc2``, and their test adds
        that same ``difference``, with ``low``, ``high``, ``z``, ``df``, ``p``, ``p_greater`` and
        ``method``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ROCPlot(frame, "score", "sick", title="Screening")
    <Plot with 1 panel, AUC 0.7778>
    """
    step = options.number("ideal_plot_step_size", ideal_plot_step_size, 1e-6, 0.5)
    nrep = None if nrep is None else options.resamples(nrep, 2)
    arguments = frame, xvar, truth_var, truth_target, shared
    evaluation = evaluate(*arguments, kinds=("binary", "classes"), paired=estimate_sig)
    figure = roc_figure(evaluation, shared, curve_color, diag_color, fill_color)
    ideals = {
        "beta": (add_beta_ideal_curve, beta_ideal_curve_color),
        "beta1": (add_beta1_ideal_curve, beta1_ideal_curve_color),
        "symmetric": (add_symmetric_ideal_curve, symmetric_ideal_curve_color),
    }
    for series in figure.series:
        for name, (wanted, color) in ideals.items():
            if wanted:
                add_ideal_curve(figure, series, name, theme.color(color), step)
        if add_convex_hull:
            add_hull(figure, series, theme.color(convex_hull_color))
    if estimate_sig:
        add_test(figure, nrep)
    if return_scores:
        tables = [curve.sweep.table() for whole in evaluation.wholes for curve in whole.curves]
        figure.stats["scores"] = tables if evaluation.is_list or len(tables) > 1 else tables[0]
    if len(evaluation.models) == 2 and evaluation.kind == "binary":
        figure.stats["auc1"], figure.stats["auc2"] = (one.sweep.auc for one in evaluation.wholes)
    return figure.finish(title, figure.about("ROC curve", "ROC curves"))
