"""Several ROC curves together: of models, of data sets, or of classes against the rest."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.inputs import options
from wvplots_py.inputs.scored import Request, read_rows
from wvplots_py.judging import sweep_of, sweep_of_rows, sweeps_of
from wvplots_py.plots import captions, lines, parts
from wvplots_py.plots.roc import AXES, draw_roc, partial_areas, shade_partial
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats.comparisons import (
    Comparison,
    compare_paired,
    compare_resampled,
    compare_unpaired,
)
from wvplots_py.stats.sweep import Direction, Sweep


@public
def ROCPlotPair(
    frame: Any,
    xvar1: Hashable,
    xvar2: Hashable,
    truth_var: Hashable,
    truth_target: Any = None,
    title: str | None = None,
    *,
    estimate_sig: bool = False,
    return_scores: bool = False,
    nrep: int | None = None,
    palette: Palette = "Dark2",
    partial_fpr: tuple[float, float] | None = None,
    partial_tpr: tuple[float, float] | None = None,
    band: bool = False,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The ROC curves of two scores of the same rows.

    `estimate_sig` adds DeLong's paired test. With `nrep`, the test's variance comes from that many
    seeded bootstrap samples instead. `by` gives a panel per segment. The other arguments are as in
    `ROCPlot`.
    """
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    first, second = sweeps_of(frame, [xvar1, xvar2], request, paired=estimate_sig)
    sweeps = {f"1: {xvar1}": first, f"2: {xvar2}": second}
    figure = Curves(sweeps, threshold, partial_fpr, partial_tpr, [captions.sample(first, "Scores")])
    figure.add_pair(estimate_sig, return_scores, nrep, paired=True)
    return figure.draw(ax, title or "ROC curves of two models", "Model", palette, band)


