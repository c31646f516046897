"""The outcome's rate in each band of the score."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py import formats
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.ticks import name_positions
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.layers import band_tables
from wvplots_py.plots.layers.dots import draw_estimates, lanes, mark_missing_intervals
from wvplots_py.plots.presenter import captions, lines, words
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public

_BLOCK = Grid([(0, 0), (0, 1)], [2.7, 1], [1], gap=1.2)
#: Up to this many scores each get their own panels.
_MOST_APART = 3
_CROSS: dict[str, Any] = {"marker": "x", "linestyle": "", "markersize": 5, "zorder": 4}

#: The bands of all rows, for each score of a pair of panels.
Tables = Mapping[Result, pd.DataFrame]


@public
def ScoreBandPlot(
    frame: Any = None,
    xvar: Column = None,
    truth_var: Column = None,
    truth_target: Any = None,
    title: str | None = None,
    *,
    bands: int | Sequence[Any] | None = None,
    **shared: Unpack[ClassifierOptions],
) -> Plot:
    """Each band of the score: its outcome rate or mean amount, and its share of the rows.

    The band that is called positive first is at the top. If the score is a probability or a
    predicted amount, each band's mean prediction is drawn beside what was observed. Up to three
    scores each get their own panels, and more share one pair. Segments share the bands of all rows,
    so that a shift between them shows in the shares.

    Parameters
    ----------
    bands
        The number of bands of equal size, or the edges between bands; at most 100. By default,
        deciles, or a band for each grade or for each of up to 20 repeated values. A tie is never
        split, a score on an edge is in the band above it on the plot, and empty bands are left out.

    Returns
    -------
    Plot
        ``stats`` has the ``prevalence``. ``data`` has a row per band: its ``label``, the mean
        ``predicted`` chance (NaN unless the score is one), and the columns of `Sweep.deciles`.
        These are ``band``, ``threshold``, ``n``, ``share``, ``positives``, ``rate``, ``rate_low``,
        ``rate_high``, ``lift``, ``score_min``, ``score_max``, ``mean_score`` and, of all the bands
        so far, ``fraction``, ``gain``, ``cumulative_lift`` and ``ks``. For amounts, ``stats`` has
        their ``mean``, ``rate`` is a band's mean amount and ``weight`` its exposure, and there is
        no ``positives``, ``mean_score``, ``cumulative_lift`` or ``ks``.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ScoreBandPlot(frame, "risk", "sick", bands=[0.35, 0.8]).data[["label", "n", "rate"]]
              label  n      rate
    0         ≥ 0.8  1  1.000000
    1  0.35 to <0.8  3  0.666667
    2        < 0.35  2  0.000000
    """
    asked = band_tables.checked_bands(bands)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared, kinds=("binary", "amounts"))
    tables = {whole.model: band_tables.of_all_rows(whole, asked) for whole in evaluation.wholes}
    panels = _arrangement(evaluation, max(map(len, tables.values())))
    # Bands need no second class, and recent segments may have no positives yet.
    figure = ClassifierFigure(evaluation, shared, panels, rates=None, needs_curve=False)
    overall = "prevalence" if evaluation.kind == "binary" else "mean"
    figure.add_stats(lambda result: {overall: _overall(result)})
    for group in figure.groups:
        own = {evaluation.whole_of(one.result): tables[one.result.model] for one in group}
        _draw_bands(figure, group, own)
        _draw_thresholds(figure, group, own)
        _name_bands(figure, group[0], own)
    for table in tables.values():
        figure.numbers.cite("each band", table.attrs["method"])
    figure.methods.append("Bands are cut on all rows, pooling any folds, and never split a tie.")
    _label(figure)
    return figure.finish(title, figure.about("Bands"))


def _arrangement(evaluation: Evaluation, bands: int) -> Arrangement:
    count = len(evaluation.models)
    together = count > _MOST_APART and not evaluation.segments
    rows = bands * max(0.6 * (count if together else len(evaluation.segments)), 1)
    ncol = 1 if together or count <= _MOST_APART else 2
    height = float(np.clip(0.26 * rows + 0.9, 2.6, 9 if together else 11))
    size_each = 6.5, min(0.8 * height, 30 / math.ceil(count / ncol))
    panels = Arrangement("score", _BLOCK, ncol, (6.5, height + 0.4), size_each, share="")
    return panels._replace(per="models") if together else panels


def _overall(result: Result) -> float:
    """The mean outcome in all bands."""
    sample = result.sample
    return float(sample.prevalence if result.kind == "binary" else sample.mean(sample.outcome))


def _draw_bands(figure: ClassifierFigure, group: list[Series], tables: Tables) -> None:
    """Draw the series of one pair of panels, each in its own lane of every band."""
    evaluation, (rates, shares) = figure.evaluation, group[0].panels
    offsets, height = lanes(len(group), 0.75)
    for series, offset in zip(group, offsets, strict=True):
        whole, style = evaluation.whole_of(series.result), series.style
        table = tables[whole]
        if series.result is not whole:
            table = band_tables.of_segment(series.result, whole, table)
        series.data, y = table, table["band"].to_numpy() - 1 + offset
        values, low, high = (table[name].to_numpy() for name in ("rate", "rate_low", "rate_high"))
        series.handle = draw_estimates(rates, y, values, low, high, style)
        figure.notes += mark_missing_intervals(series.handle, low) if whole.n else []
        top, fill = y - height / 2, style.color if len(group) > 1 else theme.ink(0.25)
        marks.bars(shares, top, top + height, table["share"].to_numpy(), fill, sideways=True)
        if table["predicted"].notna().any():
            color = style.color if len(group) > 1 else theme.ink(0.85)
            (mean,) = rates.plot(table["predicted"], y, color=color, gid="predicted", **_CROSS)
            if len(group) > 1:
                figure.notes.append("Crosses: mean prediction")
            else:
                figure.canvas.key(mean, "Mean prediction")
    if len(group) == 1:
        overall = _overall(group[0].result)
        guide = lines.guide(rates, overall, "x", theme.ink(0.5), "prevalence")
        text = formats.number(overall, "share" if evaluation.kind == "binary" else "amount")
        figure.canvas.key(guide, f"All rows: {text}" if evaluation.same_rows else "All rows")


def _draw_thresholds(figure: ClassifierFigure, group: list[Series], tables: Tables) -> None:
    """Draw each threshold as a line, which leaves above it the share that is called positive."""
    rates, shares = group[0].panels
    colors = {series.result.model: series.style.color for series in group}
    for whole, bands in tables.items():
        color = colors[whole.model] if len(tables) > 1 else theme.ink(0.8)
        for at, called in enumerate(_shares_called(whole)):
            y = np.interp(called, [0, *bands["fraction"]], np.arange(len(bands) + 1)) - 0.5
            for panel in (shares, rates):
                line = panel.axhline(y, color=color, linewidth=1, gid="threshold")
            if len(tables) == 1:
                rule = captions.rule_at(whole, at, named=len(whole.thresholds) == 1)
                figure.canvas.note(rates, rule, line, color, leftwards=True, upwards=True)
        if figure.is_lone and len(whole.points) == 1:
            figure.notes.append(f"Above the line: {captions.counts(whole.points[0])}")
        if len(tables) > 1 and whole.thresholds:
            figure.notes.append("Lines: each score's threshold")


def _name_bands(figure: ClassifierFigure, series: Series, tables: Tables) -> None:
    """Name each band by its range, or number them if the scores of a panel differ in those."""
    rates, shares = series.panels
    shares.sharey(rates)
    shares.tick_params(labelleft=False)
    shares.grid(False, axis="y")
    names, *others = {tuple(table["label"]) for table in tables.values()}
    numbers = range(1, max(map(len, tables.values())) + 1)
    name_positions(rates.yaxis, numbers if others else names)
    if len(tables) > 1:
        rates.set_ylabel("Band, best first")
    elif len(figure.groups) == 1:
        first = "highest" if series.result.direction == "higher" else "lowest"
        rates.set_ylabel(f"{series.result.names.score}, {first} first")


def _shares_called(whole: Result) -> list[float]:
    """The share of the rows, or of their weight, that each threshold takes."""
    if whole.kind == "binary":
        return [point.fraction for point in whole.points]
    sample = whole.sample
    reaches = np.greater_equal if whole.direction == "higher" else np.less_equal
    return [sample.mean(reaches(sample.score, cutoff).astype(float)) for cutoff in whole.cutoffs]


def _label(figure: ClassifierFigure) -> None:
    """Put all scores' rates on one axis from 0, and their shares on another."""
    first, is_binary = figure.evaluation.first, figure.evaluation.kind == "binary"
    are_alike = figure.evaluation.same_rows or not is_binary
    outcome = words.mean_outcome(first) if are_alike else "Rate of positives"
    names = outcome, f"Share of {first.names.weights or 'rows'}"
    rates, shares = zip(*(group[0].panels for group in figure.groups), strict=True)
    for panels, name in zip((rates, shares), names, strict=True):
        figure.canvas.link(panels, "x", name)
        panels[0].update_datalim([(0, 0)], updatey=False)
        panels[0].margins(x=0.03)
        if is_binary or panels is shares:
            lines.percent_axes(panels[0], "x")
    figure.canvas.short[names[1]] = first.names.weights or "Share"
