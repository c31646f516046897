"""Training and validation performance epoch by epoch, from a table or a Keras history."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import column_names, read_columns
from wvplots_py.parameters import FigureOptions
from wvplots_py.plots.training.trajectory import Measure, Trajectory
from wvplots_py.public import public

_LOSS_NAME = "minus binary cross entropy"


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
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A panel for each measure, with its training and validation values at each epoch.

    Parameters
    ----------
    frame
        A table, or a mapping of names to arrays, with a row for each epoch. Validation values may
        be missing. An epoch without finite training values is left out, with a warning.
    column_description
        A table with a row for each measure: ``measure`` names it, and ``training`` and
        ``validation`` name its columns in `frame`.
    epoch_name
        The name of the column that numbers the epochs.
    needs_flip
        The measures to negate, so that larger is better.
    pick_metric
        Mark the first epoch at which this measure's validation value is largest, after any flip
        and discount.
    draw_segments
        Join the two values of each epoch.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing`` and, given a `pick_metric`, the best epoch as ``pick``.
        ``data`` has ``measure``, ``epoch``, ``training``, ``validation`` and, given a
        `discount_rate`, ``discounted``.

    Examples
    --------
    >>> log = {"epoch": [1, 2, 3], "auc": [0.7, 0.8, 0.9], "val_auc": [0.68, 0.75, 0.73]}
    >>> measures = {"measure": ["AUC"], "training": ["auc"], "validation": ["val_auc"]}
    >>> plot_fit_trajectory(log, measures, pick_metric="AUC").stats["pick"]
    2
    """
    described = read_columns(column_description, ["measure", "training", "validation"])
    labels = options.several("column_description's measure", described["measure"].tolist())
    has_flips = needs_flip is not None and np.size(needs_flip) > 0
    flipped = options.several("needs_flip", needs_flip) if has_flips else []
    signs = {options.one_of("needs_flip", name, labels): -1 for name in flipped}
    measures = {
        label: Measure(training, validation, signs.get(label, 1))
        for label, training, validation in zip(*described.values(), strict=True)
    }
    figure = Trajectory(frame, measures, pick_metric, epoch_name, discount_rate, shared)
    figure.draw_curves(train_color, val_color, ribbon=draw_ribbon)
    if draw_segments:
        figure.draw_segments()
    figure.mark_best(pick_color)
    return figure.finish(title)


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
    validation_freq: int | Sequence[int] | None = None,
    **shared: Unpack[FigureOptions],
) -> Plot:
    """The loss and one more measure of a Keras history, in training and in validation.

    Parameters
    ----------
    frame
        What ``model.fit`` returned, its ``history`` dict, or a table of that.
    epoch_name
        The name of the epoch axis. If `frame` has such a column or index, it numbers the epochs.
        Otherwise they count as Keras prints them: from 1, or on from where a resumed fit started.
    lossname
        The key of the loss, which is also read with ``val_`` before it.
    perfname
        The key of the measure, which is also read with ``val_`` before it. ``"acc"`` also finds
        ``"accuracy"``.
    loss_pretty_name
        The name to show for the loss.
    perf_pretty_name
        The name to show for the measure.
    pick_metric
        Mark the first epoch at which the measure shown under this name is best in validation,
        after any discount. By default that is the lowest loss; None marks no epoch.
    fliploss
        Negate the loss, so that larger is better in both panels.
    validation_freq
        As given to ``model.fit``. It is needed only if more than one frequency would explain the
        number of validation values.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing`` and, given a `pick_metric`, the best epoch as ``pick``.
        ``data`` has ``measure``, ``epoch``, ``training``, ``validation`` and, given a
        `discount_rate`, ``discounted``.

    Examples
    --------
    >>> history = {"loss": [0.6, 0.4, 0.3], "val_loss": [0.6, 0.5, 0.55]}
    >>> history |= {"accuracy": [0.7, 0.8, 0.9], "val_accuracy": [0.7, 0.76, 0.74]}
    >>> plot_Keras_fit_trajectory(history).stats["pick"]
    2
    """
    counted = None
    if isinstance(getattr(frame, "history", None), Mapping):
        frame, counted = frame.history, getattr(frame, "epoch", None)
    if isinstance(frame, pd.DataFrame) and frame.index.name == epoch_name:
        frame = frame.reset_index(drop=epoch_name in frame)
    names = column_names(frame)
    if perfname == "acc" and "acc" not in names and "accuracy" in names:
        perfname = "accuracy"
    if loss_pretty_name == _LOSS_NAME and not fliploss:
        loss_pretty_name = _LOSS_NAME.removeprefix("minus ")
    loss = Measure(lossname, f"val_{lossname}")
    loss = loss._replace(sign=-1) if fliploss else loss._replace(better=-1)
    performance = Measure(perfname, f"val_{perfname}")

    columns = read_columns(frame, [lossname, perfname])
    if epoch_name in names:
        columns |= read_columns(frame, [epoch_name])
    elif counted is not None:
        columns[epoch_name] = np.add(counted, 1)  # Keras stores them from 0, and prints from 1
    else:
        columns[epoch_name] = np.arange(len(columns[lossname])) + 1
    epochs = np.asarray(columns[epoch_name])
    for name, values in read_columns(frame, [loss.validation, performance.validation]).items():
        columns[name] = _at_every_epoch(values, epochs, validation_freq)

    measures = {loss_pretty_name: loss, perf_pretty_name: performance}
    pick = loss_pretty_name if pick_metric == _LOSS_NAME else pick_metric
    figure = Trajectory(columns, measures, pick, epoch_name, discount_rate, shared)
    figure.draw_curves(train_color, val_color, ribbon=draw_ribbon)
    figure.mark_best(pick_color)
    return figure.finish(title)


def _at_every_epoch(values: pd.Series, epochs: Array, validation_freq: Any) -> Any:
    """Validation values, which Keras records only when it validates, with gaps at other epochs."""
    if len(values) == len(epochs):
        return values
    if validation_freq is None:
        validation_freq = _only_frequency(epochs, len(values))
    if np.ndim(validation_freq):
        validated = np.isin(epochs, validation_freq)
    else:
        validated = epochs % options.whole("validation_freq", validation_freq) == 0
    if validated.sum() != len(values):
        raise ValueError(
            f"validation_freq={validation_freq!r} gives {validated.sum():,} validation values in "
            f"{len(epochs):,} epochs, but the history has {len(values):,}."
        )
    return values.set_axis(np.flatnonzero(validated)).reindex(range(len(epochs))).to_numpy()


def _only_frequency(epochs: Array, count: int) -> int:
    """The frequency at which Keras would have validated `count` of these consecutive epochs."""
    first, last = int(epochs[0]), int(epochs[-1])
    # Frequencies that validate at the same epochs are as good as each other.
    fitting = {
        range(last - last % step, first - 1, -step): step
        for step in range(1, last + 1)
        if last // step - (first - 1) // step == count
    }
    if len(fitting) != 1:
        raise ValueError(
            f"The history has {len(epochs):,} epochs and {count:,} validation values, which does "
            "not tell when it was validated. Pass the validation_freq= that model.fit was given."
        )
    return next(iter(fitting.values()))
