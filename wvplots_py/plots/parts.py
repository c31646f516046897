"""Pieces that the classifier plots share: their summary, series, axes and threshold marks."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place, facet_size, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.stats.density import Span
from wvplots_py.stats.names import Names
from wvplots_py.stats.sweep import Sweep
from wvplots_py.stats.tally import Tally

UNIT = (-0.015, 1.015)


def sweep_stats(sweep: Sweep, threshold: Any = None) -> dict[str, Any]:
    """The numbers that every plot of two classes reports."""
    low, high = sweep.auc_interval()
    stats: dict[str, Any] = {
        "auc": sweep.auc,
        "auc_low": low,
        "auc_high": high,
        "n_positive": sweep.n_positive,
        "n_negative": sweep.n_negative,
        "n_missing": sweep.n_missing,
        "positive_class": sweep.names.positive,
    }
    if threshold is not None:
        stats["operating_point"] = sweep.at(threshold)
    if sweep.segments:
        stats["segments"] = {
            key: sweep_stats(part, threshold) for key, part in sweep.segments.items()
        }
    return stats


def across_models(models: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The statistics of several scores: what they share, lists of what differs, and ``models``."""
    first = next(iter(models.values()))
    shared = ("n", "n_positive", "n_negative", "n_missing", "positive_class")
    own = ("auc", "auc_low", "auc_high", "gini", "relative_gini")
    stats = {key: first[key] for key in shared if key in first}
    stats |= {key: [model[key] for model in models.values()] for key in own if key in first}
    return stats | {"models": models}


class Series(NamedTuple):
    """One curve of a plot: the whole sweep, or one of its segments."""

    label: Hashable  #: None for the whole sweep
    sweep: Sweep
    style: Style
    stats: dict[str, Any]


class Summary:
    """The caption and statistics of a plot of one sweep, to which the plot adds its own."""

    def __init__(self, sweep: Sweep, threshold: Any = None) -> None:
        self.sweep = sweep
        self.stats = sweep_stats(sweep, threshold)
        #: Facts shown beside the AUC, and further lines shown below.
        self.beside: list[str] = []
        self.below: list[str] = []

    def series(self, color: Color, palette: Palette = "Dark2") -> list[Series]:
        """What to draw: the sweep in `color`, or each segment that has both classes."""
        if not self.sweep.segments:
            return [Series(None, self.sweep, Style(theme.color(color)), self.stats)]
        segments = self.sweep.segments.items()
        series = [
            Series(label, part, style, self.stats["segments"][label])
            for (label, part), style in zip(
                segments, theme.styles(palette, len(segments)), strict=True
            )
        ]
        self.below += [
            captions.segment(s.label, s.sweep) for s in series if not s.sweep.has_both_classes
        ]
        drawable = [one for one in series if one.sweep.has_both_classes]
        if not drawable:
            raise ValueError(
                f"No segment of {self.sweep.names.by!r} has both classes, so there is no curve."
            )
        return drawable

    def caption(self) -> list[str]:
        sweep, point = self.sweep, self.stats.get("operating_point")
        return [
            captions.facts("All rows: " * bool(sweep.segments) + captions.auc(sweep), *self.beside),
            captions.sample(sweep),
            captions.reversed_hint(sweep),
            "" if point is None else captions.operating_point(sweep, point),
            *self.below,
        ]

    def finish(self, canvas: Canvas, title: str, tables: Mapping[Hashable, pd.DataFrame]) -> Plot:
        by = self.sweep.names.by if self.sweep.segments else None
        return canvas.finish(
            title, title, self.caption(), by_segment(tables), self.stats, legend_title=by
        )


def by_segment(tables: Mapping[Hashable, pd.DataFrame]) -> pd.DataFrame:
    """The tables of the segments as one; the key None stands for data without segments."""
    if not tables:
        raise ValueError("No segment of by= has both classes, so there is no curve.")
    return tables[None] if None in tables else stacked("segment", tables)


def unit_squares(place: Place, x: str, y: str, panels: int = 1) -> Canvas:
    """Square panels whose axes run from 0 to 1."""
    grid = facets(panels, int(np.ceil(np.sqrt(panels))), square=True)
    canvas = Canvas(place, grid, facet_size(grid, (6.0, 6.0)), sharex=True, sharey=True)
    canvas.ax.set(xlim=UNIT, ylim=UNIT)
    canvas.label(x, y)
    return canvas


def name_segment(canvas: Canvas, series: Series, line: Line2D, *more: str) -> None:
    """Put a segment's size and AUC in the legend."""
    if series.label is not None:
        canvas.key(line, captions.segment(series.label, series.sweep, *more))


def score_axis(canvas: Canvas, names: Names, span: Span, *, panels: Sequence[Axes] = ()) -> Span:
    """Fit the panels' shared x axis to `span`, name any grades on it, and return its limits."""
    panels = panels or canvas.axes
    if names.grades:
        for panel in panels:
            canvas.categories(panel.xaxis, names.grades)
    else:
        panels[0].set_xlim(marks.padded(*span, 0.015))
    return panels[0].get_xlim()


def count_outside(tallies: Sequence[Tally], span: Span) -> int:
    """How many cases lie beyond `span`."""
    return sum(t.cases_outside(t.rank(span[0]), t.rank(span[1], "right")) for t in tallies)
