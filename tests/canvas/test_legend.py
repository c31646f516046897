"""Where the legend goes, and what may be done to it."""

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import same_color, to_hex
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts, layout_faults, saved, table_of, words
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.layout.grid import facets

D = calibrated()


def two_curves(**options):
    return wv.ROCPlot(D, ["x", "x2"], "y", **options)


def entries(plot):
    return [" ".join(text.get_text().split()) for text in plot.axes[0].get_legend().get_texts()]


def where(plot):
    """The legend's box, in shares of the first panel."""
    assert layout_faults(plot.figure) == []
    panel = plot.axes[0]
    return panel.get_legend().get_window_extent().transformed(panel.transAxes.inverted())


@pytest.mark.parametrize("free", [(0, 0), (0, 1), (1, 0), (1, 1), None])
@pytest.mark.parametrize("mark", ["points", "lines", "cloud"])
def test_takes_the_one_empty_corner_or_goes_below(free, mark):
    canvas = Canvas()
    for corner in {(0, 0), (0, 1), (1, 0), (1, 1), (0.5, 0), (0.5, 1)} - {free}:
        x, y = np.linspace((0.5, 0.5), corner, 40).T
        if mark == "lines":
            canvas.ax.plot(x, y)
        else:
            copies = 200 if mark == "cloud" else 1
            points.scatter(canvas.ax, x.repeat(copies), y.repeat(copies), [(0, 0, 0, 1)], 0.5)
    canvas.key(points.dot_handle("black"), "An entry")
    box = where(canvas.finish("", "", [], pd.DataFrame(), {}))
    if free is None:
        assert box.y1 < 0
    else:
        assert box.padded(0.05).contains(*free)


def test_a_slide_has_it_in_the_spare_room():
    plot = two_curves(figsize=(13.3, 7.5))
    assert where(plot).x0 > 1
    assert plot.axes[0].bbox.width == pytest.approx(plot.axes[0].bbox.height)


@pytest.mark.parametrize("height", [0.3, 1])
def test_each_panel_can_have_its_own_and_all_go_below_if_one_must(height):
    canvas = Canvas(grid=facets(2, 2))
    for panel, top in zip(canvas.axes, (0.3, height), strict=True):
        canvas.key(panel.fill_between([0, 1], [top, top]), f"Up to {top}", panel=panel)
        panel.set_ylim(0, 1)
    assert layout_faults(canvas.finish("", "", [], pd.DataFrame(), {}).figure) == []
    for panel in canvas.axes:
        box = panel.get_legend().get_window_extent()
        assert (box.y1 < panel.bbox.y0) == (height == 1)
        assert panel.bbox.x0 - 1 <= box.x0 < box.x1 < panel.bbox.x1


def test_places_names_and_hiding():
    plot = two_curves()
    numbers = table_of(plot)["x"]
    assert where(plot.legend("below")).y1 < 0
    assert where(plot.legend("right")).x0 > 1
    assert where(plot.legend("upper left", title="Who")).padded(0.05).contains(0, 1)
    assert plot.legend(None).axes[0].get_legend() is None
    assert table_of(plot.legend(labels={"x": "Champion"}))["Champion"] == numbers
    assert entries(plot)[1].startswith("x2")
    assert entries(plot.legend(labels=["a", "_b $1 or $2"])) == ["a", "_b $1 or $2"]
    assert plot.axes[0].get_legend().get_title().get_text() == "Who"
    with pytest.raises(ValueError, match="no series 'x3'"):
        plot.legend(labels={"x3": "Nobody"})
    with pytest.raises(ValueError, match="one text for each"):
        plot.legend(labels=["one"])
    with pytest.raises(ValueError, match="loc must be one of"):
        plot.legend("top")


def test_a_cramped_legend_drops_its_intervals_and_gets_them_back():
    plot = wv.PRPlot(D, ["x", "x2", "w"], "y", threshold=0.5).legend("below", labels={"x": "One"})
    full = table_of(plot)
    assert "–" in full["One"]["AUC"]
    plot.figure.set_size_inches(3.3, 3)
    assert where(plot).height < 0.5
    cramped = table_of(plot)["One"]
    assert len(cramped) >= 2
    assert cramped["AUC"] == f"{plot.stats['auc'][0]:.3f}"
    plot.figure.set_size_inches(10, 9)
    assert table_of(plot) == full


