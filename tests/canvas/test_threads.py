"""Plots made in a server's threads."""

from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
from matplotlib.artist import Artist

import wvplots_py as wv
from tests.support import calibrated, saved


class AnotherRequest(Artist):
    """Ends another request, as Streamlit does, in the middle of this figure's drawing."""

    def draw(self, renderer):
        plt.close("all")


def test_closing_all_figures_leaves_a_threads_picture_whole(tmp_path):
    def request(name, *artists):
        figure = wv.ROCPlot(calibrated(), "x", "y").figure
        assert plt.get_fignums() == []
        for artist in artists:
            figure.add_artist(artist).set_zorder(-1)
        figure.savefig(tmp_path / name, dpi=60)
        return (tmp_path / name).read_bytes()

    with ThreadPoolExecutor(1) as pool:
        interrupted = pool.submit(request, "a.png", AnotherRequest()).result()
        assert interrupted == pool.submit(request, "b.png").result()


def test_a_threads_plot_can_be_saved_and_shown_on_the_main_thread(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        plot = pool.submit(wv.ROCPlot, calibrated(), "x", "y").result()
    assert saved(plot, dpi=40) == saved(wv.ROCPlot(calibrated(), "x", "y"), dpi=40)
    monkeypatch.setattr(plt, "show", lambda: None)
    plot.show()
    assert plt.gcf() is plot.figure
