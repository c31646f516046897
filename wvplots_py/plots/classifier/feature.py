"""Observed beside predicted, along a feature."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from pandas.api.types import is_list_like

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import strip
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Style
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.evaluation.features import evaluate_features
from wvplots_py.evaluation.kinds.amounts import ginis_meanwhile
from wvplots_py.inputs import options
from wvplots_py.parameters import Column, ScoreAxisOptions
from wvplots_py.plots.layers.dots import lanes, mark_missing_intervals
from wvplots_py.plots.layers.feature_axis import FeatureAxis, feature_axis
from wvplots_py.plots.presenter import captions, lines, words
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public

_MOST_BINS, _MOST_FEATURES = 100, 36
#: More segments of one model than this get a panel each, as their points would be a tangle.
_MOST_OVERLAID = 4
#: The inches that a category's name needs when it is turned upright.
_CATEGORY_WIDTH = 0.19
#: The second colour of Dark2, which the positive class has in other plots.
_PREDICTED = "#d95f02"


@public
def FeaturePlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    feature: Column = None,
    bins: int | Sequence[float] | None = None,
    **shared: Unpack[ScoreAxisOptions],
) -> Plot:
    """The observed outcome beside the predicted one, along each feature, over a strip of its rows.

    It shows for whom a model is too high or too low. The truth is two classes, with probabilities
    as scores, or amounts. With one model's ratio to another as the feature, it is the double lift
    chart.

    Parameters
    ----------
    feature
        A column, or a list of up to 36 that get a panel each. Numbers and dates are binned, and
        categories are not. Missing values get a bin of their own.
    bins
        The number of bins of equal size or weight, or the edges between bins; at most 100. By
        default 12, or fewer where positives or amounts are few. A tie is never split, and a value
        on an edge is in the bin below it.
    xscale
        The scale of each feature of numbers: ``"auto"``, ``"linear"``, ``"log"`` or ``"logit"``.

    Returns
    -------
    Plot
        ``stats`` has ``observed_expected`` and, for amounts, ``relative_gini``, each with ``_low``
        and ``_high``. ``data`` has a row per bin: the ``feature``'s mean or label (missing for the
        bin of missing values), its cases ``n`` and their ``weight``, the mean ``observed`` with its
        limits ``low`` and ``high``, and the mean ``predicted``. Numbers and dates have their lowest
        and highest value in ``bin_low`` and ``bin_high``. With several features, ``variable`` has
        each one's name.

    Examples
    --------
    >>> frame = {
    ...     "risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1],
    ...     "sick": [1, 0, 1, 1, 0, 0],
    ...     "age": [80, 75, 70, 40, 35, 30],
    ... }
    >>> plot = FeaturePlot(frame, "risk", "sick", feature="age", bins=2)
    >>> plot.data[["feature", "n", "observed", "predicted"]].round(2)
       feature  n  observed  predicted
    0     35.0  3      0.33       0.27
    1     75.0  3      0.67       0.73
    """
    if feature is None:
        raise TypeError('FeaturePlot needs the column to draw along, as in feature="age".')
    names = options.several("feature", feature, _MOST_FEATURES)
    evaluation, to_bin = evaluate_features(
        frame, xvar, truth_var, truth_target, shared, names, _checked(bins)
    )
    with ginis_meanwhile(evaluation):
        axes = [feature_axis(binned, shared["xscale"]) for binned in to_bin]
        panels, y = _arrangement(evaluation, axes), words.mean_outcome(evaluation.first)
        figure = ClassifierFigure(
            evaluation, shared, panels, y=y, color=_PREDICTED, rates=["fraction"], needs_curve=False
        )
        for result in evaluation.results.values():  # while the other core is still at work
            result.estimate("observed_expected")
        for group in figure.groups:
            for panel, axis in zip(group[0].panels, axes, strict=True):
                _draw_panel(figure, group, panel, axis)
    figure.add_metric(evaluation.first.headline)  # first, as it tells rival models apart
    figure.add_metric("observed_expected")
    for series in figure.series:
        series.mark_predictions("y")
        tables = {axis.binned.feature.name: axis.data(series.result) for axis in axes}
        series.data = stacked("variable", tables) if len(tables) > 1 else tables[names[0]]
    _fit_outcome_axis(figure)
    _explain(figure, axes)
    along = captions.and_list(names) if len(names) <= 3 else f"{len(names)} features"
    by = f", for each {evaluation.first.names.by}" if evaluation.segments else ""
    return figure.finish(title, f"{words.outcome_name(evaluation.first)} by {along}{by}")


def _checked(bins: Any) -> int | Array | None:
    if not is_list_like(bins):
        return None if bins is None else options.whole("bins", bins, 1, _MOST_BINS)
    finite = [options.number("Each edge in bins", e) for e in bins if e not in (-np.inf, np.inf)]
    if not 1 <= len(finite) <= _MOST_BINS + 1 or (np.diff(finite) <= 0).any():
        raise ValueError(f"bins must be a number, or from 1 to {_MOST_BINS + 1} increasing edges.")
    return np.array(finite)


def _arrangement(evaluation: Evaluation, axes: list[FeatureAxis]) -> Arrangement:
    """A block with a panel for each feature, wide enough to name every category."""
    count = len(axes)
    block = facets(count, 2 if count == 4 else 3 if count <= 9 else 4)
    rows, columns = block.shape
    width = max(3.0, *(_CATEGORY_WIDTH * len(axis.names) for axis in axes))
    across, up = 0.7 + width * columns, 0.7 + 2.7 * rows
    are_apart = len(evaluation.models) == 1 and len(evaluation.segments) > _MOST_OVERLAID
    return Arrangement(
        per="result" if are_apart else "auto",
        block=block,
        ncol=1 if count > 1 or width > 3 else 3,
        size=(max(across, 6.0), 4.4 if count == 1 else up),
        size_each=(across - 0.4, up - 1) if are_apart else (across, up),
        share="y",
    )


def _draw_panel(
    figure: ClassifierFigure, group: list[Series], panel: Axes, axis: FeatureAxis
) -> None:
    """One feature: each series' predictions, and the outcome of each set of rows among them."""
    has_segments = len({series.result.segment for series in group}) > 1
    offsets, _ = lanes(len(group), 0.6 if has_segments and axis.names else 0)
    tables = {}
    for series, offset in zip(group, offsets, strict=True):
        table = tables[series.result.segment] = axis.binned.tables[series.result]
        x = axis.places(table) + offset
        line = _draw_predicted(panel, x, table, series.style, joined=axis.is_ordered)
        if has_segments or series is group[0]:
            color = series.style.color if has_segments else theme.ink(0.9)
            lines.intervals(panel, x, table["low"], table["high"], color, zorder=3.5)
            look: dict[str, Any] = {"color": color, "markersize": 4.5, "zorder": 4}
            (dots,) = panel.plot(x, table["observed"].to_numpy(), "o", gid="observed", **look)
            figure.notes += mark_missing_intervals(dots, table["low"].to_numpy())
        if has_segments or len(figure.evaluation.models) > 1:
            series.handle = series.handle or line
    if panel is figure.canvas.ax and not has_segments:
        table = axis.binned.tables[group[0].result]
        _name(figure, axis, table, dots, "observed", "predicted")
        if group[0].handle is None:
            _name(figure, axis, table, line, "predicted", "observed")
    weights = group[0].result.names.weights
    is_low = len(figure.groups) > _MOST_OVERLAID  # too low for a name beside the strips
    figure.notes += [f"Grey bars: {weights or 'rows'}"] if is_low else []
    axis.show(panel, tables, "" if is_low or not panel.get_ylabel() else weights or "Rows")