def test_edits_to_the_legend_itself_survive_a_new_size():
    plot = two_curves()
    legend = plot.axes[0].get_legend()
    legend.get_texts()[0].set_text("Edited")
    legend.set_title("Mine")
    saved(plot, width=3.3, height=3)
    assert entries(plot)[0] == "Edited"
    assert "Mine" in words(plot)
    plot.axes[0].get_legend().set_loc("upper left")
    assert where(plot).padded(0.05).contains(0, 1)
    plot.axes[0].get_legend().remove()
    saved(plot)
    assert plot.axes[0].get_legend() is None


def test_an_edited_legend_keeps_all_its_rows_however_little_room_there_is():
    plot = wv.ROCPlot(calibrated(2000).assign(g=np.arange(2000) % 40), "x", "y", by="g")
    plot.axes[0].get_legend().get_texts()[0].set_text("Edited")
    saved(plot, width=3.3, height=3)
    assert len(entries(plot)) == 40


def test_it_stands_above_the_strip_of_rows():
    skewed = D.assign(f=np.exp(4 * D["x"]))
    assert where(wv.FeaturePlot(skewed, ["x", "x2"], "y", feature="f")).y0 > 0.11


def test_seaborn_can_move_it_outside():
    plot = two_curves()
    before = table_of(plot)
    sns.move_legend(plot.axes[0], "upper left", bbox_to_anchor=(1, 1))
    assert where(plot).x0 > 1
    assert table_of(plot) == before
    plot.axes[0].legend()
    assert entries(plot)[0].startswith(f"x: AUC = {plot.stats['auc'][0]:.3f} (95% CI")


def test_a_lone_curve_is_named_only_beside_another():
    plot = wv.ROCPlot(D, "x", "y")
    assert plot.axes[0].get_legend() is None
    plot.axes[0].plot([0, 1], [0.5, 1], label="Rule")
    saved(plot)
    assert f"{plot.stats['auc']:.3f}" in table_of(plot)["x"]["AUC (95% CI)"]
    assert entries(plot)[1] == "Rule"


@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.PRPlot, wv.GainCurvePlot, wv.LiftCurvePlot])
def test_later_calls_add_curves_under_one_heading(plot):
    figure = Figure((6, 6), layout="constrained")
    ax = figure.subplots()
    frame = D.assign(x3=D["x"] * D["w"])
    results = [plot(frame, "x", "y", title="All three", ax=ax)]
    figure.draw_without_rendering()
    height = ax.bbox.height
    results += [plot(frame, score, "y", ax=ax) for score in ("x2", "x3")]
    curves = artists(results[-1], "curve") or artists(results[-1], "model")
    assert len({to_hex(curve.get_color()) for curve in curves}) == 3
    assert layout_faults(figure) == []
    assert ax.bbox.height > 0.8 * height
    assert words(results[-1]).count("All three") == 1
    keys = dict(
        zip(map(str, table_of(results[-1]).items()), ax.get_legend().legend_handles, strict=True)
    )
    for result, curve in zip(results, curves, strict=True):
        (key,) = [key for text, key in keys.items() if f"{result.stats['auc']:.3f}" in text]
        assert same_color(key.get_color(), curve.get_color())


def test_a_legend_on_another_panel_replaces_the_plots_own():
    plot = wv.DoubleDensityPlot(D, "x", "y", by="g")
    mine = plot.axes[-1].legend()
    saved(plot)
    assert [ax.get_legend() for ax in plot.axes] == [None, None, mine]
    assert [bool(ax.get_legend()) for ax in plot.legend("below").axes] == [True, False, False]


@pytest.mark.parametrize("loc", ["lower center", "outside right upper"])
def test_a_figures_legend_gets_room(loc):
    plot = two_curves().legend(None)
    legend = plot.figure.legend(loc=loc)
    assert layout_faults(plot.figure) == []
    assert not legend.get_window_extent().overlaps(plot.axes[0].bbox)


@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.PRPlot])
def test_cramped_legends_of_panels_merge_and_part_again(plot):
    result = plot(D, ["x", "x2", "w"], "y", by="g")
    full = saved(result)
    size = result.figure.get_size_inches().copy()
    result.figure.set_size_inches(3.3, 3)
    assert where(result).y1 < 0
    assert [bool(ax.get_legend()) for ax in result.axes] == [True, False, False]
    assert result.axes[0].bbox.height == pytest.approx(result.axes[0].bbox.width)
    name = "auc" if plot is wv.ROCPlot else "average_precision"
    row, segments = table_of(result)["x2"], result.stats["models"]["x2"]["segments"]
    assert [heading.split()[-1] for heading in row] == list(segments)
    assert list(row.values()) == [f"{own[name]:.3f}" for own in segments.values()]
    result.figure.set_size_inches(size)
    assert saved(result) == full


