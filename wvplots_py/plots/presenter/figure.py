"""The one presenter of every classifier plot: panels, colours, words, `stats` and `data`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Literal

import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import Anchor
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.summary import stats_of, with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.presenter import captions, methods, words
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.notes import notes_of
from wvplots_py.plots.presenter.numbers import Annotation, Number
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.tables import stacked_results
from wvplots_py.plots.presenter.threshold_labels import label_thresholds

UNIT = (-0.015, 1.015)
#: The plots' defaults for a lone curve, which give way to the palette on an Axes already in use.
_USUAL_COLORS = "darkblue", "black"
#: More baselines than this in one panel would only blur.
_MOST_BASELINES = 4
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
        The metrics to state at a threshold; None if the plot itself shows all about it.
    describe
        False if the plot itself names the series, and states `facts_of` the results it chooses.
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
        self._annotation = Annotation.of(shared.get("annotate"), evaluation.first, rates or ())
        #: What the plot adds about the whole figure: to the subtitle, the small print and `stats`.
        self.subtitle: list[Fact | str] = []
        self.notes: list[str] = []
        self.stats: dict[str, Any] = {}
        #: The plot's own sentences of `Plot.methods`.
        self.methods: list[str] = []
        self._stated: list[Number] = []
        # For plots that have yet to move to `subtitle`.
        self.headline, self.has_auc_interval = "", True
        #: What it adds to each result's `stats`.
        self.result_stats: dict[Result, dict[str, Any]] = defaultdict(dict)
        #: `Plot.data`, if it is not the series' own tables.
        self.data: pd.DataFrame | None = None
        self._keys: list[tuple[Any, str, Sequence[Fact], Anchor | None, Color]] = []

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
        self.canvas.shorter |= captions.AXIS_ABBREVIATIONS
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
        """Put a metric in `stats`, and by default state it too: before the AUC, or after it.

        One that the registry lacks needs its own `estimate`.
        """
        find = cache(estimate or (lambda result: result.estimate(metric)))
        self.measure(lambda result: with_limits(metric, find(result)))
        (self._annotation.leading if leading else self._annotation.trailing)[metric] = find

    def facts_of(self, result: Result) -> list[Fact]:
        """The metrics to state for a result, as ``annotate=`` or else the plot chooses them."""
        return self.stated(self._annotation.numbers(result))

    def stated(self, numbers: Sequence[Number | Fact]) -> list[Fact]:
        """The numbers in words. `Plot.methods` then says where their intervals come from."""
        self._stated += [number for number in numbers if isinstance(number, Number)]
        level = f"{self.level} CI"
        return [one.fact(level) if isinstance(one, Number) else one for one in numbers]

    @property
    def level(self) -> str:
        """The confidence level, such as "95%"."""
        first = self.evaluation.first
        return captions.level(first.sweep) if first.kind == "binary" else "95%"

    def about(self, what: str, whats: str = "") -> str:
        """A title that names the variables, as "ROC curve of logistic for bought" does.

        `whats` is the plural of `what`, for several series.
        """
        if self.canvas.n_earlier:
            return whats or what
        return words.title_of(self.evaluation, what, whats)

    def baselines(self) -> Iterator[tuple[Series, Color | None]]:
        """A series for each set of rows in each panel, to draw what no score could change.

        Where a panel has several, each comes with its colour.
        """
        for group in self.groups:
            drawn = [series for series in group if series.result.has_curve]
            if self.evaluation.same_rows:
                drawn = [series for series in drawn if series.result.model == drawn[0].result.model]
            for series in drawn if len(drawn) <= _MOST_BASELINES else ():
                yield series, series.style.color if len(drawn) > 1 else None

    def key_baseline(self, line: Any, label: str, color: Color | None) -> None:
        """Name one of the `baselines`; those in their series' colours are named together."""
        if color is None:
            self.key(line, label)
        else:
            self.notes.append(f"Dashed: {label.lower()} of each")

    def key(
        self,
        handle: Any,
        name: str,
        facts: Sequence[Fact] | str = (),
        *,
        at: Anchor | None = None,
        color: Color = None,
    ) -> None:
        """Name a class or a mark: on the data `at` a place if it fits, or else in the legend."""
        self._keys.append((handle, name, () if isinstance(facts, str) else facts, at, color))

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

    def all_stats(self) -> dict[str, Any]:
        """The plot's `stats`."""
        return stats_of(self.evaluation, self.result_stats) | self.stats

    def all_notes(self) -> list[str]:
        """The small print."""
        return [*self.notes, *notes_of(self.evaluation)]

    def row_of(self, series: Series, *, at_threshold: bool = True) -> list[Fact]:
        """All that is stated of a series beside its name."""
        result, annotation = series.result, self._annotation
        numbers: list[Number | Fact] = [*annotation.numbers(result)]
        if at_threshold and (len(result.thresholds) == 1 or annotation.asked):
            whole = self.evaluation.results[result.model, None]
            for at in range(len(result.thresholds)):
                for number in annotation.at_threshold(result, at):
                    if len(result.thresholds) > 1:
                        rule = captions.rule_at(whole, at, named=False)
                        number = number._replace(name=f"{number.short} {rule}", short="")
                    numbers.append(number if annotation.asked else number.without_interval())
        numbers += series.numbers
        old = [*series.facts, *series.remarks, *series.details]
        numbers += [Fact(text, "" if self.is_lone else " " * i) for i, text in enumerate(old)]
        if annotation.asked is None and (self.evaluation.segments or not self.evaluation.same_rows):
            numbers.append(Number("n", Estimate(result.n), "count", ASIDE))
        return self.stated(numbers)

    def finish(self, title: str | None, usual_title: str) -> Plot:
        """Write the headings, the labels and the legend, and hand over the plot."""
        evaluation, canvas = self.evaluation, self.canvas
        lone_facts = [fact for group in self.groups for fact in self._describe_group(group)]
        self._write_keys()
        sample = [] if self._by_class and self.is_lone else words.sample_facts(evaluation)
        data = self.data
        if data is None:
            tables = {one.result: one.data for one in self.series if one.data is not None}
            data = stacked_results(evaluation, tables)
        if "fold_min" in data:
            self.notes.append("Shaded: lowest to highest fold")
        return canvas.finish(
            title,
            usual_title,
            [*lone_facts, *self.subtitle, self.headline, *sample],
            data,
            self.all_stats(),
            notes=self.all_notes(),
            methods=[
                *methods.of_rows(evaluation),
                *self.methods,
                *methods.of_thresholds(evaluation),
                *methods.of_intervals(self._stated, self.level),
            ],
            n_series=len(self.series),
        )

    def _describe_group(self, group: list[Series]) -> list[Fact]:
        """Name the series of one panel, with their numbers. Those of a lone one are returned."""
        evaluation, canvas, (first, *others) = self.evaluation, self.canvas, group
        if self._rates is not None:
            label_thresholds(canvas, evaluation, group, None if others else self._at_threshold)
        if not self._describe:
            return []
        results = [series.result for series in group]
        # The numbers at a threshold stand by its mark, if a series has the panel to itself.
        facts = [] if others else self.row_of(first, at_threshold=not self._is_labelled(first))
        if self.is_lone:
            if first.handle is not None and not self._by_class:
                canvas.key(first.handle, str(first.result.model), facts, is_lone=True)
            return facts
        if len(self.groups) > 1 or not others:
            name = words.name_of_group(results, evaluation.shown)
            canvas.head(first.panel, name, *facts, keep=True)
        for series in group if others else ():
            name = words.name_among(series.result, results)
            if series.handle is not None:
                own = series.panel if len(self.groups) > 1 else None
                canvas.key(series.handle, name, self.row_of(series), panel=own)
            elif not series.result.has_curve:
                where = name if series.result.segment is None else series.result.segment
                self.notes.append(f"No curve for {where}, which has one class")
        return []

    def _is_labelled(self, series: Series) -> bool:
        return self._rates is not None and bool(series.marks)

    def _at_threshold(self, series: Series, at: int) -> list[Fact]:
        return self.stated(self._annotation.at_threshold(series.result, at))

    def _write_keys(self) -> None:
        canvas = self.canvas
        # On an Axes with other curves, an area would hide them or seem to be theirs.
        areas = [
            one for one in canvas.ax.collections if canvas.n_earlier and one.get_gid() == "area"
        ]
        for area in areas:
            area.remove()
        for handle, name, facts, at, color in self._keys:
            if handle not in areas:
                canvas.key(handle, name, facts, at=at, color=color)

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
