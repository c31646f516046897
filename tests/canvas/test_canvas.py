"""The figure's life: scripts, notebooks, grids, styles, fonts and files."""

import pickle
import subprocess
import sys

import matplotlib.pyplot as plt
import nbclient
import nbformat
import pytest
from matplotlib import font_manager
from matplotlib.colors import same_color, to_rgb

import wvplots_py as wv
from tests.support import artists, calibrated, layout_faults, saved

D = calibrated()
HEADLINE = [wv.ROCPlot, wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ShadowHist]


def test_a_saved_plot_can_be_saved_and_shown_again(tmp_path, monkeypatch):
    plot = wv.ROCPlot(D, "x", "y").save(tmp_path / "a.PNG")
    assert plt.get_fignums() == []
    assert saved(plot) == (tmp_path / "a.PNG").read_bytes()
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf()))
    plot.show()
    assert shown == [plot.figure]


def test_a_callers_figure_stays_open_and_current():
    figure, ax = plt.subplots()
    plot = wv.ROCPlot(D, "x", "y", ax=ax)
    saved(plot)
    assert plot.axes == (ax,)
    assert plt.get_fignums() == [figure.number]


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
def test_a_callers_grid_of_small_plots(layout):
    figure, axes = plt.subplots(2, 2, figsize=(7.5, 6), layout=layout)
    for plot, ax in zip(HEADLINE, axes.flat, strict=True):
        plot(D, "x", "y", ax=ax)
    assert layout_faults(figure) == []


def test_an_axes_can_be_drawn_on_twice_or_cleared_and_used_again():
    figure, ax = plt.subplots(figsize=(6, 7))
    first = saved(wv.ROCPlot(D, "x", "y", ax=ax))
    wv.ROCPlot(D, "x2", "y", ax=ax, curve_color="red")
    assert layout_faults(figure) == []
    for _ in range(2):
        ax.clear()
        figure.draw_without_rendering()
        assert ax.get_position().bounds == pytest.approx(ax.get_position(original=True).bounds)
        assert saved(wv.ROCPlot(D, "x", "y", ax=ax)) == first


def test_inset_and_free_axes():
    figure = plt.figure(figsize=(12, 6))
    for host in (
        figure.add_axes((0.08, 0.1, 0.35, 0.8)),
        figure.add_axes((0.5, 0, 0.5, 1), frameon=False, xticks=[], yticks=[]).inset_axes(
            (0.2, 0.1, 0.7, 0.8)
        ),
    ):
        upper, lower = wv.ShadowHist(D, "x", "y", ax=host).axes
        assert layout_faults(figure) == []
        assert lower.bbox.y1 < upper.bbox.y0
        assert lower.bbox.x0 == upper.bbox.x0


@pytest.mark.parametrize("plot", HEADLINE)
def test_later_edits_are_laid_out_too(plot):
    result = plot(D, "x", "y", title="A title that needs two lines once the figure is narrow")
    saved(result, bbox_inches="tight")
    result.figure.set_size_inches(3.4, 4)
    result.axes[0].set(xlim=(0, 0.2), ylabel="Two\nlines")
    result.figure.tight_layout()
    assert layout_faults(result.figure) == []
    assert saved(pickle.loads(pickle.dumps(result))) == saved(result)


def test_maths_is_read_only_in_words_set_through_matplotlib():
    plot = wv.ROCPlot(D, "x", "y").labs(y="$1 to $2")
    panel = plot.axes[0]
    panel.set(xlabel=r"$\alpha$", title=r"$\beta$")
    saved(plot)
    texts = panel.xaxis.label, panel.title, panel.yaxis.label
    assert [text.get_parse_math() for text in texts] == [True, True, False]
    assert saved(plot.labs(x=r"$\bad{ $"))


def test_a_dark_style_is_followed():
    with plt.style.context("dark_background"):
        plot = wv.ThresholdPlot(D, "x", "y")
        cycled = wv.ROCPlot(D, "x", "y", curve_color="C0")
        first = to_rgb("C0")
    assert same_color(plot.axes[0].get_facecolor(), "black")
    assert same_color(artists(plot, "sensitivity")[0].get_color(), "white")
    assert same_color(artists(cycled, "curve")[0].get_color(), first)


def test_legends_keep_underscored_names():
    plot = wv.ROCPlotList(D.rename(columns={"x": "_m1"}), ["_m1", "x2"], "y")
    assert plot.axes[0].get_legend().get_texts()[0].get_text().startswith("_m1")


