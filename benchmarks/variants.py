"""The headline plots on other inputs, and in a loop: ``python -m benchmarks.variants``."""

import resource
from functools import partial

import numpy as np
import pandas as pd
import polars as pl

import wvplots_py as wv
from benchmarks.headline import SIZES, peak_memory
from benchmarks.timing import header, race, row, scored, write

HEADLINE = (wv.ROCPlot, wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ShadowHist)


def variants(d):
    """Each variant's name, frame and options."""
    rows, text = len(d), np.array(["good", "bad"], object)[d["y"].to_numpy().view(np.int8)]
    yield "float32", d.assign(x=d["x"].astype("float32")), {}
    yield "integer grades", d.assign(x=(d["x"] * 10).astype(int)), {}
    yield "text labels", d.assign(y=text), {"truth_target": "bad"}
    yield "categorical labels", d.assign(y=pd.Categorical(text)), {"truth_target": "bad"}
    yield (
        "0.1% positives",
        d.assign(y=d["y"] & (np.arange(rows) % 300 == 0) | (np.arange(rows) < 2)),
        {},
    )
    yield "sorted rows", d.sort_values("x", ignore_index=True), {}
    yield "missing values", d.assign(x=d["x"].where(np.arange(rows) % 20 > 0)), {}
    yield "weights", d, {"weights": "w"}
    yield (
        "20 segments",
        d.assign(fold=np.random.default_rng(1).integers(0, 20, rows)),
        {"by": "fold"},
    )
    yield "piled probabilities", d.assign(x=d["x"] ** 8), {}
    yield "5 folds", d.assign(fold=np.arange(rows) % 5), {"folds": "fold"}
    yield "clusters", d.assign(patient=np.arange(rows) // 5), {"cluster": "patient"}
    yield "a prevalence", d, {"prevalence": 0.01}
    yield "a threshold", d, {"threshold": 0.4}
    yield (
        "500 columns",
        pd.DataFrame(
            {**d, **{f"c{i}": d["y"].to_numpy() for i in range(500 - d.shape[1])}}, copy=False
        ),
        {},
    )
    yield "SVG", d, {"format": "svg"}
    yield "PDF", d, {"format": "pdf"}


def job(plot, frame, format="png", **options):
    return lambda: write(plot(frame, "x", "y", **options), format)


def slowest(d, frames, options):
    """The worst ratio to the plain case, over the plots and the kinds of frame."""
    ratios = []
    for plot in HEADLINE:
        plain, *others = race(
            job(plot, d), *(job(plot, frame, **options) for frame in frames), seconds=0
        )
        ratios.append((max(others) / plain, plot.__name__))
    ratio, name = max(ratios)
    return f"{ratio:.1f}x" + f" ({name}), **missed**" * bool(ratio > 3)


def main():
    wv.ROCPlot(scored(1000), "x", "y")
    marks = []
    for _ in range(4):
        for number in range(250):
            job(HEADLINE[number % 4], scored(1000))()
        marks.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f}")
    print(f"Peak memory after 250, 500, 750 and 1,000 saved figures: {', '.join(marks)} MB")

    frames, cells = [scored(rows) for rows in SIZES], {}
    for d in frames:
        for name, frame, options in variants(d):
            kinds = [frame, pl.DataFrame({column: frame[column] for column in frame})]
            cells.setdefault(name, []).append(slowest(d, kinds, options))
    header("Variant", "1e3 rows", "1e6", "1e7")
    for name, found in cells.items():
        row(name, *found)

    header("From 1e6 to 1e7 rows", "Time", "Memory")
    for plot in HEADLINE:
        jobs = list(map(partial(job, plot), frames[1:]))
        row(
            plot.__name__,
            *(f"{large / small:.1f}x" for small, large in (race(*jobs), map(peak_memory, jobs))),
        )


if __name__ == "__main__":
    import warnings

    warnings.filterwarnings("ignore", "Left out")
    main()
