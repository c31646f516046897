"""Plots for validating a model: calibration, the KS gap and net benefit."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request
from wvplots_py.judging import classes_in, sweep_of
from wvplots_py.plots import captions, lines, parts
from wvplots_py.plots.class_parts import ClassSummary
from wvplots_py.public import public
from wvplots_py.stats import calibration
from wvplots_py.stats.benefit import benefit, net_benefit
from wvplots_py.stats.bins import histogram
from wvplots_py.stats.curves import class_cdfs
from wvplots_py.stats.density import bulk, extent
from wvplots_py.stats.points import ks_point, require_sample
from wvplots_py.stats.probabilities import require_probabilities, risk
from wvplots_py.stats.sweep import Direction, Sweep
from wvplots_py.stats.thinning import thin_steps


@public
def CalibrationPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bins: int = 10,
    strategy: Literal["quantile", "uniform"] = "quantile",
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Observed rates against predicted probabilities, over a histogram of the predictions.

    It states the Brier score, and the slope and intercept of the logistic regression of the truth
    on the predictions' log-odds, which are 1 and 0 for a calibrated model. The `bins` hold equally
    many rows (``"quantile"``) or are equally wide (``"uniform"``), and each has Wilson's 95%
    interval. With ``direction="lower"`` the score is the chance of the *negative* class. The other
    arguments are as in `ROCPlot`.
    """
    bins = options.whole("bins", bins, 1, 1000)
    options.one_of("strategy", strategy, ("quantile", "uniform"))
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    require_sample(sweep, "CalibrationPlot")
    require_probabilities(sweep, "CalibrationPlot")
    summary = parts.Summary(sweep, threshold)
    summary.below.append(_calibration_facts(sweep, summary.stats))
    canvas, tables = Canvas(ax, Grid([(0, 0), (1, 0)], [1], [4.4, 1]), (6.0, 6.4), sharex=True), {}
    for one in summary.series("darkblue", palette):
        table = tables[one.label] = calibration.reliability(one.sweep, bins, strategy)
        line = lines.curve(
            canvas.ax, table["predicted"], table["observed"], one.style, markersize=5
        )
        ends = table["low"], table["high"]
        canvas.ax.vlines(
            table["predicted"], *ends, color=one.style.color, linewidth=1, gid="intervals"
        )
        if one.label is not None:
            parts.name_segment(canvas, one, line, _calibration_facts(one.sweep, one.stats))
    lines.diagonal(canvas.ax)

    # A rare outcome's probabilities would otherwise huddle in one corner.
    top = max(risk(sweep, np.array(extent([sweep.positive, sweep.negative]))))
    top = min(max(top, *(table["high"].max() for table in tables.values())) * 1.05, 1)
    canvas.ax.set(xlim=(-0.015 * top, 1.015 * top), ylim=(-0.015 * top, 1.015 * top))
    _draw_predictions(canvas.axes[1], sweep, top)
    if point := summary.stats.get("operating_point"):
        for panel in canvas.axes:
            lines.cutoff_line(panel, risk(sweep, point.threshold))
    canvas.label(
        f"Predicted probability ({'1 − ' * (sweep.direction == 'lower')}{sweep.names.score})"
    )
    canvas.ax.set_ylabel("Observed rate")
    return summary.finish(canvas, title or "Calibration", tables)


def _calibration_facts(sweep: Sweep, stats: dict[str, Any]) -> str:
    stats |= calibration.calibration_stats(sweep)
    certain = f"{captions.plural(stats['n_certain'], 'prediction')} of 0 or 1 not in the fit"
    return captions.facts(
        f"Brier score {captions.share(stats['brier'])}",
        ", ".join(f"{name} {captions.signed(stats[name], 2)}" for name in ("slope", "intercept")),
        certain * bool(stats["n_certain"]),
    )


def _draw_predictions(panel: Axes, sweep: Sweep, top: float) -> None:
    edges = np.linspace(0, top, 41)
    order = slice(None, None, 1 if sweep.direction == "higher" else -1)
    cuts = risk(sweep, edges)[order]
    heights = histogram(sweep.positive, cuts) + histogram(sweep.negative, cuts)
    marks.histogram(panel, edges, heights[order], theme.ink(0.35))
    marks.count_axis(panel)
    panel.set_ylabel("Weight" if sweep.positive.weighted else "Count")


