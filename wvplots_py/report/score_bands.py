"""The table of each model's score bands: its rows in about ten equal parts, by their scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.counts.points import points_at
from wvplots_py.explorer.views import View, views_of
from wvplots_py.inference.intervals import Estimate
from wvplots_py.pages.privacy import FEWEST_ROWS
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report.blocks import Cell, Row, Table
from wvplots_py.report.phrases import cell
from wvplots_py.report.study import Study
from wvplots_py.sweep.amounts import AmountSweep
from wvplots_py.sweep.sweep import Sweep

_TENTHS = np.arange(1, 10) / 10
#: Amounts are cut into no more bands than leave each this many that are not 0, on average: our
#: own tuning.
_AMOUNTS_IN_BAND = 20


def of_amounts(study: Study) -> Table:
    """Up to ten equal bands of each model. Their edges, which are rows' scores, are not given."""
    rows = []
    for whole in study.evaluation.wholes:
        for band in _bands_of_amounts(whole.sample).itertuples():
            cells = [
                Cell(f"{band.n:,}", percent(band.share)),
                cell(Estimate(band.predicted), "amount"),
                cell(Estimate(band.observed, band.low, band.high), "amount"),
                cell(Estimate(band.gain), "share"),
            ]
            rows.append(Row(str(band.band), cells, str(whole.model)))
    reading = (
        "Band 1 is the rows from which the most is expected. Predicted and observed are means. "
        "Found so far is the share of the total in the band and those above it."
    )
    columns = ["Rows", "Predicted", "Observed", "Found so far"]
    return Table("Bands of the prediction", "Band", columns, rows, reading)


def _bands_of_amounts(sweep: AmountSweep) -> pd.DataFrame:
    """A band of very few rows joins a neighbour. Left blank, it could be had by subtraction."""
    bands = sweep.bands(min(max(sweep.n_amounts // _AMOUNTS_IN_BAND, 1), 10))
    ends = bands["score_min" if sweep.direction == "higher" else "score_max"]
    edges, passed = [], 0
    for end, rows in zip(ends, bands["n"].cumsum(), strict=True):
        if min(rows - passed, sweep.n - rows) >= FEWEST_ROWS:
            edges.append(end)
            passed = rows
    return bands if len(edges) == len(bands) - 1 else sweep.bands(edges or 1)


def of_positives(study: Study) -> Table:
    """About ten bands of each score, from the one that should hold the most positives.

    The deciles themselves are rows' scores. And bands with any other edges or rows than the
    explorer's could, by subtraction from its counts, single out a row.
    """
    views = [next(views_of(scene, scene.whole.cutoffs)) for scene in study.scenes]
    rows = [row for view in views for row in _rows(view)]
    is_weighted = study.evaluation.first.sweep.positive.weighted
    columns = ["Weight" if is_weighted else "Rows", "Positives", "Rate", "Lift", "Found so far"]
    reading = (
        "The rate is the share of a band that is positive, and lift is that over the rate of all "
        "rows. Found so far is the share of all positives in the band and those above it. Bands "
        "are only about equal, since their edges are round and tied scores stay together."
    )
    reading = " ".join([reading, *dict.fromkeys(view.left_out for view in views if view.left_out)])
    return Table("Bands of the score", "Band", columns, rows, reading)


def _edges(sweep: Sweep, stops: list[Any]) -> list[Any]:
    """The stops that are nearest to the deciles, the strictest first."""
    shares = points_at(sweep, np.array(stops), cdf=False).fraction
    inner = np.flatnonzero((shares > 0) & (shares < 1))
    if not len(inner):
        return []
    nearest = inner[np.abs(shares[inner] - _TENTHS[:, None]).argmin(axis=1)]
    return [stops[index] for index in dict.fromkeys(nearest)]


def _rows(view: View) -> Iterator[Row]:
    sweep, names, edges = view.sweep, view.sweep.names, _edges(view.sweep, view.stops)
    bands = sweep.deciles([names.label(edge) for edge in edges] or 1)
    higher = sweep.direction == "higher"
    group = f"{view.scene.whole.model}, {'highest' if higher else 'lowest'} scores first"
    ends = [view.scene.text(edge) for edge in edges]
    for band, before, own in zip(bands.itertuples(), ["", *ends], [*ends, ""], strict=True):
        if names.grades:
            label = " to ".join(dict.fromkeys(map(str, [band.score_min, band.score_max])))
        else:
            label = _range(before, own, higher=higher)
        cells = [
            cell(Estimate(band.n), "count")._replace(detail=percent(band.share)),
            cell(Estimate(band.positives), "count"),
            cell(Estimate(band.rate, band.rate_low, band.rate_high), "share"),
            cell(Estimate(band.lift), "ratio"),
            cell(Estimate(band.gain), "share"),
        ]
        yield Row(label, cells, group)


def _range(before: str, own: str, *, higher: bool) -> str:
    """Such as "≥ 0.1, < 0.2", from the thresholds that end a band and the one before it."""
    limits = [("≥", own), ("<", before)] if higher else [(">", before), ("≤", own)]
    return ", ".join(f"{sign} {end}" for sign, end in limits if end) or "All"
