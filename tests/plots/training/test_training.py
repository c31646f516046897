"""Training histories: epochs, validation and the best epoch."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import wvplots_py as wv
from tests.support import (
    artists,
    line,
)


@pytest.mark.parametrize("rate", [0, 0.1, 0.9])
def test_the_discount_rate_is_used(rate):
    history = SimpleNamespace(
        history={"loss": [0.1], "val_loss": [0.4], "accuracy": [0.9], "val_accuracy": [0.8]}
    )
    assert line(wv.plot_Keras_fit_trajectory(history, discount_rate=rate), "discounted")[
        1
    ] == pytest.approx(-0.4 - 0.3 * rate)


def test_keras_picks_the_lowest_loss_flipped_or_not():
    history = {"loss": [3, 2, 1], "val_loss": [3, 2, 4], "acc": [1, 2, 3], "val_acc": [1, 2, 3]}
    assert [
        wv.plot_Keras_fit_trajectory(history, fliploss=flip).stats["pick"] for flip in (True, False)
    ] == [2, 2]
    assert wv.plot_Keras_fit_trajectory(history, pick_metric="accuracy").stats["pick"] == 3


def test_a_resumed_keras_fit_keeps_its_epochs():
    values = {"loss": [4, 3, 2, 1], "val_loss": [4, 2, 3, 5], "acc": [1] * 4, "val_acc": [1] * 4}
    resumed = SimpleNamespace(history=values, epoch=[10, 11, 12, 13])  # printed as 11 to 14
    for history in (resumed, pd.DataFrame(values).assign(epoch=[11, 12, 13, 14])):
        plot = wv.plot_Keras_fit_trajectory(history)
        assert plot.stats["pick"] == 12
        assert line(plot, "training")[0].tolist() == [11, 12, 13, 14]
        assert artists(plot, "pick")[0].get_xdata()[0] == 12


def validated_at(epochs, validated):
    """A history whose validation loss is lowest at its last validation."""
    training, validation = np.ones(len(epochs)), 1 / np.array(validated)
    values = {"loss": training, "acc": training, "val_loss": validation, "val_acc": validation}
    return SimpleNamespace(history=values, epoch=[epoch - 1 for epoch in epochs])


@pytest.mark.parametrize(
    ("epochs", "validated", "frequency"),
    [
        (range(1, 8), [2, 4, 6], None),
        (range(11, 15), [12, 14], None),
        (range(1, 11), [5, 10], 5),
        (range(1, 11), [1, 2, 7], [1, 2, 7]),
    ],
)
def test_keras_validation_at_only_some_epochs(epochs, validated, frequency):
    history = validated_at(epochs, validated)
    plot = wv.plot_Keras_fit_trajectory(
        history, validation_freq=frequency, discount_rate=0.1, draw_ribbon=True
    )
    assert line(plot, "training")[0].tolist() == list(epochs)
    np.testing.assert_allclose(line(plot, "validation"), [validated, -1 / np.array(validated)])
    assert (plot.stats["pick"], plot.stats["n_missing"]) == (validated[-1], 0)


def test_a_log_with_gaps_in_validation_keeps_its_training_values():
    log = {
        "loss": [3, 2, 1],
        "val_loss": [None, 2, None],
        "acc": [1, 2, 3],
        "val_acc": ["NA", 1, "NA"],
    }
    plot = wv.plot_Keras_fit_trajectory(log)
    assert line(plot, "training").tolist() == [[1, 2, 3], [-3, -2, -1]]
    assert line(plot, "validation").tolist() == [[2], [-2]]


def test_a_validation_frequency_is_never_guessed():
    history = validated_at(range(1, 11), [5, 10])  # every fourth epoch gives two values too
    with pytest.raises(ValueError, match="Pass the validation_freq"):
        wv.plot_Keras_fit_trajectory(history)
    with pytest.raises(ValueError, match="gives 5 validation values"):
        wv.plot_Keras_fit_trajectory(history, validation_freq=2)


def test_an_index_of_epochs_numbers_them():
    history = {"loss": [4, 3, 2], "val_loss": [4, 2, 3], "acc": [1, 2, 3], "val_acc": [1, 2, 3]}
    frame = pd.DataFrame(history, index=pd.Index([10, 11, 12], name="epoch"))
    assert wv.plot_Keras_fit_trajectory(frame).stats["pick"] == 11


def test_an_unknown_pick_metric_is_refused_before_anything_is_drawn():
    history = {name: [0.6, 0.5] for name in ("loss", "val_loss", "acc", "val_acc")}
    figure = Figure()
    with pytest.raises(ValueError, match="pick_metric"):
        wv.plot_Keras_fit_trajectory(history, pick_metric="auc", ax=figure)
    assert not figure.axes
