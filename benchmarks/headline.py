"""The sweep and the headline plots against their peers: ``python -m benchmarks.headline``."""

import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import rapidstats
import scors
import seaborn as sns
from sklearn import metrics
from sklearn.calibration import CalibrationDisplay

import wvplots_py as wv
from benchmarks.timing import header, plt, race, row, scored, versus, write, write_peer

SIZES = (10**3, 10**6, 10**7)
SCRIPT = (
    "import numpy as np, pandas as pd\nx = np.random.rand(1000)\n"
    "d = pd.DataFrame({'x': x, 'y': x > np.random.rand(1000)})\n"
)
OUR_SCRIPT = "import wvplots_py as wv\nwv.ROCPlot(d, 'x', 'y').save(PATH)"
PEER_SCRIPT = (
    "import matplotlib.pyplot as plt\nfrom sklearn.metrics import RocCurveDisplay\n"
    "figure, ax = plt.subplots(figsize=(6, 6.7), layout='constrained')\n"
    "RocCurveDisplay.from_predictions(d.y, d.x, ax=ax)\nfigure.savefig(PATH)"
)


def display(kind, **options):
    return lambda d, figure: kind.from_predictions(d["y"], d["x"], ax=figure.subplots(), **options)


def two_panels(d, figure):
    fpr, tpr, cuts = metrics.roc_curve(d["y"], d["x"])
    for ax, rate, name in zip(
        figure.subplots(2, sharex=True), (tpr, 1 - fpr), ("sensitivity", "specificity"), strict=True
    ):
        ax.plot(cuts, rate)
        ax.set(title=name, ylabel="value")
    ax.set_xlabel("threshold")


def shadows(d, figure):
    for ax, label in zip(figure.subplots(2, sharex=True, sharey=True), (False, True), strict=True):
        for rows, color in ((d, "lightgray"), (d[d["y"] == label], "C0")):
            sns.histplot(rows, x="x", bins=30, binrange=(0, 1), color=color, ax=ax)
        ax.set_title(f"y: {label}")


def densities(d, figure):
    sns.kdeplot(d, x="x", hue="y", common_norm=False, fill=True, ax=figure.subplots())


#: Each plot's peer, how the peer draws, and the target at each size.
FIGURES = {
    wv.ROCPlot: ("`RocCurveDisplay`", display(metrics.RocCurveDisplay), (1.2, 3, 10)),
    wv.ThresholdPlot: ("`roc_curve` on two panels", two_panels, (1.2, 3, 10)),
    wv.ShadowHist: ("seaborn `histplot`", shadows, (2, 5, 10)),
    wv.DoubleDensityPlot: ("seaborn `kdeplot`", densities, (2, 25, 50)),
    wv.PRPlot: (
        "`PrecisionRecallDisplay`",
        display(metrics.PrecisionRecallDisplay),
        (None, None, 8),
    ),
    wv.CalibrationPlot: (
        "`CalibrationDisplay`",
        display(CalibrationDisplay, n_bins=10, strategy="quantile"),
        (None, None, 2),
    ),
}


def peer_figure(draw, d, size, layout="constrained"):
    figure = plt.figure(figsize=size, layout=layout)
    draw(d, figure)
    figure.suptitle("A title")
    write_peer(figure)


def figure_race(plot, draw, d, layout="constrained"):
    size = plot(d[:1000], "x", "y").figure.get_size_inches()
    plt.close()
    return race(
        lambda: write(plot(d, "x", "y", title="A title")),
        partial(peer_figure, draw, d, size, layout),
    )


def auc_race(d):
    x, y = d["x"].to_numpy().copy(), d["y"].to_numpy().copy()
    ours, *theirs = race(
        lambda: wv.threshold_sweep(d, "x", "y").auc,
        lambda: scors.roc_auc(y.astype(bool, copy=False), x),
        lambda: rapidstats.metrics.roc_auc(y, x),
    )
    return ours, min(theirs)


def skewed(d):
    """A rare event's probabilities, with 0/1 integer labels."""
    x = d["x"] ** 5
    return d.assign(x=x, y=(d["y"] & (x > 0.1 * d["x2"])).astype("int64"))


def weighted_race(d):
    return race(
        lambda: wv.threshold_sweep(d, "x", "y", weights="w").auc,
        lambda: metrics.roc_auc_score(d["y"], d["x"], sample_weight=d["w"]),
    )


def peak_memory(job):
    """The most bytes that `job` holds at once."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(folder):
    frames = [scored(rows) for rows in SIZES]
    works = [
        ("AUC", "the faster of scors and rapidstats", auc_race, (None, 2, 6)),
        ("AUC, skewed, 0/1 labels", "the same", lambda d: auc_race(skewed(d)), (None, 2, 6)),
        ("Weighted AUC", "`roc_auc_score`", weighted_race, (None, 3, 3)),
        *(
            (plot.__name__, peer, partial(figure_race, plot, draw), goals)
            for plot, (peer, draw, goals) in FIGURES.items()
        ),
        (
            "ROCPlot",
            "`RocCurveDisplay`, default layout",
            partial(figure_race, wv.ROCPlot, FIGURES[wv.ROCPlot][1], layout=None),
            (None, None, None),
        ),
    ]
    header("Work", "Peer", "1e3 rows", "1e6", "1e7")
    for name, peer, run, goals in works:
        row(name, peer, *(versus(*run(d), goal) for d, goal in zip(frames, goals, strict=True)))
    start = f"PATH = {str(folder / 'a.png')!r}\n{SCRIPT}"
    scripts = (
        partial(subprocess.check_call, [sys.executable, "-c", start + text])
        for text in (OUR_SCRIPT, PEER_SCRIPT)
    )
    row(
        "A whole script",
        "the same with scikit-learn",
        versus(*race(*scripts, least=7), 1.5),
        "",
        "",
    )
    d, page = frames[-1], folder / "r.html"
    times = race(
        lambda: wv.ModelReport(d, "x", "y").save(page),
        partial(peer_figure, FIGURES[wv.ROCPlot][1], d, (6, 6.7)),
    )
    row(
        f"ModelReport, HTML of {page.stat().st_size / 1e6:.2f} MB",
        "one `RocCurveDisplay`",
        "",
        "",
        versus(*times, 1),
    )

    header("At 1e7 rows", "Peak memory over the score column's", "With weights", "SVG")
    for plot in list(FIGURES)[:4]:
        peaks = (
            peak_memory(lambda p=plot, w=w: write(p(d, "x", "y", weights=w))) / d["x"].nbytes
            for w in (None, "w")
        )
        row(
            plot.__name__,
            *(f"{peak:.1f}x" for peak in peaks),
            f"{write(plot(d, 'x', 'y'), 'svg') / 1000:.0f} KB",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
