"""The artists draw the numbers, and each option has its effect."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import same_color
from scipy import stats
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import calibration_curve

import wvplots_py as wv
from tests.support import (
    S,
    Y,
    artists,
    bar_heights,
    calibrated,
    layout_faults,
    line,
    logistic_fit,
    words,
)

D = calibrated()
FOUR = {"x": [1, 2, 3, 4], "y": [0, 1, 0, 1]}


def polygon_area(patch):
    x, y = patch.get_paths()[0].vertices.T
    return abs(np.trapezoid(y, x))


def test_the_special_auc_and_its_densities():
    d = calibrated(400_000)
    plot = wv.DoubleDensityPlot(d, "x", "y", truth_target=True)
    assert plot.stats["auc"] == pytest.approx(5 / 6, abs=0.002)
    for index, truth in enumerate([lambda s: 2 * (1 - s), lambda s: 2 * s]):
        x, y = line(plot, "density", index)
        assert (x[0], x[-1]) == (0, 1)
        np.testing.assert_allclose(y, truth(x), atol=0.07)
    assert line(wv.DoubleDensityPlot(d, "x", "y", bounds=None), "density")[1][0] == pytest.approx(
        1, abs=0.06
    )


def test_roc_draws_its_curve_areas_and_point():
    plot = wv.ROCPlot(D, "x", "y", threshold=0.3, return_scores=True)
    np.testing.assert_allclose(
        line(plot, "curve"), metrics.roc_curve(D["y"], D["x"], drop_intermediate=False)[:2]
    )
    assert polygon_area(artists(plot, "area")[0]) == pytest.approx(plot.stats["auc"])
    np.testing.assert_allclose(
        line(plot, "operating point").ravel(), (D["x"] >= 0.3).groupby(D["y"]).mean()
    )
    assert len(plot.stats["scores"]) == len(D)
    for option in ({"partial_fpr": (0.1, 0.3)}, {"partial_tpr": (0.8, 1)}):
        plot = wv.ROCPlot(D, "x", "y", **option)
        assert polygon_area(artists(plot, "partial area")[0]) == pytest.approx(
            plot.stats["partial_auc"]
        )


@pytest.mark.parametrize("name", ["beta", "beta1", "symmetric"])
def test_each_ideal_curve_takes_its_own_colour_and_step(name):
    options = {f"add_{name}_ideal_curve": True, f"{name}_ideal_curve_color": "green"}
    (curve,) = artists(wv.ROCPlot(D, "x", "y", ideal_plot_step_size=0.1, **options), name)
    assert same_color(curve.get_color(), "green")
    assert len(curve.get_xdata()) == 11


def test_the_symmetric_curve_has_the_auc_even_near_one():
    y = np.arange(4000) % 2
    plot = wv.ROCPlot(
        {"x": np.random.default_rng(0).normal(4.3 * y), "y": y},
        "x",
        "y",
        add_symmetric_ideal_curve=True,
    )
    x, y = line(plot, "symmetric")
    assert -np.trapezoid(y, x) == pytest.approx(plot.stats["auc"], abs=1e-6)
    assert plot.stats["auc"] > 0.998


def test_impossible_ideal_curves_are_errors():
    with pytest.raises(ValueError, match="needs probabilities"):
        wv.ROCPlot(FOUR, "x", "y", add_beta_ideal_curve=True)
    with pytest.raises(ValueError, match=r"AUC from 0\.5"):
        wv.ROCPlot(D, "x", "y", False, add_symmetric_ideal_curve=True)


def test_an_auc_is_never_rounded_up_to_one():
    x = np.arange(200.0)
    x[99] = 100.5
    assert "AUC = 0.9999 (" in words(wv.ROCPlot({"x": x, "y": np.arange(200) >= 100}, "x", "y"))
    assert "AUC = 1.000 (" in words(wv.ROCPlot({"x": S, "y": [1, 1, 1, 0, 0, 0]}, "x", "y"))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("spread", [1, 1e-7, 1e-13])
def test_a_threshold_as_printed_calls_the_same_rows(sign, spread):
    x = sign * (1 - spread * (1 - D["x"]))
    sweep = wv.threshold_sweep(D.assign(x=x), "x", "y", direction="higher" if sign > 0 else "lower")
    point = sweep.choose()
    printed = re.search(r"x [≥≤] (\S+)", words(wv.ROCPlot(sweep, threshold=point)))[1]
    assert (sign * x >= sign * float(printed)).sum() == point.tp + point.fp
    assert spread < 1 or len(printed.lstrip("-0.")) <= 6


def test_estimate_sig_shows_the_rank_sum_test():
    p = stats.mannwhitneyu(D["w"][D["y"]], D["w"][~D["y"]]).pvalue
    assert f"Mann–Whitney p = {p:.2f}" in words(wv.ROCPlot(D, "w", "y", estimate_sig=True))
    assert "50 permutations" in wv.ROCPlot(FOUR, "x", "y", estimate_sig=True, nrep=50).methods


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_threshold_steps_are_exact_at_any_scale(scale):
    plot = wv.ThresholdPlot(
        {"x": scale * np.arange(1, 5), "y": [0, 0, 1, 1]}, "x", "y", metrics=["accuracy", "cdf"]
    )
    x, y = line(plot, "accuracy")
    assert y.tolist() == [0.5, 0.5, 0.75, 1, 0.75, 0.5]
    assert (np.diff(x) > 0).all()
    styles = [artists(plot, name)[0].get_drawstyle() for name in ("accuracy", "cdf")]
    assert styles == ["steps-pre", "steps-post"]
    assert [ax.get_ylabel() for ax in plot.axes] == ["Accuracy", "CDF"]


def test_threshold_options():
    plot = wv.ThresholdPlot(
        D, "x", "y", points_to_plot=20, monochrome=False, palette=["red", "blue"]
    )
    assert len(plot.data) == 20
    assert same_color([ax.lines[0].get_color() for ax in plot.axes], ["red", "blue"])
    assert (
        wv.PRTPlot(D, "x", "y", thresholdrange=(0.2, 0.4)).data["threshold"].between(0.2, 0.4).all()
    )
    with pytest.raises(ValueError, match=r"'sensitivity', 'specificity'.*got 'one'"):
        wv.ThresholdPlot(D, "x", "y", metrics="one")


def test_metric_pairs_are_joined_in_threshold_order():
    x, y = line(
        wv.MetricPairPlot(FOUR, "x", "y", x_metric="specificity", y_metric="sensitivity"), "curve"
    )
    assert -np.trapezoid(y, x) == 0.75


def test_precision_and_recall_have_only_real_points():
    plot = wv.PRPlot({"x": [2, 1], "y": [0, 1]}, "x", "y")
    assert line(plot, "curve").T.tolist() == [[0, 0], [1, 0.5]]
    assert plot.stats["average_precision"] == 0.5
    tied = {"x": [1] * 10, "y": [1] + [0] * 9}
    assert wv.PRPlot(tied, "x", "y").stats["average_precision"] == 0.1
    assert wv.GainCurvePlot(tied, "x", "y").stats["relative_gini"] == 0


def test_permutation_tests_tell_signal_from_noise():
    for plot, truth in ((wv.PRPlot, "y"), (wv.GainCurvePlot, "x2")):
        assert plot(D, "x", truth, estimate_sig=True, nrep=99).stats["p_greater"] == 0.01
        noise = plot(D, "w", truth, estimate_sig=True, nrep=99).stats["p"]
        assert noise > 0.02
        assert (
            plot(D.assign(k=1), "w", truth, estimate_sig=True, counts="k", nrep=99).stats["p"]
            == noise
        )


def test_shadow_hist_draws_each_class_before_all_rows():
    plot, edges = wv.ShadowHist(D, "x", "y", bins=10), np.linspace(0, 1, 11)
    for (_, part), bars, shadow in zip(
        D.groupby("y"), artists(plot, "bars"), artists(plot, "shadow"), strict=True
    ):
        assert bar_heights(bars) == np.histogram(part["x"], edges)[0].tolist()
        assert bar_heights(shadow) == np.histogram(D["x"], edges)[0].tolist()


def test_twelve_classes_are_in_numeric_order_each_with_a_colour_and_an_auc():
    d = D.assign(c=(D["x2"].rank(pct=True) * 12).clip(upper=11.5).astype(int) + 1)
    plot = wv.ShadowHist(d, "x", "c", ncol=3)
    assert [ax.get_title().split()[1] for ax in plot.axes] == [str(i) for i in range(1, 13)]
    assert len({tuple(bars.get_facecolor()[0]) for bars in artists(plot, "bars")}) == 12
    assert plot.stats["aucs"] == pytest.approx(
        {c: metrics.roc_auc_score(d["c"] == c, d["x"]) for c in range(1, 13)}
    )
    assert (
        layout_faults(plot.figure) == layout_faults(wv.DoubleDensityPlot(d, "x", "c").figure) == []
    )


@pytest.mark.parametrize("plot", [wv.DoubleDensityPlot, wv.ShadowHist, wv.DoubleHistogramPlot])
def test_class_plots_need_no_target(plot):
    named = plot({"x": S, "y": ["fraud" if y else "ok" for y in Y]}, "x", "y")
    assert (named.stats["positive_class"], named.stats["auc"]) == ("fraud", 7 / 9)
    for target in (None, "ok", "fraud"):
        one = plot({"x": S, "y": ["ok"] * 6}, "x", "y", truth_target=target)
        assert "One class, so no AUC" in words(one)
    assert plot({"x": S, "y": ["NA", "EU", "APAC"] * 2}, "x", "y").stats["class_sizes"] == {
        "APAC": 2,
        "EU": 2,
        "NA": 2,
    }


def test_a_constant_class_is_a_line_and_grades_are_shares():
    plot = wv.DoubleDensityPlot(D.assign(x=D["x"].where(D["y"], 0.25)), "x", "y")
    assert line(plot, "constant")[0].tolist() == [0.25, 0.25]
    shares = [bar_heights(bars) for bars in artists(wv.DoubleDensityPlot(D, "k", "y"), "bars")]
    np.testing.assert_allclose(shares, pd.crosstab(D["y"], D["k"], normalize="index"))


@pytest.mark.parametrize("truth", [[0] * 6, Y])
def test_an_outlier_leaves_few_bins_and_a_density(truth):
    frame = {"x": [0.1, 0.2, 0.3, 0.4, 0.5, 1e9], "y": truth}
    assert wv.ShadowHist(frame, "x", "y").data.groupby("class", observed=True).size().max() <= 30
    for _, curve in wv.DoubleDensityPlot(frame, "x", "y").data.groupby("class", observed=True):
        assert np.trapezoid(curve["density"], curve["x"]) == pytest.approx(1, abs=0.01)


def test_gain_areas_and_ties():
    plot = wv.GainCurvePlot(FOUR, "x", "y")
    assert (plot.stats["gini"], plot.stats["relative_gini"]) == (0.125, 0.5)
    assert np.trapezoid(*line(plot, "model")[::-1]) == 0.625
    assert "Relative Gini = 0.500" in words(plot)
    assert "Relative Gini = 0.500" in words(plot)
    assert (
        line(wv.LiftCurvePlot({"x": [1] * 4, "y": [1, 1, 0, 0]}, "x", "y"), "model")[1] == 1
    ).all()
    assert (
        wv.GainCurvePlot(FOUR | {"y": pd.Categorical(list("0011"))}, "x", "y").data["gain"][1]
        == 0.5
    )


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_gini_of_amounts_is_its_sum_over_pairs(direction):
    d = D.assign(x=D["x"].round(1), profit=D["x2"] - 0.3, cost=D["k"] - 1)
    plot = wv.GainCurvePlotC(
        d, "x", "cost", "profit", weights="w", direction=direction, threshold=0.5
    )
    value, cost = (d["profit"] * d["w"]).to_numpy(), (d["cost"] * d["w"]).to_numpy()
    x = d["x"].to_numpy() * (1 if direction == "higher" else -1)
    assert plot.stats["gini"] == pytest.approx(
        value @ np.sign(x[:, None] - x) @ cost / (2 * value.sum() * cost.sum())
    )
    taken = x >= (0.5 if direction == "higher" else -0.5)
    np.testing.assert_allclose(
        line(plot, "operating point").ravel(),
        [part[taken].sum() / part.sum() for part in (cost, value)],
    )


def test_notation_reads_the_curve():
    plot = wv.GainCurvePlotWithNotation(
        {"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, "x", "y", "t", 0.1, lambda x, y: f"at {x}, {y}"
    )
    assert plot.stats["gainy"] == pytest.approx(0.2)
    assert "at 0.1, 0.2" in words(plot)
    assert len(line(wv.GainCurvePlot(D, "x", "y", large_count=30), "model")[0]) == 60


@pytest.mark.parametrize("n", [400, 100_000])
@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
def test_calibration_matches_scikit_learn(n, strategy):
    d = calibrated(n)
    plot = wv.CalibrationPlot(d, "x2", "y", bins=5, strategy=strategy)
    np.testing.assert_allclose(
        line(plot, "curve")[::-1], calibration_curve(d["y"], d["x2"], n_bins=5, strategy=strategy)
    )
    fit = logistic_fit(logit(d["x2"]), d["y"])
    assert [plot.stats["intercept"], plot.stats["slope"]] == pytest.approx(fit, abs=1e-5)
    assert plot.stats["brier"] == pytest.approx(metrics.brier_score_loss(d["y"], d["x2"]))
    assert stats.logistic.cdf(
        logit(d["x2"]) + plot.stats["calibration_in_the_large"]
    ).mean() == pytest.approx(d["y"].mean())
    first = plot.data.iloc[0]
    test = stats.binomtest(round(first["observed"] * first["n"]), int(first["n"]))
    assert (first["low"], first["high"]) == pytest.approx(test.proportion_ci(method="wilson"))
    assert sum(bar_heights(artists(plot, "bars")[0])) == n


def test_certain_predictions_are_said_to_be_outside_the_fit():
    assert "predictions of 0 or 1 not in the fit" in words(wv.CalibrationPlot(D.round(1), "x", "y"))


def test_ks_plot_draws_the_gap():
    plot = wv.KSPlot(D, "x", "y")
    expected = stats.ks_2samp(D["x"][D["y"]], D["x"][~D["y"]]).statistic
    assert (
        plot.stats["ks"] == pytest.approx(expected) == pytest.approx(np.ptp(line(plot, "gap")[1]))
    )
    x, y = line(plot, "positive")
    np.testing.assert_allclose(y[1:], stats.ecdf(D["x"][D["y"]]).cdf.evaluate(x[1:]))


def test_net_benefit():
    cuts, benefit = line(wv.DecisionCurvePlot(D.round(1), "x", "y"), "curve")
    called = D["x"].round(1).to_numpy() >= cuts.round(3)[:, None]
    np.testing.assert_allclose(
        benefit,
        (called & D["y"].to_numpy()).mean(axis=1)
        - (called & ~D["y"].to_numpy()).mean(axis=1) * cuts / (1 - cuts),
        atol=1e-12,
    )


def test_one_against_the_rest_matches_scikit_learn():
    chances = np.random.default_rng(0).dirichlet([1, 1, 1], len(D))
    d = D.assign(**dict(zip(["east", "north", "west"], chances.T, strict=True)))
    plot = wv.OneVsRestROCPlot(d, ["east", "north", "west"], "g")
    assert plot.stats["macro_auc"] == pytest.approx(
        metrics.roc_auc_score(d["g"], chances, multi_class="ovr")
    )
    assert [np.trapezoid(*line(plot, "curve", i)[::-1]) for i in range(3)] == pytest.approx(
        plot.stats["auc"]
    )


def test_plotly_curve_and_text():
    figure = wv.plotlyROC(D, "x", "y", title="<b>$1 to $2", threshold=0.5, estimate_sig=True)
    assert np.trapezoid(figure.data[0].y, figure.data[0].x) == pytest.approx(
        metrics.roc_auc_score(D["y"], D["x"])
    )
    assert figure.layout.title.text == "&lt;b&gt;&#36;1 to &#36;2"
    assert "Mann–Whitney" in figure.layout.title.subtitle.text


@pytest.mark.parametrize(
    "plot", [wv.ROCPlot, wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ThresholdExplorer]
)
@pytest.mark.parametrize(
    "pair", [(stats.beta(1, 2), stats.beta(2, 1)), (stats.poisson(2), stats.poisson(5))]
)
def test_theory_has_no_sizes_or_interval(plot, pair):
    text = words(plot(wv.sweep_from_distributions(*pair)))
    assert "Theoretical distributions" in text
    assert "CI" not in text
    assert "off the axis" not in text


def test_theory_draws_the_true_density():
    x, y = line(
        wv.DoubleDensityPlot(wv.sweep_from_distributions(stats.beta(1, 2), stats.beta(2, 1))),
        "density",
        1,
    )
    np.testing.assert_allclose(y, 2 * x)
    assert (x[0], x[-1]) == (0, 1)
