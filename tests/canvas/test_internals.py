"""What `canvas.internals` assumes of matplotlib. A failure means that a release changed it."""

import io

import matplotlib as mpl
import matplotlib.pyplot as plt
import pypdf
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.offsetbox import TextArea
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FixedLocator

from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.ruler import Ruler


def test_pyplot_adopts_a_figure_that_it_did_not_make():
    figure = Figure((2, 3), dpi=50)
    internals.add_to_pyplot(figure)
    assert plt.gcf() is figure
    assert (figure.get_size_inches().tolist(), figure.dpi) == ([2, 3], 50)
    other = plt.figure()
    internals.add_to_pyplot(figure)
    assert plt.gcf() is figure
    assert plt.get_fignums() == [figure.number, other.number]


def test_a_closed_figure_is_told_from_the_next_with_its_number():
    first = plt.figure(1)
    plt.close(first)
    second = plt.figure(1)
    assert [internals.is_in_pyplot(one) for one in (first, second, Figure())] == [
        False,
        True,
        False,
    ]


def test_an_axes_takes_a_legend_that_it_did_not_make():
    panel = Figure().subplots()
    legend = Legend(panel, [], [])
    internals.set_legend(panel, legend)
    assert panel.get_legend() is legend
    assert legend in panel.get_children()
    internals.set_legend(panel, None)
    assert panel.get_legend() is None


def test_a_box_that_is_added_to_a_legends_blocks_gets_room():
    panel = Figure().subplots()
    legend = panel.legend(panel.plot([[0, 1]]), ["a", "b"], ncols=2)
    blocks, width = internals.legend_blocks(legend), legend.get_window_extent().width
    assert [[text.get_text() for text in block.findobj(Text)] for block in blocks] == [["a"], ["b"]]
    height = legend.get_window_extent().height
    above, beside = TextArea("x"), TextArea("a new column")
    internals.extend_legend_block(legend, blocks[0], above=above, beside=beside)
    for box in (above, beside):
        box.set_figure(panel.figure)
    assert internals.legend_blocks(legend) == [blocks[0], beside, blocks[1]]
    assert legend.get_window_extent().width > width + 50
    assert legend.get_window_extent().height > height + 10


def test_an_artist_gets_its_colour_back_as_it_was_given():
    (line,) = Figure().subplots().plot([0, 1], color="C3", alpha=0.5)
    restore = internals.restorer(line)
    line.set(color=(0, 0, 0), alpha=None)
    restore()
    assert (line.get_color(), line.get_alpha()) == ("C3", 0.5)


def test_an_axis_keeps_spare_ticks_and_shows_them_again():
    axis = Figure().subplots().xaxis
    many = axis.get_major_ticks(9)
    axis.set_ticks([0, 1])
    assert internals.built_ticks(axis)[:9] == many == axis.get_major_ticks(9)


def test_a_new_tick_copies_the_tex_setting_of_the_first():
    with mpl.rc_context({"text.usetex": True}):
        axis = Figure().subplots().xaxis
        internals.built_ticks(axis)[0].label1.set_usetex(False)
        assert not axis.get_major_ticks(20)[-1].label1.get_usetex()


def test_a_chosen_locator_is_told_from_the_default():
    axis = Figure().subplots().xaxis
    assert internals.has_default_locator(axis)
    axis.set_major_locator(AutoLocator())
    assert not internals.has_default_locator(axis)


def test_hidden_axes_and_insets_are_found():
    panel = Figure().subplots()
    inset = panel.inset_axes((0, 0, 0.5, 0.5))
    inset.set_axis_off()
    assert internals.insets(panel) == [inset]
    assert [internals.shows_axes(one) for one in (panel, inset)] == [True, False]


def test_only_the_salted_ids_differ_between_two_saves_of_an_svg():
    figure, files = Figure(), [io.BytesIO(), io.BytesIO()]
    panel = figure.subplots()
    panel.imshow([[0, 1]])
    panel.bar([0], [1], hatch="/")
    panel.scatter([0, 1], [0, 1])
    for file in files:
        figure.savefig(file, format="svg", metadata={"Date": None})
    first, second = (file.getvalue() for file in files)
    assert first != second
    assert internals.SALTED_SVG_ID.sub(b"", first) == internals.SALTED_SVG_ID.sub(b"", second)


def test_a_colour_bar_is_told_from_a_panel():
    figure = Figure()
    panel = figure.subplots()
    assert internals.is_colorbar(figure.colorbar(ScalarMappable(), ax=panel).ax)
    assert not internals.is_colorbar(panel)


def test_minorticks_on_gets_the_replacement_on_every_shared_axis():
    first, second = Figure().subplots(2, sharex=True)
    first.set_xscale("function", functions=(abs, abs))
    internals.replace_auto_minor_locator(first.xaxis, FixedLocator([0.123]))
    second.minorticks_on()
    assert [panel.get_xticks(minor=True).tolist() for panel in (first, second)] == [[0.123]] * 2


def test_with_the_line_probe_many_lines_measure_as_tall_as_they_are_drawn():
    figure = Figure(dpi=100)
    renderer = FigureCanvasAgg(figure).get_renderer()
    text = figure.text(0, 0, "\n".join(["Title page"] * 10), fontsize=12, fontweight="bold")
    drawn = text.get_window_extent(renderer).height
    assert Ruler(renderer).size(text)[1] == pytest.approx(drawn, rel=0.04)


def test_the_agg_canvas_measures_a_text_once_for_all_figures(monkeypatch):
    measured, measure = [], RendererAgg.get_text_width_height_descent
    monkeypatch.setattr(
        RendererAgg,
        "get_text_width_height_descent",
        lambda self, s, *rest: measured.append(s) or measure(self, s, *rest),
    )
    for figure in (Figure((1, 1)), Figure((2, 2))):
        figure.text(0, 0, "Seen nowhere else")
        internals.RememberingAggCanvas(figure).print_png(io.BytesIO())
    assert measured.count("Seen nowhere else") == 1


def test_the_pdf_canvas_embeds_each_font_once_as_truetype_that_can_be_read():
    figure, file = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, "specificity ≥ 0.9", parse_math=False)
    figure.text(0.1, 0.2, r"$\mathdefault{12}$")
    internals.truetype_pdf_canvas()(figure).print_pdf(file)
    assert file.getvalue().count(b"/FontFile2") == 1
    assert b"/Type3" not in file.getvalue()
    assert "".join(pypdf.PdfReader(file).pages[0].extract_text().split()) == "specificity≥0.912"
