"""The table of each score's bands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from wvplots_py.counts.points import points_at
from wvplots_py.counts.pooling import pool
from wvplots_py.explorer.page import saved_stops
from wvplots_py.explorer.stops import SMALLEST_SEGMENT
from wvplots_py.inference.intervals import Estimate
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.captions import percent
from wvplots_py.report.blocks import Cell, Row, Table
from wvplots_py.report.phrases import estimate_cell, percent_cell
from wvplots_py.report.study import Study
from wvplots_py.report.tables import pooled
from wvplots_py.sweep.sweep import Sweep

_TENTHS = np.arange(1, 10) / 10


def band_table(study: Study) -> Table:
    """About ten bands of each score, from the one that should hold the most positives.

    The deciles themselves are rows' scores. And bands with any other edges or rows than the
    explorer's could, by subtraction from its counts, single out a row.
    """
    stops, left_out = saved_stops(study.evaluation, study.xscale), False
    rows: list[Row] = []
    for whole in study.evaluation.pooled:
        model, sweep = whole.model, whole.sweep
        shown = [label for label in sweep.segments if (model, label) in stops]
        if 0 < len(shown) < len(sweep.segments):
            sweep, left_out = _together([sweep.segments[label] for label in shown]), True
        own = stops.get((model, None)) or stops[model, shown[0]]
        rows += _rows(str(model), sweep, own)
    is_weighted = study.evaluation.first.sweep.positive.weighted
    columns = ["Weight" if is_weighted else "Rows", "Positives", "Rate", "Lift", "Found so far"]
    reading = (
        "The rate is the share of a band that is positive, and lift is that over the rate of all "
        "rows. Found so far is the share of all positives in the band and those above it. Bands "
        "are only about equal, since their edges are round and tied scores stay together."
    )
    if left_out:
        reading += f" Segments of fewer than {SMALLEST_SEGMENT} rows are left out."
    return Table(pooled(study, "Bands of the score"), "Band", columns, rows, reading)


def _together(parts: Sequence[Sweep]) -> Sweep:
    positive, negative = pool([p.positive for p in parts]), pool([p.negative for p in parts])
    first = parts[0]
    return Sweep(positive, negative, first.direction, first.names, level=first.level)


def _edges(sweep: Sweep, stops: list[Any]) -> list[Any]:
    """The stops that are nearest to the deciles, the strictest first."""
    shares = points_at(sweep, np.array(stops), cdf=False).fraction
    inner = np.flatnonzero((shares > 0) & (shares < 1))
    if not len(inner):
        return []
    nearest = inner[np.abs(shares[inner] - _TENTHS[:, None]).argmin(axis=1)]
    return [stops[index] for index in dict.fromkeys(nearest)]


def _rows(name: str, sweep: Sweep, stops: Mapping[Any, str]) -> Iterator[Row]:
    names, edges = sweep.names, _edges(sweep, list(stops))
    bands = sweep.deciles([names.label(edge) for edge in edges] or 1)
    higher = sweep.direction == "higher"
    group = f"{name}, {'highest' if higher else 'lowest'} scores first"
    ends = [stops[edge] for edge in edges]
    for band, before, own in zip(bands.itertuples(), ["", *ends], [*ends, ""], strict=True):
        if names.grades:
            label = " to ".join(dict.fromkeys(map(str, [band.score_min, band.score_max])))
        else:
            label = _range(before, own, higher=higher)
        cells = [
            Cell(captions.amount(band.n), percent(band.share)),
            Cell(captions.amount(band.positives)),
            percent_cell(Estimate(band.rate, band.rate_low, band.rate_high)),
            estimate_cell(Estimate(band.lift), 2),
            percent_cell(Estimate(band.gain)),
        ]
        yield Row(label, cells, group)


def _range(before: str, own: str, *, higher: bool) -> str:
    """Such as "≥ 0.1, < 0.2", from the thresholds that end a band and the one before it."""
    limits = [("≥", own), ("<", before)] if higher else [(">", before), ("≤", own)]
    return ", ".join(f"{sign} {end}" for sign, end in limits if end) or "All"
