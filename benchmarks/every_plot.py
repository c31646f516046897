"""Every plot's time, beside seaborn's: ``python -m benchmarks.every_plot [NAME ...]``."""

import sys
from functools import partial

import polars as pl
import seaborn as sns

import wvplots_py as wv
from benchmarks.headline import SIZES, peer_figure
from benchmarks.timing import header, plt, race, row, scored, write, write_peer
from tests.every_plot import PLOTS, call


def on_axes(function, **options):
    return lambda d, size: peer_figure(
        lambda d, figure: function(d, ax=figure.subplots(), **options), d, size
    )


def on_figure(function, **options):
    def draw(d, size):
        figure = function(d, **options).figure
        figure.set_size_inches(size)
        write_peer(figure)

    return draw


def boxes(d, ax, **columns):
    sns.boxplot(d, ax=ax, showfliers=False, **columns)
    sns.stripplot(d, ax=ax, **columns)


KDE, HISTOGRAM = on_axes(sns.kdeplot, x="x", fill=True), on_axes(sns.histplot, x="x", bins=30)
COUNTS, POINTS = (
    on_axes(sns.histplot, x="k", discrete=True),
    on_axes(sns.scatterplot, x="x", y="x2"),
)
SEABORN = {
    **dict.fromkeys(
        [
            wv.PlotDistDensityNormal,
            wv.PlotDistDensityBeta,
            wv.ShadedDensity,
            wv.ShadedDensityCenter,
        ],
        KDE,
    ),
    **dict.fromkeys([wv.PlotDistCountNormal, wv.PlotDistHistBeta], HISTOGRAM),
    **dict.fromkeys([wv.PlotDistCountBinomial, wv.DiscreteDistribution], COUNTS),
    **dict.fromkeys([wv.ConditionalSmoothedScatterPlot, wv.LogLogPlot], POINTS),
    **dict.fromkeys(
        [wv.ScatterHistC, wv.ScatterHistN], on_figure(sns.jointplot, x="x", y="x2", hue="g")
    ),
    wv.ScatterHist: on_figure(sns.jointplot, x="x", y="x2"),
    wv.BinaryYScatterPlot: on_axes(sns.regplot, x="x", y="y", ci=None),
    wv.HexBinPlot: on_figure(sns.jointplot, x="x", y="x2", kind="hex"),
    wv.ScatterBoxPlot: on_axes(boxes, x="g", y="x"),
    wv.ScatterBoxPlotH: on_axes(boxes, x="x", y="g"),
    wv.PairPlot: on_figure(sns.pairplot, vars=["x", "x2"]),
    wv.ClevelandDotPlot: on_axes(sns.countplot, x="g"),
    wv.ShadowPlot: on_figure(sns.catplot, x="k", row="g", kind="count"),
}


def job(plot, frame, format="png"):
    return lambda: write(call(plot, frame), format)


def main(names):
    frames = [(d, pl.from_pandas(d)) for d in map(scored, SIZES)]
    header(
        "Plot",
        "1e3 rows",
        "1e6",
        "1e7",
        "Slower of SVG, PDF at 1e6",
        "Larger of SVG, PDF at 1e6",
        "Over seaborn at 1e6",
    )
    for plot in PLOTS:
        if names and plot.__name__ not in names:
            continue
        cells = []
        for d, from_polars in frames:
            yardstick, *ours = race(
                job(wv.ROCPlot, d), job(plot, d), job(plot, from_polars), seconds=0
            )
            cells.append(f"{1000 * max(ours):,.0f} ms ({max(ours) / yardstick:.1f}x)")
        d = frames[1][0]
        vectors = [job(plot, d, format) for format in ("svg", "pdf")]
        cells += [
            f"{1000 * max(race(*vectors, seconds=0)):,.0f} ms",
            f"{max(save() for save in vectors) / 1000:.0f} KB",
        ]
        if plot in SEABORN:
            size = call(plot, frames[0][0]).figure.get_size_inches()
            plt.close()
            ours, theirs = race(job(plot, d), partial(SEABORN[plot], d, size), seconds=2, least=1)
            cells.append(f"{theirs / ours:.1f}x" + ", **missed**" * bool(theirs / ours < 2))
        row(plot.__name__, *cells)


if __name__ == "__main__":
    main(sys.argv[1:])
