"""The report's figures: the public plots, small enough for a phone and without their headings."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import blank_figure
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.text import DOT
from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.geometry.trend import dates_of
from wvplots_py.plots.classifier.calibration import CalibrationPlot
from wvplots_py.plots.classifier.double_density import DoubleDensityPlot
from wvplots_py.plots.classifier.gain import GainCurvePlot
from wvplots_py.plots.classifier.precision_recall import PRPlot
from wvplots_py.plots.classifier.roc import ROCPlot
from wvplots_py.plots.classifier.segments import SegmentPlot
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.notes import notes_of
from wvplots_py.report.blocks import Picture
from wvplots_py.report.study import Study
from wvplots_py.report.tables import pooled

#: In inches: about a phone's width, and half of a page's.
WIDTH = 3.3
DPI = 220
#: With fewer rows, calibration bins are merged so that none is the score of a row or two.
_FEW_ROWS = 100
_MOST_CURVES = 8
#: The characters in a line of a legend, and the lines that fit in a corner of the panel.
_LEGEND_WIDTH, _CORNER_LINES = 24, 4
#: Where several scores have the palette's colours, the classes must not look like two of them.
_CLASS_COLORS = ["#6b7785", "#b2182b"]


def palettes(palette: Palette, evaluation: Evaluation) -> tuple[dict[Hashable, Any], Palette]:
    """The colour of each score, and the palette of the classes. A mapping may name either."""
    models, names = evaluation.models, evaluation.first.names
    classes = [names.negative, names.positive]
    of_scores, of_classes = palette, _CLASS_COLORS if evaluation.is_list else palette
    if isinstance(palette, Mapping):
        named = {str(label).casefold() for label in palette}
        of_classes = _CLASS_COLORS
        if any(str(label).casefold() in named for label in classes):
            of_classes = theme.colors(palette, classes)
            of_scores = palette if any(model in palette for model in models) else "Dark2"
    return dict(zip(models, theme.colors(of_scores, models), strict=True)), of_classes


def of_segments(study: Study) -> list[Picture]:
    """The AUC in each segment, and the share of it that is called positive."""
    evaluation, by = study.evaluation, study.evaluation.first.names.by
    if not any(result.has_curve for result in evaluation.shown):
        return []
    reading = "The higher, the better the ranking. The line or band around a dot is its interval."
    figures = [("auc", "AUC", evaluation.models, reading)]
    if study.thresholded:
        reading = "Who the threshold picks. Segments can differ here though their AUCs agree."
        figures.append(("fraction", "Share called positive", study.thresholded, reading))
    height = min(max(0.25 * len(evaluation.shown) + 0.8, 1.8), 5)
    if dates_of(evaluation.segments) is not None:  # they run along the x axis
        height = WIDTH
    pictures = []
    for metric, name, models, reading in figures:
        results = {key: one for key, one in evaluation.results.items() if one.model in models}
        view = (
            study.view([*results.values()])
            if metric == "auc"
            else replace(evaluation, results=results)
        )
        draw = partial(_draw, SegmentPlot, view, height, metrics=metric, palette=study.colors)
        pictures.append(Picture(f"{name}, by {by}", reading, draw))
    if len(evaluation.models) == 1 and len(evaluation.segments) <= _MOST_CURVES:
        reading = "A curve for each segment. The nearer to the top left, the better."
        draw = partial(_draw, ROCPlot, study.view(list(evaluation.results.values())), WIDTH)
        pictures.append(Picture(f"ROC curve, by {by}", reading, draw))
    return pictures


def of_ranking(study: Study) -> list[Picture]:
    """The ROC and the precision-recall curves."""
    view = study.view(study.evaluation.pooled)
    folds = " Curves are means over the folds." if view.first.folds else ""
    roc = "The nearer a curve is to the top left, the better. The diagonal is guessing."
    precision = (
        "How many of the calls are right (precision) as more of the positives are caught (recall). "
        "Higher is better, and the level line is guessing."
    )
    return [
        _picture(study, "ROC curve", roc + folds, ROCPlot, view),
        _picture(study, "Precision and recall", precision, PRPlot, view),
    ]


def of_classes(study: Study) -> list[Picture]:
    """Each score's distribution in the two classes, with its threshold."""
    pictures = []
    for whole in study.evaluation.pooled:
        view = replace(study.evaluation, results={(whole.model, None): whole})
        draw = partial(
            _draw, DoubleDensityPlot, view, 2.2, palette=study.class_palette, xscale=study.xscale
        )
        pictures.append(Picture(pooled(study, f"{whole.model} in each class"), "", draw))
    return pictures


