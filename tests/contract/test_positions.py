"""Where each classifier plot draws its curve and its threshold, against sums over the rows.

A new classifier plot fails here until it has a check, registered with `checks`.
"""

import inspect
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import wvplots_py as wv
from tests.every_plot import PLOTS, call
from tests.support import artists, calibrated

CLASSIFIER_PLOTS = [
    plot for plot in PLOTS if {"truth_var", "truth_var1"} & set(inspect.signature(plot).parameters)
]
CHECKS = {}
#: Scores are multiples of this, so that they tie, mirror exactly and can equal the threshold.
STEP = 1 / 64


@dataclass(frozen=True)
class Case:
    """A call's rows and options, with the numbers that follow from them by brute force."""

    frame: pd.DataFrame
    direction: str
    weights: str | None
    threshold: float
    xvar: str = "x"
    target: bool = True

    def draw(self, plot, **options):
        shared = {"direction": self.direction, "weights": self.weights, "threshold": self.threshold}
        return call(plot, self.frame, **shared, **options)

    @property
    def score(self):
        return self.frame[self.xvar].to_numpy()

    @property
    def positive(self):
        return self.frame["y"].to_numpy() == self.target

    @property
    def weight(self):
        return self.frame[self.weights].to_numpy() if self.weights else np.ones(len(self.frame))

    @property
    def cuts(self):
        """Every distinct threshold, strictest first."""
        return np.unique(self.score)[:: -1 if self.direction == "higher" else 1]

    def risk(self, score):
        return score if self.direction == "higher" else 1 - score

    def called(self, cut):
        return self.score >= cut if self.direction == "higher" else self.score <= cut

    def metric(self, name, cuts):
        """A metric at each of `cuts`, as a weighted mean of one row property among some rows."""
        everyone, positive = np.ones(len(self.frame), bool), self.positive

        def at(cut):
            called = self.called(cut)
            event, among = {
                "recall": (called, positive),
                "sensitivity": (called, positive),
                "false_positive_rate": (called, ~positive),
                "specificity": (~called, ~positive),
                "precision": (positive, called),
                "fraction": (called, everyone),
                "cdf": (self.score <= cut, everyone),
            }[name]
            return np.average(event[among], weights=self.weight[among])

        return np.array([at(cut) for cut in np.atleast_1d(cuts)])

    def corners(self, x, y):
        """Two metrics at every threshold, starting from the origin."""
        return np.array([np.append(0, self.metric(name, self.cuts)) for name in (x, y)])

    def point(self, x, y):
        return [self.metric(name, self.threshold)[0] for name in (x, y)]


def make_case(direction, weights):
    frame, threshold = calibrated(240), 24 * STEP
    scores = (frame[["x", "x2"]] / STEP).round().clip(1, 63) * STEP
    assert (scores == threshold).any().all()
    if direction == "lower":
        scores, threshold = 1 - scores, 1 - threshold
    frame = frame.assign(**scores, cost=frame["k"] + frame["w"] ** 2)
    return Case(frame, direction, weights, threshold)


def checks(*plots):
    def register(check):
        CHECKS.update(dict.fromkeys(plots, check))
        return check

    return register


@pytest.mark.parametrize("weights", [None, "w"], ids=["unweighted", "weighted"])
@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("plot", CLASSIFIER_PLOTS, ids=lambda plot: plot.__name__)
def test_draws_its_numbers_in_the_right_place(plot, direction, weights):
    assert plot in CHECKS, f"Say in this file where {plot.__name__} should draw."
    CHECKS[plot](plot, make_case(direction, weights))


# Reading a figure


def drawn(where, gid):
    """The artists with this gid in a plot or in one panel; there must be some."""
    if isinstance(where, wv.Plot):
        found = artists(where, gid)
    else:
        found = [artist for artist in where.get_children() if artist.get_gid() == gid]
    assert found, f"Nothing is drawn with gid {gid!r}."
    return found


def height_at(line, x):
    """The height of the path that is painted, which has the corners of any steps."""
    across, up = line.get_path().vertices.T
    assert across.min() <= np.min(x)
    assert across.max() >= np.max(x)
    return np.interp(x, across, up)


def assert_same_polyline(line, corners):
    """A rising line passes through the `corners` and has no others, though it may skip some."""
    found = line.get_path().vertices.T
    assert_allclose(found[:, [0, -1]], corners[:, [0, -1]], atol=1e-12)
    for one, other in ((found, corners), (corners, found)):
        # Along x + y, even a vertical stretch is a function.
        assert_allclose(np.interp(one.sum(0), other.sum(0), other[1]), one[1], atol=1e-9)


