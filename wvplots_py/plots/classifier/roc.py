"""The ROC curve."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.inputs import options
from wvplots_py.parameters import Column, RocOptions
from wvplots_py.plots import lines
from wvplots_py.plots.classifier import roc_layers as layers
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.roc_layers import AXES, FPR, TPR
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
    """The ROC curve: true against false positive rate, over every threshold."""
    step = options.number("ideal_plot_step_size", ideal_plot_step_size, 1e-6, 0.5)
    nrep = None if nrep is None else options.repeats(nrep, 2)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, paired=estimate_sig)
    figure = ClassifierFigure(
        evaluation, shared, x=AXES[0], y=AXES[1], color=curve_color, square=True
    )
    if estimate_sig:
        layers.add_test(figure, nrep)
    if return_scores:
        tables = [result.sweep.table() for result in evaluation.pooled]
        figure.stats["scores"] = tables if evaluation.is_list else tables[0]
    ideals = {
        "beta": (add_beta_ideal_curve, beta_ideal_curve_color),
        "beta1": (add_beta1_ideal_curve, beta1_ideal_curve_color),
        "symmetric": (add_symmetric_ideal_curve, symmetric_ideal_curve_color),
    }
    partial_fpr, partial_tpr, band = shared["partial_fpr"], shared["partial_tpr"], shared["band"]
    for series in figure.series:
        table = layers.draw_roc(series, band=band)
        if partial_fpr is not None or partial_tpr is not None:
            layers.add_partial_area(series, partial_fpr, partial_tpr)
        elif len(evaluation.shown) == 1:
            x, y = np.append(table[FPR], 1), np.append(table[TPR], 0)
            marks.polygon(series.panel, x, y, color=theme.color(fill_color), alpha=0.07)
        for name, (wanted, color) in ideals.items():
            if wanted:
                layers.add_ideal_curve(figure, series, name, theme.color(color), step)
        if add_convex_hull:
            layers.add_hull(figure, series, theme.color(convex_hull_color))
    for panel in figure.panels:
        lines.diagonal(panel, diag_color)
    if len(figure.series) == 1:
        figure.notes += figure.series[0].details
    if band:
        figure.notes.append("Band: pointwise 95% confidence interval")
    if len(evaluation.models) == 2:
        figure.stats.update(
            auc1=evaluation.pooled[0].sweep.auc, auc2=evaluation.pooled[1].sweep.auc
        )
    if evaluation.is_list:
        figure.legend_title = "Model" if evaluation.same_rows else "Data set"
    return figure.finish(title, "ROC curve")
