"""The total cost of the errors at each threshold, and the least."""

from dataclasses import replace
from math import inf
from typing import Any, Unpack

from wvplots_py import formats
from wvplots_py.canvas.facts import USUAL, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.counts.costs import priced
from wvplots_py.counts.points import none_called
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.summary import with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.metrics.estimates import estimate
from wvplots_py.metrics.needs import require_needs
from wvplots_py.metrics.thresholds.cost import COST
from wvplots_py.metrics.thresholds.least_cost import least_cost
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers import costs
from wvplots_py.plots.layers.score_axis import shared_axes, threshold_axes
from wvplots_py.plots.layers.threshold_curves import draw_steps
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.public import public


@public
def CostPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    curve_color: Color = "darkblue",
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The total cost of the errors against the threshold, beside calling none and calling all.

    It needs `cost_fp` and `cost_fn`. The least cost of each curve is marked, with the range of
    thresholds that its rows cannot tell from the best. Any `threshold` is marked as well.

    Parameters
    ----------
    curve_color
        The colour of a lone curve.

    Returns
    -------
    Plot
        ``stats`` has the ``threshold`` of least cost, which is infinite if no row is best called,
        and its range from ``threshold_low`` to ``threshold_high``; its ``cost`` and its ``saving``
        against calling none, each with ``_low`` and ``_high``; and ``cost_none`` and ``cost_all``.
        ``data`` has a row per threshold drawn: ``threshold``, ``tp``, ``fp``, ``tn``, ``fn``,
        ``cost`` and ``saving``. The cost is a total, so it pools any `folds`.

    Examples
    --------
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "fraud": [1, 0, 1, 1, 0, 0]}
    >>> stats = CostPlot(frame, "score", "fraud", cost_fp=5, cost_fn=50).stats
    >>> stats["threshold"], stats["cost"], stats["saving"]
    (0.4, 5.0, 145.0)
    """
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    for whole in evaluation.wholes:
        require_needs(whole.sweep, COST)
    has_others = shared["threshold"] is not None or not all(map(_is_cheapest, evaluation.wholes))
    evaluation = evaluation if has_others else _each_at_its_least(evaluation)
    groups = shared_axes(evaluation.wholes, shared["xscale"])
    arrangement = Arrangement("score" if len(groups) > 1 else "auto", share="")
    rates = ["cost"] if has_others else None
    figure = ClassifierFigure(evaluation, shared, arrangement, color=curve_color, rates=rates)
    figure.add_stats(_least)
    figure.canvas.link(figure.panels, "y", "Total cost")
    axes = threshold_axes(figure, groups)
    for series in figure.series:
        series.area_metric = "cost"
        draw_steps(figure, series, [COST], axes[series.result.model])
        series.data["saving"] = series.stats["cost_none"] - series.data["cost"]
    top = costs.fit_axes(figure, axes)
    for series in figure.series:
        costs.mark_least(figure, series, with_numbers=shared["annotate"] is None)
    costs.draw_baselines(figure, top)
    figure.subtitle += _prices(figure)
    figure.methods.append(
        f"The {figure.numbers.level} range of the threshold of least cost is wvplots_py's own: the "
        "thresholds whose cost is within sampling error of the least."
    )
    if evaluation.segments:
        figure.methods.append("Each segment's least cost is at its own best threshold.")
    return figure.finish(title, figure.about("Cost curve", "Cost curves"))


def _is_cheapest(whole: Result) -> bool:
    """Whether a result has no threshold other than that of least cost."""
    return whole.cutoffs in ((), (whole.names.value(least_cost(whole.sweep).point),))


def _each_at_its_least(evaluation: Evaluation) -> Evaluation:
    """Give each segment its own best threshold, in place of that of all rows."""
    results = {
        key: result.with_thresholds(least_cost(result.sweep).point) if result.has_curve else result
        for key, result in evaluation.results.items()
    }
    return replace(evaluation, results=results)


def _least(result: Result) -> dict[str, Any]:
    sweep = result.sweep
    point, *ends = least_cost(sweep)
    low, high = (
        sweep.names.label(int(end)) if sweep.names.grades and abs(end) < inf else end
        for end in ends
    )
    money = priced(sweep, none_called(sweep))
    stats = with_limits("threshold", Estimate(point.threshold, low, high))
    for name in ("cost", "saving"):
        stats |= with_limits(name, estimate(sweep, name, threshold=point))
    return stats | {"cost_none": float(money.fn), "cost_all": float(money.tn)}


def _prices(figure: ClassifierFigure) -> list[Fact]:
    """What each kind of error costs, if that is the same for every score."""
    each, *others = {whole.sweep.costs for whole in figure.evaluation.wholes}
    if others or each is None:
        return []
    miss, alarm = formats.price(each.fn), formats.price(each.fp)
    words = f"a miss costs {miss}, a false alarm {alarm}"
    return [Fact(words if figure.is_lone else captions.sentence(words), priority=USUAL)]
