"""A two-valued outcome against a number, with a fitted curve."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.canvas import points, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.summary import stats_of
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.levels import natural_order
from wvplots_py.inputs.table import read_table
from wvplots_py.inputs.truth import find_positive, usual_positive
from wvplots_py.plots import captions
from wvplots_py.plots.general.smooth import draw_smooth
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats import smoothers
from wvplots_py.stats.names import Names
from wvplots_py.stats.sorting import tally_groups
from wvplots_py.stats.sweep import Sweep


@public
def BinaryYScatterPlot(
    frame: Any,
    xvar: Hashable,
    yvar: Hashable,
    title: str | None = None,
    *,
    se: bool = False,
    use_glm: bool = True,
    point_color: Color = "black",
    smooth_color: Color = "blue",
    truth_target: Any = None,
    ax: Place = None,
) -> Plot:
    """A two-valued y against x, with the AUC and a logistic curve, or loess unless `use_glm`.

    The larger value of y is the positive class, unless `truth_target` names it. `se` adds a
    pointwise 95% band.
    """
    table = read_table(frame, [xvar], [yvar])
    (x,), (truth,) = table.numbers, table.labels
    if len(truth.levels) != 2:
        raise ValueError(
            f"Column {yvar!r} has the values {listing(truth.levels)}, but exactly two are needed."
        )
    numeric = [natural_order(level) for level in truth.levels]
    larger = truth_target is None and usual_positive(truth.levels) is None and max(numeric)[0] == 0
    positive = numeric.index(max(numeric)) if larger else find_positive(truth, truth_target)
    y = (truth.codes == positive).view(np.int8)
    zeros, ones = tally_groups(x, y, 2)
    names = Names(str(xvar), str(yvar), truth.levels[positive], truth.levels[1 - positive])
    sweep = Sweep(ones, zeros, names=names, n_missing=table.n_missing)
    stats = stats_of(evaluate(sweep, None, None, None, {"direction": "higher"}))
    notes = [captions.left_out(table.n_missing), captions.off_axis(table.n_infinite)]
    if use_glm:
        curve, stats["intercept"], stats["slope"] = smoothers.logistic_curve(ones, zeros, band=se)
        if not len(curve.x):
            notes.append(f"No logistic curve: {xvar} is constant or separates the classes")
    else:
        curve = smoothers.loess(
            smoothers.cells_of(x, y.astype(float)), np.linspace(x.min(), x.max(), 80), band=se
        )

    canvas, random = Canvas(ax), np.random.default_rng(0)
    low, high = (tally.distinct(200) for tally in (zeros, ones))
    gaps = np.diff([] if low is None or high is None else np.union1d(low, high))
    # Drawn in sorted order, so that the jitter does not depend on the order of the rows.
    at, level = np.append(zeros.values, ones.values), np.repeat([0.0, 1.0], [len(zeros), len(ones)])
    jitter = random.uniform(-1, 1, (2, len(x)))
    jittered = at + 0.4 * min(gaps, default=0) * jitter[0], level + 0.025 * jitter[1]
    points.scatter(canvas.ax, *jittered, [theme.color(point_color)], 0.35)
    _, smooth = draw_smooth(canvas.ax, curve, Style(theme.color(smooth_color)))
    canvas.label(xvar, f"Chance that {yvar} = {names.positive}")
    data = stacked(
        "layer", {"points": pd.DataFrame({"x": at, "y": level}, copy=False), "smooth": smooth}
    )
    subtitle = [captions.auc(sweep), captions.sample(sweep)]
    return canvas.finish(title, f"{yvar} against {xvar}", subtitle, data, stats, notes=notes)
