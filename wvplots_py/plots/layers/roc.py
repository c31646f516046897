"""What a ROC plot can show: the curve, its band, partial areas, ideal curves and hull."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from wvplots_py import formats
from wvplots_py.arrays import dot
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.facts import ASIDE, MAIN
from wvplots_py.canvas.scales import set_scale
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.points import require_sample, roc_vertices
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.output.summary import with_limits
from wvplots_py.geometry import ideal
from wvplots_py.geometry.curves import roc_curve, sampled_roc_curve
from wvplots_py.geometry.scales import LINEAR, Scale
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import require_probabilities
from wvplots_py.inputs import options
from wvplots_py.metrics.ranking import roc
from wvplots_py.metrics.ranking.partial_auc import partial_auc_estimate
from wvplots_py.plots.presenter import lines
from wvplots_py.plots.presenter.arrangement import SQUARE
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series

FPR, TPR = "false_positive_rate", "true_positive_rate"
AXES = "False positive rate", "True positive rate"
_IDEALS = {
    "beta": (ideal.beta, (0, (5, 2)), "a beta distribution fitted to each class"),
    "beta1": (ideal.beta1, (0, (5, 1.5, 1, 1.5)), "the best Beta(a, 1) and Beta(1, b)"),
    "symmetric": (ideal.symmetric, (0, (2.5, 1.5)), "the symmetric family, with the same AUC"),
}


def roc_figure(
    evaluation: Evaluation,
    shared: Mapping[str, Any],
    color: Color = "darkblue",
    chance_color: Color = "black",
    fill_color: Color = "black",
) -> ClassifierFigure:
    """Every series' curve, with whatever the `shared` options ask for."""
    scale = _fpr_scale(evaluation, shared["xscale"])
    across = AXES[0] if scale.is_linear else scale.label(AXES[0])
    figure = ClassifierFigure(evaluation, shared, SQUARE, x=across, y=AXES[1], color=color)
    fpr, tpr = shared["partial_fpr"], shared["partial_tpr"]
    if evaluation.kind == "classes":
        figure.methods.append("Each curve sets one class against the rest, by its own score.")
    partial_area = cache(lambda result: partial_auc_estimate(result.sweep, fpr, tpr=tpr))
    if is_partial := fpr is not None or tpr is not None:
        figure.add_stats(lambda result: _partial_stats(partial_area(result), fpr, tpr))
    for series in figure.series:
        draw_roc(series, band=shared["band"])
        if is_partial:
            _add_partial_area(figure, series, partial_area(series.result), fpr, tpr)
        elif figure.is_lone:
            x, y = series.handle.get_xydata().T
            marks.area(series.panel, x, y, color=theme.color(fill_color), alpha=0.05)
    for panel in figure.panels:
        lines.diagonal(panel, chance_color)
    if not scale.is_linear:
        set_scale(figure.canvas.ax, scale, (0, 1))
        figure.methods.append("The false positive rate is on a log axis, with a place for 0.")
    lines.percent_axes(figure.canvas.ax)
    if shared["band"]:
        figure.notes.append(f"Band: pointwise {figure.numbers.level} interval")
        figure.methods.append(
            f"The band is a pointwise {figure.numbers.level} interval by wvplots_py's own method: "
            "Agresti and Coull's (1998) margin of the true positive rate, added in quadrature to "
            "the margin that the false positive rate's own error causes."
        )
    return figure


def _fpr_scale(evaluation: Evaluation, xscale: str) -> Scale:
    """The scale of the false positive rate. A log one reaches one negative case, and then 0."""
    if options.one_of("xscale", xscale, ("auto", "linear", "log")) != "log":
        return LINEAR
    negatives = max(one.sweep.n_negative for r in evaluation.shown for one in r.curves) or 10**6
    return Scale("log", 10.0 ** -np.ceil(np.log10(max(negatives, 10))))


def draw_roc(series: Series, *, band: bool = False) -> None:
    """Draw the curve, its threshold and perhaps its `band`."""
    curve_of = sampled_roc_curve if series.folds() else roc_curve
    table = series.line(lambda result: curve_of(result.sweep), FPR, TPR)
    series.mark_metrics(FPR, TPR)
    if band:
        sweep = series.sweep
        require_sample(sweep, "A confidence band")
        # Finer where the curve is steep, and where a log axis would stretch it.
        even = (1 - np.cos(np.linspace(0, np.pi, 301))) / 2
        grid = np.union1d(even, np.geomspace(0.5 / sweep.n_negative, 0.01, 60))
        _, low, high = roc.confidence_band(sweep, grid)
        lines.band(series.panel, grid, low, high, series.style.color)
        _, table["band_low"], table["band_high"] = roc.confidence_band(sweep, table[FPR])


def _partial_stats(area: Estimate, fpr: Any, tpr: Any) -> dict[str, float]:
    standardized = roc.standardized(area.value, fpr, tpr)
    return with_limits("partial_auc", area) | {"partial_auc_standardized": standardized}


def _add_partial_area(
    figure: ClassifierFigure, series: Series, area: Estimate, fpr: Any, tpr: Any
) -> None:
    """State and shade the area over a range of one of the rates."""
    rate, (low, high) = ("TPR", tpr) if fpr is None else ("FPR", fpr)
    standardized = Estimate(series.stats["partial_auc_standardized"])
    series.facts += [
        figure.numbers.fact("partial AUC", area, priority=MAIN)._replace(short="pAUC"),
        figure.numbers.fact("standardised", standardized, priority=ASIDE),
    ]
    figure.notes.append(f"Shaded: partial AUC, {rate} {100 * low:g}–{100 * high:g}%")
    figure.methods.append(
        f"The partial AUC is the area where the {rate} is from {low:g} to {high:g}, standardised "
        "as by McClish (1989)."
    )
    x, y = series.handle.get_xydata().T
    if fpr is not None:
        x, y = roc.section(x, y, low, high)
        x, y = np.r_[low, x, high], np.r_[0, y, 0]
    else:
        y, x = roc.section(y, x, low, high)
        x, y = np.r_[1, x, 1], np.r_[low, y, high]
    color, alpha = series.style.color, 0.2 if figure.is_lone else 0.1
    marks.polygon(series.panel, x, y, "partial area", color=color, alpha=alpha).set_zorder(0.9)


def add_ideal_curve(
    figure: ClassifierFigure, series: Series, name: str, color: Color, step: float
) -> None:
    """Draw the curve of a simple family that fits the scores."""
    if name == "beta":
        require_probabilities(series.sweep, "The beta ideal curve")
    fit, dashes, family = _IDEALS[name]
    x, y, series.stats[name] = fit(series.sweep, np.append(np.arange(0, 1 - step / 2, step), 1))
    style: dict[str, Any] = {"linestyle": dashes, "linewidth": 1.5, "zorder": 4, "gid": name}
    figure.canvas.key(series.panel.plot(x, y, color=color, **style)[0], f"Ideal: {name}")
    figure.methods.append(f"The ideal curve {name} is that of {family}.")


def add_hull(figure: ClassifierFigure, series: Series, color: Color) -> None:
    """Draw the curve's upper convex hull."""
    x, y = roc.convex_hull(*roc_vertices(series.sweep))
    area = series.stats["hull_area"] = dot(np.diff(x), y[1:] + y[:-1]) / 2
    (line,) = series.panel.plot(x, y, ":", color=color, linewidth=1.5, zorder=4, gid="hull")
    size = f", area {formats.number(area)}" if figure.is_lone else ""
    figure.canvas.key(line, f"Convex hull{size}")