@public
def ROCPlotPair2(
    nm1: str,
    frame1: Any,
    xvar1: Hashable,
    truth_var1: Hashable,
    truth_target1: Any,
    nm2: str,
    frame2: Any,
    xvar2: Hashable,
    truth_var2: Hashable,
    truth_target2: Any,
    title: str | None = None,
    *,
    estimate_sig: bool = True,
    return_scores: bool = False,
    nrep: int | None = None,
    palette: Palette = "Dark2",
    partial_fpr: tuple[float, float] | None = None,
    partial_tpr: tuple[float, float] | None = None,
    band: bool = False,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The ROC curves of two independent data sets, named `nm1` and `nm2`, with DeLong's test.

    `by`, `weights` and `counts` name columns that both frames have. The other arguments are as in
    `ROCPlotPair`.
    """
    shared = weights, counts, direction, by
    first = sweep_of(frame1, xvar1, Request(truth_var1, truth_target1, *shared))
    second = sweep_of(frame2, xvar2, Request(truth_var2, truth_target2, *shared))
    sweeps = {f"1: {nm1} {first.names.score}": first, f"2: {nm2} {second.names.score}": second}
    about = [f"{nm1}: {captions.sample(first)}", f"{nm2}: {captions.sample(second)}"]
    figure = Curves(sweeps, threshold, partial_fpr, partial_tpr, about)
    figure.add_pair(estimate_sig, return_scores, nrep, paired=False)
    figure.stats |= figure.listed("n_positive", "n_negative")
    figure.stats["n_missing"] = first.n_missing + second.n_missing
    return figure.draw(ax, title or "ROC curves of two data sets", "Data set", palette, band)


@public
def ROCPlotList(
    frame: Any,
    xvars: Sequence[Hashable],
    truth_var: Hashable,
    truth_target: Any = None,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    partial_fpr: tuple[float, float] | None = None,
    partial_tpr: tuple[float, float] | None = None,
    band: bool = False,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """The ROC curves of several scores, on the rows that have them all.

    `by` gives a panel per segment. The other arguments are as in `ROCPlot`.
    """
    request = Request(truth_var, truth_target, weights, counts, direction, by)
    sweeps = sweeps_of(frame, options.several("xvars", xvars), request)
    named = {sweep.names.score: sweep for sweep in sweeps}
    figure = Curves(
        named, threshold, partial_fpr, partial_tpr, [captions.sample(sweeps[0], "Scores")]
    )
    return figure.draw(ax, title or "ROC curves", "Model", palette, band)


ROCListPlot = ROCPlotPairList = ROCPlotList


@public
def OneVsRestROCPlot(
    frame: Any,
    xvars: Mapping[Any, Hashable] | Sequence[Hashable],
    truth_var: Hashable,
    title: str | None = None,
    *,
    palette: Palette = "Dark2",
    band: bool = False,
    threshold: Any = None,
    by: Hashable = None,
    weights: Hashable = None,
    counts: Hashable = None,
    direction: Direction = "higher",
    ax: Place = None,
) -> Plot:
    """For a model with several classes, the ROC curve of each class against the rest.

    `xvars` maps each class to its score column, or lists columns that are named as their classes.
    The other arguments are as in `ROCPlotList`.
    """
    labels = options.several("xvars", xvars)
    columns = dict(xvars) if isinstance(xvars, Mapping) else dict(zip(labels, labels, strict=True))
    request = Request(truth_var, None, weights, counts, direction, by)
    rows = read_rows(frame, list(columns.values()), request)
    sweeps = [
        sweep_of_rows(rows, column, replace(request, truth_target=label))
        for label, column in columns.items()
    ]
    macro = float(np.mean([sweep.auc for sweep in sweeps]))
    about = captions.facts(
        f"Each class against the rest; mean AUC = {captions.share(macro)}",
        captions.plural(sweeps[0].n_positive + sweeps[0].n_negative, "row"),
        captions.left_out(rows.n_missing),
    )
    named = {f"{sweep.names.positive} (n = {sweep.n_positive:,})": sweep for sweep in sweeps}
    figure = Curves(named, threshold, None, None, [about])
    figure.stats |= {
        "macro_auc": macro,
        **figure.listed("n_positive", "n_negative", "positive_class"),
    }
    return figure.draw(ax, title or "ROC curves by class", truth_var, palette, band)


class Curves:
    """Named sweeps drawn on one panel, or on a panel for each segment."""

    def __init__(
        self, sweeps: Mapping[str, Sweep], threshold: Any, fpr: Any, tpr: Any, caption: list[str]
    ) -> None:
        self.sweeps, self.threshold, self.caption = sweeps, threshold, caption
        self.range = fpr, tpr
        self.models = {name: parts.sweep_stats(sweep, threshold) for name, sweep in sweeps.items()}
        self.stats = parts.across_models(self.models)
        labels = dict.fromkeys(label for sweep in sweeps.values() for label in sweep.segments)
        self.panels: dict[Hashable, Mapping[str, Sweep]] = {
            label: {name: s.segments[label] for name, s in sweeps.items() if label in s.segments}
            for label in labels
        } or {None: sweeps}
        self.tests: dict[Hashable, str] = {}

    def listed(self, *keys: str) -> dict[str, list[Any]]:
        return {key: [stats[key] for stats in self.models.values()] for key in keys}

    def add_pair(self, test: bool, return_scores: bool, nrep: int | None, *, paired: bool) -> None:
        """Add what two curves have beyond a list: the test, and the tables."""
        nrep = None if nrep is None else options.repeats(nrep, 2)
        first, second = self.sweeps.values()
        self.stats.update(auc1=first.auc, auc2=second.auc)
        if return_scores:
            self.stats["scores"] = [first.table(), second.table()]
        if not test:
            return

        def compared(first: Sweep, second: Sweep) -> Comparison:
            if nrep is not None:
                return compare_resampled(first, second, nrep, paired=paired)
            return compare_paired(first, second) if paired else compare_unpaired(first, second)

        result = compared(first, second)
        self.stats |= asdict(result)
        name = f"{'paired' if paired else 'unpaired'} {'bootstrap' if nrep else 'DeLong'}"
        self.caption.append(captions.comparison(result, name))
        for label, pair in self.panels.items():
            if label is not None and sum(sweep.has_both_classes for sweep in pair.values()) == 2:
                result = compared(*pair.values())
                self.stats.setdefault("segment_tests", {})[label] = result
                difference = captions.signed(result.difference)
                self.tests[label] = f"Difference {difference}, {captions.p_value(result.p)}"

    def draw(self, ax: Place, title: str, legend: Any, palette: Palette, band: bool) -> Plot:
        styles = dict(zip(self.sweeps, theme.styles(palette, len(self.sweeps)), strict=True))
        entries = {}
        for name, sweep in self.sweeps.items():
            partial = partial_areas(sweep, *self.range, self.models[name])
            entries[name] = "\n".join(filter(None, [f"{name}, {captions.auc(sweep)}", partial]))
            if point := self.models[name].get("operating_point"):
                self.caption.append(captions.operating_point(sweep, point))
        canvas, tables = parts.unit_squares(ax, *AXES, len(self.panels)), {}
        for panel, (label, sweeps) in zip(canvas.axes, self.panels.items(), strict=True):
            curves = {}
            for name, sweep in sweeps.items():
                if sweep.has_both_classes:
                    style = styles[name]
                    line, curves[name] = draw_roc(panel, sweep, style, self.threshold, band=band)
                    canvas.key(line, entries[name])
                    if self.range != (None, None):
                        shade_partial(panel, curves[name], *self.range, style.color)
            lines.diagonal(panel)
            if curves:
                tables[label] = stacked("model", curves)
            if label is not None:
                canvas.head(panel, self._heading(label))
        self.caption.append("Bands: pointwise 95% confidence intervals" * band)
        data = parts.by_segment(tables)
        return canvas.finish(title, title, self.caption, data, self.stats, legend_title=legend)

    def _heading(self, label: Hashable) -> str:
        sweeps = self.panels[label]
        sizes = dict.fromkeys(f"{s.n_positive + s.n_negative:,}" for s in sweeps.values())
        by = next(iter(sweeps.values())).names.by
        lines = [
            f"{by} = {label}: n = {'/'.join(sizes)}",
            *(f"{name}, {captions.auc(sweep)}" for name, sweep in sweeps.items()),
            self.tests.get(label, ""),
        ]
        return "\n".join(lines).strip()