def _draw_predicted(
    panel: Axes, x: Array, table: pd.DataFrame, style: Style, *, joined: bool
) -> Line2D:
    """A line through bins that have an order, and a dash at each other one."""
    y, on_line = table["predicted"].to_numpy(), (table.index >= 0) & joined
    on_line &= on_line.sum() > 1
    dash: dict[str, Any] = {"linestyle": "", "marker": "_", "markeredgewidth": 2}
    dash["markersize"] = 13 if len(x) <= 15 else 8
    drawn = [
        lines.curve(panel, x[part], y[part], style, "predicted", **look)
        for part, look in ((on_line, {"marker": None}), (~on_line, dash))
        if part.any()
    ]
    return drawn[0]


def _name(
    figure: ClassifierFigure,
    axis: FeatureAxis,
    table: pd.DataFrame,
    mark: Line2D,
    column: str,
    other: str,
) -> None:
    """Name the `mark` of a column: by its points, first those furthest above the `other`'s.

    Among dots and dashes that no line joins, a name could be read as that of either.
    """
    table = table[table.index >= 0]
    at = places_along(axis.places(table), table[column], table[column] - table[other], len(table))
    at = at if axis.is_ordered else []
    figure.canvas.key(mark, captions.sentence(column), at=at or None, color=mark.get_color())


def _fit_outcome_axis(figure: ClassifierFigure) -> None:
    """Show every mean, and the intervals as far as they leave the means half of the height."""
    main, bins = figure.canvas.ax, pd.concat(series.data for series in figure.series)
    means = np.append(bins[["observed", "predicted"]], figure.marked_points()[:, 1])
    low, high = means.min(), means.max()
    reach = max((high - low) / 2, (bins["high"] - bins["low"]).fillna(0).median())
    low = max(np.fmin(bins["low"].min(), low), low - reach)
    high = min(np.fmax(bins["high"].max(), high), high + reach)
    margin = 0.04 * (high - low) or 0.5 * abs(high) or 0.5
    main.set_ylim(-margin / 2 if 0 <= low < high / 3 else low - margin, high + margin)
    if figure.evaluation.kind == "binary":
        lines.percent_axes(main, "y")
    strip.make_room(main)


def _explain(figure: ClassifierFigure, axes: list[FeatureAxis]) -> None:
    if len(figure.evaluation.models) == 1 and len(figure.groups[0]) > 1:
        figure.notes.append("Points are observed, and lines predicted")
    figure.methods.append(
        "Each point is the mean outcome in a bin, drawn at the bin's mean or label. The "
        "predictions are averaged over the same rows."
    )
    figure.numbers.cite("each bin", max((axis.binned.method for axis in axes), key=len))
    for axis in (axis for axis in axes if not axis.scale.is_linear):
        figure.methods.append(f"The axis of {axis.binned.feature.name} is {axis.scale.formula}.")
