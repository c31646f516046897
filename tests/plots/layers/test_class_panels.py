"""What the plots of each class's scores say, and where."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import artists, drawn_texts, layout_faults, length_of_words, words

CLASS_PLOTS = [wv.DoubleDensityPlot, wv.ShadowHist, wv.DoubleHistogramPlot]


def glucose():
    rng = np.random.default_rng(0)
    sick = np.arange(330) < 110
    return pd.DataFrame(
        {"glucose": rng.normal(105 + 40 * sick, 20), "diabetes": np.where(sick, "Yes", "No")}
    )


def drawn(plot, text):
    """The text that is drawn with these words, and its box."""
    (found,) = [one for one in drawn_texts(plot.figure).items() if one[0].get_text() == text]
    return found


def distance(box, point):
    return np.hypot(*(np.clip(point, box.p0, box.p1) - point))


@pytest.mark.parametrize(("plot", "most"), list(zip(CLASS_PLOTS, [110, 200, 200], strict=True)))
def test_a_default_picture_says_little(plot, most):
    assert length_of_words(plot(glucose(), "glucose", "diabetes")) <= most
    for model in ("fraud", "forest", "bayes"):
        rare = scored(model, 6000).rename(columns={"x": "logistic", "y": "bought"})
        assert length_of_words(plot(rare.astype({"bought": int}), "logistic", "bought")) <= most


@pytest.mark.parametrize("size", [None, (3.3, 3.0)])
def test_a_class_is_named_on_its_density_in_its_colour(size):
    plot = wv.DoubleDensityPlot(glucose(), "glucose", "diabetes", figsize=size)
    for curve, name in zip(
        artists(plot, "density"), ["No (n = 220)", "Yes (n = 110)"], strict=True
    ):
        text, box = drawn(plot, name)
        pixels = curve.get_transform().transform(curve.get_xydata())
        assert min(distance(box, point) for point in pixels) < 1.5 * box.height
        assert text.get_color() == curve.get_color()
    assert layout_faults(plot.figure) == []


def test_a_share_stands_by_its_stem_and_stems_stand_apart():
    rng = np.random.default_rng(0)
    y = np.arange(4000) >= 2000
    x = np.where(np.arange(4000) % 2000 < 1000 - 800 * y, 0, rng.normal(1000 + 400 * y, 150))
    plot = wv.DoubleDensityPlot(xvar=x, truth_var=y)
    boxes = [drawn(plot, text)[1] for text in ("50.0% at 0", "10.0%")]
    stems = artists(plot, "point mass")
    tips = [stem.get_transform().transform(stem.get_xydata()[1]) for stem in stems]
    assert all(distance(box, tip) < 2 * box.height for box, tip in zip(boxes, tips, strict=True))
    assert tips[1][0] - tips[0][0] > 4
    assert stems[0].get_ydata()[1] == pytest.approx(5 * stems[1].get_ydata()[1])


def test_a_density_of_large_scores_has_no_offset():
    frame = glucose().assign(glucose=lambda d: d["glucose"] * 1000)
    plot = wv.DoubleDensityPlot(frame, "glucose", "diabetes")
    assert not any("e−" in text.get_text() for text in drawn_texts(plot.figure))


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("plot", CLASS_PLOTS)
def test_a_middle_class_is_set_against_its_neighbours(plot, direction):
    kind = np.repeat([*"bca"], 50)
    x = np.random.default_rng(0).normal(np.repeat([0, 9, 12], 50))
    result = plot(xvar=x, truth_var=kind, direction=direction)
    upper = roc_auc_score(kind[50:] == "a", x[50:])
    assert result.stats["neighbor_aucs"] == {("b", "c"): 1, ("c", "a"): pytest.approx(upper)}
    assert result.stats["aucs"]["c"] == pytest.approx(0.5, abs=0.02)
    assert f"AUC between neighbours = 1.000, {upper:.3f}" in words(result)
    assert "AUC" not in words(plot(xvar=x, truth_var=kind, annotate=[]))


def test_the_methods_are_in_the_paragraph_and_not_on_the_figure():
    plot = wv.DoubleDensityPlot(scored("forest", 6000), "x", "y")
    for method in ("Silverman", "log((x + 0.01) / (1 − x + ", "point mass", "DeLong"):
        assert method in plot.methods
        assert method not in words(plot)


def test_rows_beyond_the_axis_are_counted_above_a_round_score():
    rng = np.random.default_rng(0)
    x = np.r_[rng.gamma(4, 35, 4000), rng.uniform(900, 1000, 10)].round()
    plot = wv.DoubleDensityPlot(xvar=x, truth_var=np.arange(len(x)) % 2)
    (note,) = [text for text in words(plot).splitlines() if "not shown" in text]
    count, _, _, limit, *_ = note.split()
    assert note == f"{count} rows above {limit} not shown"
    assert int(count) == np.sum(x > int(limit)) >= 10
    assert plot.axes[0].get_xlim()[1] == pytest.approx(int(limit), rel=0.03)


@pytest.mark.parametrize("plot", [*CLASS_PLOTS, wv.KSPlot])
def test_each_of_several_thresholds_has_its_line_and_rule(plot):
    result = plot(glucose(), "glucose", "diabetes", truth_target="Yes", threshold=[100, 140])
    assert {line.get_xdata()[0] for line in artists(result, "threshold")} == {100, 140}
    assert {"≥ 100", "≥ 140"} <= {text.get_text() for text in drawn_texts(result.figure)}
    assert len(result.stats["operating_points"]) == 2


def test_a_cumulative_share_starts_from_the_rows_below_the_axis():
    plot = wv.KSPlot(xvar=[-np.inf, 1, 2, 3, 2, 4], truth_var=[0, 0, 0, 0, 1, 1])
    assert artists(plot, "negative")[0].get_ydata()[0] == 0.25


def test_neighbours_are_in_the_order_of_their_ranks_whatever_their_sizes():
    x = np.r_[np.linspace(0, 1, 100), np.linspace(-0.05, 0.95, 10), np.linspace(5, 6, 100)]
    plot = wv.DoubleDensityPlot(xvar=x, truth_var=np.repeat([*"abc"], [100, 10, 100]))
    assert list(plot.stats["neighbor_aucs"]) == [("b", "a"), ("a", "c")]


@pytest.mark.filterwarnings("error::FutureWarning")
def test_a_segment_of_one_class_with_only_infinite_scores_has_no_rows_of_data():
    frame = glucose().assign(ward="open")
    frame.loc[:19, ["glucose", "ward"]] = np.inf, "closed"
    plot = wv.DoubleDensityPlot(frame, "glucose", "diabetes", by="ward")
    assert set(plot.data["segment"]) == {"open"}
