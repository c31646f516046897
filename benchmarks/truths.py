"""Several classes and amounts against their peers: ``python -m benchmarks.truths``."""

import tracemalloc

import numpy as np
import pandas as pd
from model_diagnostics.calibration import plot_marginal, plot_reliability_diagram
from scipy.special import softmax
from sklearn import metrics

import wvplots_py as wv
from benchmarks.timing import header, plt, race, row, versus, write, write_peer

ROWS, CLASSES = 10**6, 10
METRICS = ["macro_auc", "log_loss", "accuracy", "macro_f1"]


def peer_metrics(proba, y):
    called = proba.argmax(axis=1)
    metrics.roc_auc_score(y, proba, multi_class="ovr")
    metrics.log_loss(y, proba)
    metrics.accuracy_score(y, called)
    metrics.f1_score(y, called, average="macro")


def peer_figure(draw):
    figure, ax = plt.subplots(layout="constrained")
    draw(ax)
    write_peer(figure)


def peer_curves(ax, proba, y):
    for label in range(CLASSES):
        metrics.PrecisionRecallDisplay.from_predictions(y == label, proba[:, label], ax=ax)


def comparisons():
    """For each job: our call, the peer's name and call, and the target."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, CLASSES, ROWS)
    proba = softmax(rng.normal(2 * np.eye(CLASSES)[y]), axis=1)
    words = np.array([f"species {label}" for label in range(CLASSES)], object)
    truth, called = words[y], words[proba.argmax(axis=1)]
    age = rng.uniform(18, 90, ROWS)
    expected = rng.lognormal(5 - age / 50, 0.4)
    cost = rng.poisson(0.1, ROWS) * rng.gamma(2, 5 * expected)
    d = pd.DataFrame({"age": age, "expected": expected, "cost": cost})
    return {
        "Macro AUC, log loss, accuracy and macro F1, with intervals": (
            lambda: wv.metrics_table(xvar=proba, truth_var=y, metrics=METRICS),
            "scikit-learn, without intervals",
            lambda: peer_metrics(proba, y),
            4,
        ),
        "PR curve of each class": (
            lambda: write(wv.PRPlot(xvar=proba, truth_var=y)),
            "`PrecisionRecallDisplay`",
            lambda: peer_figure(lambda ax: peer_curves(ax, proba, y)),
            8,
        ),
        "Confusion matrix of text labels": (
            lambda: write(wv.ConfusionMatrixPlot(xvar=called, truth_var=truth)),
            "`ConfusionMatrixDisplay`",
            lambda: peer_figure(
                lambda ax: metrics.ConfusionMatrixDisplay.from_predictions(truth, called, ax=ax)
            ),
            10,
        ),
        "`FeaturePlot`": (
            lambda: write(wv.FeaturePlot(d, "expected", "cost", feature="age")),
            "model-diagnostics' `plot_marginal`",
            lambda: peer_figure(
                lambda ax: plot_marginal(cost, expected, age[:, None], feature_name=0, ax=ax)
            ),
            2,
        ),
        "Calibration of amounts": (
            lambda: write(wv.CalibrationPlot(d, "expected", "cost")),
            "model-diagnostics' `plot_reliability_diagram`",
            lambda: peer_figure(lambda ax: plot_reliability_diagram(cost, expected, ax=ax)),
            2,
        ),
    }


def peak_memory(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    print(f"{ROWS:,} rows. The matrix of {CLASSES} classes is {8 * ROWS * CLASSES / 1e6:.0f} MB.")
    header("Job", "Peer", "Times as fast", "Our peak memory")
    for name, (ours, peer, theirs, target) in comparisons().items():
        times = race(ours, theirs)
        row(name, peer, versus(*times, target), f"{peak_memory(ours) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