def test_a_users_legend_that_is_wider_than_the_panel_does_not_shrink_it_away():
    plot = wv.ROCPlot(D, ["x", "x2", "w"], "y")
    plot.axes[0].legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3)
    saved(plot)
    assert plot.axes[0].get_position().width > 0.6


@pytest.mark.parametrize("options", [{}, {"loc": "upper left", "bbox_to_anchor": (1, 1)}])
def test_a_users_legend_of_our_entries_fits_a_column(options):
    plot = wv.PRPlot(D, ["x", "x2"], "y", figsize=(3.3, 3))
    legend = plot.axes[0].legend(**options)
    assert layout_faults(plot.figure) == []
    assert legend.get_texts()[0].get_fontsize() == 7
    legend = plot.axes[0].legend(fontsize=9)
    saved(plot)
    assert legend.get_texts()[0].get_fontsize() == 9


@pytest.mark.filterwarnings("ignore:No artists with labels")
def test_pyplot_acts_on_the_main_panel_and_an_empty_legend_replaces_none():
    plot = wv.ScoreBandPlot(D, "x", "y", by="g")
    assert plot.figure.gca() is plot.axes[0]
    plot.axes[1].legend()
    saved(plot)
    assert entries(plot)[0].startswith("east")


def named_on_data(*, crowded=False):
    """Two humps, each named at its peak."""
    canvas, x = Canvas(), np.linspace(0, 6, 200)
    for name, peak in (("No", 2), ("Yes", 4)):
        (curve,) = canvas.ax.plot(x, np.exp(-((x - peak) ** 2)))
        canvas.key(curve, name, [Fact("9", "n")], at=(peak, 1), color=curve.get_color())
    canvas.ax.set_ylim(0, 1.3)
    if crowded:
        canvas.ax.fill_between([3, 6], 1.3)
    return canvas.finish("", "", [], pd.DataFrame(), {})


def shown(plot):
    return {text.get_text(): text for text in drawn_texts(plot.figure)}


def test_names_stand_on_the_data_in_its_colour_instead_of_a_legend():
    plot = named_on_data()
    texts, panel = shown(plot), plot.axes[0]
    assert "No" not in texts
    for name, peak, curve in zip(("No", "Yes"), (2, 4), panel.lines, strict=True):
        label = texts[f"{name} (n = 9)"]
        box = label.get_window_extent().transformed(panel.transData.inverted())
        assert box.x0 < peak < box.x1
        assert 1 < box.y0 < 1.05
        assert same_color(label.get_color(), curve.get_color())


@pytest.mark.parametrize(
    "ask",
    [
        lambda plot: plot.legend("below"),
        lambda plot: plot.axes[0].get_legend().set_loc("upper left"),
        lambda plot: sns.move_legend(plot.axes[0], "upper left"),
    ],
)
def test_names_on_the_data_still_give_a_legend(ask):
    plot = named_on_data()
    saved(plot)
    ask(plot)
    assert table_of(plot) == {"No": {"n": "9"}, "Yes": {"n": "9"}}
    assert "No (n = 9)" not in shown(plot)


def test_if_one_name_has_no_room_all_go_to_the_legend():
    texts = shown(named_on_data(crowded=True))
    assert {"No", "Yes"} <= set(texts)
    assert "No (n = 9)" not in texts


@pytest.mark.parametrize("size", [(3.3, 3), (4.5, 4.5), (7, 7)])
@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.CalibrationPlot])
def test_it_covers_neither_the_diagonal_nor_a_label(plot, size):
    frame = D.assign(x3=D["x"] ** 2, x4=D["x"] ** 0.5)
    result = plot(frame, ["x", "x2", "x3", "x4"], "y", threshold=0.5, figsize=size)
    assert layout_faults(result.figure) == []
    panel, (diagonal,) = result.axes[0], artists(result, "diagonal")
    box = Bbox.intersection(panel.get_legend().get_window_extent(), panel.bbox)
    path = diagonal.get_transform().transform_path(diagonal.get_path())
    assert box is None or not path.intersects_bbox(box, filled=False)
