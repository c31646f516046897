"""The ROC curve of one score."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.arrays import Array, dot
from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import sweep_of
from wvplots_py.plots import captions, lines, parts
from wvplots_py.public import public
from wvplots_py.stats import ideal, roc
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.points import require_sample, roc_vertices
from wvplots_py.stats.probabilities import require_probabilities
from wvplots_py.stats.sweep import Direction, Sweep

FPR, TPR = "false_positive_rate", "true_positive_rate"
AXES = "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
_IDEALS = {
    "beta": (ideal.beta, (0, (5, 2))),
    "beta1": (ideal.beta1, (0, (5, 1.5, 1, 1.5))),
    "symmetric": (ideal.symmetric, (0, (2.5, 1.5))),
}


@public
def ROCPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    return_scores: bool = False,
    nrep: int = 2000,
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
    partial_fpr: tuple[float, float] | None = None,
    partial_tpr: tuple[float, float] | None = None,
    band: bool = False,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The ROC curve: true against false positive rate, over every threshold.

    The columns, `by`, `weights`, `counts` and `direction` are as in `threshold_sweep`, and a sweep
    can stand in for them all.

    Parameters
    ----------
    estimate_sig
        Show the Mann-Whitney p, from `nrep` permutations where its approximation is poor.
    return_scores
        Put the unthinned `Sweep.table` in ``stats["scores"]``.
    add_beta_ideal_curve, add_beta1_ideal_curve, add_symmetric_ideal_curve
        Add the curve of a beta distribution per class, of the best Beta(a, 1) and Beta(1, b), or
        of the symmetric family with the same AUC, traced in steps of `ideal_plot_step_size`.
    add_convex_hull
        Add the upper hull, which mixing two thresholds at random could reach.
    partial_fpr, partial_tpr
        Shade and state the partial AUC over a (low, high) range of one of the rates.
    band
        Shade a pointwise 95% confidence band.
    palette
        The colours of the segments of `by`.
    threshold
        A cutoff to mark, with its counts and rates: a number, or what `Sweep.choose` returned.
    ax
        An Axes, Figure or SubFigure to draw in, instead of a new figure.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ROCPlot(frame, "score", "sick", title="Screening")
    <Plot with 1 panel, AUC 0.7778>
    """
    step = options.number("ideal_plot_step_size", ideal_plot_step_size, 1e-6, 0.5)
    nrep = options.repeats(nrep)
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    if add_beta_ideal_curve:
        require_probabilities(sweep, "The beta ideal curve")
    ideals = {
        "beta": add_beta_ideal_curve and theme.color(beta_ideal_curve_color),
        "beta1": add_beta1_ideal_curve and theme.color(beta1_ideal_curve_color),
        "symmetric": add_symmetric_ideal_curve and theme.color(symmetric_ideal_curve_color),
    }
    summary = parts.Summary(sweep, threshold)
    if estimate_sig:
        summary.below.append(rank_sum_test(sweep, nrep, summary.stats))
    if return_scores:
        summary.stats["scores"] = sweep.table()
    partial = partial_areas(sweep, partial_fpr, partial_tpr, summary.stats)
    summary.below.append(partial)

    canvas, tables = parts.unit_squares(ax, *AXES), {}
    for one in summary.series(curve_color, palette):
        line, table = draw_roc(canvas.ax, one.sweep, one.style, threshold, band=band)
        tables[one.label] = table
        if one.label is not None and partial:
            partial_areas(one.sweep, partial_fpr, partial_tpr, one.stats)
        parts.name_segment(canvas, one, line)
        if partial:
            shade_partial(canvas.ax, table, partial_fpr, partial_tpr, one.style.color)
        elif one.label is None:
            x, y = np.append(table[FPR], 1), np.append(table[TPR], 0)
            marks.polygon(canvas.ax, x, y, color=theme.color(fill_color), alpha=0.07)
        for name, color in ideals.items():
            if color:
                _draw_ideal(
                    canvas, one, name, color, np.append(np.arange(0, 1 - step / 2, step), 1)
                )
        if add_convex_hull:
            _draw_hull(canvas, one, theme.color(convex_hull_color))
    lines.diagonal(canvas.ax, diag_color)
    summary.below.append("Band: pointwise 95% confidence interval" * band)
    return summary.finish(canvas, title or "ROC curve", tables)


