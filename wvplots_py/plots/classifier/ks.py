"""The Kolmogorov-Smirnov gap between the classes."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from wvplots_py.arrays import ratio
from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.geometry.curves import class_cdfs
from wvplots_py.geometry.score_axis import ScoreAxis
from wvplots_py.geometry.spans import Span
from wvplots_py.geometry.thinning import thin_steps
from wvplots_py.metrics.ranking.ks import ks_point
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers.class_panels import class_figure, draw_each_score, name_class
from wvplots_py.plots.layers.score_axis import draw_cutoffs, shared_axes
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.lines import percent_axes
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

#: Where a class's name is tried on its curve; the other class's is tried from the other end.
_HEIGHTS = np.array([0.8, 0.65, 0.9, 0.5, 0.3, 0.15])


@public
def KSPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """Each class's cumulative distribution, and the Kolmogorov-Smirnov gap between them.

    Returns
    -------
    Plot
        ``data`` has the columns ``x``, ``negative`` and ``positive``: each class's share that
        scores at most x. ``stats`` has ``ks`` with ``ks_low`` and ``ks_high``, and
        ``ks_threshold``, at which sensitivity and the false positive rate differ by that much.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> KSPlot(frame, "score", "sick").stats["ks_threshold"]
    0.4
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = class_figure(evaluation, shared)
    figure.add_metric("ks")
    figure.add_stats(lambda result: {"ks_threshold": ks_point(result.sweep).threshold})
    figure.canvas.link(figure.panels, "y", "Cumulative share")

    def draw(own: Sequence[Series], axis: ScoreAxis) -> Span:
        for series in own:
            _draw_distributions(figure, series, axis.span)
            draw_cutoffs(series)
            if series.result.has_curve:
                _draw_gap(figure, series, axis)
        return axis.span

    draw_each_score(figure, shared_axes(evaluation.wholes, shared["xscale"]), draw)
    figure.panels[0].set_ylim(-0.02, 1.02)
    percent_axes(figure.panels[0], "y")
    figure.methods.append("KS is the widest gap between the classes' cumulative distributions.")
    return figure.finish(title, figure.about("KS gap", "KS gaps"))


def _draw_distributions(figure: ClassifierFigure, series: Series, span: Span) -> None:
    table = series.data = class_cdfs(series.sweep)
    for role, (label, style) in zip(
        ("negative", "positive"), figure.class_styles.items(), strict=True
    ):
        keep = thin_steps(table[role].to_numpy())
        x, y = table["x"].to_numpy(float)[keep], table[role].to_numpy()[keep]
        x = np.r_[x.min(initial=span[0]), x, x.max(initial=span[1])]
        tally = getattr(series.sweep, role)
        start = ratio(tally.below(x[0]), tally.total)  # the share that lies off the axis
        y = np.r_[start, y, y[-1] if len(y) else start]
        (line,) = series.panel.plot(x, y, drawstyle="steps-post", gid=role, **style.line)
        heights = _HEIGHTS if role == "negative" else 1 - _HEIGHTS
        at = np.column_stack([x.take(y.searchsorted(heights), mode="clip"), heights]).tolist()
        name_class(figure, series, label, line, at if len(tally) else None)


def _draw_gap(figure: ClassifierFigure, series: Series, axis: ScoreAxis) -> None:
    point = ks_point(series.sweep)
    rates = np.array([point.sensitivity, point.false_positive_rate])
    heights = 1 - rates if series.result.direction == "higher" else rates
    at = np.clip(series.result.names.value(point), *axis.span)
    series.panel.plot([at, at], heights, "_-", color=theme.ink(), zorder=4, gid="gap")
    text = f"Widest at {captions.threshold_text(series.sweep, point.threshold)}"
    figure.canvas.note(
        series.panel, text, [(at, y) for y in (heights.mean(), *heights)], theme.ink()
    )
