"""Sizes, ticks, notes, and a caller's own layout."""

import copy
import pickle

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from mpl_toolkits.axes_grid1 import make_axes_locatable

import wvplots_py as wv
from tests.support import artists, calibrated, drawn_texts, layout_faults, saved
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.layout.grid import facet_size, facets
from wvplots_py.canvas.ticks import RoundTicks, name_positions

D = calibrated()


def finished(canvas):
    return canvas.finish("", "", [], pd.DataFrame(), {})


def three_scores(name):
    rng = np.random.default_rng(0)
    y = rng.uniform(size=5000) < {"rare": 0.05, "even": 0.5}[name]
    gaps = {"logistic": 1.0, "forest": 0.6, "boosting": 1.6}
    return {"y": y} | {model: rng.normal(gap * y) for model, gap in gaps.items()}


@pytest.mark.parametrize("plot", [wv.ROCPlot, wv.PRPlot])
@pytest.mark.parametrize("data", ["rare", "even"])
def test_three_scores_fill_a_journal_column(plot, data):
    result = plot(three_scores(data), ["logistic", "forest", "boosting"], "y", figsize=(3.3, 3))
    for least in (0.4, 0.55):
        assert layout_faults(result.figure) == []
        assert np.prod(result.axes[0].get_position().size) >= least
        assert min(text.get_fontsize() for text in drawn_texts(result.figure)) >= 7
        result.labs(title="", subtitle="")


def test_lines_suit_the_size_unless_the_user_has_set_them():
    plot = wv.ROCPlot(D, ["x", "x2"], "y")
    ours, theirs = artists(plot, "curve")
    theirs.set_linewidth(5)
    plot.axes[0].tick_params(axis="x", labelsize=13)
    widths = []
    for size in [(3.3, 3), (6, 6.5), (13.3, 7.5)]:
        plot.figure.set_size_inches(size)
        plot.figure.draw_without_rendering()
        widths.append(ours.get_linewidth())
        assert theirs.get_linewidth() == 5
        assert plot.axes[0].get_xticklabels()[0].get_fontsize() == 13
    assert widths[0] < widths[1] < widths[2]


def test_a_font_that_is_small_already_is_left_alone():
    with mpl.rc_context({"font.size": 7.5}):
        plot = wv.ROCPlot(D, "x", "y", figsize=(3.3, 3))
    assert min(text.get_fontsize() for text in drawn_texts(plot.figure)) == 7
    assert plot.axes[0].xaxis.label.get_fontsize() == 7.5


def test_one_side_keeps_the_proportions():
    plot = wv.ROCPlot(D, "x", "y", figsize=(6, 4))
    assert saved(plot, width=3) == saved(plot, height=2) == saved(plot, width=3, height=2)
    assert tuple(plot.figure.get_size_inches()) == (6, 4)