@public
def KSPlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """Each class's cumulative distribution, and the Kolmogorov-Smirnov gap between them.

    `by` gives a panel per segment. The other arguments are as in `ROCPlot`.
    """
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    summary = ClassSummary(classes_in(sweep), threshold, palette)
    summary.caption[0] = captions.facts(summary.caption[0], _ks_facts(sweep, summary.stats))
    canvas, tables = summary.panel_per_segment(ax), {}
    span = bulk([sweep.positive, sweep.negative])
    for panel, (key, part) in zip(
        canvas.axes, (sweep.segments or {None: sweep}).items(), strict=True
    ):
        table = tables[key] = class_cdfs(part)
        for role, label in (("negative", sweep.names.negative), ("positive", sweep.names.positive)):
            keep = thin_steps(table[role].to_numpy())
            x, y = table["x"].to_numpy()[keep], table[role].to_numpy()[keep]
            ends = np.r_[x.min(initial=span[0]), x, x.max(initial=span[1])]
            (line,) = panel.plot(
                ends,
                np.r_[0, y, y[-1:] if len(y) else 0],
                drawstyle="steps-post",
                gid=role,
                **summary.styles[label].line,
            )
            canvas.key(line, str(label))
        if part.has_both_classes:
            point = ks_point(part)
            rates = np.array([point.sensitivity, point.false_positive_rate])
            heights = 1 - rates if part.direction == "higher" else rates
            panel.plot(
                [part.names.value(point)] * 2, heights, "_-", color=theme.ink(), zorder=4, gid="gap"
            )
            if key is not None:
                canvas.head(
                    panel,
                    captions.facts(
                        summary.segment_name(key), _ks_facts(part, summary.stats_of(key))
                    ),
                )
    canvas.ax.set_ylim(-0.02, 1.02)
    canvas.label(sweep.names.score, "Cumulative share")
    return summary.finish(canvas, title or "Kolmogorov–Smirnov gap", tables, span)


def _ks_facts(sweep: Sweep, stats: dict[str, Any]) -> str:
    stats.update(ks=sweep.ks, ks_threshold=ks_point(sweep).threshold)
    return f"KS = {captions.share(sweep.ks)} at {captions.rule(sweep, ks_point(sweep).threshold)}"


@public
def DecisionCurvePlot(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    thresholdrange: tuple[float, float] | None = None,
    palette: Palette = "Dark2",
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The net benefit of acting on the model, against acting on everyone and on no one.

    At a risk threshold t the net benefit is (TP - FP t / (1 - t)) / n. `thresholdrange` limits t;
    by default it runs a little past the highest prediction. The score must be a probability, as in
    `CalibrationPlot`, and the other arguments are as in `ROCPlot`.
    """
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    require_probabilities(sweep, "DecisionCurvePlot")
    highest = max(risk(sweep, np.array(extent([sweep.positive, sweep.negative]))))
    low, high = options.span("thresholdrange", thresholdrange or (0, min(1.25 * highest, 1) or 1))
    if low < 0 or high > 1:
        raise ValueError(f"thresholdrange must lie within 0 and 1; got {thresholdrange!r}.")
    cutoffs = np.linspace(low, high, 1001).round(15)
    summary, canvas = parts.Summary(sweep, threshold), Canvas(ax)
    tables: dict[Hashable, pd.DataFrame] = {}
    series = summary.series("darkblue", palette)
    for one in series:
        table = tables[one.label] = net_benefit(one.sweep, cutoffs[cutoffs < 1])
        line = lines.curve(canvas.ax, table["threshold"], table["net_benefit"], one.style)
        canvas.key(line, "Model" if one.label is None else captions.segment(one.label, one.sweep))
        shade = theme.ink(0.55) if one.label is None else one.style.color
        (everyone,) = canvas.ax.plot(
            table["threshold"], table["treat_all"], color=shade, gid="treat all", **lines.GUIDE
        )
        point = one.stats.get("operating_point")
        if point and 0 <= (cut := risk(sweep, point.threshold)) < 1:
            one.stats["net_benefit"] = benefit(point, cut)
            lines.mark(canvas.ax, cut, one.stats["net_benefit"], one.style.color)
    canvas.key(everyone, "Treat all")
    nobody = canvas.ax.axhline(0, color=theme.ink(0.8), linewidth=1, gid="treat none")
    canvas.key(nobody, "Treat none")
    top = max(one.sweep.prevalence for one in series)
    canvas.ax.set(xlim=(low, high), ylim=(-0.2 * top, 1.06 * top))
    canvas.label("Risk threshold", "Net benefit")
    return summary.finish(canvas, title or "Decision curve", tables)
