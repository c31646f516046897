"""The ROC curve of each class against the rest."""

from typing import Any, Unpack

from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.parameters import Column, RocOptions
from wvplots_py.plots.layers.roc import roc_figure
from wvplots_py.public import public


@public
def OneVsRestROCPlot(
    frame: Any = None,
    xvars: Any = None,
    truth_var: Column = None,
    title: str | None = None,
    **shared: Unpack[RocOptions],
) -> Plot:
    """For a model with several classes, the ROC curve of each class against the rest.

    Parameters
    ----------
    xvars
        Maps each class to its score, or lists columns that are named as their classes. If the
        classes are 0, 1, 2..., it may be a matrix with a column for each, as from predict_proba.

    Returns
    -------
    Plot
        As from `ROCPlot`, with the classes as the scores. ``stats`` also has the mean AUC as
        ``macro_auc``, the mean by class size as ``weighted_auc``, and Hand and Till's mean over
        pairs of classes as ``hand_till_auc``; with `by`, ``segments`` has each segment's own.
        ``classes`` has each class's own ``stats``; ``absent`` lists those with no rows, and
        ``unscored`` those with no column.

    Examples
    --------
    >>> d = {"a": [8, 3, 1, 5], "b": [1, 6, 2, 4], "c": [1, 1, 7, 1], "kind": ["a", "b", "c", "a"]}
    >>> OneVsRestROCPlot(d, ["a", "b", "c"], "kind").stats["macro_auc"]
    1.0
    """
    evaluation = evaluate(frame, xvars, truth_var, None, shared, kinds=("classes",))
    figure = roc_figure(evaluation, shared)
    for result in evaluation.results.values():
        figure.result_stats[result]["hand_till_auc"] = result.one_vs_rest.hand_till(result.segment)  # type: ignore[attr-defined]
    plot = figure.finish(title, figure.about("ROC curves"))
    if not evaluation.is_list:
        plot.data = plot.data.rename(columns={"class": "model"})
    return plot