@pytest.mark.parametrize("size", [(800, 600), (0, 3), 5, "big", (1, 2, 3), (np.nan, 3)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(ValueError, match="figsize must be a width and a height in inches"):
        wv.ROCPlot(D, "x", "y", figsize=size)


def test_a_size_cannot_be_given_with_an_axes():
    with pytest.raises(ValueError, match="cannot be given with ax="):
        wv.ROCPlot(D, "x", "y", figsize=(4, 4), ax=Figure().subplots())


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
def test_a_callers_axes_stays_where_their_layout_puts_it(layout):
    figure = Figure((11, 8), layout=layout)
    left, right = figure.subplots(1, 2)
    wv.ROCPlot(D, "x", "y", ax=left)
    assert layout_faults(figure) == []
    assert left.get_position().intervaly == pytest.approx(right.get_position().intervaly)
    assert left.get_position().width == pytest.approx(right.get_position().width)


def test_a_crowded_grid_with_no_engine_keeps_plots_apart_at_every_draw():
    figure = Figure((7, 7))
    for ax in figure.subplots(3, 3).flat:
        plot = wv.ROCPlot(D, "x", "y", ax=ax)
    assert layout_faults(figure) == []
    assert saved(plot, dpi=40) == saved(plot, dpi=40)


def test_a_callers_title_and_limits_are_kept():
    ax = Figure().subplots()
    ax.set(title="Mine", xlim=(0, 0.3))
    wv.ROCPlot(D, "x", "y", ax=ax)
    assert (ax.get_title(), ax.get_xlim()) == ("Mine", (0, 0.3))
    ax.set_title("A", loc="left")
    assert {"A", "Mine"} & {text.get_text() for text in drawn_texts(ax.figure)} == {"A"}


def test_two_plots_on_a_shared_axis_are_both_in_view():
    left, right = Figure((10, 5)).subplots(1, 2, sharex=True, sharey=True)
    tops = [
        wv.DoubleDensityPlot(D.assign(x=shift + width * D["x"]), "x", "y", ax=ax).axes[0].dataLim.y1
        for ax, shift, width in [(left, 0, 1), (right, 5, 10)]
    ]
    assert left.get_xlim()[0] <= 0
    assert left.get_xlim()[1] >= 15
    assert right.get_ylim() == pytest.approx((0, max(tops)))


@pytest.mark.parametrize("how", ["all panels", "divider"])
def test_other_ways_to_add_a_colour_bar(how):
    plot = wv.ShadowHist(D, "x", "y")
    place = {"ax": plot.axes}
    if how == "divider":
        place = {"cax": make_axes_locatable(plot.axes[0]).append_axes("right", "5%", pad=0.1)}
    bar = plot.figure.colorbar(ScalarMappable(), label="Bar", **place)
    assert layout_faults(plot.figure) == []
    assert not any(bar.ax.bbox.overlaps(ax.bbox) for ax in plot.axes)


def test_a_tight_picture_has_the_whole_heading():
    figure = Figure((4, 4))
    wv.ROCPlot(D, "x", "y", ax=figure.subplots())
    boxes = drawn_texts(figure).values()
    tight = figure.get_tightbbox().transformed(figure.dpi_scale_trans).padded(0.5)
    assert all(tight.count_contains(box.corners()) == 4 for box in boxes)


def test_rates_have_more_than_three_ticks_and_locator_params_is_obeyed():
    plot = wv.ThresholdPlot(D, "x", "y", figsize=(3.3, 3))
    plot.figure.draw_without_rendering()
    assert all(len(ax.get_yticks()) >= 5 for ax in plot.axes)
    plot.axes[0].locator_params(axis="x", nbins=20)
    assert len(plot.axes[0].get_xticks()) > 10
    plot.axes[0].locator_params(axis="x", nbins=2)
    assert len(plot.axes[0].get_xticks()) <= 3


AXIS = Figure((4, 3)).subplots().xaxis


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_ticks_are_even_and_in_view(low, span):
    AXIS.set_major_locator(RoundTicks())
    AXIS.axes.set_xlim(low, low + span)
    ticks = AXIS.get_majorticklocs()
    assert 2 <= len(ticks) <= 9
    assert low - 1e-9 * span <= ticks[0] < ticks[-1] <= low + span * (1 + 1e-6)
    assert np.diff(ticks) == pytest.approx(ticks[1] - ticks[0], rel=1e-4)


def test_names_turn_when_the_figure_shrinks_and_turn_back():
    canvas = Canvas(size=(12, 4))
    name_positions(canvas.ax.xaxis, [f"department{letter}" for letter in "ABCDEF"])
    plot = finished(canvas)
    for width, is_turned in [(12, False), (3.3, True), (12, False)]:
        plot.figure.set_figwidth(width)
        assert layout_faults(plot.figure) == []
        assert {bool(t.get_rotation()) for t in canvas.ax.get_xticklabels()} == {is_turned}


def test_a_note_leaves_its_side_rather_than_cover_a_curve():
    canvas = Canvas()
    (curve,) = canvas.ax.plot([0, 0.5, 1], [0.5, 0.5, 0.4])
    canvas.ax.set_ylim(0, 1)
    note = canvas.note(canvas.ax, "Beside the bend, and quite long", (0.5, 0.5), "black")
    box = drawn_texts(finished(canvas).figure)[note]
    assert not curve.get_transform().transform_path(curve.get_path()).intersects_bbox(box, False)
    assert box.padded(15).contains(*canvas.ax.transData.transform((0.5, 0.5)))


def test_a_note_on_a_point_that_is_very_far_off_shows_nothing():
    canvas = Canvas()
    note = canvas.note(canvas.ax, "Far", (9e299, 0.5), "black")
    assert saved(finished(canvas))
    assert note.get_text() == ""


@pytest.mark.parametrize("count", [5, 12, 20, 40, 100])
@pytest.mark.parametrize("options", [{}, {"square": True}])
def test_many_panels_make_a_page(count, options):
    grid = facets(count, **options)
    width, height = facet_size(grid)
    assert 0.6 < height / width < 1.7


def test_facets_name_each_axis_once():
    canvas = Canvas(grid=facets(7), sharex=True, sharey=True)
    canvas.label("Across", "Up")
    texts = [text.get_text() for text in drawn_texts(finished(canvas).figure)]
    assert (texts.count("Across"), texts.count("Up")) == (1, 1)


@pytest.mark.parametrize("gainx", [0.05, 0.3, 0.6, 0.9])
def test_a_long_note_in_a_column_keeps_off_the_curve(gainx):
    words = "The most valuable items by the model comprise much of the total value"
    plot = wv.GainCurvePlotWithNotation(
        D, "x", "y", gainx=gainx, labelfun=lambda *_: words, figsize=(3.3, 3)
    )
    (box,) = [box for text, box in drawn_texts(plot.figure).items() if "most" in text.get_text()]
    (curve,) = artists(plot, "curve") or artists(plot, "model")
    assert not curve.get_transform().transform_path(curve.get_path()).intersects_bbox(box, False)


@pytest.mark.parametrize("width", [3.3, 3.9, 4.4, 5.1])
def test_the_layout_is_the_same_at_any_resolution_and_in_any_format(width):
    plot = wv.PRPlot(three_scores("rare"), ["logistic", "forest"], "y", figsize=(width, 3.5))
    panel, wordings, places = plot.axes[0], set(), []
    for format, dpi in [("png", 72), ("png", 100), ("png", 150), ("svg", 72), ("eps", 72)]:
        saved(plot, format, dpi=dpi)
        wordings.add(tuple(t.get_text() for t in [*panel.texts, *panel.get_legend().get_texts()]))
        places.append(panel.get_position().bounds)
    assert len(wordings) == 1
    assert np.ptp(places, axis=0).max() < 1e-3


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda plot: pickle.loads(pickle.dumps(plot))])
def test_a_copy_is_laid_out_on_its_own(copied):
    plot = wv.PRPlot(
        D, ["x", "x2"], "y", title="A title that is too long for a column, and so wraps"
    )
    full, column = saved(plot), saved(plot, width=3.3, height=3)
    twin = copied(plot)
    assert saved(twin) == full
    assert saved(twin.labs(title="Another"), width=3.3, height=3) != column
    assert saved(plot) == full


def test_the_level_goes_when_the_headings_drop_their_intervals():
    plot = wv.DoubleDensityPlot(D.assign(g=np.arange(len(D)) % 9), "x", "y", by="g")
    for size, has_intervals in [((3.3, 3), False), ((12, 10), True)]:
        plot.figure.set_size_inches(size)
        texts = " ".join(text.get_text() for text in drawn_texts(plot.figure))
        assert ("–" in texts) == ("95% CI" in texts) == has_intervals
