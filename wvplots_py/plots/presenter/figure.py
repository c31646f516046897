"""The one presenter of every classifier plot: panels, colours, words, `stats` and `data`."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import Anchor
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact, as_facts
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.output.summary import stats_of, with_limits
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inputs.columns import listing
from wvplots_py.plots.presenter import captions, description, words
from wvplots_py.plots.presenter.arrangement import Arrangement
from wvplots_py.plots.presenter.notes import small_print
from wvplots_py.plots.presenter.numbers import Numbers
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.styles import named_classes, styles_of
from wvplots_py.plots.presenter.tables import stacked_results

#: The limits of an axis of shares.
UNIT = (-0.015, 1.015)
#: More baselines than this in one panel would only blur.
_MOST_BASELINES = 4
#: Where more scores than this have notes, the small print has only those of the first.
_MOST_NOTED = 2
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
        The colour of a lone series.
    rates
        The metrics to state at a threshold; None if the plot itself shows all about it.
    describe
        False if the plot itself names the series and states their numbers.
    needs_curve
        False to draw even a result that has no curve, as a segment with one class has none.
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
        needs_curve: bool = True,
    ) -> None:
        self.evaluation, self._palette = evaluation, shared["palette"]
        self._labels_marks, self._describes = rates is not None, describe
        self._are_apart = arrangement.per == "result"
        self._splits_classes = arrangement.splits_classes(evaluation)
        self.numbers = Numbers(evaluation, shared.get("annotate"), rates or ())
        #: What the plot adds about the whole figure: to the subtitle, the small print and `stats`.
        self.subtitle: list[Fact | str] = []
        self.notes: list[Fact | str] = []
        self.stats: dict[str, Any] = {}
        #: The plot's own sentences of `Plot.methods`.
        self.methods: list[str] = []
        #: What it adds to each result's `stats`.
        self.result_stats: dict[Result, dict[str, Any]] = defaultdict(dict)
        #: `Plot.data`, if it is not the series' own tables.
        self.data: pd.DataFrame | None = None
        self._notes_on: dict[Hashable, list[str]] = {}

        groups = arrangement.groups(evaluation)
        grid, size = arrangement.tiled(evaluation, len(groups))
        self.canvas = Canvas(
            shared["ax"],
            grid,
            size,
            figsize=shared["figsize"],
            sharex="x" in arrangement.share,
            sharey="y" in arrangement.share,
            # Curves on equally named axes can share them with those of another call.
            kind=f"{y} against {x}" if x and y else None,
        )
        self.canvas.label(x, y)
        self.canvas.short |= captions.axis_abbreviations()
        if grid.square:
            self.canvas.ax.set(xlim=UNIT, ylim=UNIT)

        styles = styles_of(evaluation, arrangement, self._palette, color, len(self.canvas.earlier))
        count = len(arrangement.block.cells)
        #: The series that share each panel, or block of panels.
        self.groups: list[list[Series]] = []
        for index, group in enumerate(groups):
            panels = self.canvas.axes[index * count : (index + 1) * count]
            self.groups.append([Series(r, styles[r], panels, self.result_stats[r]) for r in group])
        draws_all = self._are_apart or not needs_curve
        #: The series that can be drawn.
        self.series = [s for own in self.groups for s in own if draws_all or s.result.has_curve]
        if self._splits_classes or (evaluation.kind == "binary" and not self._are_apart):
            evaluation.require_curve()
        lacking = {result.segment: None for result in evaluation.shown if not result.has_curve}
        if lacking and not draws_all:
            self.notes.append(f"One class, so no curve: {listing(list(lacking), 6)}")
        named = named_classes(evaluation) if self._splits_classes else []
        if named and (others := len(evaluation.first.curves) - len(named)) > 0:
            self.notes.append(f"Named: the lowest AUCs. Grey: {others} other classes")

    @property
    def panels(self) -> list[Axes]:
        """The first panel of each group of series."""
        return [group[0].panel for group in self.groups]

    @property
    def is_lone(self) -> bool:
        """Whether there is only one series."""
        return len(self.evaluation.shown) == 1 and not self._splits_classes

    @cached_property
    def class_styles(self) -> dict[Hashable, Style]:
        """The look of each class. Of two, the positive one always has the second colour."""
        labels = self.evaluation.class_labels
        return dict(zip(labels, theme.styles(self._palette, labels), strict=True))

    def add_stats(self, function: Callable[[Result], Mapping[str, Any]]) -> None:
        """Add to the `stats` of each segment and of all rows, unless it lacks a class of two."""
        for whole in self.evaluation.results.values():
            for result in whole.curves if self._splits_classes else [whole]:
                if result.has_curve or result.kind != "binary":
                    self.result_stats[result].update(function(result))

    def add_metric(self, metric: str, estimate: Callable[[Result], Estimate] | None = None) -> None:
        """Put a metric in `stats`, and by default state it too, before the AUC.

        It may have an `estimate` other than the registry's.
        """
        find = self.numbers.own[metric] = cache(estimate or (lambda one: one.estimate(metric)))
        self.add_stats(lambda result: with_limits(metric, find(result)))

    def about(self, what: str, whats: str = "") -> str:
        """A title that names the variables, as "ROC curve of logistic for bought" does.

        `whats` is the plural of `what`, for several series.
        """
        if self.canvas.earlier:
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

    def marked_points(self) -> Array:
        """The x and the y of each threshold's mark, in rows, which the axes must reach."""
        marks = [mark for series in self.series for mark in series.marks.values()]
        return np.reshape([np.ravel(mark.get_xydata())[:2] for mark in marks], (-1, 2))

    def key_baseline(
        self, line: Any, label: str, color: Color | None, at: Anchor | None = None
    ) -> None:
        """Name one of the `baselines`; those in their series' colours are named together."""
        if color is None:
            self.canvas.key(line, label, at=at, color=line.get_color())
        else:
            self.notes.append(f"Dashed: {label.lower()} of each")

    def note_on(self, whole: Result, text: str) -> None:
        """Add small print about one score, under its name if there are several."""
        named = f"{whole.model}: {text}" if len(self.evaluation.models) > 1 else text
        self._notes_on.setdefault(whole.model, []).append(named)
        self.methods.append(f"{captions.sentence(text) if named == text else named}.")

    def all_stats(self) -> dict[str, Any]:
        """The plot's `stats`."""
        return stats_of(self.evaluation, self.result_stats) | self.stats

    def all_notes(self) -> list[Fact]:
        """The small print."""
        general = small_print(self.evaluation, shows_classes=self._are_apart and self._labels_marks)
        own = list(self._notes_on.values())
        if len(own) > _MOST_NOTED:
            own = [own[0], [f"see methods for {len(own) - 1} more"]]
        on_scores = [note for notes in own for note in notes]
        return as_facts([*on_scores, *self.notes, *general])

    def finish(self, title: str | None, usual_title: str) -> Plot:
        """Write the headings, the labels and the legend, and hand over the plot."""
        evaluation, canvas, numbers, facts = self.evaluation, self.canvas, self.numbers, []
        for group in self.groups if self._describes else ():
            is_labelled = self._labels_marks and description.label_marks(canvas, numbers, group)
            facts += description.describe(
                canvas, numbers, group, is_only=len(self.groups) == 1, with_rates=not is_labelled
            )
        if canvas.earlier:  # among other curves, an area would hide them or seem to be theirs
            for area in [one for one in canvas.ax.collections if one.get_gid() == "area"]:
                area.remove()
        sample = [] if self._are_apart and self.is_lone else words.sample_facts(evaluation)
        data = self.data
        if data is None:
            tables = {one.result: one.data for one in self.series if one.data is not None}
            data = stacked_results(evaluation, tables)
        if "fold_min" in data:
            self.notes.append("Shaded: lowest to highest fold")
        return canvas.finish(
            title,
            usual_title,
            [*facts, *self.subtitle, *sample],
            data,
            self.all_stats(),
            notes=self.all_notes(),
            methods=numbers.methods(self.methods),
            series=[series.result.direction for series in self.series],
        )
