"""Training and validation performance, epoch by epoch."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place, facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import column_names, read_columns
from wvplots_py.inputs.table import read_table
from wvplots_py.plots import captions
from wvplots_py.plots.tables import stacked
from wvplots_py.public import public
from wvplots_py.stats.sorting import sort_rows
from wvplots_py.stats.thinning import envelope

_LOSS_NAME = "minus binary cross entropy"
_DOTTED_EPOCHS = 300


class _Measure(NamedTuple):
    training: Hashable
    validation: Hashable
    flip: bool = False
    lower_is_better: bool = False  #: as drawn


@public
def plot_fit_trajectory(
    frame: Any,
    column_description: Any,
    title: str | None = None,
    *,
    epoch_name: Hashable = "epoch",
    needs_flip: str | Sequence[str] | None = None,
    pick_metric: str | None = None,
    discount_rate: float | None = None,
    draw_ribbon: bool = False,
    draw_segments: bool = False,
    val_color: Color = "#d95f02",
    train_color: Color = "#1b9e77",
    pick_color: Color = "#e6ab02",
    ax: Place = None,
) -> Plot:
    """A panel per measure, with its training and validation values at each epoch.

    Parameters
    ----------
    column_description
        A table with a row per measure: ``measure`` names it, and ``training`` and ``validation``
        name its columns in `frame`.
    needs_flip
        Measures to negate, so that larger is better.
    pick_metric
        Mark the first epoch at which this measure's validation value, discounted if asked, is best.
    discount_rate
        Also draw validation - rate × max(0, training - validation).
    draw_ribbon, draw_segments
        Shade the lead of training over validation, or join the two values of each epoch.
    """
    described = read_columns(column_description, ["measure", "training", "validation"])
    names, training, validation = described.values()
    labels = options.several("column_description's measure", names.tolist())
    flipped = options.several("needs_flip", needs_flip) if np.size(needs_flip or []) else []
    for name in flipped:
        options.one_of("needs_flip", name, labels)
    measures = {
        label: _Measure(one, other, label in flipped)
        for label, one, other in zip(labels, training, validation, strict=True)
    }
    look = draw_ribbon, draw_segments, (val_color, train_color, pick_color)
    return _trajectory(frame, measures, title, epoch_name, pick_metric, discount_rate, *look, ax)


@public
def plot_Keras_fit_trajectory(
    frame: Any,
    title: str | None = None,
    *,
    epoch_name: Hashable = "epoch",
    lossname: str = "loss",
    loss_pretty_name: str = _LOSS_NAME,
    perfname: str = "acc",
    perf_pretty_name: str = "accuracy",
    pick_metric: str | None = _LOSS_NAME,
    fliploss: bool = True,
    discount_rate: float | None = None,
    draw_ribbon: bool = False,
    val_color: Color = "#d95f02",
    train_color: Color = "#1b9e77",
    pick_color: Color = "#e6ab02",
    ax: Place = None,
) -> Plot:
    """`plot_fit_trajectory` for a Keras history: the object, its dict, or a frame of it.

    It reads `lossname` and `perfname` (``acc`` also finds ``accuracy``), with and without
    ``val_``, and numbers the epochs from 1. By default it picks the lowest validation loss,
    whether or not `fliploss` negates it.
    """
    if isinstance(getattr(frame, "history", None), Mapping):
        frame = frame.history
    if perfname == "acc" and "acc" not in column_names(frame) and "accuracy" in column_names(frame):
        perfname = "accuracy"
    loss = loss_pretty_name
    if loss == _LOSS_NAME and not fliploss:
        loss = loss.removeprefix("minus ")
    measures = {
        loss: _Measure(lossname, f"val_{lossname}", flip=fliploss, lower_is_better=not fliploss),
        perf_pretty_name: _Measure(perfname, f"val_{perfname}"),
    }
    columns = read_columns(frame, [name for measure in measures.values() for name in measure[:2]])
    history = {**columns, epoch_name: np.arange(len(columns[lossname])) + 1}
    pick = loss if pick_metric == _LOSS_NAME else pick_metric
    look = draw_ribbon, False, (val_color, train_color, pick_color)
    return _trajectory(history, measures, title, epoch_name, pick, discount_rate, *look, ax)


def _trajectory(
    frame: Any,
    measures: dict[str, _Measure],
    title: str | None,
    epoch_name: Hashable,
    pick_metric: str | None,
    discount_rate: float | None,
    ribbon: bool,
    segments: bool,
    colors: tuple[Color, Color, Color],
    place: Place,
) -> Plot:
    rate = None if discount_rate is None else options.number("discount_rate", discount_rate, 0)
    options.one_of("pick_metric", pick_metric, [*measures, None])
    table = read_table(frame, [epoch_name, *(name for m in measures.values() for name in m[:2])])
    order = np.arange(table.n)
    epochs = sort_rows(table.numbers[0], order)
    columns = [values.take(order) for values in table.numbers[1:]]
    stats, tables, picked = table.stats, {}, ""
    for (label, measure), training, validation in zip(
        measures.items(), columns[::2], columns[1::2], strict=True
    ):
        sign, better = -1 if measure.flip else 1, -1 if measure.lower_is_better else 1
        curves = pd.DataFrame(
            {"epoch": epochs, "training": sign * training, "validation": sign * validation},
            copy=False,
        )
        lead = (better * sign * (training - validation)).clip(0)
        discounted = sign * validation - better * (rate or 0) * lead
        tables[label] = curves if rate is None else curves.assign(discounted=discounted)
        if label == pick_metric:
            best = epochs[(better * discounted).argmax()].item()
            stats["pick"] = int(best) if best.is_integer() else best
            kind = "discounted validation" if rate else "validation"
            picked = f"Best {kind} {label} at {epoch_name} {stats['pick']:,}"

    canvas = Canvas(place, facets(len(measures)), sharex=True)
    validating, training_color, picking = map(theme.color, colors)
    for panel, (label, curves) in zip(canvas.axes, tables.items(), strict=True):
        keep = np.unique(
            [
                *(
                    i
                    for name in curves.columns[1:]
                    for i in envelope(epochs, curves[name].to_numpy(), 700)
                )
            ]
        )
        curves = tables[label] = curves.iloc[keep]
        lead = (curves["training"] >= curves["validation"]) != measures[label].lower_is_better
        _draw_curves(
            canvas, panel, curves, validating, training_color, lead if ribbon else None, segments
        )
        if picked:
            canvas.key(
                panel.axvline(stats["pick"], color=picking, linewidth=1.6, gid="pick"), "Picked"
            )
        canvas.head(panel, str(label))
    marks.whole_axis(canvas.ax, epochs[0], epochs[-1])
    canvas.label(epoch_name, "Performance")
    caption = [captions.facts(picked, captions.rows(table))]
    return canvas.finish(title, "Training history", caption, stacked("measure", tables), stats)


def _draw_curves(
    canvas: Canvas,
    panel: Axes,
    curves: pd.DataFrame,
    validating: Color,
    training: Color,
    ribbon: pd.Series | None,
    segments: bool,
) -> None:
    epochs, ends = curves["epoch"], (curves["training"], curves["validation"])
    dots: dict[str, Any] = {
        "marker": "o" * (len(curves) <= _DOTTED_EPOCHS),
        "markersize": 4 if len(curves) <= 60 else 2,
    }
    (line,) = panel.plot(
        epochs, ends[1], color=validating, linewidth=1.5, gid="validation", zorder=3, **dots
    )
    canvas.key(line, "Validation")
    dashes = "" if ribbon is not None and dots["marker"] else ":"
    (line,) = panel.plot(epochs, ends[0], color=training, linestyle=dashes, gid="training", **dots)
    canvas.key(line, "Training")
    if "discounted" in curves:
        (line,) = panel.plot(
            epochs, curves["discounted"], "--", color=validating, linewidth=1.1, gid="discounted"
        )
        canvas.key(line, "Discounted")
    if ribbon is not None:
        fill: dict[str, Any] = {"color": training, "alpha": 0.2, "linewidth": 0}
        panel.fill_between(epochs, *ends, where=ribbon, interpolate=True, gid="ribbon", **fill)
        canvas.key(Patch(**fill), "Overfit")
    if segments:
        panel.vlines(
            epochs,
            *ends,
            color=theme.ink(0.3),
            linewidth=0.6,
            zorder=1,
            gid="segments",
            rasterized=len(curves) > 1000,
        )
