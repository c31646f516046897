"""Finished figures for judging a scoring model, after R's WVPlots."""

from wvplots_py.canvas.plot import Plot
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.evaluation.functions import (
    compare_auc,
    compare_metrics,
    metrics_table,
    threshold_sweep,
)
from wvplots_py.explorer.window import Explorer, ThresholdExplorer
from wvplots_py.metrics.ranking.comparisons import Comparison
from wvplots_py.metrics.ranking.significance import MannWhitney
from wvplots_py.plots.classifier.calibration import CalibrationPlot
from wvplots_py.plots.classifier.confusion_matrix import ConfusionMatrixPlot
from wvplots_py.plots.classifier.cost import CostPlot
from wvplots_py.plots.classifier.decision_curve import DecisionCurvePlot
from wvplots_py.plots.classifier.det import DETPlot
from wvplots_py.plots.classifier.double_density import DoubleDensityPlot
from wvplots_py.plots.classifier.double_histogram import DoubleHistogramPlot
from wvplots_py.plots.classifier.feature import FeaturePlot
from wvplots_py.plots.classifier.gain import (
    GainCurveListPlot,
    GainCurvePlot,
    GainCurvePlotC,
    GainCurvePlotList,
    GainCurvePlotWithNotation,
)
from wvplots_py.plots.classifier.ks import KSPlot
from wvplots_py.plots.classifier.lift import LiftCurveListPlot, LiftCurvePlot, LiftCurvePlotList
from wvplots_py.plots.classifier.metric_pair import MetricPairPlot
from wvplots_py.plots.classifier.one_vs_rest import OneVsRestROCPlot
from wvplots_py.plots.classifier.plotly_roc import plotlyROC
from wvplots_py.plots.classifier.precision_recall import PRPlot
from wvplots_py.plots.classifier.roc import ROCPlot
from wvplots_py.plots.classifier.roc_pairs import (
    ROCListPlot,
    ROCPlotList,
    ROCPlotPair,
    ROCPlotPair2,
    ROCPlotPairList,
)
from wvplots_py.plots.classifier.score_bands import ScoreBandPlot
from wvplots_py.plots.classifier.segments import SegmentPlot
from wvplots_py.plots.classifier.shadow_hist import ShadowHist
from wvplots_py.plots.classifier.summary import SummaryPlot
from wvplots_py.plots.classifier.threshold import PRTPlot, ThresholdPlot
from wvplots_py.plots.distributions.beta import PlotDistDensityBeta, PlotDistHistBeta
from wvplots_py.plots.distributions.cleveland import ClevelandDotPlot
from wvplots_py.plots.distributions.discrete import DiscreteDistribution, PlotDistCountBinomial
from wvplots_py.plots.distributions.normal import PlotDistCountNormal, PlotDistDensityNormal
from wvplots_py.plots.distributions.shaded_density import ShadedDensity, ShadedDensityCenter
from wvplots_py.plots.distributions.shadow_plot import ShadowPlot
from wvplots_py.plots.relationships.binary_scatter import BinaryYScatterPlot
from wvplots_py.plots.relationships.boxes import ScatterBoxPlot, ScatterBoxPlotH
from wvplots_py.plots.relationships.hexbin import HexBinPlot
from wvplots_py.plots.relationships.log_log import LogLogPlot
from wvplots_py.plots.relationships.pairs import PairPlot
from wvplots_py.plots.relationships.running_mean import ConditionalSmoothedScatterPlot
from wvplots_py.plots.relationships.scatter_hist import ScatterHist
from wvplots_py.plots.relationships.scatter_hist_groups import ScatterHistC, ScatterHistN
from wvplots_py.plots.training.training import plot_fit_trajectory, plot_Keras_fit_trajectory
from wvplots_py.report.report import ModelReport, Report
from wvplots_py.sweep.sweep import Sweep
from wvplots_py.sweep.theory import sweep_from_distributions

__all__ = [
    "BinaryYScatterPlot",
    "CalibrationPlot",
    "ClevelandDotPlot",
    "Comparison",
    "ConditionalSmoothedScatterPlot",
    "ConfusionMatrixPlot",
    "CostPlot",
    "DETPlot",
    "DecisionCurvePlot",
    "DiscreteDistribution",
    "DoubleDensityPlot",
    "DoubleHistogramPlot",
    "Explorer",
    "FeaturePlot",
    "GainCurveListPlot",
    "GainCurvePlot",
    "GainCurvePlotC",
    "GainCurvePlotList",
    "GainCurvePlotWithNotation",
    "HexBinPlot",
    "KSPlot",
    "LiftCurveListPlot",
    "LiftCurvePlot",
    "LiftCurvePlotList",
    "LogLogPlot",
    "MannWhitney",
    "MetricPairPlot",
    "ModelReport",
    "OneVsRestROCPlot",
    "OperatingPoint",
    "PRPlot",
    "PRTPlot",
    "PairPlot",
    "Plot",
    "PlotDistCountBinomial",
    "PlotDistCountNormal",
    "PlotDistDensityBeta",
    "PlotDistDensityNormal",
    "PlotDistHistBeta",
    "ROCListPlot",
    "ROCPlot",
    "ROCPlotList",
    "ROCPlotPair",
    "ROCPlotPair2",
    "ROCPlotPairList",
    "Report",
    "ScatterBoxPlot",
    "ScatterBoxPlotH",
    "ScatterHist",
    "ScatterHistC",
    "ScatterHistN",
    "ScoreBandPlot",
    "SegmentPlot",
    "ShadedDensity",
    "ShadedDensityCenter",
    "ShadowHist",
    "ShadowPlot",
    "SummaryPlot",
    "Sweep",
    "ThresholdExplorer",
    "ThresholdPlot",
    "compare_auc",
    "compare_metrics",
    "metrics_table",
    "plot_Keras_fit_trajectory",
    "plot_fit_trajectory",
    "plotlyROC",
    "sweep_from_distributions",
    "threshold_sweep",
]
