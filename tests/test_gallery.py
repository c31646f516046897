"""Each gallery script against its committed picture."""

import re

import pytest
from matplotlib.testing.compare import compare_images

import wvplots_py as wv
from gallery.draw import GALLERY, PICTURES, SCRIPTS, draw, index

#: Root-mean-square difference on a scale of 255. One changed digit of a caption exceeds it.
TOLERANCE = 0.15


def difference(script, folder):
    return compare_images(
        str(PICTURES / f"{script.stem}.png"), str(draw(script, folder)), TOLERANCE
    )


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_picture(script, tmp_path):
    assert difference(script, tmp_path) is None


def test_picture_of_a_changed_plot_fails(tmp_path):
    original = next(script for script in SCRIPTS if script.stem == "roc_plot")
    changed = tmp_path / original.name
    changed.write_text(original.read_text("utf-8").replace('title="0.83', 'title="0.88'), "utf-8")
    assert "did not match" in difference(changed, tmp_path)


def test_every_plot_has_a_script_and_the_index_is_current():
    used = {
        getattr(wv, name)
        for script in SCRIPTS
        for name in re.findall(r"wv\.(\w+)\(", script.read_text("utf-8"))
    }
    plots = {
        getattr(wv, name)
        for name in wv.__all__
        if "ax" in getattr(getattr(wv, name), "__annotations__", {})
    }
    assert plots <= used
    assert {picture.stem for picture in PICTURES.iterdir()} == {script.stem for script in SCRIPTS}
    assert (GALLERY / "README.md").read_text("utf-8") == index()
