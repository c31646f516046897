"""The figure that all the gain and lift plots share."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Style
from wvplots_py.inputs import options
from wvplots_py.plots import captions, lines, parts
from wvplots_py.plots.tables import stacked
from wvplots_py.rankings import Ranking
from wvplots_py.stats.gain import Gain


class GainFigure:
    """Gain or `lift` curves of one score or several, with a panel per segment."""

    def __init__(
        self,
        place: Place,
        rankings: Sequence[Ranking],
        threshold: Any,
        *,
        lift: bool = False,
        large_count: int = 1000,
        cost_var: Hashable = None,
    ) -> None:
        self.rankings, self.first, self.lift = rankings, rankings[0], lift
        self.most = options.whole("large_count", large_count, 2)
        self.cuts = {
            r.names.score: None if threshold is None else r.names.value(threshold) for r in rankings
        }
        self.models = {ranking.names.score: self._stats(ranking, threshold) for ranking in rankings}
        self.stats = self.models[self.first.names.score]
        self.below: list[str] = []
        self.tables: dict[Hashable, dict[str, pd.DataFrame]] = {}

        labels, names = list(self.first.segments) or [None], self.first.names
        spent = "rows" if cost_var is None else f"total {cost_var}"
        across = f"Fraction of {spent}, best first"
        if lift:
            grid = facets(len(labels), int(np.sqrt(len(labels))))
            self.canvas = Canvas(place, grid, sharex=True, sharey=True)
            self.canvas.ax.set_xlim(parts.UNIT)
            self.canvas.label(across, "Lift")
        else:
            found = f"total {names.truth}" if self.first.sweep is None else "positives"
            self.canvas = parts.unit_squares(
                place, across, f"Fraction of {found} found", len(labels)
            )
        self.panels = dict(zip(labels, self.canvas.axes, strict=True))
        for label, panel in self.panels.items():
            if lift:
                panel.axhline(1, color=theme.ink(), alpha=0.5, **lines.GUIDE)
            else:
                lines.diagonal(panel)
            if label is not None:
                self.canvas.head(panel, self._heading(label))

    def parts_of(self, ranking: Ranking) -> list[tuple[Hashable, Axes, Ranking]]:
        """Each panel that has a curve of `ranking`, with its label and its part of the ranking."""
        found = (
            (label, panel, ranking.segments.get(label, ranking))
            for label, panel in self.panels.items()
        )
        return [(label, panel, part) for label, panel, part in found if part.gains is not None]

    def add_model(
        self, ranking: Ranking, style: Style, entry: str, name: str, shade: Color = None
    ) -> None:
        """Draw a score's curve, with the operating point and any shading down to the diagonal."""
        for label, panel, part in self.parts_of(ranking):
            assert part.gains is not None
            x, y = self._add_curve(label, part.gains.model, style, entry, name)
            if shade is not None:
                marks.polygon(panel, x, y, color=theme.color(shade), alpha=0.25)
            if (cut := self.cuts[ranking.names.score]) is not None:
                fraction, gain = part.gains.point_at(cut)
                height = gain / (fraction or np.nan) if self.lift else gain
                lines.mark(panel, fraction, height, style.color)

    def add_wizard(self, color: Color, entry: str) -> None:
        """Draw the best curve that any score could reach."""
        style = Style(theme.color(color), (0, (5, 1.6)), "")
        for label, _, part in self.parts_of(self.first):
            assert part.gains is not None
            self._add_curve(label, part.gains.wizard, style, entry, "wizard")

    def add_test(self, nrep: int) -> None:
        """Test the Gini against a score with no skill."""
        assert self.first.gains is not None
        self.stats |= self.first.gains.test(options.repeats(nrep))._asdict()
        self.below.append(
            f"Gini above chance: one-sided {captions.p_value(self.stats['p_greater'])}"
        )

    def finish(self, title: str, *, several: bool = False) -> Plot:
        first, stats = self.first, self.stats
        caption = [] if several else self._headline(first)
        caption.append(self._sample(several))
        caption += [self._operating_point(ranking) for ranking in self.rankings]
        if several:
            stats = parts.across_models(self.models)
        tables = {label: stacked("curve", curves) for label, curves in self.tables.items()}
        data = parts.by_segment(tables)
        if self.lift:
            self.canvas.ax.set_ylim(bottom=min(data["lift"].min(), 0))
        else:  # losses can take a curve outside the unit square
            low, high = min(data["gain"].min(), 0), max(data["gain"].max(), 1)
            self.canvas.ax.set_ylim(low - 0.015, high + 0.015)
        return self.canvas.finish(title, title, caption + self.below, data, stats)

    def _headline(self, ranking: Ranking) -> list[str]:
        """The AUC and the Gini figures, named so that neither is taken for the other."""
        assert ranking.gains is not None
        sweep, gini = ranking.sweep, ranking.gains.model.gini
        relative = ranking.gains.stats["relative_gini"]
        lines = [] if sweep is None else [captions.auc(sweep), captions.reversed_hint(sweep)]
        name = "Relative Gini"
        if sweep is not None and abs(relative - (2 * sweep.auc - 1)) < 1e-12:  # not so with costs
            name += " (2 AUC − 1)"
        area = f"area over the diagonal (undoubled Gini) = {captions.signed(gini)}"
        ginis = captions.facts(f"{name} = {captions.signed(relative)}", area * (not self.lift))
        return [*lines, ginis]

    @staticmethod
    def brief(ranking: Ranking) -> str:
        """The AUC, or for amounts the relative Gini."""
        if ranking.sweep is not None:
            return captions.auc(ranking.sweep)
        relative = ranking.gains.stats["relative_gini"] if ranking.gains else np.nan
        return f"relative Gini = {captions.signed(relative)}"

    def _add_curve(self, label: Hashable, gain: Gain, style: Style, entry: str, name: str) -> Any:
        x, y = gain.lift(self.most) if self.lift else gain.drawn(self.most)
        self.canvas.key(lines.curve(self.panels[label], x, y, style, gid=name), entry)
        table = pd.DataFrame({"fraction": x, "lift" if self.lift else "gain": y})
        self.tables.setdefault(label, {})[name] = table
        return x, y

    def _stats(self, ranking: Ranking, threshold: Any) -> dict[str, Any]:
        stats: dict[str, Any] = {
            "n": ranking.n,
            "n_missing": ranking.n_missing,
            **(ranking.gains.stats if ranking.gains else {}),
        }
        if ranking.sweep is not None:
            stats |= parts.sweep_stats(ranking.sweep, threshold)
        if ranking.segments:
            stats["segments"] = {
                label: self._stats(part, threshold) for label, part in ranking.segments.items()
            }
        return stats

    def _heading(self, label: Hashable) -> str:
        segments = [ranking.segments[label] for ranking in self.rankings]
        lines = [
            f"{part.names.score}: " * (len(segments) > 1) + self.brief(part) for part in segments
        ]
        return "\n".join([f"{self.first.names.by} = {label}: n = {segments[0].n:,}", *lines])

    def _sample(self, several: bool) -> str:
        first = self.first
        if first.sweep is not None:
            return captions.sample(first.sweep, "Scores" * several)
        score = "each score" if several else first.names.score
        order = ", lowest first" if first.direction == "lower" else ""
        ranked = f"{first.names.truth} ranked by {score}{order}"
        size = captions.plural(first.n, "row")
        return captions.facts(ranked, size, captions.left_out(first.n_missing))

    def _operating_point(self, ranking: Ranking) -> str:
        cut, stats = self.cuts[ranking.names.score], self.models[ranking.names.score]
        if cut is None or ranking.gains is None:
            return ""
        if ranking.sweep is not None:
            return captions.operating_point(ranking.sweep, stats["operating_point"])
        fraction, gain = ranking.gains.point_at(cut)
        rule = captions.rule(ranking, ranking.names.label(cut))
        return f"At {rule}: {fraction:.1%} taken, {gain:.1%} of {ranking.names.truth} found"
