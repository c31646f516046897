"""The report's figures: the public plots, small enough for a phone and without their headings."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import blank_figure
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.inputs.dates import dates_of
from wvplots_py.plots.classifier.calibration import CalibrationPlot
from wvplots_py.plots.classifier.confusion_matrix import ConfusionMatrixPlot
from wvplots_py.plots.classifier.cost import CostPlot
from wvplots_py.plots.classifier.double_density import DoubleDensityPlot
from wvplots_py.plots.classifier.gain import GainCurvePlot
from wvplots_py.plots.classifier.precision_recall import PRPlot
from wvplots_py.plots.classifier.roc import ROCPlot
from wvplots_py.plots.classifier.segments import SegmentPlot
from wvplots_py.plots.presenter import captions
from wvplots_py.report import phrases
from wvplots_py.report.blocks import Picture
from wvplots_py.report.privacy import in_coarse_steps, may_show_money
from wvplots_py.report.study import Study, predictions

#: In inches: about a phone's width, and half of a page's.
WIDTH = 3.3
DPI = 200
#: With fewer rows, calibration bins are merged so that none is the score of a row or two.
_FEW_ROWS = 100
_MOST_CLASSES = 12
_USUAL_PALETTE = "Dark2"
#: A figure of segments is at most this tall, which is under half of a page.
_TALLEST = 4
#: It shows as many of the best models as fit in this many rows or, over time, lines.
_MOST_ROWS, _MOST_LINES = 40, 4


def palettes(palette: Palette, evaluation: Evaluation) -> tuple[dict[Hashable, Any], Palette]:
    """The colour of each model, and the palette of two classes. A mapping may name either."""
    models, names = evaluation.models, evaluation.first.names
    of_models = of_classes = palette
    if isinstance(palette, Mapping):
        classes, named = [names.negative, names.positive], {str(key).casefold() for key in palette}
        of_classes = _USUAL_PALETTE
        if any(str(label).casefold() in named for label in classes):
            of_classes = theme.colors(palette, classes)
            of_models = palette if any(model in palette for model in models) else _USUAL_PALETTE
    return dict(zip(models, theme.colors(of_models, models), strict=True)), of_classes


def of_ranking(study: Study) -> list[Picture]:
    """The ROC and precision-recall curves, of the best model's classes if there are several."""
    kind, best = study.evaluation.kind, study.ranked[0]
    if kind == "amounts":
        return of_gain(study)
    roc = "The nearer a curve is to the top left, the better. The diagonal is guessing."
    precision = (
        "How many of the calls are right (precision) as more of the positives are caught (recall). "
        "Higher is better."
    )
    palette: Palette
    if kind == "binary":
        view = study.view(study.evaluation.pooled, thresholds=len(study.ranked) == 1)
        which, palette = "", study.colors
        precision += " The level line is guessing."
    elif 0 < len(best.curves) <= _MOST_CLASSES:
        view, which, palette = (
            study.view([best]),
            f" of each class, for {best.model}",
            _USUAL_PALETTE,
        )
    else:
        return []
    return [
        Picture(f"ROC curve{which}", roc, partial(_draw, ROCPlot, view, palette=palette)),
        Picture(
            f"Precision and recall{which}", precision, partial(_draw, PRPlot, view, palette=palette)
        ),
    ]


def of_confusion(study: Study) -> list[Picture]:
    """The confusion matrices of the best two models."""
    reading = (
        "A row is a true class, and a column what was called: the diagonal is right. Any margins "
        "give each call's precision and each class's recall, as percentages."
    )
    return [
        Picture(
            f"Calls of {whole.model}",
            "" if place else reading,
            partial(_draw, ConfusionMatrixPlot, study.view([whole])),
        )
        for place, whole in enumerate(study.ranked[:2])
    ]


