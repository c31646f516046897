"""The one presenter of every classifier plot: panels, colours, words, `stats` and `data`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.grid import Grid, facet_size, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.summary import stats_of, with_limits
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.arrangement import Apart, groups_of, tiled, usual_columns
from wvplots_py.plots.classifier.series import Series
from wvplots_py.plots.classifier.words import Words, words_of
from wvplots_py.plots.tables import stacked_results

UNIT = (-0.015, 1.015)
#: The plots' defaults for a lone curve, which give way to the palette on an Axes already in use.
_USUAL_COLORS = "darkblue", "black"


class ClassifierFigure:
    """The panels of an evaluation, with a `Series` for the plot to draw for each of its results.

    Scores share a panel, and so do the segments of a lone score. With both, each segment has one.

    Parameters
    ----------
    x, y
        The names of the axes.
    color
        That of a lone series.
    apart
        ``"model"``, ``"segment"`` or both, to give these panels of their own in any case. None
        puts all results together, coloured by score.
    by_class
        Give every result its own panels, and the colours to the classes.
    block, ncol, size
        The panels of each group of series if it needs several, the groups in a row, and the inches
        for a lone group.
    whole_size
        The inches for several groups, if the usual ones will not do.
    square
        Make the panels unit squares.
    rates
        The metrics to tell at a threshold; None if the plot itself shows all about it.
    describe
        False if the plot itself names the series and gives their numbers.
    """

    def __init__(
        self,
        evaluation: Evaluation,
        shared: Mapping[str, Any],
        *,
        x: str | None = None,
        y: str | None = None,
        color: Color = "darkblue",
        apart: Apart | None = (),
        by_class: bool = False,
        block: Grid | None = None,
        ncol: int | None = None,
        size: tuple[float, float] | None = None,
        whole_size: tuple[float, float] | None = None,
        square: bool = False,
        sharex: bool = True,
        sharey: bool = True,
        rates: Sequence[str] | None = ("sensitivity", "specificity"),
        describe: bool = True,
    ) -> None:
        self.evaluation, self._palette, self._by_class = evaluation, shared["palette"], by_class
        #: What the plot adds about the whole figure: a first line, small print, and `stats`.
        self.headline = ""
        self.notes: list[str] = []
        self.stats: dict[str, Any] = {}
        self._stats: dict[Result, dict[str, Any]] = defaultdict(dict)
        self._keys: list[tuple[Any, str]] = []
        self._rates, self._describe, self._together = rates, describe, apart is None
        #: `Plot.data`, if it is not the series' own tables.
        self.data: pd.DataFrame | None = None

        groups = groups_of(evaluation, ("model", "segment") if by_class else apart)
        block = block or facets(1, square=square)
        grid = tiled(block, len(groups), ncol or usual_columns(evaluation, len(groups), block))
        if size is None or len(groups) > 1:
            size = whole_size or (facet_size(grid, (6.0, 6.0)) if square else facet_size(grid))
        place = {name: shared[name] for name in FigureOptions.__annotations__}
        # Curves on equally named axes can share them with those of another call.
        kind = f"{y} against {x}" if x and y and not by_class else None
        self.canvas = Canvas(grid=grid, size=size, sharex=sharex, sharey=sharey, kind=kind, **place)
        self.canvas.label(x, y)
        self._cells = dict(zip(self.canvas.axes, grid.cells, strict=True))
        if square:
            self.canvas.ax.set(xlim=UNIT, ylim=UNIT)

        styles, count = self._styles(groups, color), len(block.cells)
        #: The series that share each panel, or block of panels.
        self.groups: list[list[Series]] = []
        for index, group in enumerate(groups):
            panels = self.canvas.axes[index * count : (index + 1) * count]
            self.groups.append([Series(r, styles[r], panels, self._stats[r]) for r in group])
        #: Those that can be drawn: a curve needs both classes.
        self.series = [s for group in self.groups for s in group if by_class or s.result.has_curve]
        if not self.series:
            by = evaluation.first.names.by
            raise ValueError(f"No segment of {by!r} has both classes, so there is no curve.")

    @property
    def panels(self) -> list[Axes]:
        """The first panel of each group of series."""
        return [group[0].panel for group in self.groups]

    @property
    def is_lone(self) -> bool:
        """Whether there is one score and no segments."""
        return len(self.evaluation.shown) == 1

    @cached_property
    def class_styles(self) -> dict[Hashable, Style]:
        """The look of each class. Of two, the positive one always has the second colour."""
        first = self.evaluation.first
        labels = [first.names.negative, first.names.positive] if first.binary else [*first.classes]
        return dict(zip(labels, theme.styles(self._palette, labels), strict=True))

    def stats_for(self, result: Result) -> dict[str, Any]:
        """The further `stats` of any result, to add to."""
        return self._stats[result]

    def measure(self, function: Callable[[Result], Mapping[str, Any]]) -> None:
        """Add to the `stats` of every result that has a curve, those of all rows included."""
        for result in self.evaluation.results.values():
            if result.has_curve:
                self._stats[result].update(function(result))

    def report(
        self, metric: str, *, leading: bool = True, told: bool = True, digits: int = 3
    ) -> None:
        """Add a metric and its interval to `stats`. It is `told` before the AUC, or as a detail."""
        self.measure(lambda result: with_limits(metric, result.estimate(metric)))
        name = captions.metric_words(metric, short=not self.is_lone)
        for series in (series for series in self.series if told and series.result.has_curve):
            level = f"{captions.level(series.sweep)} CI " if leading and self.is_lone else ""
            text = f"{name} = {captions.estimate(series.result.estimate(metric), digits, level)}"
            (series.facts if leading else series.details).append(text)

    def baselines(self) -> Iterator[tuple[Series, Color | None]]:
        """A series for each set of rows in each panel, to draw what no score could change.

        Where a panel has several, each comes with its colour.
        """
        for group in self.groups:
            drawn = [series for series in group if series.result.has_curve]
            if self.evaluation.same_rows:
                drawn = [series for series in drawn if series.result.model == drawn[0].result.model]
            for series in drawn:
                yield series, series.style.color if len(drawn) > 1 else None

    def key_baseline(self, line: Any, label: str, color: Color | None) -> None:
        """Name one of the `baselines`; those in their series' colours are named together."""
        if color is None:
            self.key(line, label)
        else:
            self.notes.append(f"Thin dashed lines: {label.lower()}, for each")

    def key(self, handle: Any, label: str) -> None:
        """Add a legend entry, after those of the series."""
        self._keys.append((handle, label))

    def link(self, panels: Sequence[Axes], along: Literal["x", "y"], name: str) -> None:
        """Let `panels` share an axis, with its ticks and `name` only at the edge of their group."""
        cells = {self._cells[panel] for panel in panels}
        for panel in panels:
            row, column = self._cells[panel]
            axis = panel.xaxis if along == "x" else panel.yaxis
            if panel is not panels[0]:
                (panel.sharex if along == "x" else panel.sharey)(panels[0])
            if ((row + 1, column) if along == "x" else (row, column - 1)) in cells:
                axis.set_tick_params(label1On=False)
                axis.offsetText.set_visible(False)
            else:
                axis.set_label_text(name)

    def words(self) -> Words:
        """All that the figure says."""
        words = words_of(self.evaluation, self.groups if self._describe else [], self._rates)
        words.subtitle[0] = captions.sentence(captions.facts(words.subtitle[0], self.headline))
        if any(s.data is not None and "fold_min" in s.data for s in self.series):
            words.notes.append("Shaded: from the lowest to the highest fold")
        words.notes = list(dict.fromkeys(filter(None, [*self.notes, *words.notes])))
        return words

    def all_stats(self) -> dict[str, Any]:
        """The plot's `stats`."""
        return stats_of(self.evaluation, self._stats) | self.stats

    def finish(self, title: str | None, usual_title: str) -> Plot:
        """Write the headings and the legend, and hand over the plot."""
        words, canvas = self.words(), self.canvas
        for place, heading in words.headings.items():
            panel = self.groups[place][0].panel
            canvas.head(panel, f"{heading}\n{panel.get_title()}".strip())
        for series, (entry, *shorter) in words.entries.items():
            own = series.panel if len(self.groups) > 1 else None
            canvas.key(series.handle, entry, shorter=shorter, panel=own)
        lone = self.series[0]
        if words.lone_entry and lone.handle is not None and not self._by_class:
            canvas.key(lone.handle, words.lone_entry[0], shorter=words.lone_entry[1:], alone=False)
        if canvas.n_earlier:
            # An area would hide the other curves, or seem to be theirs.
            for area in [one for one in canvas.ax.collections if one.get_gid() == "area"]:
                area.remove()
                self._keys = [key for key in self._keys if key[0] is not area]
        for handle, label in self._keys:
            canvas.key(handle, label)
        for handle, forms in (
            (lone.handle, words.details),
            (lone.threshold_handle, words.threshold),
        ):
            if forms:
                canvas.key(handle or lone.blank_handle(), forms[0], shorter=forms[1:])
        return canvas.finish(
            title,
            usual_title,
            words.subtitle,
            self._data() if self.data is None else self.data,
            self.all_stats(),
            notes=[captions.facts(*words.notes)],
            legend_title=self._legend_title(words),
            n_series=len(self.series),
        )

    def _legend_title(self, words: Words) -> str | None:
        names = self.evaluation.first.names
        if (self._by_class and self._keys) or self.evaluation.one_vs_rest:
            return names.truth
        by_segment = len({series.result.model for series in self.groups[0]}) == 1
        return names.by if words.entries and by_segment else None

    def _styles(self, groups: list[list[Result]], color: Color) -> dict[Result, Style]:
        """A score keeps its colour wherever it is drawn. Segments that share a panel take turns."""
        evaluation, shown, taken = self.evaluation, self.evaluation.shown, self.canvas.n_earlier
        is_named = isinstance(self._palette, Mapping) and shown[0].model in self._palette
        takes_palette = is_named or self._together or (taken and color in _USUAL_COLORS)
        if not self._together and any(len({r.segment for r in group}) > 1 for group in groups):
            labels, own = evaluation.segments, [result.segment for result in shown]
        elif not self._by_class and (evaluation.is_list or takes_palette):
            labels, own = evaluation.models, [result.model for result in shown]
        else:
            return dict.fromkeys(shown, Style(theme.color(color)))
        styles = dict(zip(labels, theme.styles(self._palette, labels, taken), strict=True))
        return {result: styles[label] for result, label in zip(shown, own, strict=True)}

    def _data(self) -> pd.DataFrame:
        tables = {series.result: series.data for series in self.series if series.data is not None}
        return stacked_results(self.evaluation, tables)
