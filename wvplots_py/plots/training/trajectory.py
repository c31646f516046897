"""Drawing training and validation values epoch by epoch."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import ASIDE, USUAL, Fact
from wvplots_py.canvas.layout.grid import facets
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import RoundTicks
from wvplots_py.geometry.thinning import envelope
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import read_columns
from wvplots_py.inputs.missing import incomplete_rows
from wvplots_py.inputs.numbers import read_numbers
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.tables import stacked

#: With more epochs than this, the curves have no dots.
_DOTTED_EPOCHS = 300
_MOST_STRIPS = 700


@dataclass(frozen=True)
class MeasureColumns:
    """The columns of one measure, and how to read them."""

    training: Hashable
    validation: Hashable
    flip: bool = False
    lower_is_better: bool = False  #: as drawn, after any flip


@dataclass(frozen=True, kw_only=True)
class Look:
    val_color: Color
    train_color: Color
    pick_color: Color
    draw_ribbon: bool
    draw_segments: bool = False


def draw_trajectory(
    frame: Any,
    measures: Mapping[str, MeasureColumns],
    title: str | None,
    look: Look,
    *,
    epoch_name: Hashable,
    pick_metric: str | None,
    discount_rate: float | None,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A panel for each of the named `measures`."""
    rate = None if discount_rate is None else options.number("discount_rate", discount_rate, 0)
    options.one_of("pick_metric", pick_metric, [*measures, None])
    history, n_missing = _read_history(frame, epoch_name, list(measures.values()))
    tables = {
        label: _curves(history, epoch_name, measure, rate) for label, measure in measures.items()
    }
    stats: dict[str, Any] = {"n": len(history), "n_missing": n_missing}
    subtitle, methods = [], []
    if pick_metric is not None:
        stats["pick"] = _best_epoch(tables[pick_metric], measures[pick_metric])
        kind = "discounted validation" if rate else "validation"
        criterion = f"{kind} {pick_metric}"
        subtitle = [
            Fact(f"Best at {epoch_name} {stats['pick']:,}"),
            Fact(f"by {criterion}", priority=USUAL),
        ]
        methods.append(f"The best {epoch_name} is the first with the best {criterion}.")
    if rate is not None:
        methods.append(
            f"A discounted value is the validation value, made worse by {rate:g} times the amount "
            "by which the training value is better."
        )

    canvas = Canvas(grid=facets(len(measures)), sharex=True, **shared)
    for panel, (label, measure) in zip(canvas.axes, measures.items(), strict=True):
        tables[label] = _thinned(tables[label])
        _draw_curves(canvas, panel, tables[label], look)
        _draw_gaps(canvas, panel, tables[label], measure, look)
        if pick_metric is not None:
            color = theme.color(look.pick_color)
            line = panel.axvline(stats["pick"], color=color, linewidth=1.6, gid="pick")
            if label == pick_metric:
                canvas.note(panel, "Best", line, theme.legible(color))
        panel.set_ylabel(str(label))
    canvas.ax.xaxis.set_major_locator(RoundTicks(whole=True))
    canvas.label(epoch_name)
    size = captions.plural(len(history), "epoch")
    return canvas.finish(
        title,
        "Training history",
        [*subtitle, Fact(size, priority=ASIDE)],
        stacked("measure", tables),
        stats,
        notes=[captions.left_out(n_missing)],
        methods=[f"The plot is of {size}, without smoothing.", *methods],
    )


def _read_history(
    frame: Any, epoch_name: Hashable, measures: list[MeasureColumns]
) -> tuple[pd.DataFrame, int]:
    """The epochs in order, and the number left out for lack of a training value.

    Validation is often run at only some epochs, so it is NaN at the others.
    """
    required = [epoch_name, *(measure.training for measure in measures)]
    columns = read_columns(frame, [*required, *(measure.validation for measure in measures)])
    history = pd.DataFrame({name: _finite(name, column) for name, column in columns.items()})
    gaps = [(name, history[name].isna().to_numpy()) for name in required if history[name].hasnans]
    skip, n_missing = incomplete_rows(gaps)
    if skip is not None:
        history = history[~skip]
    for name in columns:
        if history[name].count() == 0:
            raise ValueError(f"There are no usable rows of {name!r} to draw.")
    return history.sort_values(epoch_name, kind="stable", ignore_index=True), n_missing


