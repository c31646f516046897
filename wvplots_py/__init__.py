"""Finished figures for judging a scoring model, after R's WVPlots."""

from wvplots_py.canvas.plot import Plot
from wvplots_py.judging import compare_auc, threshold_sweep
from wvplots_py.plots.densities import DoubleDensityPlot
from wvplots_py.plots.histograms import DoubleHistogramPlot, ShadowHist
from wvplots_py.plots.roc import ROCPlot
from wvplots_py.plots.thresholds import MetricPairPlot, PRTPlot, ThresholdPlot
from wvplots_py.stats.inference import Comparison
from wvplots_py.stats.metrics import OperatingPoint
from wvplots_py.stats.significance import MannWhitney
from wvplots_py.stats.sweep import Sweep
from wvplots_py.stats.theory import sweep_from_distributions
