"""The ROC curve as a plotly figure."""

import html
from collections.abc import Hashable
from typing import Any

from matplotlib.colors import to_hex

from wvplots_py.inputs.scored import Request
from wvplots_py.judging import sweep_of
from wvplots_py.plots import captions, parts
from wvplots_py.plots.roc import AXES, FPR, TPR, rank_sum_test
from wvplots_py.public import public
from wvplots_py.stats.curves import pair_curve
from wvplots_py.stats.sweep import Direction

_HOVER = "threshold %{customdata}<br>FPR %{x:.4f}<br>TPR %{y:.4f}<extra></extra>"


@public
def plotlyROC(
    frame: Any,
    xvar: Hashable = None,
    truth_var: Hashable = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
) -> Any:
    """The ROC curve as a plotly figure, in which hovering shows each point's threshold.

    It needs the ``plotly`` extra. The arguments are as in `ROCPlot`, and the figure's
    ``layout.meta`` holds the AUC, its interval and the class sizes.
    """
    try:
        from plotly import graph_objects
    except ImportError as error:
        raise ImportError("plotlyROC needs plotly: pip install plotly") from error
    sweep = sweep_of(frame, xvar, Request(truth_var, truth_target, weights, counts, direction, by))
    summary, figure = parts.Summary(sweep, threshold), graph_objects.Figure()
    if estimate_sig:
        summary.below.append(rank_sum_test(sweep, 2000, summary.stats))
    for one in summary.series("darkblue"):
        table, color = pair_curve(one.sweep, FPR, TPR), to_hex(one.style.color)
        figure.add_scatter(
            x=table[FPR].tolist(),
            y=table[TPR].tolist(),
            customdata=[_as_typed(cut) for cut in table["threshold"]],
            hovertemplate=_HOVER,
            mode="lines+markers",
            line_color=color,
            marker_size=4,
            name=_as_typed(captions.segment(one.label, one.sweep)),
            showlegend=one.label is not None,
        )
        if point := one.stats.get("operating_point"):
            figure.add_scatter(
                x=[point.false_positive_rate],
                y=[point.sensitivity],
                customdata=[_as_typed(point.threshold)],
                hovertemplate=_HOVER,
                marker={"size": 12, "color": "white", "line": {"color": color, "width": 3}},
                showlegend=False,
            )
    lines = [_as_typed(line) for line in summary.caption() if line]
    heading = {"text": _as_typed(title or "ROC curve"), "subtitle": {"text": "<br>".join(lines)}}
    figure.add_shape(
        type="line", x0=0, y0=0, x1=1, y1=1, line={"color": "gray", "dash": "dash", "width": 1}
    )
    return figure.update_layout(
        title={**heading, "y": 1, "yanchor": "top", "pad": {"t": 20}},
        template="plotly_white",
        height=600 + 18 * len(lines),
        margin_t=60 + 18 * len(lines),
        xaxis={"title": AXES[0], "range": [-0.02, 1.02], "constrain": "domain"},
        yaxis={"title": AXES[1], "range": [-0.02, 1.02], "scaleanchor": "x", "constrain": "domain"},
        meta={key: value for key, value in summary.stats.items() if isinstance(value, int | float)},
    )


def _as_typed(text: Any) -> str:
    """plotly reads tags, and maths between dollar signs."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")
