"""The ROC curve of each class against the rest."""

from typing import Any, Unpack

from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.classes import OneVsRest, evaluate_one_vs_rest
from wvplots_py.inputs.columns import listing
from wvplots_py.parameters import Column, RocOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.roc_layers import roc_figure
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

    Examples
    --------
    >>> d = {"a": [8, 3, 1, 5], "b": [1, 6, 2, 4], "c": [1, 1, 7, 1], "kind": ["a", "b", "c", "a"]}
    >>> OneVsRestROCPlot(d, ["a", "b", "c"], "kind").stats["macro_auc"]
    1.0
    """
    found = evaluate_one_vs_rest(frame, xvars, truth_var, shared)
    figure = roc_figure(found.evaluation, shared)
    figure.stats |= _means(found, None)
    if segments := found.evaluation.segments:
        figure.stats["segments"] = {segment: _means(found, segment) for segment in segments}
        for panel, segment in zip(figure.panels, segments, strict=False):
            figure.canvas.head(panel, _describe(figure.stats["segments"][segment]))
    else:
        figure.headline = _describe(figure.stats)
    if found.unscored:
        figure.notes.append(f"No score for {listing(found.unscored)}, counted only among the rest")
    if found.absent:
        figure.notes.append(f"Absent from {truth_var}: {listing(found.absent)}")
    return figure.finish(title, "ROC curves by class")


def _means(found: OneVsRest, segment: Any) -> dict[str, float]:
    macro, weighted = found.mean_aucs(segment)
    pairs = found.hand_till(segment)
    return {"macro_auc": macro, "weighted_auc": weighted, "hand_till_auc": pairs}


def _describe(means: dict[str, float]) -> str:
    macro, weighted, pairs = (
        captions.share(means[f"{k}_auc"]) for k in ("macro", "weighted", "hand_till")
    )
    return captions.facts(f"Mean AUC = {macro}", f"by class size {weighted}", f"Hand–Till {pairs}")
