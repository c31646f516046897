"""Folds, segments, intervals and the report: ``python -m benchmarks.workflows``."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import rapidstats
import seaborn as sns
from fairlearn.metrics import MetricFrame
from sklearn import metrics

import wvplots_py as wv
from benchmarks.headline import peer_figure
from benchmarks.timing import header, plt, race, row, scored, versus, within, write, write_peer

SCORES = ["x", "x2", "x3"]
BOTH = ["auc", "average_precision"]


def with_groups(rows):
    d, rng = scored(rows, seed=1), np.random.default_rng(2)
    groups = {f"g{count}": rng.integers(0, count, rows) for count in (5, 12, 20)}
    return d.assign(
        x3=d["x"] * rng.random(rows), patient=rng.integers(0, rows // 5, rows), **groups
    )


def size_of(plot):
    size = plot.figure.get_size_inches()
    plt.close(plot.figure)
    return size


def folds(d):
    def displays(d, figure):
        ax = figure.subplots()
        for _, part in d.groupby("g5"):
            for score in SCORES:
                metrics.RocCurveDisplay.from_predictions(part["y"], part[score], ax=ax, name=score)

    ours = partial(wv.ROCPlot, d, SCORES, "y", folds="g5")
    return race(lambda: write(ours()), partial(peer_figure, displays, d, size_of(ours())))


def bootstrap(d):
    def theirs():
        resampler = rapidstats.Bootstrap(1000, seed=0)
        resampler.roc_auc(d["y"], d["x"])
        resampler.average_precision(d["y"], d["x"])

    (ours,) = race(lambda: wv.metrics_table(d, "x", "y", metrics=BOTH))
    return ours, *race(theirs, least=1)


def groups(d):
    wanted = {"auc": metrics.roc_auc_score, "average_precision": metrics.average_precision_score}
    return race(
        lambda: wv.metrics_table(d, "x", "y", metrics=BOTH, by="g12"),
        lambda: MetricFrame(
            metrics=wanted, y_true=d["y"], y_pred=d["x"], sensitive_features=d["g12"]
        ),
    )


def clusters(d):
    return race(
        lambda: wv.threshold_sweep(d, "x", "y", cluster="patient").auc_interval(),
        lambda: wv.threshold_sweep(d, "x", "y").auc_interval(),
    )


def against_bare_grid(plot, d, **options):
    """The plot, and as many empty Axes in a figure of its size."""
    sample = plot(d, "x", "y", **options)
    count, size = len(sample.axes), size_of(sample)
    columns = int(np.sqrt(count))
    while count % columns:
        columns -= 1

    def bare():
        figure = plt.figure(figsize=size)
        figure.subplots(count // columns, columns)
        write_peer(figure)

    return race(lambda: write(plot(d, "x", "y", **options)), bare)


def against_displot(plot, d, kind):
    ours = partial(plot, d, "x", "y", by="g20")
    size = size_of(ours())

    def theirs():
        grid = sns.displot(d, x="x", hue="y", col="g20", col_wrap=4, kind=kind, common_norm=False)
        grid.figure.set_size_inches(size)
        write_peer(grid.figure)

    return race(lambda: write(ours()), theirs)


def against_roc(d, plot):
    return race(lambda: write(plot()), lambda: write(wv.ROCPlot(d, "x", "y")))


def main(folder):
    small, medium, large = with_groups(2000), with_groups(10**6), with_groups(10**7)
    header("Work", "Peer", "Times faster")
    row("3 scores by 5 folds, 1e6 rows", "`RocCurveDisplay` in a loop", versus(*folds(medium), 4))
    row(
        "AUC and AP with intervals, 1e5",
        "rapidstats' bootstrap",
        versus(*bootstrap(medium[:100_000]), 100),
    )
    row("The same in 12 groups, 1e6", "fairlearn's `MetricFrame`", versus(*groups(medium), 30))
    for plot, kind in ((wv.DoubleDensityPlot, "kde"), (wv.ShadowHist, "hist")):
        row(
            f"{plot.__name__}, 20 segments",
            "`displot`",
            versus(*against_displot(plot, small, kind), 3),
        )

    header("Work", "Yardstick", "Cost")
    row(
        "ROCPlot, 1e3 rows",
        "an empty Axes",
        within(*against_bare_grid(wv.ROCPlot, small[:1000]), 1.7),
    )
    for plot in (wv.DoubleDensityPlot, wv.ShadowHist):
        row(
            f"{plot.__name__}, 20 segments",
            "a bare grid",
            within(*against_bare_grid(plot, small, by="g20"), 1.3),
        )
    for d in (medium, large):
        row(f"`cluster=`, {len(d):.0e} rows", "the plain interval", within(*clusters(d), 4))
    amounts = partial(wv.GainCurvePlot, large, "x", "w")
    row("Gain of amounts, 1e7", "ROCPlot", within(*against_roc(large, amounts), 3))
    costs = partial(wv.GainCurvePlotC, large, "x", "w", "y")
    row("Gain by cost, 1e7", "ROCPlot", within(*against_roc(large, costs), 5))

    page = folder / "report.html"
    (seconds,) = race(lambda: wv.ModelReport(medium, SCORES, "y", by="g5").save(page))
    size = page.stat().st_size / 1e6
    print(f"\nA report on 3 scores by 5 segments of 1e6 rows: {seconds:.1f} s, {size:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
