"""The ROC curve as a plotly figure."""

import html
from typing import Any, Unpack

from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from wvplots_py.canvas.facts import as_facts, line_of
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.options import Column, EvaluationOptions
from wvplots_py.plots.layers.roc import AXES, FPR, TPR, draw_roc
from wvplots_py.plots.layers.roc_tests import add_test
from wvplots_py.plots.presenter import captions, words
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

_HOVER = "FPR %{x:.2%}<br>TPR %{y:.2%}<extra></extra>"


@public
def plotlyROC(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    **shared: Unpack[EvaluationOptions],
) -> Any:
    """The ROC curve as a plotly figure, in which hovering shows each point's threshold.

    It needs the ``plotly`` extra. Every score and segment is a trace of one chart.

    Parameters
    ----------
    estimate_sig
        Add the test, as in `ROCPlot`.

    Returns
    -------
    plotly.graph_objects.Figure
        Its ``layout.meta`` holds the numbers among `ROCPlot`'s ``stats``.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> round(plotlyROC(frame, "score", "sick").layout.meta["auc"], 3)
    0.778
    """
    try:
        from plotly import graph_objects
    except ImportError as error:
        raise ImportError("plotlyROC needs plotly: pip install plotly") from error
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, paired=estimate_sig)
    # The curves and words are `ROCPlot`'s, worked out on a figure that is never drawn.
    source = ClassifierFigure(evaluation, {"ax": Figure(), "figsize": None, "palette": "Dark2"})
    if estimate_sig:
        add_test(source, None)
    chart = graph_objects.Figure()
    for series in source.series:
        draw_roc(series)
    subtitle = [*as_facts(source.subtitle), *words.sample_facts(evaluation)]
    for place, group in enumerate(source.groups):
        for series in (one for one in group if one.handle is not None):
            facts, name = source.numbers.row(series.result, series.facts), ""
            if source.is_lone:
                subtitle = [*facts, *subtitle]
            else:
                name = f"{words.name_among(series.result, evaluation.shown)}: {line_of(facts)}"
            _add_traces(chart, series, name, "dash" if place % 2 else "solid")
    told = line_of(subtitle), line_of(source.all_notes())
    lines = [_as_typed(line) for line in told if line]
    heading = _as_typed(source.about("ROC curve", "ROC curves") if title is None else title)
    chance = {"color": "gray", "dash": "dash", "width": 1}
    chart.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=chance)
    rates = {"range": [-0.02, 1.02], "constrain": "domain", "tickformat": ".4~%"}
    return chart.update_layout(
        title={"text": heading, "subtitle": {"text": "<br>".join(lines)}},
        title_y=1,
        title_yanchor="top",
        title_pad_t=20,
        template="plotly_white",
        height=600 + 18 * len(lines),
        margin_t=60 + 18 * len(lines),
        xaxis={"title": AXES[0], **rates},
        yaxis={"title": AXES[1], "scaleanchor": "x", **rates},
        meta={key: value for key, value in source.all_stats().items() if _is_plain(value)},
    )


def _add_traces(chart: Any, series: Series, name: str, dash: str) -> None:
    table, color = series.data, to_hex(series.style.color)
    has_thresholds = "threshold" in table  # a mean over folds has none
    chart.add_scatter(
        x=table[FPR].tolist(),
        y=table[TPR].tolist(),
        customdata=[_as_typed(cut) for cut in table["threshold"]] if has_thresholds else None,
        hovertemplate=f"threshold %{{customdata}}<br>{_HOVER}" if has_thresholds else _HOVER,
        mode="lines+markers",
        line={"color": color, "dash": dash},
        marker_size=4,
        name=_as_typed(name),
        showlegend=bool(name),
    )
    for point in series.result.points:
        chart.add_scatter(
            x=[point.false_positive_rate],
            y=[point.sensitivity],
            customdata=[_as_typed(point.threshold)],
            hovertemplate=f"threshold %{{customdata}}<br>{_HOVER}",
            mode="markers+text",
            text=[_as_typed(captions.rule(series.sweep, point.threshold, named=False))],
            textposition="bottom right",
            marker={"size": 12, "color": "white", "line": {"color": color, "width": 3}},
            showlegend=False,
        )


def _is_plain(value: Any) -> bool:
    return all(isinstance(v, int | float) for v in (value if isinstance(value, list) else [value]))


def _as_typed(text: Any) -> str:
    """`text` escaped, since plotly reads tags, and maths between dollar signs."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("\n", "<br>")