def _finite(name: Hashable, column: pd.Series) -> Array:
    """The column as floats, with NaN where it is missing or infinite."""
    numbers = read_numbers(name, column)
    usable = np.isfinite(numbers.values)
    if numbers.missing is not None:
        usable &= ~numbers.missing
    return np.where(usable, numbers.values.astype(np.float64), np.nan)


def _curves(
    history: pd.DataFrame, epoch_name: Hashable, measure: MeasureColumns, rate: float | None
) -> pd.DataFrame:
    sign = -1 if measure.flip else 1
    curves = pd.DataFrame(
        {
            "epoch": history[epoch_name],
            "training": sign * history[measure.training],
            "validation": sign * history[measure.validation],
        }
    )
    if rate is not None:
        curves["discounted"] = curves["validation"] - rate * _overfit(curves, measure)
    return curves


def _overfit(curves: pd.DataFrame, measure: MeasureColumns) -> pd.Series:
    """Training minus validation where training is the better, and otherwise 0."""
    gap = curves["training"] - curves["validation"]
    return gap.clip(upper=0) if measure.lower_is_better else gap.clip(lower=0)


def _best_epoch(curves: pd.DataFrame, measure: MeasureColumns) -> float:
    values = curves.get("discounted", curves["validation"])
    row = values.idxmin() if measure.lower_is_better else values.idxmax()
    epoch = float(curves["epoch"][row])
    return int(epoch) if epoch.is_integer() else epoch


def _thinned(curves: pd.DataFrame) -> pd.DataFrame:
    """The epochs at which any of the curves has a peak or a trough that can be seen."""
    epochs, kept = curves["epoch"].to_numpy(), []
    for name in curves.columns.drop("epoch"):
        values = curves[name].to_numpy()
        rows = np.flatnonzero(~np.isnan(values))
        kept.append(rows[envelope(epochs[rows], values[rows], _MOST_STRIPS)])
    return curves.iloc[np.unique(np.concatenate(kept))]


def _draw_curves(canvas: Canvas, panel: Axes, curves: pd.DataFrame, look: Look) -> None:
    validated, color = curves.dropna(), theme.color(look.val_color)
    has_dots = len(curves) <= _DOTTED_EPOCHS
    dots: dict[str, Any] = {
        "marker": "o" if has_dots else "",
        "markersize": 3.5 if len(curves) <= 60 else 2,
    }
    (line,) = panel.plot(
        validated["epoch"], validated["validation"], color=color, gid="validation", zorder=3, **dots
    )
    _name(canvas, line, "Validation")
    (line,) = panel.plot(
        curves["epoch"],
        curves["training"],
        color=theme.color(look.train_color),
        linestyle="" if look.draw_ribbon and has_dots else ":" if has_dots else "-",
        gid="training",
        **dots,
    )
    _name(canvas, line, "Training")
    if "discounted" in curves:
        x, y = validated["epoch"], validated["discounted"]
        (line,) = panel.plot(x, y, "--", color=color, linewidth=1.1, gid="discounted")
        _name(canvas, line, "Discounted")


def _name(canvas: Canvas, line: Line2D, name: str) -> None:
    places = places_along(*line.get_data())
    canvas.key(line, name, at=places, color=theme.legible(line.get_color()))


def _draw_gaps(
    canvas: Canvas, panel: Axes, curves: pd.DataFrame, measure: MeasureColumns, look: Look
) -> None:
    """Show how far training is from validation, in whichever ways `look` asks for."""
    both = curves.dropna()
    gaps = both["epoch"], both["training"], both["validation"]
    if look.draw_ribbon:
        fill: dict[str, Any] = {"color": theme.color(look.train_color), "alpha": 0.2, "lw": 0}
        overfit = _overfit(both, measure) != 0
        ribbon = panel.fill_between(*gaps, where=overfit, interpolate=True, gid="ribbon", **fill)
        ribbon.set_zorder(0.9)  # so that a name may stand on it
        middle = (both["training"] + both["validation"]) / 2
        places = places_along(both["epoch"], middle, _overfit(both, measure).abs())
        canvas.key(ribbon, "Overfit", at=places, color=theme.legible(look.train_color))
    if look.draw_segments:
        segments = panel.vlines(*gaps, color=theme.ink(0.3), linewidth=0.6, gid="segments")
        segments.set(zorder=1, rasterized=len(both) > 1000)
