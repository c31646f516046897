"""The public calls that return no `Plot`: ``python -m benchmarks.other_calls``."""

import tempfile
from functools import partial
from pathlib import Path

import polars as pl
from scipy.stats import norm

import wvplots_py as wv
from benchmarks.headline import SIZES
from benchmarks.timing import header, race, row, scored, write


def sweep(frame):
    return wv.threshold_sweep(frame, "x", "y")


def calls(folder):
    page, pdf = folder / "page.html", folder / "report.pdf"
    return {
        "auc_interval": lambda d: sweep(d).auc_interval(),
        "mann_whitney": lambda d: sweep(d).mann_whitney(),
        "partial_auc": lambda d: sweep(d).partial_auc((0, 0.1)),
        "average_precision": lambda d: sweep(d).average_precision,
        "ks": lambda d: sweep(d).ks,
        "choose": lambda d: sweep(d).choose(min_specificity=0.9),
        "deciles": lambda d: sweep(d).deciles(),
        "table": lambda d: sweep(d).table(),
        "compare_auc": lambda d: wv.compare_auc(d, "x", "x2", "y"),
        "metrics_table": lambda d: wv.metrics_table(d, ["x", "x2"], "y", by="g", threshold=0.5),
        "plotlyROC": lambda d: wv.plotlyROC(d, "x", "y").to_json(),
        "ThresholdExplorer to HTML": lambda d: wv.ThresholdExplorer(d, "x", "y").save(page),
        "ModelReport to HTML": lambda d: wv.ModelReport(d, "x", "y").save(page),
        "ModelReport to PDF": lambda d: wv.ModelReport(d, "x", "y").save(pdf),
    }


def main(folder):
    frames = [(d, pl.from_pandas(d)) for d in map(scored, SIZES)]
    header("Call", "1e3 rows", "1e6", "1e7")
    for name, work in calls(folder).items():
        times = (max(race(*(partial(work, d) for d in pair), seconds=0)) for pair in frames)
        row(name, *(f"{1000 * time:,.1f} ms" for time in times))
    (theory,) = race(lambda: write(wv.ROCPlot(wv.sweep_from_distributions(norm(), norm(2)))))
    print(f"\nsweep_from_distributions, drawn by ROCPlot: {1000 * theory:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
