"""What people do to a seaborn plot works on every plot, at any size."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.cm import ScalarMappable
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

import wvplots_py as wv
from tests.every_plot import PLOTS, call
from tests.support import artists, drawn_texts, layout_faults, saved

every_plot = pytest.mark.parametrize("plot", PLOTS, ids=lambda plot: plot.__name__)


def shown(figure):
    return [" ".join(text.get_text().split()) for text in drawn_texts(figure)]


def entries(panel):
    return [text.get_text() for text in panel.get_legend().get_texts()]


@every_plot
def test_fits_a_column_and_a_slide_in_turn(plot):
    result = call(plot, figsize=(3.3, 3.0), title="A title")
    assert tuple(result.figure.get_size_inches()) == (3.3, 3.0)
    first = saved(result, dpi=50)
    column = {text.get_text(): text.get_fontsize() for text in drawn_texts(result.figure)}
    assert min(column.values()) >= 7
    if plot is not wv.ThresholdExplorer:  # it is a window
        assert layout_faults(result.figure) == []

    slide = saved(result, width=13.3, height=7.5, dpi=20)
    assert Image.open(io.BytesIO(slide)).size == (266, 150)
    assert saved(result, dpi=50) == first

    result.figure.set_size_inches(13.3, 7.5)
    assert layout_faults(result.figure) == []
    (title,) = [text for text in drawn_texts(result.figure) if text.get_text() == "A title"]
    assert title.get_fontsize() > 1.25 * column["A title"]


@every_plot
def test_words_can_be_changed_and_removed(plot):
    with mpl.rc_context({"figure.figsize": (8, 7)}):
        result = call(plot, title="Old")
    assert tuple(result.figure.get_size_inches()) == (8, 7)
    words = {"title": "New $1 or $2", "subtitle": "Sub", "caption": "Cap", "x": "Ex", "y": "Why"}
    assert result.labs(**words) is result
    texts = shown(result.figure)
    assert set(words.values()) <= set(texts)
    assert "Old" not in texts

    top = max(ax.bbox.y1 for ax in result.axes)
    result.labs(title="", subtitle="", caption="").legend(None)
    assert not {"New $1 or $2", "Sub", "Cap"} & set(shown(result.figure))
    assert all(ax.get_legend() is None for ax in result.axes)
    assert max(ax.bbox.y1 for ax in result.axes) > top


@every_plot
def test_titles_twins_and_colour_bars_get_room(plot):
    result = call(plot, title="Old")
    figure, first = result.figure, result.axes[0]
    had_heading = first.get_title() not in ("", "Old")
    first.set_title("Mine")
    texts = shown(figure)
    assert texts.count("Mine") == 1
    assert had_heading or "Old" not in texts

    figure.suptitle("Above all")
    twin = first.twinx()
    twin.set(ylabel="Twin", ylim=(0, 50_000))
    assert layout_faults(figure) == []
    assert twin.bbox.bounds == pytest.approx(first.bbox.bounds)

    twin.remove()
    bar = figure.colorbar(ScalarMappable(), ax=first, label="Bar")
    assert layout_faults(figure) == []
    assert not any(bar.ax.bbox.overlaps(ax.bbox) for ax in result.axes)


@every_plot
def test_placing_by_hand_is_obeyed(plot):
    result = call(plot)
    figure, first = result.figure, result.axes[0]
    figure.subplots_adjust(left=0.3, top=0.7)
    figure.draw_without_rendering()
    assert min(ax.get_position(original=True).x0 for ax in result.axes) == pytest.approx(0.3)
    assert max(ax.get_position(original=True).y1 for ax in result.axes) == pytest.approx(0.7)

    figure.tight_layout()
    assert layout_faults(figure) == []

    first.set_position((0.2, 0.25, 0.5, 0.4))
    figure.draw_without_rendering()
    assert first.get_position(original=True).bounds == pytest.approx((0.2, 0.25, 0.5, 0.4))


@every_plot
def test_the_legend_is_made_of_real_labels(plot):
    result = call(plot)
    first = result.axes[0]
    before = entries(first) if first.get_legend() else []
    on_data = {text.get_text() for text in first.texts}
    handles, _ = first.get_legend_handles_labels()
    (mine,) = first.plot([], [], color="gold", label="Mine")
    if before:
        curves = [one for one in handles if isinstance(one, Line2D) and len(one.get_xdata())]
        for curve in curves[:1]:
            curve.set_color("magenta")
        assert "Mine" in shown(result.figure)
        keys = first.get_legend().findobj(Line2D)
        is_named_on_data = any(text.startswith(name) for text in on_data for name in before)
        assert (
            is_named_on_data
            or not curves
            or any(same_color(key.get_color(), "magenta") for key in keys)
        )

    legend = first.legend(loc="upper left")
    for name in [*before, "Mine"]:
        assert any(entry.startswith(name) for entry in entries(first))
    result.figure.draw_without_rendering()
    assert first.get_legend() is legend

    if handles:
        names = [f"name {number}" for number in range(len(handles) + 1)]
        keys = first.legend(names).legend_handles
        for key, artist in zip(keys, [*handles, mine], strict=True):
            assert not isinstance(artist, Line2D) or same_color(key.get_color(), artist.get_color())


@every_plot
def test_shared_axes_show_both_neighbours_and_log_scales_keep_the_data(plot):
    left, right = Figure((14, 7)).subplots(1, 2, sharex=True, sharey=True)
    alone = call(plot).axes[0]
    right.plot([0.01, 500], [0.01, 500])
    call(plot, ax=left)
    for name in ("get_xlim", "get_ylim"):
        (low, high), (own_low, own_high) = (sorted(getattr(ax, name)()) for ax in (left, alone))
        assert low <= own_low + 0.1 * (own_high - own_low)
        assert high >= 500

    if alone.dataLim.y1 <= 0:
        return
    alone.set_yscale("log")
    low, high = sorted(alone.get_ylim())
    assert 0 < low < high
    for bars in [a for a in alone.collections if a.get_gid() == "bars"]:
        heights = np.concatenate([path.vertices[:, 1] for path in bars.get_paths()])
        assert 1e-6 * high < low < heights[heights > 0].min(initial=np.inf)


def test_chance_is_still_chance_on_a_log_axis():
    result = call(wv.ROCPlot)
    panel = result.axes[0]
    panel.set_xscale("log")
    rates = result.data["false_positive_rate"]
    assert panel.get_xlim()[0] == pytest.approx(rates[rates > 0].min(), rel=0.3)
    (chance,) = artists(result, "diagonal")
    x, y = chance.get_transform().transform(chance.get_xydata()).T
    expected = panel.transData.transform((0.1, 0.1))
    assert np.interp(expected[0], x, y) == pytest.approx(expected[1], abs=1)


@every_plot
def test_a_second_call_joins_the_first_or_says_that_it_cannot(plot):
    figure = Figure((9, 8), layout="constrained")
    ax = figure.subplots()
    call(wv.ShadowHist if plot is wv.ROCPlot else plot, ax=ax)
    if not plot.__name__.startswith(("ROCPlot", "OneVsRest", "MetricPair")) or plot is wv.ROCPlot:
        count = len(ax.get_children())
        with pytest.raises(ValueError, match="cannot share an Axes"):
            call(wv.ROCPlot, ax=ax)
        assert len(ax.get_children()) == count
    else:
        call(wv.ROCPlot, ax=ax)
        assert layout_faults(figure) == []
