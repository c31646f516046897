"""R's functions for two or more ROC curves, which `ROCPlot` draws."""

from typing import Any, Unpack

from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.scores import as_list, directions_of, pair_of
from wvplots_py.inputs.arguments import COLUMN_OPTIONS
from wvplots_py.parameters import Column, RocOptions
from wvplots_py.plots.classifier.roc import ROCPlot
from wvplots_py.public import public


@public
def ROCPlotPair(
    frame: Any = None,
    xvar1: Column = None,
    xvar2: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    return_scores: bool = False,
    nrep: int | None = None,
    **shared: Unpack[RocOptions],
) -> Plot:
    """`ROCPlot` of two scores of the same rows.

    Parameters
    ----------
    estimate_sig
        Add DeLong's paired test of the difference between the AUCs.
    return_scores
        Put each score's unthinned `Sweep.table` in ``stats["scores"]``.
    nrep
        Take the test's variance from this many seeded bootstrap samples.

    Returns
    -------
    Plot
        As from `ROCPlot` of two scores.

    Examples
    --------
    >>> d = {"a": [9, 7, 6, 4, 3, 1], "b": [2, 9, 4, 1, 8, 3], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(ROCPlotPair(d, "a", "b", "sick", estimate_sig=True).stats["difference"], 3)
    0.667
    """
    own: Any = {"estimate_sig": estimate_sig, "return_scores": return_scores, "nrep": nrep}
    return ROCPlot(frame, pair_of(xvar1, xvar2), truth_var, truth_target, title, **own, **shared)


@public
def ROCPlotPair2(
    nm1: str = "First",
    frame1: Any = None,
    xvar1: Column = None,
    truth_var1: Column = None,
    truth_target1: Any = None,
    nm2: str = "Second",
    frame2: Any = None,
    xvar2: Column = None,
    truth_var2: Column = None,
    truth_target2: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = True,
    return_scores: bool = False,
    nrep: int | None = None,
    **shared: Unpack[RocOptions],
) -> Plot:
    """`ROCPlot` of two independent data sets, with DeLong's unpaired test.

    Options such as `by` and `weights` name columns that both frames have.

    Parameters
    ----------
    nm1
        The name to show for the first data set.
    nm2
        The name to show for the second data set.
    frame1
        The first data set, in any form that `ROCPlot` takes.
    frame2
        The second data set, in any form that `ROCPlot` takes.
    truth_var1
        The first data set's column of true classes.
    truth_var2
        The second data set's column of true classes.
    truth_target1
        The first data set's positive class, or None for bool, 0/1 or -1/1.
    truth_target2
        The second data set's positive class, or None for bool, 0/1 or -1/1.
    estimate_sig
        Add the test of the difference between the AUCs.
    return_scores
        Put each data set's unthinned `Sweep.table` in ``stats["scores"]``.
    nrep
        Take the test's variance from this many seeded bootstrap samples.

    Returns
    -------
    Plot
        As from `ROCPlotPair`. The class sizes in ``stats`` are lists.

    Examples
    --------
    >>> old = {"x": [9, 7, 6, 4, 3, 1], "y": [1, 0, 1, 1, 0, 0]}
    >>> new = {"x": [8, 6, 5, 2], "y": [1, 0, 1, 0]}
    >>> ROCPlotPair2("Old", old, "x", "y", 1, "New", new, "x", "y", 1).stats["n_positive"]
    [3, 2]
    """
    scores = dict(zip(pair_of(nm1, nm2), (xvar1, xvar2), strict=True))
    rest: Any = dict(shared)
    directions = directions_of(rest.pop("direction"), scores)
    columns = {name: rest.pop(name) for name in COLUMN_OPTIONS}
    samples = (frame1, xvar1, truth_var1, truth_target1), (frame2, xvar2, truth_var2, truth_target2)
    sweeps = {
        name: evaluate(*sample, columns | {"direction": directions[name]}).first.sweep
        for name, sample in zip(scores, samples, strict=True)
    }
    own: Any = {"estimate_sig": estimate_sig, "return_scores": return_scores, "nrep": nrep}
    return ROCPlot(sweeps, title=title, **own, **rest)


@public
def ROCPlotList(
    frame: Any = None,
    xvars: Any = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    **shared: Unpack[RocOptions],
) -> Plot:
    """`ROCPlot` of several scores, on the rows that have them all.

    Returns
    -------
    Plot
        As from `ROCPlot`.

    Examples
    --------
    >>> d = {"a": [9, 7, 6, 4, 3, 1], "b": [2, 9, 4, 1, 8, 3], "sick": [1, 0, 1, 1, 0, 0]}
    >>> list(ROCPlotList(d, ["a", "b"], "sick").stats["models"])
    ['a', 'b']
    """
    return ROCPlot(frame, as_list(xvars), truth_var, truth_target, title, **shared)


ROCListPlot = ROCPlotPairList = ROCPlotList
