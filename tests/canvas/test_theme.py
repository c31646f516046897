"""Colours and palettes."""

import matplotlib.style
import pytest
from matplotlib.colors import to_hex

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