def test_an_installed_font_supplies_missing_glyphs():
    script_letter = (
        "\N{MATHEMATICAL SCRIPT CAPITAL A}"  # in matplotlib's STIX fonts, but not in DejaVu Sans
    )
    assert not font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_char_index(
        ord(script_letter)
    )
    assert saved(
        wv.ROCPlot(D, "x", "y", title=script_letter)
    )  # a missing glyph would warn, and so fail


@pytest.mark.skipif(
    not any(font.name.startswith("Last Resort") for font in font_manager.fontManager.ttflist),
    reason="matplotlib 3.10 has no placeholder font, and so warns about each glyph as well",
)
def test_glyphs_that_no_font_has_give_one_warning(monkeypatch):
    bundled = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", bundled)
    with pytest.warns(UserWarning, match="No font known to matplotlib can draw") as caught:
        assert all(
            saved(plot, f)
            for plot in [wv.ROCPlot(D.rename(columns={"x": "得点"}), "得点", "y", title="模型")]
            for f in ("png", "pdf", "svg")
        )
    assert len(caught) == 1


def test_the_headline_plots_import_nothing_slow():
    script = (
        "import sys, numpy as np, wvplots_py as wv\n"
        "x = np.arange(1000); d = {'x': x, 'y': x % 3 == 0}\n"
        "for plot in (wv.ROCPlot, wv.ThresholdPlot, wv.DoubleDensityPlot, wv.ShadowHist):\n"
        "    plot(d, 'x', 'y')\n"
        "print(sorted({'scipy', 'seaborn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
def executed(cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, kernel_name="python3")
    return notebook


def test_a_notebook_shows_each_plot_once(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    cells = {
        "import io, matplotlib.pyplot as plt, wvplots_py as wv": 0,
        "d = {'x': [1, 2, 3, 4], 'y': [0, 1, 0, 1]}": 0,
        "wv.ROCPlot(d, 'x', 'y')": 1,
        "plot = wv.ROCPlot(d, 'x', 'y')": 1,
        "plot": 1,
        "plot.show()": 1,
        "wv.ROCPlot(d, 'x', 'y').show()": 1,
        "wv.ROCPlot(d, 'x', 'y').save(io.BytesIO())": 1,
        "a, b = plt.subplots(2)[1]; wv.ROCPlot(d, 'x', 'y', ax=a); wv.PRPlot(d, 'x', 'y', ax=b)": 1,
        "wv.ThresholdExplorer(d, 'x', 'y')": 1,
    }
    notebook = executed(cells)
    assert {
        c.source: sum("image/png" in o.get("data", {}) for o in c.outputs) for c in notebook.cells
    } == cells
    assert "range" in notebook.cells[-1].outputs[0]["data"]["text/html"]


def test_a_widget_notebook_gets_the_live_figure_once():
    cells = [
        "%matplotlib widget\nimport wvplots_py as wv",
        "wv.ThresholdExplorer({'x': [1, 2, 3, 4], 'y': [0, 1, 0, 1]}, 'x', 'y')",
    ]
    notebook = executed(cells)
    (shown,) = [o["data"] for o in notebook.cells[1].outputs if "image/png" in o.get("data", {})]
    assert "application/vnd.jupyter.widget-view+json" in shown


def test_the_panels_can_be_taken_over_after_a_draw():
    plot = wv.ROCPlot(D, "x", "y")
    plot.figure.draw_without_rendering()
    plot.axes[0].set_axes_locator(None)
    plot.axes[0].set_position((0.15, 0.1, 0.5, 0.5))
    assert layout_faults(plot.figure) == []
    assert plot.axes[0].get_position().x1 == pytest.approx(0.65, abs=0.03)


def test_a_notebooks_choice_of_svg_is_followed(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    cells = [
        "%config InlineBackend.figure_formats = ['svg']\nimport wvplots_py as wv",
        "wv.ROCPlot({'x': [1, 2, 3, 4], 'y': [0, 1, 0, 1]}, 'x', 'y')",
    ]
    (shown,) = executed(cells).cells[1].outputs
    assert set(shown["data"]) == {"text/plain", "image/svg+xml"}


def test_outside_jupyter_a_plot_on_a_callers_axes_shows_itself():
    """marimo shows a cell's value and nothing else."""
    data, _ = wv.ROCPlot(D, "x", "y", ax=plt.subplots()[1])._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