def assert_marks(where, *points):
    found = [mark.get_xydata()[0] for mark in drawn(where, "operating point")]
    assert_allclose(found, points)


def assert_cutoff_lines(panels, x):
    for panel in panels:
        (cutoff,) = drawn(panel, "threshold")
        assert_allclose(cutoff.get_xdata(), x)


def assert_bars(bars, values, weight, sign=1):
    """Each bar is as tall as the weight of the values in it, and no value is left out."""
    corners = np.array([path.vertices[:4] for path in bars.get_paths()])
    left, right = corners[..., 0].min(1), corners[..., 0].max(1)
    assert_allclose(left[1:], right[:-1])
    edges = np.append(left[0] - 1e-9, right + 1e-9)
    expected = np.histogram(values, edges, weights=weight)[0]
    assert_allclose(corners[..., 1].sum(1) / 2, sign * expected, atol=1e-9)
    assert expected.sum() == pytest.approx(weight.sum())


# Curves of one rate against another

ROC = "false_positive_rate", "sensitivity"


def assert_roc(where, *cases):
    for line, case in zip(drawn(where, "curve"), cases, strict=True):
        assert_same_polyline(line, case.corners(*ROC))
    assert_marks(where, *(case.point(*ROC) for case in cases))


@checks(wv.ROCPlot)
def one_roc_curve(plot, case):
    assert_roc(case.draw(plot), case)


@checks(wv.ROCPlotPair, wv.ROCPlotPair2, wv.ROCPlotList)
def two_roc_curves(plot, case):
    assert_roc(case.draw(plot), case, replace(case, xvar="x2"))


@checks(wv.OneVsRestROCPlot)
def a_roc_curve_per_class(plot, case):
    assert_roc(case.draw(plot), case, replace(case, xvar="x2", target=False))


@checks(wv.MetricPairPlot)
def any_two_metrics(plot, case):
    assert_roc(case.draw(plot), case)
    result = case.draw(plot, x_metric="recall", y_metric="fraction")
    assert_same_polyline(drawn(result, "curve")[0], case.corners("recall", "fraction"))
    assert_marks(result, case.point("recall", "fraction"))


@checks(wv.PRPlot)
def precision_steps(plot, case):
    result = case.draw(plot)
    recall, precision = case.metric("recall", case.cuts), case.metric("precision", case.cuts)
    # Each gain in recall is drawn at the precision of the threshold that made it.
    gains = np.flatnonzero(np.diff(recall) > 0) + 1
    between = (recall[gains - 1] + recall[gains]) / 2
    assert_allclose(height_at(drawn(result, "curve")[0], between), precision[gains])
    assert_marks(result, case.point("recall", "precision"))


@checks(wv.DETPlot)
def misses_against_false_alarms(plot, case):
    result, (fpr, tpr) = case.draw(plot), case.corners(*ROC)
    x, y = drawn(result, "curve")[0].get_xydata().T
    assert_allclose(np.interp(x + 1 - y, fpr + tpr, fpr), x, atol=1e-9)
    assert_allclose(np.interp(fpr + tpr, x + 1 - y, x), fpr, atol=1e-9)
    false_alarms, hits = case.point(*ROC)
    assert_marks(result, (false_alarms, 1 - hits))


# Gain and lift

GAIN = "fraction", "recall"


def prevalence(case):
    return np.average(case.positive, weights=case.weight)


def ideal_gain(case):
    return np.array([[0, prevalence(case), 1], [0, 1, 1]])


def assert_lift(line, gain_corners):
    fraction, lift = line.get_xydata().T
    assert fraction[0] <= gain_corners[0, 1] + 1e-12
    assert fraction[-1] == pytest.approx(1)
    assert_allclose(lift * fraction, np.interp(fraction, *gain_corners))
    x, gain = gain_corners[:, 1:]
    assert_allclose(np.interp(x, fraction, lift), gain / x, rtol=2e-3)


def lift_point(case):
    fraction, precision = case.point("fraction", "precision")
    return fraction, precision / prevalence(case)


