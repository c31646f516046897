"""CalibrationPlot: how it reads, and its points for several classes and for amounts."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import (
    artists,
    bar_heights,
    calibrated,
    drawn_texts,
    layout_faults,
    length_of_words,
    line,
    table_of,
    words,
)

D = calibrated(2000)
CHANCES = np.random.default_rng(0).dirichlet([0.6, 0.5, 0.4], 1500)
CLASSES = np.random.default_rng(1).multinomial(1, CHANCES).argmax(axis=1)
CLAIMS = D.assign(x=3 * D["x"], y=np.random.default_rng(2).poisson(3 * D["x"] * D["w"]) / D["w"])


def test_a_sharp_and_calibrated_model_lies_along_the_diagonal():
    features, y = load_breast_cancer(return_X_y=True)
    train, test, y_train, y_test = train_test_split(scale(features), y, random_state=0)
    risk = LogisticRegression().fit(train, y_train).predict_proba(test)[:, 1]
    plot = wv.CalibrationPlot(xvar=risk, truth_var=y_test)
    assert plot.axes[0].get_xscale() == "linear"
    assert not artists(plot, "band")
    assert artists(plot, "curve")[0].get_linestyle() == "-"
    assert np.abs(np.subtract(*line(plot, "curve"))).max() < 0.1


def test_a_sharp_model_of_a_rare_event_stays_linear():
    plot = wv.CalibrationPlot(scored("sharp", 30_000), "x", "y")
    assert plot.data["observed"].max() == 1
    assert plot.axes[0].get_xscale() == "linear"


def test_a_curve_with_too_wide_a_band_gives_way_to_joined_points():
    rng = np.random.default_rng(0)
    x = expit(rng.choice([-9, 9], 300) + rng.normal(0, 3.5, 300))
    plot = wv.CalibrationPlot(xvar=x, truth_var=rng.random(300) < x)
    assert np.isfinite(plot.stats["slope"])
    assert not artists(plot, "smooth")
    assert "spline" not in plot.methods
    assert "spline" in wv.CalibrationPlot(D, "x", "y").methods


def test_a_few_distinct_predictions_are_bare_points():
    plot = wv.CalibrationPlot(D.assign(x=(D["x"] * 0.8 + 0.1).round(1)), "x", "y")
    assert_allclose(line(plot, "curve")[0], np.arange(1, 10) / 10)
    assert artists(plot, "curve")[0].get_linestyle() == "None"
    assert not artists(plot, "smooth")


def test_separated_classes_have_no_slope_to_state():
    plot = wv.CalibrationPlot(D.assign(y=D["x"] > 0.5), "x", "y")
    assert np.isnan(plot.stats["slope"])
    assert "slope" not in words(plot).lower()


def test_a_rare_class_gets_the_same_bins_and_scale_whichever_class_it_is():
    d = scored("fraud", 30_000)
    rare, common = (wv.CalibrationPlot(f, "x", "y") for f in (d, 1 - d.astype(float)))
    assert_allclose(rare.data["observed"], 1 - common.data["observed"][::-1], rtol=0.35)
    assert all("log-odds" in plot.axes[0].get_xlabel() for plot in (rare, common))
    assert "log-odds scale" in rare.methods
    assert "interval for each bin" in rare.methods


def test_observed_over_expected_heads_the_plot():
    d = scored("fraud", 30_000)
    plot = wv.CalibrationPlot(d.assign(x=(d["x"] * d["y"].mean() / d["x"].mean() / 0.65)), "x", "y")
    drawn = [text.get_text() for text in drawn_texts(plot.figure)]
    (subtitle,) = (text for text in drawn if "AUC" in text)
    assert " 0.65 (" in subtitle.split(" · ")[0]


def test_three_scores_say_little_and_leave_the_diagonal_clear():
    frame = D.assign(boosting=D["x"] ** 1.3).rename(columns={"x": "logistic", "x2": "forest"})
    plot = wv.CalibrationPlot(frame, ["logistic", "forest", "boosting"], "y", threshold=0.2)
    assert length_of_words(plot) <= 400
    panel = plot.axes[0]
    diagonal = panel.transData.transform(np.linspace([0, 0], [1, 1], 200))
    assert not panel.get_legend().get_window_extent().count_contains(diagonal)


def test_the_strip_lies_under_the_data_and_says_what_it_leaves_out():
    d = scored("fraud", 100_000)
    plot = wv.CalibrationPlot(d, "x", "y")
    plot.figure.draw_without_rendering()
    (bars,), panel = artists(plot, "bars"), plot.axes[0]
    top = bars.get_transform().transform((0.01, max(bar_heights(bars))))[1]
    lowest = min(plot.data["low"].min(), *panel.get_yticks())
    assert panel.bbox.y0 < top < panel.transData.transform((0.01, lowest))[1]
    assert f"{1 - sum(bar_heights(bars)) / len(d):.1%} of the predictions" in words(plot)


def test_each_threshold_has_a_labelled_line():
    plot = wv.CalibrationPlot(D, "x", "y", threshold=[0.2, 0.6])
    assert [one.get_xdata()[0] for one in artists(plot, "threshold")] == [0.2, 0.6]
    assert {"≥ 0.2", "≥ 0.6"} <= set(words(plot).split("\n"))


def test_several_classes_set_the_called_probability_against_being_right():
    plot = wv.CalibrationPlot(xvar=CHANCES, truth_var=CLASSES, bins=5)
    right, sure = CHANCES.argmax(axis=1) == CLASSES, CHANCES.max(axis=1)
    expected = calibration_curve(right, sure, n_bins=5, strategy="quantile")
    assert_allclose(line(plot, "curve")[::-1], expected)
    assert plot.stats["accuracy"] == pytest.approx(right.mean())
    assert "called class" in plot.axes[0].get_xlabel()


def test_each_class_has_its_own_curve_on_request():
    options = {"bins": 5, "strategy": "uniform", "each_class": True}
    plot = wv.CalibrationPlot(xvar=CHANCES, truth_var=CLASSES, **options)
    for label, own in enumerate(CHANCES.T):
        is_own = label == CLASSES
        assert_allclose(
            line(plot, "curve", label)[::-1],
            calibration_curve(is_own, own, n_bins=5, strategy="uniform"),
        )
        found = plot.stats["classes"][label]["observed_expected"]
        assert found == pytest.approx(is_own.mean() / own.mean())


def test_models_of_several_classes_share_a_panel_and_so_do_segments():
    models = {"a": CHANCES, "b": CHANCES[:, ::-1]}
    plot = wv.CalibrationPlot(xvar=models, truth_var=CLASSES)
    assert (len(plot.axes), len(artists(plot, "curve"))) == (1, 2)
    plot = wv.CalibrationPlot(xvar=models, truth_var=CLASSES, by=np.arange(1500) % 3)
    assert (len(plot.axes), len(artists(plot, "curve"))) == (2, 6)


@pytest.mark.parametrize("shift", [0, -10])
def test_amounts_are_means_by_exposure(shift):
    d = CLAIMS.assign(x=CLAIMS["x"] + shift, y=CLAIMS["y"] + shift)
    plot = wv.CalibrationPlot(d, "x", "y", weights="w", bins=np.array([1, 2]) + shift)
    parts = [part for _, part in d.groupby(np.floor(d["x"]))]
    expected = [np.average(part[["x", "y"]], axis=0, weights=part["w"]) for part in parts]
    assert_allclose(line(plot, "curve").T, expected)
    limits = np.array(artists(plot, "intervals")[0].get_segments())[..., 1]
    assert_allclose(limits, plot.data[["low", "high"]])
    assert_allclose(*line(plot, "diagonal"))
    assert line(plot, "diagonal")[0].max() > expected[-1][0]
    assert sum(bar_heights(artists(plot, "bars")[0])) == pytest.approx(d["w"].sum())
    ratio = np.nan if shift else d["y"] @ d["w"] / (d["x"] @ d["w"])  # of positive totals only
    assert plot.stats["observed_expected"] == pytest.approx(ratio, nan_ok=True)
    assert plot.axes[0].get_ylabel() == "Mean y, weighted by w"


def test_skewed_amounts_get_a_log_scale():
    rng = np.random.default_rng(0)
    x = rng.lognormal(5, 2, 3000)
    plot = wv.CalibrationPlot(xvar=x, truth_var=x * rng.exponential(size=3000))
    assert "log scale" in plot.axes[0].get_xlabel()
    assert layout_faults(plot.figure) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"frame": D, "each_class": True}, "several classes"),
        ({"frame": CLAIMS, "strategy": "positives"}, "For amounts, strategy"),
        ({"frame": CLAIMS, "xscale": "logit"}, "needs probabilities"),
        ({"frame": CLAIMS, "direction": "lower"}, "predicted amounts"),
        ({"xvar": CHANCES, "truth_var": CLASSES, "threshold": 0.5}, "each_class=True"),
        ({"xvar": 2 * CHANCES, "truth_var": CLASSES}, "probability for each class"),
    ],
)
def test_what_cannot_be_calibrated_is_refused_with_the_reason(call, message):
    with pytest.raises(ValueError, match=message):
        wv.CalibrationPlot(**{"xvar": "x", "truth_var": "y"} | call)


@pytest.mark.parametrize("plot", [wv.CalibrationPlot, wv.SegmentPlot, wv.ScoreBandPlot])
@pytest.mark.parametrize("many", ["scores", "segments"])
def test_eight_scores_or_twelve_segments_fit_a_journals_column(plot, many):
    scores = pd.DataFrame({f"model {i}": D["x"] ** (1 + i / 9) for i in range(8)})
    frame = D.join(scores).assign(ward=[f"ward {i % 12}" for i in range(len(D))])
    call = {"xvar": list(scores)} if many == "scores" else {"xvar": "x", "by": "ward"}
    result = plot(frame, truth_var="y", figsize=(3.3, 3.0), **call)
    assert layout_faults(result.figure) == []
    assert min(result.axes[0].bbox.size) > 0.8 * result.figure.dpi


@pytest.mark.parametrize(("positives", "bins"), [(150, 10), (149, 9), (20, 3)])
def test_the_bins_are_deciles_unless_a_class_is_small(positives, bins):
    truth = np.random.default_rng(0).permutation(600) < positives
    assert len(wv.CalibrationPlot(xvar=np.linspace(0.01, 0.9, 600), truth_var=truth).data) == bins


def test_the_strips_name_gives_way_to_the_users_limits():
    plot = wv.CalibrationPlot(D, "x", "y")
    assert "Rows" in [text.get_text() for text in drawn_texts(plot.figure)]
    plot.axes[0].set(xlim=(0, 0.3), ylim=(0, 0.3))
    assert layout_faults(plot.figure) == []


@pytest.mark.parametrize("classes", [3, 15])
def test_models_of_several_classes_are_named_with_their_numbers(classes):
    rng = np.random.default_rng(0)
    models = {name: rng.dirichlet(np.ones(classes), 600) for name in ("forest", "network")}
    plot = wv.CalibrationPlot(xvar=models, truth_var=np.arange(600) % classes)
    assert list(table_of(plot)) == list(models)
    assert all(table_of(plot).values())
    assert "Grey" not in words(plot)


@pytest.mark.parametrize("pick", [np.argmax, np.argmin], ids=["all right", "all wrong"])
def test_calls_that_are_all_right_or_all_wrong_are_drawn(pick):
    proba = np.random.default_rng(0).dirichlet(np.ones(3), 300)
    plot = wv.CalibrationPlot(xvar=proba, truth_var=pick(proba, axis=1))
    rate = float(pick is np.argmax)
    assert set(plot.data["observed"]) == {rate}
    assert plot.data["n"].tolist() == [100] * 3
    assert plot.stats["ece"] == pytest.approx(abs(rate - proba.max(axis=1).mean()))
    assert plot.stats["ece_low"] <= plot.stats["ece"] <= plot.stats["ece_high"]
    assert layout_faults(plot.figure) == []
