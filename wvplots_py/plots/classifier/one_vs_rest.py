"""The ROC curve of each class against the rest."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.classes import evaluate_one_vs_rest
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.roc_layers import AXES, draw_roc
from wvplots_py.public import public


@public
def OneVsRestROCPlot(
    frame: Any = None,
    xvars: Any = None,
    truth_var: Column = None,
    title: str | None = None,
    *,
    band: bool = False,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """For a model with several classes, the ROC curve of each class against the rest."""
    evaluation = evaluate_one_vs_rest(frame, xvars, truth_var, shared).evaluation
    figure = ClassifierFigure(evaluation, shared, x=AXES[0], y=AXES[1], square=True)
    for series in figure.series:
        draw_roc(series, band=band)
    for panel in figure.panels:
        lines.diagonal(panel)
    macro = figure.stats["macro_auc"] = float(np.mean([r.sweep.auc for r in evaluation.pooled]))
    figure.about = [
        captions.facts(
            f"Each class against the rest; mean AUC = {captions.share(macro)}",
            captions.plural(evaluation.first.n, "row"),
            captions.left_out(evaluation.n_missing),
        )
    ]
    figure.legend_title = truth_var
    return figure.finish(title, "ROC curves by class")
