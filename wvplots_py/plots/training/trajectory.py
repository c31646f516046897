"""Drawing training and validation values epoch by epoch."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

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
#: A long history keeps its highest and lowest value in each of this many strips of a panel.
_STRIPS = 700


class Measure(NamedTuple):
    """The columns of one measure, and how to read them."""

    training: Hashable
    validation: Hashable
    sign: int = 1  #: -1 to negate its values
    better: int = 1  #: -1 if lower values are better, as they are drawn


class Trajectory:
    """The figure of a training history, with a panel for each of the named `measures`."""

    def __init__(
        self,
        frame: Any,
        measures: Mapping[str, Measure],
        pick_metric: str | None,
        epoch_name: Hashable,
        discount_rate: float | None,
        shared: FigureOptions,
    ) -> None:
        self._pick_metric = options.one_of("pick_metric", pick_metric, [*measures, None])
        rate = None if discount_rate is None else options.number("discount_rate", discount_rate, 0)
        history, n_missing = _read_history(frame, epoch_name, list(measures.values()))
        self._measures, self._epoch_name, self._rate = measures, epoch_name, rate
        self._curves = {name: self._curves_of(history, own) for name, own in measures.items()}
        self._stats: dict[str, Any] = {"n": len(history), "n_missing": n_missing}
        self._subtitle: list[Fact] = []
        self._canvas = Canvas(grid=facets(len(measures)), sharex=True, **shared)
        self._panels = dict(zip(measures, self._canvas.axes, strict=True))

    def draw_curves(self, train_color: Color, val_color: Color, *, ribbon: bool) -> None:
        """Draw each measure, perhaps with a `ribbon` where training does better than validation."""
        for name, panel in self._panels.items():
            curves = self._curves[name]
            validated, has_dots = curves.dropna(), len(curves) <= _DOTTED_EPOCHS
            dots = {"marker": "o" if has_dots else "", "ms": 3.5 if len(curves) <= 60 else 2}
            between_dots = "-" if not has_dots else "" if ribbon else ":"
            self._draw_line(panel, validated, "validation", val_color, zorder=3, **dots)
            self._draw_line(panel, curves, "training", train_color, ls=between_dots, **dots)
            if "discounted" in curves:
                self._draw_line(panel, validated, "discounted", val_color, ls="--", lw=1.1)
            if ribbon:
                self._draw_ribbon(panel, validated, self._measures[name], train_color)
            panel.set_ylabel(str(name))

    def draw_segments(self) -> None:
        """Join the training and the validation value of each epoch."""
        for name, panel in self._panels.items():
            ends = self._curves[name].dropna()[["epoch", "training", "validation"]].to_numpy()
            segments = panel.vlines(*ends.T, color=theme.ink(0.3), linewidth=0.6, gid="segments")
            segments.set(zorder=1, rasterized=len(ends) > 1000)

    def mark_best(self, color: Color) -> None:
        """Find the epoch at which the `pick_metric`, if there is one, is best, and mark it."""
        if (name := self._pick_metric) is None:
            return
        curves, shade = self._curves[name], theme.color(color)
        merit = self._measures[name].better * curves.get("discounted", curves["validation"])
        epoch = float(curves["epoch"][merit.idxmax()])
        pick = self._stats["pick"] = int(epoch) if epoch.is_integer() else epoch
        for panel in self._panels.values():
            line = panel.axvline(pick, color=shade, linewidth=1.6, gid="pick")
            if panel is self._panels[name]:
                self._canvas.note(panel, "Best", line, theme.legible(shade))
        unit, criterion = self._epoch_name, f"{'discounted ' * bool(self._rate)}validation {name}"
        self._subtitle = [Fact(f"Best at {unit} {pick:,}"), Fact(f"by {criterion}", priority=USUAL)]
        self._canvas.methods.append(f"The best {unit} is the first with the best {criterion}.")

    def finish(self, title: str | None) -> Plot:
        """Name the axis of epochs, and hand over the plot."""
        canvas, size = self._canvas, captions.plural(self._stats["n"], "epoch")
        canvas.ax.xaxis.set_major_locator(RoundTicks(whole=True))
        canvas.label(self._epoch_name)
        if self._rate is not None:
            canvas.methods.append(
                f"A discounted value is the validation value, made worse by {self._rate:g} times "
                "the amount by which the training value is better."
            )
        return canvas.finish(
            title,
            "Training history",
            [*self._subtitle, Fact(size, priority=ASIDE)],
            stacked("measure", self._curves),
            self._stats,
            notes=[captions.left_out(self._stats["n_missing"])],
            methods=[f"The plot is of {size}, without smoothing."],
        )

    def _curves_of(self, history: pd.DataFrame, measure: Measure) -> pd.DataFrame:
        """A measure's values as drawn, at the epochs where any has a visible peak or trough."""
        curves = measure.sign * history[[measure.training, measure.validation]]
        curves.columns = pd.Index(["training", "validation"])
        if self._rate is not None:
            discount = measure.better * self._rate * _overfit(curves, measure)
            curves["discounted"] = curves["validation"] - discount
        epochs, kept = history[self._epoch_name].to_numpy(), []
        for values in curves.to_numpy().T:
            rows = np.flatnonzero(~np.isnan(values))
            kept.append(rows[envelope(epochs[rows], values[rows], _STRIPS)])
        curves.insert(0, "epoch", epochs)
        return curves.iloc[np.unique(np.concatenate(kept))]

    def _draw_line(
        self, panel: Axes, curves: pd.DataFrame, column: str, color: Color, **style: Any
    ) -> None:
        x, y = curves["epoch"], curves[column]
        (line,) = panel.plot(x, y, color=theme.color(color), gid=column, **style)
        places = places_along(x, y)
        self._canvas.key(line, column.capitalize(), at=places, color=theme.legible(color))

    def _draw_ribbon(
        self, panel: Axes, curves: pd.DataFrame, measure: Measure, color: Color
    ) -> None:
        x, one, other = curves["epoch"], curves["training"], curves["validation"]
        gap = _overfit(curves, measure)
        ribbon = panel.fill_between(x, one, other, where=gap > 0, interpolate=True, gid="ribbon")
        # It lies behind everything, so that a name may stand on it.
        ribbon.set(color=theme.color(color), alpha=0.2, linewidth=0, zorder=0.9)
        places = places_along(x, (one + other) / 2, gap)
        self._canvas.key(ribbon, "Overfit", at=places, color=theme.legible(color))


def _overfit(curves: pd.DataFrame, measure: Measure) -> pd.Series:
    """How much better training is than validation at each epoch, or 0 where it is worse."""
    return (measure.better * (curves["training"] - curves["validation"])).clip(lower=0)


def _read_history(
    frame: Any, epoch_name: Hashable, measures: list[Measure]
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
