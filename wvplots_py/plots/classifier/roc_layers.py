"""What a ROC plot can show: the curve, its band, partial areas, ideal curves, hull and tests."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import dot
from wvplots_py.canvas import marks
from wvplots_py.canvas.theme import Color
from wvplots_py.plots import captions, lines
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.series import Series
from wvplots_py.stats import ideal, roc
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.points import require_sample, roc_vertices
from wvplots_py.stats.probabilities import require_probabilities

FPR, TPR = "false_positive_rate", "true_positive_rate"
AXES = "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
_IDEALS = {
    "beta": (ideal.beta, (0, (5, 2))),
    "beta1": (ideal.beta1, (0, (5, 1.5, 1, 1.5))),
    "symmetric": (ideal.symmetric, (0, (2.5, 1.5))),
}


def draw_roc(series: Series, *, band: bool = False) -> pd.DataFrame:
    """Draw the curve, its threshold and perhaps its `band`; return its table."""
    table = series.line(lambda result: pair_curve(result.sweep, FPR, TPR), FPR, TPR)
    series.mark_metrics(FPR, TPR)
    if band:
        require_sample(series.sweep, "A confidence band")
        grid = (1 - np.cos(np.linspace(0, np.pi, 301))) / 2  # finer where the curve is steep
        lines.band(
            series.panel, grid, *roc.confidence_band(series.sweep, grid)[1:], series.style.color
        )
        _, table["band_low"], table["band_high"] = roc.confidence_band(series.sweep, table[FPR])
    return table


def add_partial_area(series: Series, fpr: Any, tpr: Any) -> None:
    """State and shade the area over a range of one of the rates."""
    raw, standardized = (
        series.sweep.partial_auc(fpr, tpr=tpr, standardize=flag) for flag in (False, True)
    )
    series.stats.update(partial_auc=raw, partial_auc_standardized=standardized)
    rate, (low, high) = ("TPR", tpr) if fpr is None else ("FPR", fpr)
    series.details.append(
        f"Partial AUC ({rate} {low:g}–{high:g}) = {captions.share(raw)}, "
        f"standardised {captions.share(standardized)}"
    )
    x, y = series.handle.get_xydata().T
    if fpr is not None:
        x, y = roc.section(x, y, low, high)
        x, y = np.r_[low, x, high], np.r_[0, y, 0]
    else:
        y, x = roc.section(y, x, low, high)
        x, y = np.r_[1, x, 1], np.r_[low, y, high]
    marks.polygon(series.panel, x, y, "partial area", color=series.style.color, alpha=0.2)


def add_ideal_curve(
    figure: ClassifierFigure, series: Series, name: str, color: Color, step: float
) -> None:
    """Draw the curve of a simple family that fits the scores."""
    if name == "beta":
        require_probabilities(series.sweep, "The beta ideal curve")
    fit, dashes = _IDEALS[name]
    x, y, series.stats[name] = fit(series.sweep, np.append(np.arange(0, 1 - step / 2, step), 1))
    style: dict[str, Any] = {"linestyle": dashes, "linewidth": 1.5, "zorder": 4, "gid": name}
    figure.key(series.panel.plot(x, y, color=color, **style)[0], f"Ideal: {name}")


def add_hull(figure: ClassifierFigure, series: Series, color: Color) -> None:
    """Draw the curve's upper convex hull."""
    x, y = roc.convex_hull(*roc_vertices(series.sweep))
    area = series.stats["hull_area"] = dot(np.diff(x), y[1:] + y[:-1]) / 2
    (line,) = series.panel.plot(x, y, ":", color=color, linewidth=1.5, zorder=4, gid="hull")
    alone = len(figure.series) == 1
    figure.key(line, f"Convex hull, area {captions.share(area)}" if alone else "Convex hull")


def add_test(figure: ClassifierFigure, nrep: int | None) -> None:
    evaluation = figure.evaluation
    if len(evaluation.models) == 1:
        nrep = nrep or 2000
        test = evaluation.first.sweep.mann_whitney(nrep)
        figure.stats.update(u=test.u, p=test.p, p_greater=test.p_greater, p_method=test.method)
        figure.notes.append(
            captions.facts(
                f"Mann–Whitney {captions.p_value(test.p)}",
                f"one-sided {captions.p_value(test.p_greater)}",
                f"{nrep:,} permutations" * (test.method == "permutation"),
            )
        )
        return
    result = evaluation.compare(*evaluation.pooled[:2], nrep)
    figure.stats |= asdict(result)
    name = f"{'paired' if evaluation.same_rows else 'unpaired'} {'bootstrap' if nrep else 'DeLong'}"
    figure.notes.append(captions.comparison(result, name))