def of_calibration(study: Study) -> list[Picture]:
    """Observed rates against the probabilities."""
    wholes = [whole for whole in study.evaluation.pooled if whole.model in study.probabilities]
    rows = min(whole.n for whole in wholes)
    bins = {"bins": max(rows // 10, 1), "strategy": "quantile"} if rows < _FEW_ROWS else {}
    reading = (
        "Each point is a group of rows, with its interval. On the diagonal the probabilities are "
        "right; under it they are too high. The strip below shows where they lie."
    )
    view, caption = study.view(wholes), "Observed against predicted"
    return [
        _picture(study, caption, reading, CalibrationPlot, view, 3.9, xscale=study.xscale, **bins)
    ]


def of_gain(study: Study) -> list[Picture]:
    """The gain curves."""
    reading = (
        "The share of the positives that is found by taking rows in the score's order. The sooner "
        "a curve rises, the better. The highest dashed line is the best possible."
    )
    return [
        _picture(study, "Gain curve", reading, GainCurvePlot, study.view(study.evaluation.pooled))
    ]


def _picture(
    study: Study,
    caption: str,
    reading: str,
    function: Callable[..., Plot],
    view: Evaluation,
    height: float = WIDTH,
    **options: Any,
) -> Picture:
    draw = partial(_draw, function, view, height, palette=study.colors, **options)
    return Picture(pooled(study, caption), reading, draw)


def _draw(
    function: Callable[..., Plot], view: Evaluation, height: float, **options: Any
) -> Image.Image:
    lines = sum(math.ceil(len(str(model)) / _LEGEND_WIDTH) for model in view.models)
    figure = blank_figure(WIDTH, height + 0.13 * lines if lines > _CORNER_LINES else height)
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)  # unlike savefig, it is not swayed by savefig.bbox
    plot = function(view, title="", ax=figure, **options)
    plot.labs(subtitle="", caption=_own_notes(plot, view))
    plot.axes[0].set_title("")
    if function is DoubleDensityPlot:  # its caption names the score
        plot.labs(x=plot.axes[0].get_xlabel().replace(view.first.names.score, "Score", 1))
    if len(view.shown) == 1 and function in (CalibrationPlot, GainCurvePlot, PRPlot):
        plot.legend(None)
    elif function is not ROCPlot:  # which keeps its AUCs
        _keep_names(plot, view)
    canvas.draw()
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")


def _own_notes(plot: Plot, view: Evaluation) -> str:
    """The small print about the picture itself. The report's text tells of the rows and methods."""
    told = captions.facts(*notes_of(view)).split(DOT)
    notes = plot._layout.heading.caption.get_text().split(DOT)
    return captions.facts(*(note for note in notes if note not in told))


def _keep_names(plot: Plot, view: Evaluation) -> None:
    """Leave only names in the legend, since the tables have the numbers."""
    legends = [panel.get_legend() for panel in plot.axes]
    entries = [text.get_text() for legend in legends if legend for text in legend.get_texts()]
    names = {f"{model}:": str(model) for model in view.models}
    names |= {
        f"{captions.rule(whole.sweep, whole.point.threshold)}:": "Threshold"
        for whole in view.pooled
        if whole.point is not None
    }
    starts = sorted(names, key=len, reverse=True)
    if entries:
        plot.legend(
            labels=[next((names[s] for s in starts if e.startswith(s)), e) for e in entries]
        )
