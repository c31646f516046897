"""The one presenter of every classifier plot: panels, colours, words, `stats` and `data`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Literal

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.summary import stats_of, with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.notes import notes_of
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked_results
from wvplots_py.plots.presenter.words import Forms, Words, shorter_labels, words_of

UNIT = (-0.015, 1.015)
#: The plots' defaults for a lone curve, which give way to the palette on an Axes already in use.
_USUAL_COLORS = "darkblue", "black"
_USUAL = Arrangement()


class ClassifierFigure:
    """The panels of an evaluation, with a `Series` for the plot to draw for each of its results.

    Parameters
    ----------
    arrangement
        Which results share a panel, and where the panels go.
    x, y
        The names of the axes.
    color
        That of a lone series.
    rates
        The metrics to tell at a threshold; None if the plot itself shows all about it.
    describe
        False if the plot itself names the series and gives their numbers.
    """

    def __init__(
        self,
        evaluation: Evaluation,
        shared: Mapping[str, Any],
        arrangement: Arrangement = _USUAL,
        *,
        x: str | None = None,
        y: str | None = None,
        color: Color = "darkblue",
        rates: Sequence[str] | None = ("sensitivity", "specificity"),
        describe: bool = True,
    ) -> None:
        self.evaluation, self._palette = evaluation, shared["palette"]
        self._rates, self._describe = rates, describe
        self._by_class = arrangement.per == "result"
        #: What the plot adds about the whole figure: a first line, small print, and `stats`.
        self.headline = ""
        self.notes: list[str] = []
        self.stats: dict[str, Any] = {}
        #: Whether the figure shows an interval of the AUC, whose method the notes then name.
        self.has_auc_interval = describe
        #: What it adds to each result's `stats`.
        self.result_stats: dict[Result, dict[str, Any]] = defaultdict(dict)
        #: `Plot.data`, if it is not the series' own tables.
        self.data: pd.DataFrame | None = None
        self._keys: list[tuple[Any, Forms]] = []

        groups = arrangement.groups(evaluation)
        grid, size = arrangement.tiled(evaluation, len(groups))
        self.canvas = Canvas(
            grid=grid,
            size=size,
            sharex="x" in arrangement.share,
            sharey="y" in arrangement.share,
            # Curves on equally named axes can share them with those of another call.
            kind=f"{y} against {x}" if x and y else None,
            **{name: shared[name] for name in FigureOptions.__annotations__},
        )
        self.canvas.label(x, y)
        self._cells = dict(zip(self.canvas.axes, grid.cells, strict=True))
        if grid.square:
            self.canvas.ax.set(xlim=UNIT, ylim=UNIT)

        styles, count = self._styles(arrangement, groups, color), len(arrangement.block.cells)
        #: The series that share each panel, or block of panels.
        self.groups: list[list[Series]] = []
        for index, group in enumerate(groups):
            panels = self.canvas.axes[index * count : (index + 1) * count]
            self.groups.append([Series(r, styles[r], panels, self.result_stats[r]) for r in group])
        #: Those that can be drawn: a curve needs both classes.
        self.series = [
            s for group in self.groups for s in group if self._by_class or s.result.has_curve
        ]
        if not self._by_class:
            evaluation.require_curve()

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
        labels = self.evaluation.class_labels
        return dict(zip(labels, theme.styles(self._palette, labels), strict=True))

    def measure(self, function: Callable[[Result], Mapping[str, Any]]) -> None:
        """Add to the `stats` of every result that has a curve, those of all rows included."""
        for result in self.evaluation.results.values():
            if result.has_curve:
                self.result_stats[result].update(function(result))

    def report(
        self,
        metric: str,
        estimate: Callable[[Result], Estimate] | None = None,
        *,
        leading: bool = True,
        digits: int = 3,
    ) -> None:
        """Give a metric and its interval in `stats` and in words: before the AUC, or as a detail.

        One that `metrics_table` lacks needs its own `estimate`.
        """
        find = cache(estimate or (lambda result: result.estimate(metric)))
        self.measure(lambda result: with_limits(metric, find(result)))
        name = captions.metric_words(metric, short=not self.is_lone)
        for series in self.series:
            if series.result.has_curve:
                is_headline = leading and self.is_lone and series.result.binary
                level = f"{captions.level(series.sweep)} CI " if is_headline else ""
                text = f"{name} = {captions.estimate(find(series.result), digits, level)}"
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

    def key(self, handle: Any, *forms: str) -> None:
        """Add a legend entry after those of the series, in full and in any shorter `forms`."""
        self._keys.append((handle, forms))

    def note_on(self, whole: Result, text: str) -> None:
        """Add small print about one score, under its name if there are several."""
        self.notes.append(f"{whole.model}: {text}" if len(self.evaluation.models) > 1 else text)

    def link(self, panels: Sequence[Axes], along: Literal["x", "y"], name: str) -> None:
        """Let `panels` share an axis, with its ticks and `name` only at the edge of their group."""
        cells = {self._cells[panel] for panel in panels}
        for panel in panels:
            row, column = self._cells[panel]
            axis = panel.xaxis if along == "x" else panel.yaxis
            if panel is not panels[0]:
                axis.get_view_interval()  # autoscale it alone, or sharing rescales all the others
                (panel.sharex if along == "x" else panel.sharey)(panels[0])
            if ((row + 1, column) if along == "x" else (row, column - 1)) in cells:
                axis.set_tick_params(label1On=False)
                axis.offsetText.set_visible(False)
            else:
                axis.set_label_text(name)
        panels[0].autoscale(None)  # type: ignore[arg-type]

    def words(self) -> Words:
        """All that the figure says."""
        words = words_of(self.evaluation, self.groups if self._describe else [], self._rates)
        words.subtitle[0] = captions.sentence(captions.facts(words.subtitle[0], self.headline))
        notes = [
            *self.notes,
            *notes_of(self.evaluation, auc_method=self.has_auc_interval),
            *words.notes,
        ]
        if any(s.data is not None and "fold_min" in s.data for s in self.series):
            notes.append("Shaded: from the lowest to the highest fold")
        words.notes = list(dict.fromkeys(filter(None, notes)))
        return words

    def all_stats(self) -> dict[str, Any]:
        """The plot's `stats`."""
        return stats_of(self.evaluation, self.result_stats) | self.stats

    def finish(self, title: str | None, usual_title: str) -> Plot:
        """Write the headings and the legend, and hand over the plot."""
        words, canvas = self.words(), self.canvas
        for place, forms in words.headings.items():
            self.head_over(self.groups[place][0].panel, forms)
        for panel in canvas.axes:
            for label in (panel.get_xlabel(), panel.get_ylabel()):
                canvas.shorter.setdefault(label, shorter_labels(label))
        self._write_legend(words)
        data = self.data
        if data is None:
            tables = {one.result: one.data for one in self.series if one.data is not None}
            data = stacked_results(self.evaluation, tables)
        return canvas.finish(
            title,
            usual_title,
            words.subtitle,
            data,
            self.all_stats(),
            notes=[captions.facts(*words.notes)],
            legend_title=self._legend_title(words),
            n_series=len(self.series),
        )

    def head_over(self, panel: Axes, forms: Forms) -> None:
        """Put a heading, in any of its wordings, over the one that the panel may have already."""
        own = [panel.get_title(), *self.canvas.shorter.get(panel.get_title(), ())]
        # The panel's own words shorten in step with the others.
        lower = (own[index * len(own) // len(forms)] for index in range(len(forms)))
        self.canvas.head(panel, *(f"{a}\n{b}".strip() for a, b in zip(forms, lower, strict=True)))

    def _write_legend(self, words: Words) -> None:
        canvas = self.canvas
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
        for handle, forms in self._keys:
            canvas.key(handle, forms[0], shorter=forms[1:])
        for handle, forms in (
            (lone.handle, words.details),
            (lone.threshold_handle, words.threshold),
        ):
            if forms:
                canvas.key(handle or lone.blank_handle(), forms[0], shorter=forms[1:])

    def _legend_title(self, words: Words) -> str | None:
        names = self.evaluation.first.names
        if (self._by_class and self._keys) or self.evaluation.one_vs_rest:
            return names.truth
        by_segment = len({series.result.model for series in self.groups[0]}) == 1
        return names.by if words.entries and by_segment else None

    def _styles(
        self, arrangement: Arrangement, groups: list[list[Result]], color: Color
    ) -> dict[Result, Style]:
        """A score keeps its colour wherever it is drawn. Segments that share a panel take turns."""
        evaluation, shown, taken = self.evaluation, self.evaluation.shown, self.canvas.n_earlier
        together = arrangement.per == "all"
        is_named = isinstance(self._palette, Mapping) and shown[0].model in self._palette
        is_joining = taken and color in _USUAL_COLORS
        if not together and any(len({r.segment for r in group}) > 1 for group in groups):
            labels, own = evaluation.segments, [result.segment for result in shown]
        elif not self._by_class and (evaluation.is_list or together or is_named or is_joining):
            labels, own = evaluation.models, [result.model for result in shown]
        else:
            return dict.fromkeys(shown, Style(theme.color(color)))
        styles = dict(zip(labels, theme.styles(self._palette, labels, taken), strict=True))
        return {result: styles[label] for result, label in zip(shown, own, strict=True)}
