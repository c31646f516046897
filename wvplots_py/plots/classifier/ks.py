"""The Kolmogorov-Smirnov gap between the classes."""

from typing import Any, Unpack

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.classifier.class_panels import finish_score_axis, series_of
from wvplots_py.plots.classifier.figure import ClassifierFigure
from wvplots_py.plots.classifier.series import Series
from wvplots_py.public import public
from wvplots_py.stats.curves import class_cdfs
from wvplots_py.stats.density import Span, bulk
from wvplots_py.stats.points import ks_point
from wvplots_py.stats.thinning import thin_steps


@public
def KSPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Each class's cumulative distribution, and the Kolmogorov-Smirnov gap between them."""
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    figure = ClassifierFigure(evaluation, shared, y="Cumulative share", by_class=True)
    figure.report("ks")
    figure.measure(lambda result: {"ks_threshold": ks_point(result.sweep).threshold})
    for whole in evaluation.pooled:
        span = bulk(list(whole.classes.values()))
        for series in series_of(figure, whole):
            _draw_distributions(figure, series, span)
            if series.result.has_curve:
                _draw_gap(series)
            series.panel.set_ylim(-0.02, 1.02)
        finish_score_axis(figure, whole, span)
    return figure.finish(title, "Kolmogorov–Smirnov gap")


def _draw_distributions(figure: ClassifierFigure, series: Series, span: Span) -> None:
    table = series.data = class_cdfs(series.sweep)
    for role, (label, style) in zip(
        ("negative", "positive"), figure.class_styles.items(), strict=True
    ):
        keep = thin_steps(table[role].to_numpy())
        x, y = table["x"].to_numpy()[keep], table[role].to_numpy()[keep]
        x = np.r_[x.min(initial=span[0]), x, x.max(initial=span[1])]
        y = np.r_[0, y, y[-1:] if len(y) else 0]
        (line,) = series.panel.plot(x, y, drawstyle="steps-post", gid=role, **style.line)
        figure.key(line, str(label))


def _draw_gap(series: Series) -> None:
    point = ks_point(series.sweep)
    rates = np.array([point.sensitivity, point.false_positive_rate])
    heights = 1 - rates if series.result.direction == "higher" else rates
    at = series.result.names.value(point)
    series.panel.plot([at, at], heights, "_-", color=theme.ink(), zorder=4, gid="gap")