def of_threshold(study: Study) -> list[Picture]:
    """Any cost curves, and the best score's distribution in the two classes."""
    best = study.ranked[0]
    reading = "The less the two classes overlap, the fewer mistakes a threshold makes."
    view, colors = study.view([best], thresholds=True), study.class_palette
    is_priced = study.has_costs and all(may_show_money(one) for one in study.ranked if one.points)
    height = WIDTH if is_priced else 2.4
    draw = partial(_draw, DoubleDensityPlot, view, height, palette=colors, xscale=study.xscale)
    density = Picture(f"{best.model} in each class", reading, draw)
    if not is_priced:
        return [density]
    wholes = [in_coarse_steps(scene.whole, scene.stops) for scene in study.scenes]
    view = study.view(wholes, thresholds=True)
    draw = partial(_draw, CostPlot, view, palette=study.colors, xscale=study.xscale)
    reading = "What the mistakes cost in all, at each threshold. The lower, the better."
    return [Picture("Cost curve", reading, draw), density]


def of_calibration(study: Study) -> list[Picture]:
    """What was observed against what was predicted."""
    wholes = [whole for whole in study.evaluation.pooled if whole.model in study.calibrated]
    # A model of several classes has no curve if its calls are all right, or all wrong.
    wholes = [whole for whole in wholes if whole.kind != "classes" or predictions(whole).has_curve]
    if not wholes:
        return []
    rows = min(whole.n for whole in wholes)
    options: dict[str, Any] = {"palette": study.colors, "xscale": study.xscale}
    if rows < _FEW_ROWS:
        options |= {"bins": max(rows // 10, 1), "strategy": "quantile"}
    reading = (
        "Each point is a group of rows, with its interval. On the diagonal the predictions are "
        "right; under it they are too high."
    )
    draw = partial(_draw, CalibrationPlot, study.view(wholes), **options)
    return [Picture("Observed against predicted", reading, draw)]


def of_segments(study: Study) -> list[Picture]:
    """The headline metric in each segment, and beside it what else may differ."""
    evaluation, first = study.evaluation, study.evaluation.first
    if first.kind == "binary" and not any(result.has_curve for result in evaluation.shown):
        return []
    reading = "Higher is better. The line or band around a dot is its interval."
    figures = [(study.headline, evaluation.models, reading)]
    if study.thresholded and first.kind == "binary":
        reading = "Who the threshold picks. Segments can differ here though their AUCs agree."
        figures.append(("fraction", study.thresholded, reading))
    elif study.calibrated and first.kind != "classes":
        reading = "It is ideally 1, and under 1 where the predictions are too high."
        figures.append(("observed_expected", study.calibrated, reading))
    is_over_time = dates_of(evaluation.segments) is not None  # the periods run along the x axis
    room = _MOST_LINES if is_over_time else max(_MOST_ROWS // len(evaluation.segments), 1)
    pictures = []
    for metric, models, reading in figures:
        best = [whole.model for whole in study.ranked if whole.model in models][:room]
        results = [one for one in evaluation.results.values() if one.model in best]
        if metric == "fraction":
            results = [one.with_thresholds(one.thresholds[0]) for one in results]
        view = study.view(results, thresholds=metric == "fraction")
        height = 2.6 if is_over_time else min(max(0.2 * len(view.shown) + 0.9, 1.8), _TALLEST)
        draw = partial(_draw, SegmentPlot, view, height, metrics=metric, palette=study.colors)
        caption = f"{captions.sentence(phrases.words(first, metric))}, by {first.names.by}"
        which = f", for {phrases.joined(best)}" if len(best) < len(models) else ""
        pictures.append(Picture(caption + which, reading, draw))
    return pictures


def of_gain(study: Study) -> list[Picture]:
    """The gain curves."""
    first = study.evaluation.first
    if not first.has_curve:
        return []
    what = "positives" if first.kind == "binary" else f"total {first.names.truth}"
    reading = (
        f"The share of the {what} that is found by taking rows in the score's order. The sooner a "
        "curve rises, the better."
    )
    view = study.view(study.evaluation.pooled)
    return [
        Picture("Gain curve", reading, partial(_draw, GainCurvePlot, view, palette=study.colors))
    ]


def _draw(
    function: Callable[..., Plot], view: Evaluation, height: float = WIDTH, **options: Any
) -> Image.Image:
    """A plot with names but no numbers, which the tables have."""
    figure = blank_figure(WIDTH, height)
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)  # unlike savefig, it is not swayed by savefig.bbox
    function(view, title="", ax=figure, annotate=[], **options).labs(subtitle="")
    canvas.draw()
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
