"""The caption, colours and panels of plots that take any number of classes."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.inputs.options import Bounds, resolve_bounds
from wvplots_py.judging import Classes
from wvplots_py.plots import captions, lines, parts
from wvplots_py.stats.density import Span, extent


def limits_of(classes: Classes, bounds: Bounds) -> Span | None:
    """The limits that `bounds` sets on these scores."""
    return resolve_bounds(bounds, extent(list(classes.tallies.values())), classes.names.score)


class ClassSummary:
    """Like `Summary`, which it uses when there are exactly two classes."""

    def __init__(self, classes: Classes, threshold: Any, palette: Palette) -> None:
        self.classes = classes
        #: Each segment, or the whole under the key None.
        self.parts: Mapping[Hashable, Classes] = classes.segments or {None: classes}
        labels = list(classes.tallies)
        if classes.sweep is not None:
            summary = parts.Summary(classes.sweep, threshold)
            self.stats, self.caption = summary.stats, summary.caption()
            labels = [classes.names.negative, classes.names.positive]  # a role keeps its colour
        elif threshold is not None:
            raise ValueError(
                "threshold= needs two classes. Set one against the rest with truth_target=."
            )
        else:
            self.stats = _stats(classes)
            size = captions.plural(sum(self.stats["n"].values()), "row")
            about = (
                f"{len(labels)} classes, each with its AUC against the rest"
                if labels[1:]
                else "One class, so no AUC"
            )
            self.caption = [captions.facts(about, size, captions.left_out(classes.n_missing))]
        self.styles = dict(zip(labels, theme.styles(palette, len(labels)), strict=True))
        self.count_name = "Weighted count" if classes.tallies[labels[0]].weighted else "Count"

    def stats_of(self, segment: Hashable) -> dict[str, Any]:
        return self.stats if segment is None else self.stats["segments"][segment]

    def class_name(self, label: Hashable, part: Classes | None = None) -> str:
        """A class, with its size and AUC when the caption cannot hold them."""
        part = part or self.classes
        if label not in part.aucs:
            return str(label)
        return (
            f"{label} (n = {part.tallies[label].cases:,}, AUC = {captions.share(part.aucs[label])})"
        )

    def segment_name(self, segment: Hashable) -> str:
        part = self.parts[segment]
        if segment is None:
            return ""
        if part.sweep is not None:
            return captions.segment(f"{part.names.by} = {segment}", part.sweep)
        return f"{part.names.by} = {segment}: n = {sum(t.cases for t in part.tallies.values()):,}"

    def panel_per_segment(self, place: Place) -> Canvas:
        count = len(self.parts)
        canvas = Canvas(
            place,
            facets(count, 1 if count <= 4 else 2 if count <= 8 else 3),
            sharex=True,
            sharey=True,
        )
        if self.classes.segments:
            for panel, segment in zip(canvas.axes, self.parts, strict=True):
                canvas.head(panel, self.segment_name(segment))
        return canvas

    def finish(
        self, canvas: Canvas, title: str, tables: dict[Hashable, pd.DataFrame], span: Span
    ) -> Plot:
        """Fit the score axis to `span`, mark the threshold, and hand over the plot."""
        classes = self.classes
        parts.score_axis(canvas, classes.names, span)
        slack = 1e-8 * (span[1] - span[0])
        outside = parts.count_outside(
            list(classes.tallies.values()), (span[0] - slack, span[1] + slack)
        )
        if classes.sweep is not None and (point := self.stats.get("operating_point")):
            for panel in canvas.axes:
                lines.cutoff_line(panel, classes.sweep.names.value(point))
        data = parts.by_segment(tables)
        caption = [*self.caption, captions.off_axis(outside)]
        return canvas.finish(
            title, title, caption, data, self.stats, legend_title=classes.names.truth
        )


def _stats(classes: Classes) -> dict[str, Any]:
    sizes = {label: tally.cases for label, tally in classes.tallies.items()}
    stats = {"aucs": classes.aucs, "n": sizes, "n_missing": classes.n_missing}
    if classes.segments:
        stats["segments"] = {label: _stats(part) for label, part in classes.segments.items()}
    return stats
