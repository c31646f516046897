"""The outcome's rate in each band of the score."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.ticker import FuncFormatter

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.layout.grid import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.evaluation.binary import evaluate
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.inference.probabilities import holds_probabilities, risk
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.parameters import ClassifierOptions, Column
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.band_names import band_names
from wvplots_py.plots.presenter.dots import draw_estimates, lanes
from wvplots_py.plots.presenter.figure import ClassifierFigure
from wvplots_py.plots.presenter.series import Series
from wvplots_py.public import public
from wvplots_py.sweep.sweep import Sweep

_MOST_BANDS = 100
_BLOCK = Grid([(0, 0), (0, 1)], [2.5, 1], [1], gap=1.2)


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
    """Each band of the score: its outcome rate with an interval, and its share of the rows.

    The band that is called positive first is at the top. If the score is a probability, each
    band's mean prediction is drawn beside its rate. Each score gets its own panels. Segments share
    the bands of all rows, so that a shift between them shows in the shares.

    Parameters
    ----------
    bands
        The number of bands of equal size, or the edges between bands; at most 100. By default,
        deciles, or a band for each grade. A tie is never split, a score on an edge is in the band
        above it on the plot, and empty bands are left out.

    Returns
    -------
    Plot
        ``stats`` has the ``prevalence``. ``data`` has a row per band: its ``label``, the mean
        ``predicted`` chance (NaN unless the score is one), and the columns of `Sweep.deciles`.
        These are ``band``, ``threshold``, ``n``, ``share``, ``positives``, ``rate``, ``rate_low``,
        ``rate_high``, ``lift``, ``score_min``, ``score_max``, ``mean_score`` and, of all the bands
        so far, ``fraction``, ``gain``, ``cumulative_lift`` and ``ks``.

    Examples
    --------
    >>> frame = {"risk": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> ScoreBandPlot(frame, "risk", "sick", bands=[0.35, 0.8]).data[["label", "n", "rate"]]
              label  n      rate
    0         ≥ 0.8  1  1.000000
    1  0.35 to <0.8  3  0.666667
    2        < 0.35  2  0.000000
    """
    asked = _checked(bands)
    evaluation = evaluate(frame, xvar, truth_var, truth_target, shared)
    tables = {whole.model: _bands_of(whole.sweep, asked) for whole in evaluation.pooled}
    rows = max(map(len, tables.values())) * max(0.6 * len(evaluation.segments), 1)
    count = len(evaluation.models)
    ncol, height = 1 if count <= 3 else 2, float(np.clip(0.26 * rows + 0.9, 2.6, 11))
    size_each = 6.5, min(0.8 * height, 30 / math.ceil(count / ncol))
    panels = Arrangement("score", _BLOCK, ncol, (6.5, height + 0.4), size_each, share="")
    figure = ClassifierFigure(evaluation, shared, panels, rates=() if evaluation.segments else None)
    # Bands need no second class, and recent segments may have no positives yet.
    figure.series = [series for group in figure.groups for series in group]
    figure.measure(lambda result: {"prevalence": result.sweep.prevalence})
    for group, whole in zip(figure.groups, evaluation.pooled, strict=True):
        _draw_group(figure, group, whole, tables[whole.model])
    _label(figure, ncol)
    if evaluation.first.folds:
        figure.notes.append("Bands pool the folds")
    return figure.finish(title, "Outcome rate by score band")


def _checked(bands: Any) -> int | list[Any] | None:
    if isinstance(bands, Iterable) and not isinstance(bands, str):
        edges = list(bands)
        if not 1 <= len(edges) <= _MOST_BANDS + 1:
            raise ValueError(f"bands takes 1 to {_MOST_BANDS + 1} edges; got {len(edges):,}.")
        return edges
    return None if bands is None else options.whole("bands", bands, 1, _MOST_BANDS)


def _bands_of(sweep: Sweep, asked: int | list[Any] | None) -> pd.DataFrame:
    """The bands of all rows, with their labels."""
    if asked is None:
        asked = list(sweep.names.grades) if 0 < len(sweep.names.grades) <= _MOST_BANDS else 10
    for edge in asked if isinstance(asked, list) else ():
        try:
            sweep.names.value(edge)
        except (TypeError, ValueError):
            kind = f"the grades {listing(sweep.names.grades)}" if sweep.names.grades else "numbers"
            raise ValueError(
                f"The edges in bands must be {kind}, as {sweep.names.score!r} holds; got {edge!r}."
            ) from None
    table = sweep.deciles(asked)
    if sweep.segments:  # cut as they will be, since an engine's buckets can move an edge
        table = sweep.deciles(table["threshold"].tolist())
    return table.assign(label=band_names(sweep, table, asked if isinstance(asked, list) else None))


def _table(result: Result, whole: Result, bands: pd.DataFrame) -> pd.DataFrame:
    """A result's numbers in the `bands` of all rows."""
    table = bands
    if result is not whole:
        table = result.sweep.deciles(bands["threshold"].tolist())
        place = pd.Index(bands["threshold"]).get_indexer(table["threshold"])
        table = table.assign(band=place + 1, label=bands["label"].to_numpy()[place])
    is_chance = holds_probabilities(whole.sweep)
    return table.assign(predicted=risk(whole.sweep, table["mean_score"]) if is_chance else np.nan)


def _draw_group(
    figure: ClassifierFigure, group: list[Series], whole: Result, bands: pd.DataFrame
) -> None:
    """One score's pair of panels."""
    rates, shares = group[0].panels
    offsets, height = lanes(len(group), 0.75)
    for series, offset in zip(group, offsets, strict=True):
        table = series.data = _table(series.result, whole, bands)
        y, style = table["band"].to_numpy() - 1 + offset, series.style
        limits = table["rate_low"], table["rate_high"]
        series.handle = draw_estimates(rates, y, table["rate"], *limits, style)
        top, share = y - height / 2, table["share"].to_numpy()
        fill = style.color if len(group) > 1 else theme.ink(0.3)
        marks.bars(shares, top, top + height, share, fill, sideways=True)
        if table["predicted"].notna().any():
            cross: dict[str, Any] = {"marker": "x", "linestyle": "", "markersize": 5, "zorder": 4}
            color = theme.ink(0.85)
            (mean,) = rates.plot(table["predicted"], y, color=color, gid="predicted", **cross)
            figure.key(mean, "Mean prediction")
    if not figure.evaluation.segments:
        overall = whole.sweep.prevalence
        guide = rates.axvline(overall, color=theme.ink(0.5), gid="prevalence", **lines.GUIDE)
        same_rows = figure.evaluation.same_rows
        figure.key(guide, f"All rows: {captions.percent(overall)}" if same_rows else "All rows")
    if whole.point is not None:
        # Within a band, the line leaves above it the share of the band that is called positive.
        y = np.interp(whole.point.fraction, [0, *bands["fraction"]], np.arange(len(bands) + 1))
        for panel in (shares, rates):
            cut = panel.axhline(y - 0.5, color=theme.ink(0.8), linewidth=1.1, gid="threshold")
        rule = captions.rule(whole.sweep, whole.point.threshold)
        figure.key(cut, rule if len(figure.groups) == 1 else "Threshold")
        if not figure.evaluation.segments:
            figure.notes.append(f"At {rule}: {captions.counts(whole.point, ('tp', 'fp'))}")
    shares.sharey(rates)
    shares.tick_params(labelleft=False)
    shares.grid(False, axis="y")
    figure.canvas.categories(rates.yaxis, bands["label"].tolist())
    if len(figure.groups) == 1:
        first = "highest" if whole.direction == "higher" else "lowest"
        rates.set_ylabel(f"{whole.names.score}, {first} first")


def _label(figure: ClassifierFigure, ncol: int) -> None:
    """All scores share the scale of rates, and that of shares."""
    blocks = [group[0].panels for group in figure.groups]
    sweep = figure.evaluation.first.sweep
    names = (
        f"Rate of {captions.target(sweep)}" if figure.evaluation.same_rows else "Outcome rate",
        f"Share of {'weight' if sweep.positive.weighted else 'rows'}",
    )
    for panels, name in zip(zip(*blocks, strict=True), names, strict=True):
        most = max(panel.dataLim.x1 for panel in panels)
        for panel in panels[1:]:
            panel.sharex(panels[0])
        for panel in panels:
            panel.set_xlim(-0.02 * most if panel in figure.panels else 0, 1.04 * most)
            panel.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * x:.6g}%"))
        for panel in panels[:-ncol]:
            panel.tick_params(labelbottom=False)
        for panel in panels[-ncol:]:
            panel.set_xlabel(name)