def rank_sum_test(sweep: Sweep, nrep: int, stats: dict[str, Any]) -> str:
    """Run the Mann-Whitney test, note it in `stats`, and return its caption."""
    test = sweep.mann_whitney(nrep)
    stats.update(u=test.u, p=test.p, p_greater=test.p_greater, p_method=test.method)
    return captions.facts(
        f"Mann–Whitney {captions.p_value(test.p)}",
        f"one-sided {captions.p_value(test.p_greater)}",
        f"{nrep:,} permutations" * (test.method == "permutation"),
    )


def draw_roc(
    panel: Axes, sweep: Sweep, style: Style, threshold: Any, *, band: bool = False
) -> tuple[Any, pd.DataFrame]:
    """Draw one curve with its operating point and band; return the line and its table."""
    table = pair_curve(sweep, FPR, TPR)
    x, y = table[FPR].to_numpy(), table[TPR].to_numpy()
    line = lines.curve(panel, x, y, style)
    if band:
        require_sample(sweep, "A confidence band")
        grid = (1 - np.cos(np.linspace(0, np.pi, 301))) / 2  # finer where the curve is steep
        _, low, high = roc.confidence_band(sweep, grid)
        panel.fill_between(grid, low, high, color=style.color, alpha=0.16, linewidth=0, gid="band")
        _, table["band_low"], table["band_high"] = roc.confidence_band(sweep, x)
    if threshold is not None:
        point = sweep.at(threshold)
        lines.mark(panel, point.false_positive_rate, point.sensitivity, style.color)
    return line, table


def partial_areas(sweep: Sweep, fpr: Any, tpr: Any, stats: dict[str, Any]) -> str:
    """If a range is given, note its partial AUC in `stats` and return its caption."""
    if fpr is None and tpr is None:
        return ""
    raw, standardized = (
        sweep.partial_auc(fpr, tpr=tpr, standardize=flag) for flag in (False, True)
    )
    stats.update(partial_auc=raw, partial_auc_standardized=standardized)
    rate, (low, high) = ("TPR", tpr) if fpr is None else ("FPR", fpr)
    return (
        f"Partial AUC ({rate} {low:g}–{high:g}) = {captions.share(raw)}, "
        f"standardised {captions.share(standardized)}"
    )


def shade_partial(panel: Axes, table: pd.DataFrame, fpr: Any, tpr: Any, color: Color) -> None:
    """Shade the area that the partial AUC measures."""
    x, y = table[FPR].to_numpy(), table[TPR].to_numpy()
    if fpr is not None:
        x, y = roc.section(x, y, *fpr)
        x, y = np.r_[fpr[0], x, fpr[1]], np.r_[0, y, 0]
    else:
        y, x = roc.section(y, x, *tpr)
        x, y = np.r_[1, x, 1], np.r_[tpr[0], y, tpr[1]]
    marks.polygon(panel, x, y, "partial area", color=color, alpha=0.2)


def _draw_ideal(canvas: Canvas, one: parts.Series, name: str, color: Color, t: Array) -> None:
    fit, dashes = _IDEALS[name]
    x, y, one.stats[name] = fit(one.sweep, t)
    (line,) = canvas.ax.plot(x, y, color=color, linestyle=dashes, linewidth=1.5, zorder=4, gid=name)
    canvas.key(line, f"Ideal: {name}")


def _draw_hull(canvas: Canvas, one: parts.Series, color: Color) -> None:
    x, y = roc.convex_hull(*roc_vertices(one.sweep))
    area = one.stats["hull_area"] = dot(np.diff(x), y[1:] + y[:-1]) / 2
    (line,) = canvas.ax.plot(x, y, color=color, linestyle=":", linewidth=1.5, zorder=4, gid="hull")
    canvas.key(line, "Convex hull" + f", area {captions.share(area)}" * (one.label is None))
