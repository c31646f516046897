"""Colours and palettes."""

import matplotlib.style
import pytest
from matplotlib.colors import to_hex

import wvplots_py as wv
from tests.support import artists, calibrated
from wvplots_py.canvas import theme


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("firebrick3", "#cd2626"),
        ("steelblue4", "#36648b"),
        ("Light Goldenrod", "#eedd82"),
        ("gray50", "#808080"),
        ("C0", "#1f77b4"),
    ],
)
def test_names_of_colours(name, code):
    assert to_hex(theme.color(name)) == code


def test_on_a_dark_style_a_pale_fill_recedes_behind_a_black_line():
    with matplotlib.style.context("dark_background"):
        assert theme.color("lightgray")[0] < 0.5 < theme.color("black")[0]
        assert to_hex(theme.color("white")) == "#ffffff"


def test_a_palette_by_label_ignores_order_and_spare_labels():
    palette = {"TRUE": "red", False: "blue", "spare": "green"}
    assert [to_hex(s.color) for s in theme.styles(palette, [False, True])] == ["#0000ff", "#ff0000"]
    with pytest.raises(ValueError, match=r"no colour for \['other'\]"):
        theme.colors(palette, [True, "other"])


def test_a_style_with_its_own_ticks_keeps_its_frame():
    ticks = {"xtick.top": True, "xtick.direction": "in", "xtick.minor.visible": True}
    with matplotlib.rc_context(ticks | {"lines.linewidth": 1}):
        plot = wv.ROCPlot(calibrated(), "x", "y")
        (categories,) = wv.ClevelandDotPlot(calibrated(), "g").axes
    (panel,) = plot.axes
    tick = panel.xaxis.get_major_ticks()[0]
    assert all(spine.get_visible() for spine in panel.spines.values())
    assert tick.tick1line.get_visible()
    assert tick.tick1line.get_markersize() > 0
    assert not tick.gridline.get_visible()
    assert artists(plot, "curve")[0].get_linewidth() < 1.5
    assert len(categories.get_xticks(minor=True)) == 0
