"""No plot hands its words to maths mode or to TeX, whatever the names or the style."""

import inspect
import pickle

import matplotlib as mpl
import pytest
from matplotlib.texmanager import TexManager

from tests.every_plot import PLOTS, call
from tests.support import calibrated, drawn_texts

#: Maths mode would refuse the first, and drop the dollars of the second.
LABELS = {"east": "$0_$5", "north": "$5 to $9", "west": "over 9%"}
D = calibrated(150).replace({"g": LABELS})


@pytest.mark.parametrize("plot", PLOTS, ids=lambda plot: plot.__name__)
def test_every_word_is_drawn_as_typed_even_under_tex_and_in_a_copy(plot, monkeypatch):
    monkeypatch.delattr(TexManager, "get_text_width_height_descent")
    wanted = {"by": "g", "threshold": 0.4, "group_var": "g", "groupvar": "g"}
    options = {k: v for k, v in wanted.items() if k in inspect.signature(plot).parameters}
    with mpl.rc_context({"text.usetex": True}):
        copy = pickle.loads(pickle.dumps(call(plot, D, **options)))
        texts = drawn_texts(copy.figure)
    assert texts
    for text in texts:
        assert not text.get_usetex()
        assert "\\" not in text.get_text()
        assert "$" not in text.get_text() or not text.get_parse_math()
