"""The one presenter of every classifier plot: panels, colours, words, `stats` and `data`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas, facet_size, facets
from wvplots_py.canvas.layout import Grid
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.summary import stats_of
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.arrangement import Apart, groups_of, tiled, usual_columns
from wvplots_py.plots.classifier.series import Series
from wvplots_py.plots.tables import stacked

UNIT = (-0.015, 1.015)


class ClassifierFigure:
    def __init__(
        self,
        evaluation: Evaluation,
        shared: Mapping[str, Any],
        *,
        x: str | None = None,
        y: str | None = None,
        color: Color = "darkblue",
        apart: Apart = (),
        block: Grid | None = None,
        ncol: int | None = None,
        size: tuple[float, float] | None = None,
        square: bool = False,
        sharex: bool = True,
        sharey: bool = True,
        by_class: bool = False,
    ) -> None:
        self.evaluation, self._palette, self._by_class = evaluation, shared["palette"], by_class
        groups = groups_of(evaluation, ("model", "segment") if by_class else apart)
        block = block or facets(1, square=square)
        grid = tiled(block, len(groups), ncol or usual_columns(evaluation, len(groups), block))
        if size is None or len(groups) > 1:
            size = facet_size(grid, (6.0, 6.0)) if square else facet_size(grid)
        place = {name: shared[name] for name in FigureOptions.__annotations__}
        self.canvas = Canvas(grid=grid, size=size, sharex=sharex, sharey=sharey, **place)
        self.canvas.label(x, y)
        if square:
            self.canvas.ax.set(xlim=UNIT, ylim=UNIT)
        self.stats: dict[str, Any] = {}
        self.notes: list[str] = []
        self.beside: list[str] = []
        self.about: list[str] | None = None
        self.legend_title: Any = None
        self._stats: dict[Result, dict[str, Any]] = defaultdict(dict)
        self._keys: list[tuple[Any, str]] = []

        styles, width = self._styles(groups, color), len(block.cells)
        self.groups = [
            [
                Series(
                    one,
                    styles[one],
                    self.canvas.axes[i * width : (i + 1) * width],
                    self._stats[one],
                )
                for one in group
            ]
            for i, group in enumerate(groups)
        ]
        self.series = [
            one for group in self.groups for one in group if by_class or one.result.has_curve
        ]
        if not self.series:
            raise ValueError(
                f"No segment of {evaluation.first.names.by!r} has both classes, so there is no curve."
            )

    @property
    def panels(self) -> list[Axes]:
        """The first panel of each group of series."""
        return [group[0].panel for group in self.groups]

    @cached_property
    def class_styles(self) -> dict[Hashable, Style]:
        """The look of each class. Of two, the positive one always has the second colour."""
        first = self.evaluation.first
        labels = [first.names.negative, first.names.positive] if first.binary else [*first.classes]
        return dict(zip(labels, theme.styles(self._palette, len(labels)), strict=True))

    def measure(self, function: Callable[[Result], Mapping[str, Any]]) -> None:
        """Add to the `stats` of every result that has a curve, pooled ones included."""
        for result in self.evaluation.results.values():
            if result.has_curve:
                self._stats[result].update(function(result))

    def label_x(self, panels: Sequence[Axes], name: str) -> None:
        """Name the x axis of those `panels` that have no other panel of theirs below them."""
        self.canvas.label(x=name)

    def key(self, handle: Any, label: str) -> None:
        """Add a legend entry, after those of the series."""
        self._keys.append((handle, label))

    def finish(self, title: str | None, usual_title: str) -> Plot:
        evaluation, first = self.evaluation, self.evaluation.first
        segmented, several = bool(evaluation.segments), evaluation.is_list
        subtitle: list[str] = []
        if self.about is not None:
            subtitle = self.about
        elif several and not evaluation.same_rows:
            subtitle = [
                f"{str(r.model).split()[1]}: {captions.sample(r.sweep)}" for r in evaluation.pooled
            ]
        elif several:
            subtitle = [captions.sample(first.sweep, "Scores")]
        elif first.binary is None:
            size = captions.plural(first.n, "row")
            subtitle = [
                captions.facts(
                    f"{len(first.classes)} classes, each with its AUC against the rest",
                    size,
                    captions.left_out(evaluation.n_missing),
                )
            ]
        else:
            headline = "All rows: " * segmented + captions.auc(first.sweep)
            subtitle = [captions.facts(headline, *self.beside), captions.sample(first.sweep)]
            subtitle.append(captions.reversed_hint(first.sweep))
        for result in evaluation.pooled:
            if result.point is not None:
                subtitle.append(captions.operating_point(result.sweep, result.point))
        for series in self.series:
            result = series.result
            if several and series.handle is not None:
                size = f" (n = {result.sweep.n_positive:,})" if self.about else ""
                entry = f"{result.model}{size}, {captions.auc(result.sweep)}"
                self.canvas.key(series.handle, "\n".join([entry, *series.details]))
            elif segmented and len(self.groups) == 1 and series.handle is not None:
                self.canvas.key(series.handle, captions.segment(result.segment, result.sweep))
                self.legend_title = first.names.by
        if self._by_class:
            self.legend_title = first.names.truth
        for handle, label in self._keys:
            self.canvas.key(handle, label)
        stats = stats_of(evaluation, self._stats) | self.stats
        return self.canvas.finish(
            title,
            usual_title,
            subtitle,
            self._data(),
            stats,
            notes=self.notes,
            legend_title=self.legend_title,
        )

    def _styles(self, groups: list[list[Result]], color: Color) -> dict[Result, Style]:
        """A score keeps its colour wherever it is drawn. With one score, segments may take them."""
        evaluation, shown = self.evaluation, self.evaluation.shown
        if len(evaluation.models) == 1 and len(groups) == 1 and evaluation.segments:
            labels, own = evaluation.segments, [result.segment for result in shown]
        elif evaluation.is_list:
            labels, own = evaluation.models, [result.model for result in shown]
        else:
            return dict.fromkeys(shown, Style(theme.color(color)))
        styles = dict(zip(labels, theme.styles(self._palette, len(labels)), strict=True))
        return {result: styles[label] for result, label in zip(shown, own, strict=True)}

    def _data(self) -> pd.DataFrame:
        """The series' tables as one, under the columns ``segment`` and ``model`` where they vary."""
        tables: dict[Hashable, dict[Hashable, pd.DataFrame]] = defaultdict(dict)
        for series in self.series:
            if series.data is not None:
                tables[series.result.segment][series.result.model] = series.data
        segments = {
            segment: stacked("model", own) if self.evaluation.is_list else next(iter(own.values()))
            for segment, own in tables.items()
        }
        return stacked("segment", segments) if self.evaluation.segments else segments[None]
