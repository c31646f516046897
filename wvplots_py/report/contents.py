"""What goes into a model report, in order, whatever it is then written as."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from wvplots_py.canvas.plot import Plot
from wvplots_py.plots import captions
from wvplots_py.plots.classifier.calibration import CalibrationPlot
from wvplots_py.plots.classifier.double_density import DoubleDensityPlot
from wvplots_py.plots.classifier.gain import GainCurvePlot
from wvplots_py.plots.classifier.precision_recall import PRPlot
from wvplots_py.plots.classifier.roc import ROCPlot
from wvplots_py.plots.classifier.shadow_hist import ShadowHist
from wvplots_py.plots.classifier.threshold import ThresholdPlot
from wvplots_py.stats.comparisons import Comparison
from wvplots_py.stats.metrics import COUNTS
from wvplots_py.stats.probabilities import holds_probabilities
from wvplots_py.stats.sweep import Sweep


class Heading(NamedTuple):
    text: str


class Note(NamedTuple):
    text: str


class Table(NamedTuple):
    name: str
    rows: list[list[str]]  #: the first is the header


class Picture(NamedTuple):
    draw: Callable[..., Plot]  #: takes ``ax=``
    description: str
    legend_rows: int = 0  #: how many rows beyond the usual its legend needs


class Exploration(NamedTuple):
    sweep: Sweep
    threshold: Any


Item = Heading | Note | Table | Picture | Exploration


def contents(
    sweeps: Mapping[str, Sweep], comparisons: Mapping[str, Comparison], threshold: Any
) -> Iterator[Item]:
    """The numbers of all the scores, their comparison, and then a section on each."""
    overall = {
        name: replace(sweep, segments={}) if sweep.segments else sweep
        for name, sweep in sweeps.items()
    }
    yield _headline(overall)
    if threshold is not None:
        yield _at_threshold(overall, threshold)
    if len(sweeps) > 1:
        yield Heading("Comparison")
        first = next(iter(sweeps))
        if comparisons:
            yield _differences(first, comparisons)
        else:
            yield Note(
                "No paired test: it needs the rows themselves, and these were counted by an engine."
            )
        draw = partial(ROCPlot, overall, title="ROC curves", threshold=threshold)
        yield Picture(draw, "The ROC curves of all the scores", len(sweeps))
    for name, sweep in overall.items():
        yield Heading(f"Score: {name}")
        plots: dict[str, Callable[..., Plot]] = {
            "ROC curve": ROCPlot,
            "Precision and recall": PRPlot,
            "Score density by class": DoubleDensityPlot,
            "Score histogram by class": ShadowHist,
            "Metrics by threshold": ThresholdPlot,
            "Gain curve": GainCurvePlot,
        }
        if sweep.n_positive and holds_probabilities(sweep):
            plots["Calibration"] = CalibrationPlot
        for title, plot in plots.items():
            yield Picture(
                partial(plot, sweep, title=title, threshold=threshold), f"{title} of {name}"
            )
        if segments := sweeps[name].segments:
            title = f"ROC curve by {sweep.names.by}"
            if any(part.has_both_classes for part in segments.values()):
                yield Picture(partial(ROCPlot, sweeps[name], title=title), title, len(segments))
            yield _by_segment(sweeps[name])
        yield _deciles(sweep)
        yield Heading(f"Threshold explorer: {name}")
        yield Exploration(sweep, threshold)


def _auc_cells(sweep: Sweep) -> list[str]:
    return [captions.share(sweep.auc), captions.interval(*sweep.auc_interval()) or "none"]


def _headline(sweeps: Mapping[str, Sweep]) -> Table:
    rows = [["Score", "AUC", "95% CI", "Gini (2 AUC − 1)", "Average precision", "KS"]]
    for name, sweep in sweeps.items():
        more = (
            captions.signed(2 * sweep.auc - 1),
            captions.share(sweep.average_precision),
            captions.share(sweep.ks),
        )
        rows.append([name, *_auc_cells(sweep), *more])
    return Table("Headline numbers", rows)


def _at_threshold(sweeps: Mapping[str, Sweep], threshold: Any) -> Table:
    rates = ("sensitivity", "specificity", "precision")
    rows = [["Rule", *map(str.upper, COUNTS), *map(str.capitalize, rates)]]
    for sweep in sweeps.values():
        point = sweep.at(threshold)
        counts = [captions.amount(getattr(point, name)) for name in COUNTS]
        rows.append(
            [
                captions.rule(sweep, point.threshold),
                *counts,
                *(captions.share(getattr(point, name)) for name in rates),
            ]
        )
    return Table("At the threshold", rows)


def _differences(first: str, comparisons: Mapping[str, Comparison]) -> Table:
    rows = [["Score", "AUC difference", "95% CI", "Paired DeLong test"]]
    for name, result in comparisons.items():
        interval = captions.interval(result.low, result.high) or "none"
        rows.append(
            [name, captions.signed(result.difference), interval, captions.p_value(result.p)]
        )
    return Table(f"Each score minus {first}", rows)


def _by_segment(sweep: Sweep) -> Table:
    rows = [[str(sweep.names.by), "Positive", "Negative", "AUC", "95% CI"]]
    for label, part in sweep.segments.items():
        rows.append([str(label), f"{part.n_positive:,}", f"{part.n_negative:,}", *_auc_cells(part)])
    return Table(f"{sweep.names.score} by {sweep.names.by}", rows)


def _deciles(sweep: Sweep) -> Table:
    rows = [["Decile", "Threshold", "Cases", "Positives", "Rate", "Lift", "Cumulative gain"]]
    for band in sweep.deciles().itertuples():
        cut = band.threshold if sweep.names.grades else f"{band.threshold:.4g}"
        sizes = captions.amount(band.n), captions.amount(band.positives)
        rows.append(
            [
                str(band.band),
                str(cut),
                *sizes,
                captions.share(band.rate),
                f"{band.lift:.2f}",
                f"{band.gain:.1%}",
            ]
        )
    return Table(f"Deciles of {sweep.names.score}", rows)