@checks(wv.GainCurvePlot, wv.GainCurvePlotWithNotation)
def one_gain_curve(plot, case):
    result = case.draw(plot)
    assert_same_polyline(drawn(result, "model")[0], case.corners(*GAIN))
    assert_same_polyline(drawn(result, "wizard")[0], ideal_gain(case))
    assert_marks(result, case.point(*GAIN))
    if plot is wv.GainCurvePlotWithNotation:
        upright, level = drawn(result, "cross hair")
        assert_allclose(upright.get_xdata(), 0.2)
        assert_allclose(level.get_ydata(), np.interp(0.2, *case.corners(*GAIN)))


@checks(wv.GainCurvePlotC)
def gain_against_cost(plot, case):
    result, cost = case.draw(plot, cost_var="cost"), case.frame["cost"].to_numpy() * case.weight
    spent = [cost[case.called(cut)].sum() / cost.sum() for cut in [case.threshold, *case.cuts]]
    corners = np.array([[0, *spent[1:]], case.corners(*GAIN)[1]])
    assert_same_polyline(drawn(result, "model")[0], corners)
    assert_marks(result, (spent[0], case.point(*GAIN)[1]))


@checks(wv.GainCurvePlotList)
def two_gain_curves(plot, case):
    result, cases = case.draw(plot), (case, replace(case, xvar="x2"))
    for one in cases:
        assert_same_polyline(drawn(result, one.xvar)[0], one.corners(*GAIN))
    assert_marks(result, *(one.point(*GAIN) for one in cases))


@checks(wv.LiftCurvePlot)
def one_lift_curve(plot, case):
    result = case.draw(plot)
    assert_lift(drawn(result, "model")[0], case.corners(*GAIN))
    assert_lift(drawn(result, "wizard")[0], ideal_gain(case))
    assert_marks(result, lift_point(case))


@checks(wv.LiftCurvePlotList)
def two_lift_curves(plot, case):
    result, cases = case.draw(plot), (case, replace(case, xvar="x2"))
    for one in cases:
        assert_lift(drawn(result, one.xvar)[0], one.corners(*GAIN))
    assert_marks(result, *map(lift_point, cases))


# Plots along the score


def between_scores(case):
    """A threshold in each gap between scores, where the side of a step shows."""
    scores = np.unique(case.score)
    return (scores[1:] + scores[:-1]) / 2


def assert_metric_steps(result, case, metrics):
    cuts = between_scores(case)
    for name in metrics:
        (line,) = drawn(result, name)
        assert_allclose(height_at(line, cuts), case.metric(name, cuts), err_msg=name)
        assert_cutoff_lines([line.axes], case.threshold)


@checks(wv.ThresholdPlot, wv.PRTPlot)
def a_metric_per_panel(plot, case):
    metrics = ["sensitivity", "specificity", "precision", "cdf"]
    result = case.draw(plot, **{"plotvars" if plot is wv.PRTPlot else "metrics": metrics})
    assert_metric_steps(result, case, metrics)
    assert_marks(result, *((case.threshold, *case.metric(m, case.threshold)) for m in metrics))


@checks(wv.CostPlot)
def total_cost(plot, case):
    def cost(cut):
        is_wrong = case.called(cut) != case.positive
        return (case.weight * is_wrong * np.where(case.positive, 3, 2)).sum()

    result, cuts = case.draw(plot), between_scores(case)
    assert_allclose(height_at(drawn(result, "cost")[0], cuts), [*map(cost, cuts)])
    best = min(case.cuts, key=cost)
    assert_allclose(drawn(result, "least")[0].get_xydata()[0], (best, cost(best)))
    assert_marks(result, (case.threshold, cost(case.threshold)))


def classes(case):
    """The scores and weights of the negatives, then of the positives."""
    return [(case.score[rows], case.weight[rows]) for rows in (~case.positive, case.positive)]


@checks(wv.KSPlot)
def cumulative_shares(plot, case):
    result, cuts = case.draw(plot), between_scores(case)
    shares = [
        np.array([np.average(score <= cut, weights=weight) for cut in cuts])
        for score, weight in classes(case)
    ]
    for role, expected in zip(("negative", "positive"), shares, strict=True):
        assert_allclose(height_at(drawn(result, role)[0], cuts), expected)
    widest = np.abs(shares[0] - shares[1]).argmax()
    x, y = drawn(result, "gap")[0].get_xydata().T
    assert_allclose(sorted(y), sorted(share[widest] for share in shares))
    scores = np.unique(case.score)
    assert_allclose(x, scores[widest + (case.direction == "higher")])
    assert_cutoff_lines(result.axes, case.threshold)


