"""The report's figures: the public plots, small enough for a phone and without their headings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import blank_figure
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.results import BinaryLabelsResult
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
#: That figure shows as many of the best models as fit in this many rows or, over time, lines.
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


def of_ranking(study: Study) -> Iterator[Picture]:
    """The ROC and precision-recall curves, of the best model's classes if there are several."""
    kind, best = study.evaluation.kind, study.ranked[0]
    if kind == "amounts":
        yield from of_gain(study)
        return
    roc = "The nearer a curve is to the top left, the better. The diagonal is guessing."
    precision = (
        "How many of the calls are right (precision) as more of the positives are caught (recall). "
        "Higher is better."
    )
    palette: Palette
    if kind == "binary":
        wholes = [best] if len(study.ranked) == 1 else _without_thresholds(study.evaluation.wholes)
        which, palette = "", study.colors
        precision += " The level line is guessing."
    elif 0 < len(best.curves) <= _MOST_CLASSES:
        wholes, which, palette = [best], f" of each class, for {best.model}", _USUAL_PALETTE
    else:
        return
    drawing = partial(_drawing, study, wholes, palette=palette)
    yield Picture(f"ROC curve{which}", roc, drawing(ROCPlot))
    yield Picture(f"Precision and recall{which}", precision, drawing(PRPlot))


def of_confusion(study: Study) -> Iterator[Picture]:
    """The confusion matrices of the best two models."""
    reading = (
        "A row is a true class, and a column what was called: the diagonal is right. Any margins "
        "give each call's precision and each class's recall, as percentages."
    )
    for place, whole in enumerate(study.ranked[:2]):
        draw = _drawing(study, [whole], ConfusionMatrixPlot)
        yield Picture(f"Calls of {whole.model}", "" if place else reading, draw)


def of_threshold(study: Study) -> Iterator[Picture]:
    """Any cost curves, and the best score's distribution in the two classes."""
    best, drawing = study.ranked[0], partial(_drawing, study, xscale=study.xscale)
    is_priced = study.has_costs and all(map(may_show_money, study.ranked))
    if is_priced:
        wholes = [in_coarse_steps(scene.whole, scene.stops) for scene in study.scenes]
        draw = drawing(wholes, CostPlot, palette=study.colors)
        reading = "What the mistakes cost in all, at each threshold. The lower, the better."
        yield Picture("Cost curve", reading, draw)
    height = WIDTH if is_priced else 2.4
    draw = drawing([best], DoubleDensityPlot, height, palette=study.class_palette)
    reading = "The less the two classes overlap, the fewer mistakes a threshold makes."
    yield Picture(f"{best.model} in each class", reading, draw)


def of_calibration(study: Study) -> Iterator[Picture]:
    """What was observed against what was predicted."""
    # A model of several classes has no curve if its calls are all right, or all wrong.
    wholes = [w for w in study.calibrated if w.kind != "classes" or predictions(w).has_curve]
    if not wholes:
        return
    rows = min(whole.n for whole in wholes)
    options: dict[str, Any] = {"palette": study.colors, "xscale": study.xscale}
    if rows < _FEW_ROWS:
        options |= {"bins": max(rows // 10, 1), "strategy": "quantile"}
    reading = (
        "Each point is a group of rows, with its interval. On the diagonal the predictions are "
        "right; under it they are too high."
    )
    draw = _drawing(study, _without_thresholds(wholes), CalibrationPlot, **options)
    yield Picture("Observed against predicted", reading, draw)


def of_segments(study: Study) -> Iterator[Picture]:
    """The headline metric in each segment, and beside it what else may differ."""
    evaluation, kind = study.evaluation, study.evaluation.kind
    if kind == "binary" and not any(result.has_curve for result in evaluation.shown):
        return
    # Predicted labels have no AUC to draw.
    if wholes := [whole for whole in study.ranked if phrases.applies(whole, study.headline)]:
        reading = "Higher is better. The line or shading around a dot is its interval."
        yield _by_segment(study, study.headline, wholes, reading)
    if study.thresholded and kind == "binary":
        reading = "Who the threshold picks. Segments can differ here though their AUCs agree."
        yield _by_segment(study, "fraction", study.thresholded, reading)
    elif study.calibrated and kind != "classes":
        reading = "It is ideally 1, and under 1 where the predictions are too high."
        yield _by_segment(study, "observed_expected", study.calibrated, reading)


def _by_segment(study: Study, metric: str, wholes: list[Result], reading: str) -> Picture:
    """A metric in each segment, for as many of the best of these models as there is room for."""
    evaluation, first = study.evaluation, study.evaluation.first
    is_over_time = dates_of(evaluation.segments) is not None  # the periods run along the x axis
    room = _MOST_LINES if is_over_time else max(_MOST_ROWS // len(evaluation.segments), 1)
    best = [whole.model for whole in study.ranked if whole in wholes][:room]
    results = [one for one in evaluation.results.values() if one.model in best]
    if metric == "fraction":
        results = [one.with_thresholds(one.thresholds[0]) for one in results]
    else:
        results = _without_thresholds(results)
    rows = sum(one.segment is not None for one in results)
    height = 2.6 if is_over_time else min(max(0.2 * rows + 0.9, 1.8), _TALLEST)
    draw = _drawing(study, results, SegmentPlot, height, metrics=metric, palette=study.colors)
    caption = f"{captions.sentence(phrases.words(first, metric))}, by {first.names.by}"
    which = f", for {phrases.joined(best)}" if len(best) < len(wholes) else ""
    return Picture(caption + which, reading, draw)


def of_gain(study: Study) -> Iterator[Picture]:
    """The gain curves."""
    first, wholes = study.evaluation.first, _without_thresholds(study.evaluation.wholes)
    if not first.has_curve:
        return
    what = "positives" if first.kind == "binary" else f"total {first.names.truth}"
    reading = (
        f"The share of the {what} that is found by taking rows in the score's order. The sooner a "
        "curve rises, the better."
    )
    draw = _drawing(study, wholes, GainCurvePlot, palette=study.colors)
    yield Picture("Gain curve", reading, draw)


def _without_thresholds(results: Iterable[Result]) -> list[Result]:
    """Predicted labels keep their threshold, which is all that they have."""
    return [
        one.with_thresholds() if one.thresholds and not isinstance(one, BinaryLabelsResult) else one
        for one in results
    ]


def _drawing(
    study: Study,
    results: Iterable[Result],
    function: Callable[..., Plot],
    height: float = WIDTH,
    **options: Any,
) -> Callable[[], Image.Image]:
    """How to draw a plot of some of the study's results."""
    own = {(one.model, one.segment): one for one in results}
    view = replace(study.evaluation, results=own, chosen_here=frozenset())
    return partial(_draw, function, view, height, **options)


def _draw(
    function: Callable[..., Plot], view: Evaluation, height: float, **options: Any
) -> Image.Image:
    """A plot with names but no numbers, which the tables have."""
    figure = blank_figure(WIDTH, height)
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)  # unlike savefig, it is not swayed by savefig.bbox
    function(view, title="", ax=figure, annotate=[], **options).labs(subtitle="")
    canvas.draw()
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
