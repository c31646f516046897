"""Many facets in a journal's column: no word lies over another, or over the curves."""

import numpy as np
import pytest

import wvplots_py as wv
from tests.support import calibrated, drawn_texts, layout_faults

SCORES = [f"model {index}" for index in range(8)]
D = calibrated(4000).assign(g=np.arange(4000) % 3)
D[SCORES] = D[["x"]].to_numpy() ** np.linspace(1, 4, 8)
COLUMN = {"truth_var": "y", "figsize": (3.3, 3.0)}


def texts(plot):
    return [text.get_text() for text in drawn_texts(plot.figure)]


@pytest.mark.parametrize(
    ("plot", "scores", "by"),
    [(wv.ShadowHist, SCORES, None), (wv.KSPlot, SCORES, None), (wv.ScoreBandPlot, SCORES[:5], "g")],
)
def test_short_axes_have_only_the_ticks_that_fit(plot, scores, by):
    assert layout_faults(plot(D, scores, by=by, **COLUMN).figure) == []


def test_a_note_that_would_swamp_its_curves_is_left_out():
    for scores, is_shown in (("x", True), (SCORES, False)):
        shown = texts(wv.KSPlot(D, scores, **COLUMN))
        assert any(text.startswith("Widest") for text in shown) == is_shown


def test_a_heading_is_never_cut_through_its_number():
    shown = texts(wv.ShadowHist(D, SCORES, **COLUMN))
    assert not [text for text in shown if "…" in text]
    assert all(any(text.startswith(name) for text in shown) for name in SCORES)