def assert_densities(result, case, bandwidths):
    """Each class's curve is the sum of its rows' kernels, reflected at 0 and 1."""
    lines = drawn(result, "density")
    for line, (score, weight), width in zip(lines, classes(case), bandwidths, strict=True):
        x, y = line.get_xydata().T
        kernels = sum(stats.norm.pdf(at[:, None], score, width) for at in (x, -x, 2 - x))
        assert_allclose(y, kernels @ weight / weight.sum(), atol=0.01)
        assert np.trapezoid(y, x) == pytest.approx(1, abs=0.005)
        assert_cutoff_lines([line.axes], case.threshold)


def bandwidths(density_plot):
    return [density_plot.stats["bandwidth"][label] for label in (False, True)]


@checks(wv.DoubleDensityPlot)
def class_densities(plot, case):
    result = case.draw(plot)
    assert_densities(result, case, bandwidths(result))


def assert_shadowed_bars(result, case):
    for bars, rows in zip(drawn(result, "bars"), classes(case), strict=True):
        assert_bars(bars, *rows)
        assert_bars(drawn(bars.axes, "shadow")[0], case.score, case.weight)
        assert_cutoff_lines([bars.axes], case.threshold)


@checks(wv.ShadowHist)
def bars_before_their_shadow(plot, case):
    assert_shadowed_bars(case.draw(plot), case)


@checks(wv.DoubleHistogramPlot)
def negatives_hang_below(plot, case):
    result = case.draw(plot)
    for bars, rows, sign in zip(drawn(result, "bars"), classes(case), (-1, 1), strict=True):
        assert_bars(bars, *rows, sign)
    assert_cutoff_lines(result.axes, case.threshold)


@checks(wv.SummaryPlot)
def four_plots_in_one(plot, case):
    result = case.draw(plot)
    assert_roc(result.axes[0], case)
    assert_metric_steps(result, case, ["sensitivity", "specificity"])
    assert_densities(result, case, bandwidths(case.draw(wv.DoubleDensityPlot)))
    assert_shadowed_bars(result, case)


@checks(wv.ThresholdExplorer)
def shaded_beyond_the_threshold(plot, case):
    result = case.draw(plot)
    assert_roc(result, case)
    assert_cutoff_lines(result.axes[:1], case.threshold)
    for gid in ("false alarms", "detections"):
        x = drawn(result, gid)[0].get_paths()[0].vertices[:, 0]
        assert (x.min() if case.direction == "higher" else x.max()) == case.threshold
    # The densities share one scale of their own, so only their shapes are compared.
    usual = drawn(case.draw(wv.DoubleDensityPlot), "density")
    cuts = between_scores(case)
    found, expected = (
        np.array([height_at(line, cuts) for line in lines])
        for lines in (drawn(result, "density"), usual)
    )
    assert_allclose(found / found.max(), expected / expected.max(), atol=0.01)


# Tables of numbers


@checks(wv.ConfusionMatrixPlot)
def counts_in_their_cells(plot, case):
    result, called = case.draw(plot), case.called(case.threshold)
    cells = {text.get_position(): text.get_text().split() for text in drawn(result, "counts")}
    rates = {text.get_position(): text.get_text().split() for text in drawn(result, "rates")}
    shades = drawn(result, "cells")[0].get_array()[..., 0]
    for row, truth in enumerate((case.positive, ~case.positive)):
        counts = [case.weight[truth & calls].sum() for calls in (called, ~called)]
        assert [float(cells[x, row + 1][1]) for x in (0, 1)] == [
            float(f"{count:.3g}") for count in counts
        ]
        assert shades[row].argmin() == np.argmax(counts)
    assert [label.get_text() for label in result.axes[0].get_xticklabels()] == ["True", "False", ""]
    assert [label.get_text() for label in result.axes[0].get_yticklabels()] == ["", "True", "False"]
    for at, name in {(2, 1): "sensitivity", (2, 2): "specificity", (0, 0): "precision"}.items():
        assert rates[at][:2] == [name.title(), f"{case.metric(name, case.threshold)[0]:.1%}"]


