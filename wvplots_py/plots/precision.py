"""The precision-recall curve."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import sweep_of
from wvplots_py.plots import captions, lines, parts
from wvplots_py.public import public
from wvplots_py.stats import significance
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.points import best_f1_point
from wvplots_py.stats.sweep import Direction, Sweep


@public
def PRPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    nrep: int = 200,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Precision against recall, with the average precision and the best F1.

    Only real thresholds are drawn, joined by the steps whose area is the average precision.
    `estimate_sig` tests the best F1 against `nrep` shuffles of the truth. The other arguments are
    as in `ROCPlot`.
    """
    nrep = options.repeats(nrep)
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    summary = parts.Summary(sweep, threshold)
    summary.beside.append(_measure(sweep, summary.stats))
    if estimate_sig:
        summary.stats |= significance.best_f1_test(sweep, nrep)._asdict()
        p = summary.stats["p_greater"]
        summary.below.append(f"Best F1 against {nrep:,} shuffles: {captions.p_value(p)}")
    canvas, tables = parts.unit_squares(ax, "Recall", "Precision"), {}
    for one in summary.series("darkblue", palette):
        table = tables[one.label] = pair_curve(one.sweep, "recall", "precision", steps=True)
        line = lines.curve(
            canvas.ax, table["recall"], table["precision"], one.style, drawstyle="steps-pre"
        )
        # The first step reaches back to no recall, though no threshold lies there.
        canvas.ax.plot([0, table["recall"][0]], [table["precision"][0]] * 2, **one.style.line)
        parts.name_segment(canvas, one, line, _measure(one.sweep, one.stats))
        if point := one.stats.get("operating_point"):
            lines.mark(canvas.ax, point.recall, point.precision, one.style.color)
    if not sweep.segments:
        _draw_guides(canvas, sweep, summary.stats)
    return summary.finish(canvas, title or "Precision and recall", tables)


def _measure(sweep: Sweep, stats: dict[str, Any]) -> str:
    best = best_f1_point(sweep)
    stats.update(
        average_precision=sweep.average_precision,
        prevalence=sweep.prevalence,
        best_f1=best.f1,
        best_precision=best.precision,
        best_recall=best.recall,
        best_threshold=best.threshold,
    )
    return f"average precision = {captions.share(sweep.average_precision)}"


def _draw_guides(canvas: Canvas, sweep: Sweep, stats: dict[str, Any]) -> None:
    f1, panel, blue = stats["best_f1"], canvas.ax, theme.color("#2171b5")
    (best,) = panel.plot(
        stats["best_recall"], stats["best_precision"], "s", color=blue, zorder=4, gid="best F1"
    )
    recall = np.geomspace(f1 / (2 - f1), 1, 200)
    (level,) = panel.plot(
        recall, f1 * recall / (2 * recall - f1), color=blue, gid="equal F1", **lines.GUIDE
    )
    canvas.key(
        (level, best),
        f"Best F1 = {captions.share(f1)}, at {captions.rule(sweep, stats['best_threshold'])}",
    )
    chance = panel.axhline(sweep.prevalence, color=theme.ink(0.55), linestyle=":", linewidth=1.2)
    canvas.key(chance, f"Prevalence = {captions.share(sweep.prevalence)}")
