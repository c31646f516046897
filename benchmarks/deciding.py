"""Plots for choosing a cutoff, beside their peers: ``python -m benchmarks.deciding``.

Each time is from a frame of a million rows to a PNG of the same size. dcurves only computes.
"""

from dcurves import dca
from sklearn.metrics import DetCurveDisplay

import wvplots_py as wv
from benchmarks.headline import peer_figure
from benchmarks.timing import header, race, row, scored, versus, within, write


def det_display(d, figure):
    DetCurveDisplay.from_predictions(d["y"], d["x"], ax=figure.subplots())


def main():
    d = scored(1_000_000)
    size = wv.DETPlot(d[:1000], "x", "y").figure.get_size_inches()
    header("Plot", "Beside", "Result")

    times = race(lambda: write(wv.DETPlot(d, "x", "y")), lambda: peer_figure(det_display, d, size))
    row("DETPlot", "scikit-learn's DetCurveDisplay", versus(*times, target=3))

    for name, cost in {"one cost": 50, "a cost for each row": "w"}.items():
        times = race(
            lambda cost=cost: write(wv.CostPlot(d, "x", "y", cost_fp=5, cost_fn=cost)),
            lambda: write(wv.ROCPlot(d, "x", "y")),
        )
        row(f"CostPlot, {name}", "ROCPlot's time", within(*times, target=2))

    columns = d[["x", "y"]].astype(float)
    times = race(
        lambda: write(wv.DecisionCurvePlot(d, "x", "y", band=True)),
        lambda: dca(columns, outcome="y", modelnames=["x"]),
    )
    row("DecisionCurvePlot with its band", "dcurves' dca", versus(*times, target=10))


if __name__ == "__main__":
    main()