@checks(wv.SegmentPlot)
def a_dot_for_each_segment(plot, case):
    metrics = ["fraction", "sensitivity", "precision"]
    result = case.draw(plot, by="g", metrics=metrics)
    parts = {label: replace(case, frame=part) for label, part in case.frame.groupby("g")}
    assert [label.get_text().split()[0] for label in result.axes[0].get_yticklabels()] == list(
        parts
    )
    for panel, metric in zip(result.axes, metrics, strict=True):
        values = [part.metric(metric, case.threshold)[0] for part in parts.values()]
        assert_estimates(panel, values, result.data.query("metric == @metric")[["low", "high"]])


@checks(wv.ScoreBandPlot)
def a_rate_and_a_share_for_each_band(plot, case):
    edges = sorted([case.threshold, 8 * STEP, 50 * STEP], reverse=case.direction == "higher")
    result, band = case.draw(plot, bands=edges), sum(~case.called(edge) for edge in edges)
    weights = [case.weight * (band == number) for number in range(4)]
    rates, risks = (
        [np.average(values, weights=own) for own in weights]
        for values in (case.positive, case.risk(case.score))
    )
    assert_estimates(result.axes[0], rates, result.data[["rate_low", "rate_high"]])
    assert_allclose(drawn(result, "predicted")[0].get_xydata().T, [risks, range(4)])
    bars = [path.get_extents() for path in drawn(result, "bars")[0].get_paths()]
    assert_allclose([bar.x1 for bar in bars], np.sum(weights, axis=1) / case.weight.sum())
    assert_allclose([bar.intervaly.mean() for bar in bars], range(4), atol=1e-12)
    assert_allclose([line.get_ydata() for line in drawn(result, "threshold")], 1.5)


def assert_estimates(panel, values, limits):
    """Rows from the top down, each with a dot on its interval."""
    rows = np.arange(len(values))
    assert panel.yaxis_inverted()
    assert_allclose(drawn(panel, "estimates")[0].get_xydata().T, [values, rows])
    ends = np.array(drawn(panel, "intervals")[0].get_segments())
    assert_allclose(ends[..., 0], limits)
    assert_allclose(ends[..., 1].T, [rows, rows])


# Plots along the predicted risk


@checks(wv.CalibrationPlot)
def observed_against_predicted(plot, case):
    result, risk = case.draw(plot, bins=5, strategy="uniform"), case.risk(case.score)
    in_bin = [np.ceil(5 * risk) == number for number in range(1, 6)]
    expected = [
        [np.average(values[rows], weights=case.weight[rows]) for values in (risk, case.positive)]
        for rows in in_bin
    ]
    assert_allclose(drawn(result, "curve")[0].get_xydata(), expected)
    for (low, high), (x, y) in zip(
        drawn(result, "intervals")[0].get_segments(), expected, strict=True
    ):
        assert low[0] == high[0] == pytest.approx(x)
        assert low[1] <= y <= high[1]
    # No score may lie on an edge here, since "lower" mirrors which side of a bin is closed.
    off_edges = replace(case, frame=case.frame.assign(x=case.score + STEP / 1000))
    bars = drawn(off_edges.draw(plot), "bars")[0]
    assert_bars(bars, case.risk(off_edges.score), case.weight)
    assert_cutoff_lines(result.axes, case.risk(case.threshold))


@checks(wv.FeaturePlot)
def observed_beside_predicted(plot, case):
    result = case.draw(plot, feature="k")
    for gid, values in (("observed", case.positive), ("predicted", case.risk(case.score))):
        in_bin = {k: case.frame["k"] == k for k in (1, 2, 3)}
        expected = [
            (k, np.average(values[on], weights=case.weight[on])) for k, on in in_bin.items()
        ]
        assert_allclose(drawn(result, gid)[0].get_xydata(), expected)
    assert_allclose(drawn(result, "threshold")[0].get_ydata(), case.risk(case.threshold))


@checks(wv.DecisionCurvePlot)
def net_benefit(plot, case):
    def benefit(treated, risk):
        worth = np.where(case.positive, 1, -risk / (1 - risk))
        return np.average(worth * treated, weights=case.weight)

    result, risks = case.draw(plot), case.risk(case.score)
    x, y = drawn(result, "curve")[0].get_xydata().T
    assert x.min() < 0.01 < 0.9 < x.max()
    assert_allclose(y, [benefit(risks >= risk, risk) for risk in x], atol=1e-12)
    x, y = drawn(result, "treat all")[0].get_xydata().T
    assert_allclose(y, [benefit(True, risk) for risk in x], atol=1e-12)
    risk = case.risk(case.threshold)
    assert_marks(result, (risk, benefit(risks >= risk, risk)))
